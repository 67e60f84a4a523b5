"""Named places: points, areas and lines, from the map or from the world file."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import cast

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from warhost.terrain.formats.shapes import fill
from warhost.terrain.ground import Terrain, mainland
from warhost.terrain.mapfile import MapObject, Point, Shape

FARTHEST_FOOTING = 12  # how far outside a wholly blocked place to look for ground, in cells
LANDMARK_CLASSES = {"", "landmark", "location", "place", "area", "region", "zone", "road", "river"}

Cells = tuple[NDArray[np.intp], NDArray[np.intp]]  # their x and their y


def is_landmark(thing: MapObject) -> bool:
    """Whether people would know a map object by name, unlike a warp or a trigger."""
    spawns = "archetype" in map(str.casefold, thing.properties)
    return bool(thing.name) and thing.kind.casefold() in LANDMARK_CLASSES and not spawns


@dataclass(frozen=True)
class Place:
    name: str
    shape: Shape
    points: tuple[Point, ...]
    radius: float  # of a point, or half the width of a line
    called: str  # in a sentence: "the Old Bridge"
    in_news: bool
    namesakes: tuple["Place", ...] = ()  # further map objects of the same name

    @cached_property
    def centre(self) -> Point:
        if self.shape == "line":
            return self.points[len(self.points) // 2]
        low, high = np.min(self.points, axis=0), np.max(self.points, axis=0)
        return float(low[0] + high[0]) / 2, float(low[1] + high[1]) / 2

    @cached_property
    def extent(self) -> float:
        """The radius of a disc that stands for the place."""
        if self.shape != "area":
            return self.radius
        twice_area = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in self._edges)
        return math.sqrt(abs(twice_area) / 2 / math.pi)

    @cached_property
    def _edges(self) -> list[tuple[Point, Point]]:
        closing = self.points[:1] if self.shape != "line" else ()
        return list(pairwise(self.points + closing))

    def nearest_point(self, x: float, y: float) -> Point:
        """On the point, the line, or the area's outline."""
        nearest = (_nearest_on_segment(x, y, *edge) for edge in self._edges)
        return min(nearest, key=lambda point: math.dist(point, (x, y)))

    def gap(self, x: float, y: float) -> float:
        """Metres from a spot to the edge of the place; 0 within it."""
        if self.shape == "area":
            inside = self._encloses(x, y)
            return 0.0 if inside else math.dist(self.nearest_point(x, y), (x, y))
        return max(math.dist(self.nearest_point(x, y), (x, y)) - self.radius, 0.0)

    @cached_property
    def outline(self) -> str:
        """The same for as long as it has not been moved or reshaped."""
        shapes = [(it.shape, np.array(it.points, float).tolist()) for it in (self, *self.namesakes)]
        return hashlib.sha256(repr(shapes).encode()).hexdigest()[:16]

    def __getstate__(self) -> dict[str, object]:
        return {key: it for key, it in vars(self).items() if key != "_footing"}  # it may be vast

    def footing(self, terrain: Terrain) -> Cells:
        """Cells of the place where one can stand, all connected; or else the nearest beside it."""
        if vars(self).get("_footing", [None])[0] is not terrain:
            vars(self)["_footing"] = terrain, self._find_footing(terrain)
        return cast("Cells", vars(self)["_footing"][1])

    def _find_footing(self, terrain: Terrain) -> Cells:
        xs, ys = self._cells(terrain)
        if not terrain.island[ys, xs].any():
            xs, ys = _box(self.points, FARTHEST_FOOTING, terrain.island.shape)
            walkable = terrain.island[ys, xs] > 0
            nearest = np.argsort(
                np.hypot(xs + 0.5 - self.centre[0], ys + 0.5 - self.centre[1])[walkable],
                kind="stable",
            )[:1]
            return xs[walkable][nearest], ys[walkable][nearest]
        connected = mainland(terrain.island[ys, xs])
        return xs[connected], ys[connected]

    def anchor(self, terrain: Terrain) -> Point:
        """The spot nearest the middle where one can stand."""
        return _nearest_cell(*self.footing(terrain), self.centre)

    def stops(self, terrain: Terrain) -> list[Point]:
        """Where a patrol of this place walks: along a line, or once round an area."""
        xs, ys = self.footing(terrain)
        closing = self.points[:1] if self.shape == "area" else ()
        cells = KDTree(np.stack([xs, ys], axis=1) + 0.5, balanced_tree=False, compact_nodes=False)
        return [
            (x, y) for x, y in cells.data[cells.query(np.array(self.points + closing))[1]].tolist()
        ]

    def covered(self, shape: tuple[int, ...]) -> Cells:
        """The cells of a map whose middles lie within it, and those that it runs through."""
        inside = np.zeros(shape, bool)
        if self.shape == "area":
            fill(inside, self.points)
        for (x0, y0), (x1, y1) in self._edges if self.shape != "area" else ():
            reach = max(self.radius, math.sqrt(0.5))
            xs, ys = _box(((x0, y0), (x1, y1)), math.ceil(reach), shape)
            dx, dy, from_x, from_y = x1 - x0, y1 - y0, xs + 0.5 - x0, ys + 0.5 - y0
            along = ((from_x * dx + from_y * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
            inside[ys, xs] |= np.hypot(from_x - along * dx, from_y - along * dy) <= reach
        ys, xs = np.nonzero(inside)
        return xs, ys

    def _cells(self, terrain: Terrain) -> Cells:
        if self.shape == "area":
            return self.covered(terrain.island.shape)
        height, width = terrain.island.shape
        along = [
            np.linspace(a, b, 1 + min(int(math.dist(a, b)), width + height)) for a, b in self._edges
        ]
        xs, ys = np.floor(np.concatenate(along)).astype(np.intp).T
        on_map = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        return xs[on_map], ys[on_map]

    def _encloses(self, x: float, y: float) -> bool:
        spanning = ((a, b) for a, b in self._edges if (a[1] > y) != (b[1] > y))
        return (
            sum(x < x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in spanning) % 2
            == 1
        )


def landmarks_among(places: Iterable[Place]) -> list[Place]:
    return [each for place in places for each in (place, *place.namesakes) if each.in_news]


def _nearest_cell(xs: NDArray[np.intp], ys: NDArray[np.intp], point: Point) -> Point:
    index = np.hypot(xs + 0.5 - point[0], ys + 0.5 - point[1]).argmin()
    return float(xs[index]) + 0.5, float(ys[index]) + 0.5


def _box(points: tuple[Point, ...], margin: int, shape: tuple[int, ...]) -> Cells:
    size = shape[::-1]
    left, top = np.clip(np.floor(np.min(points, axis=0)) - margin, 0, size).astype(int)
    right, bottom = np.clip(np.floor(np.max(points, axis=0)) + margin + 1, 0, size).astype(int)
    ys, xs = np.mgrid[top:bottom, left:right]
    return xs.ravel(), ys.ravel()


def _nearest_on_segment(x: float, y: float, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(max(along, 0), 1)
    return start[0] + along * dx, start[1] + along * dy
