"""Loads a world's map, and gathers its places from the map and the world file."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from warhost.content.document import Fields, origin_at
from warhost.content.markers import Marker, place_name, read_markers, read_portals
from warhost.content.mistakes import Origin
from warhost.content.reading import beside
from warhost.content.validation import Validator
from warhost.core.errors import unknown_name
from warhost.terrain.atlas import Atlas
from warhost.terrain.formats import read_map
from warhost.terrain.formats.grids import read_text_grid
from warhost.terrain.formats.reading import read_bytes
from warhost.terrain.ground import GroundSpec, Terrain
from warhost.terrain.mapfile import Collision, MapError, MapFile, MapObject, Point, Shape
from warhost.terrain.places import Place, is_landmark
from warhost.terrain.schema import LandmarkSpec, MapSpec, PortalSpec
from warhost.world.schema import ANYWHERE


@dataclass(frozen=True)
class Geography:
    atlas: Atlas
    places: dict[str, Place]
    markers: list[Marker]
    safe_places: list[str]
    portals: dict[str, PortalSpec]  # by place

    @property
    def source(self) -> MapFile:
        return self.atlas.source

    @property
    def terrain(self) -> Terrain:
        return self.atlas.terrain


class _Charted(NamedTuple):
    spec: MapSpec
    beside: Path
    files: dict[Path, bytes]
    atlas: Atlas


_latest: list[_Charted] = []  # most edits leave the map alone, and a large one takes seconds


def load_geography(document: Fields, check: Validator) -> Geography | None:
    grounds = check.section(GroundSpec, document["grounds"])
    landmarks = check.section(LandmarkSpec, document["landmarks"])
    usual = check.entry(
        LandmarkSpec, document["defaults"]["landmarks"], document.origin, "defaults"
    )
    atlas = _load_atlas(document, grounds, check)
    if atlas is None or usual is None:
        return None
    source, terrain, (height, width) = atlas.source, atlas.terrain, atlas.source.blocked.shape
    corners = ((0, 0), (width, 0), (width, height), (0, height))
    places = {ANYWHERE: Place(ANYWHERE, "area", corners, usual.radius, ANYWHERE, False)}
    objects = [replace(it, id=it.id or number) for number, it in enumerate(source.objects, start=1)]
    places |= _places_of(objects, usual, terrain)
    markers = list(read_markers(objects, document.origins["map"]))
    referred = {name for it in markers for name in (it.place, it.spawn.get("patrol"))}
    portals = dict(read_portals(objects))
    for thing in objects:
        if (name := place_name(thing)) in referred or name in portals:
            places[name] = Place(name, thing.shape, thing.points, usual.radius, name, False)
    for name, spec in landmarks.items():
        origin = document["landmarks"].origins[name]
        outline = _outline(spec, places.get(name))
        is_on_map = not (spec.at or spec.line or spec.area)
        if outline is None:
            hint = "; or give it an `at`, `line` or `area`"
            check.mistakes.add(origin, unknown_name("map object", name, places) + hint)
        elif not is_on_map and any(x > width or y > height for x, y in outline[1]):
            check.mistakes.add(origin, f"{name} lies off the map, which is {width} x {height}")
        else:
            said = spec.radius, spec.called or name, spec.in_news
            others = places[name].namesakes if is_on_map else ()
            namesakes = tuple(Place(name, it.shape, it.points, *said) for it in others)
            places[name] = Place(name, outline[0], outline[1], *said, namesakes)
    safe = [name for name, spec in landmarks.items() if spec.safe and name in places]
    portals |= {name: it.portal for name, it in landmarks.items() if it.portal and name in places}
    for name, it in portals.items():
        if it.at is not None and it.at not in places:
            origin = document["landmarks"].origins.get(name, document.origins["map"])
            check.mistakes.add(origin, f"portal {name!r}: {unknown_name('place', it.at, places)}")
    return Geography(atlas, atlas.adopt(places), markers, safe, portals)


def _places_of(objects: list[MapObject], usual: LandmarkSpec, terrain: Terrain) -> dict[str, Place]:
    by_name: dict[str, list[Place]] = {}
    for it in objects:
        if it.name and it.name != ANYWHERE:
            in_news = usual.in_news and is_landmark(it)
            place = Place(it.name, it.shape, it.points, usual.radius, it.name, in_news)
            by_name.setdefault(it.name, []).append(place)
    for twins in (it for it in by_name.values() if len(it) > 1):
        # The first stands for them all as a base or a stop, so it must be one with ground.
        twins.insert(
            0, twins.pop(next((n for n, it in enumerate(twins) if len(it.footing(terrain)[0])), 0))
        )
    return {name: replace(first, namesakes=tuple(rest)) for name, (first, *rest) in by_name.items()}


def _outline(spec: LandmarkSpec, on_map: Place | None) -> tuple[Shape, tuple[Point, ...]] | None:
    shapes: dict[Shape, list[list[float]] | None] = {
        "point": [spec.at] if spec.at else None,
        "line": spec.line,
        "area": spec.area,
    }
    for shape, points in shapes.items():
        if points:
            return shape, tuple((x, y) for x, y in points)
    return (on_map.shape, on_map.points) if on_map else None


def _load_atlas(document: Fields, grounds: dict[str, GroundSpec], check: Validator) -> Atlas | None:
    if "map" not in document:
        check.mistakes.add(
            document.origin, "`map` is missing: name a file, or give {width, height}"
        )
        return None
    written, origin = document["map"], document.origins["map"]
    spec = check.entry(
        MapSpec, {"file": written} if isinstance(written, str) else written, origin, "map"
    )
    if spec is None:
        return None
    origin = origin_at(written, origin, ["file" if spec.grid is None else "grid"])
    for it in _latest:
        is_alike = (it.spec, it.beside, it.atlas.grounds) == (spec, origin.file.absolute(), grounds)
        if is_alike and _are_unchanged(it.files):
            return it.atlas
    if (source := _load_map(spec, origin, check)) is None:
        return None
    atlas, files = Atlas(source, grounds), {it.absolute(): read_bytes(it) for it in source.files}
    _latest[:] = [_Charted(spec, origin.file.absolute(), files, atlas)]
    return atlas


def _are_unchanged(files: dict[Path, bytes]) -> bool:
    try:
        return all(read_bytes(path) == data for path, data in files.items())
    except MapError:
        return False


def _load_map(spec: MapSpec, origin: Origin, check: Validator) -> MapFile | None:
    if spec.height and spec.width:
        shape = spec.height, spec.width
        return MapFile(np.zeros(shape, bool), np.zeros(shape, np.uint8))
    try:
        collision = Collision(**spec.collision.model_dump()) if spec.collision else None
        source = (
            read_text_grid(spec.grid or "")
            if spec.file is None
            else read_map(beside(origin, spec.file), collision)
        )
    except MapError as error:
        check.mistakes.add(origin, f"map: {error}")
        return None
    if source.blocked.all():
        check.mistakes.add(origin, f"map: every cell is blocked, by {source.collision}")
        return None
    return source
