"""Flatten a Tiled map's layers into blocked cells, ground and objects."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.terrain.formats.reading import check_size, errors_in
from warhost.terrain.formats.shapes import fill, shifted
from warhost.terrain.formats.tiled_collision import blocked_by_layer, find_blockers
from warhost.terrain.formats.tiled_data import decode
from warhost.terrain.formats.tiled_loader import load_tiled
from warhost.terrain.formats.tiled_model import Layer, Tile, TiledMap
from warhost.terrain.mapfile import MAX_SIDE, Collision, Ground, MapError, MapFile, Point

MAX_CELLS_READ = 16 * MAX_SIDE**2  # a small file can describe a great deal of work
MAX_GROUNDS = 255


class Extent(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def read_tiled(path: Path, collision: Collision | None) -> MapFile:
    tiled = load_tiled(path)
    extent = _extent(tiled)
    blockers = find_blockers(tiled, collision)
    _check_work("blocking objects", sum(_cells_spanned(a.points, extent) for a in blockers.areas))
    grounds, ground_by_gid, unusable = _grounds(tiled)
    ground_of, blocks = _table(ground_by_gid), _table(dict.fromkeys(blockers.gids, 1))

    painted = np.zeros((extent.height, extent.width), np.bool_)
    blocked = np.zeros_like(painted)
    ground = np.zeros_like(painted, np.uint8)
    # One layer is unpacked at a time, since each may take 64 MB.
    for index, layer in enumerate(tiled.tile_layers):
        with errors_in(f"layer {layer.name!r}"):
            gids = _paste(layer, extent)
        if unusable and len(used := np.intersect1d(gids, list(unusable))):
            raise unusable[int(used[0])]
        if tiled.size is None:
            painted |= gids != 0
        if index in blockers.layers:
            blocked |= blocked_by_layer(tiled, gids, blockers)
        if blockers.gids:
            blocked |= blocks.take(gids, mode="clip") != 0
        if ground_by_gid:
            said = ground_of.take(gids, mode="clip")
            np.copyto(ground, said, where=said != 0)

    origin = 0, 0
    if tiled.size is None:
        rows, columns = _painted_span(painted.any(axis=1)), _painted_span(painted.any(axis=0))
        blocked, ground = blocked[rows, columns].copy(), ground[rows, columns].copy()
        origin = -extent.left - columns.start, -extent.top - rows.start
    if missed := sum(not fill(blocked, shifted(area.points, origin)) for area in blockers.areas):
        blockers.note(f"but {missed} of those objects cover no cell's centre, and block nothing")
    return MapFile(
        blocked=blocked,
        ground=ground,
        grounds=grounds,
        objects=tuple(
            replace(each, points=shifted(each.points, origin))
            for layer in tiled.object_layers
            for each in layer.objects
        ),
        collision=", ".join(blockers.reasons) or "none",
        files=tiled.files,
    )


def _extent(tiled: TiledMap) -> Extent:
    """The cells that layers are pasted on, checked against the limits."""
    if tiled.size:
        extent = Extent(0, 0, *tiled.size)
    else:
        chunks = [chunk for layer in tiled.tile_layers for chunk in layer.chunks]
        left, top = min((c.x for c in chunks), default=0), min((c.y for c in chunks), default=0)
        right = max((c.x + c.width for c in chunks), default=1)
        bottom = max((c.y + c.height for c in chunks), default=1)
        extent = Extent(left, top, right - left, bottom - top)
        check_size(extent.width, extent.height)
    cells = sum(
        max(extent.width * extent.height, sum(c.width * c.height for c in layer.chunks))
        for layer in tiled.tile_layers
    )
    _check_work("tile layers", cells)
    return extent


def _check_work(what: str, cells: float) -> None:
    if cells > MAX_CELLS_READ:
        raise MapError(
            f"its {what} span {cells:,.0f} cells in all; the limit is {MAX_CELLS_READ:,}"
        )


def _cells_spanned(outline: tuple[Point, ...], extent: Extent) -> float:
    xs, ys = zip(*outline, strict=True)
    return float(min(max(xs) - min(xs), extent.width) * min(max(ys) - min(ys), extent.height))


def _paste(layer: Layer, extent: Extent) -> NDArray[np.uint32]:
    canvas = np.zeros((extent.height, extent.width), np.uint32)
    for chunk in layer.chunks:
        x, y = chunk.x - extent.left, chunk.y - extent.top
        # An offset can push part of a layer off the map, on any side.
        source = decode(chunk)[max(-y, 0) :, max(-x, 0) :]
        target = canvas[max(y, 0) :, max(x, 0) :][: source.shape[0], : source.shape[1]]
        target[:] = source[: target.shape[0], : target.shape[1]]
    return canvas


def _painted_span(painted: NDArray[np.bool_] | np.bool_) -> "slice[int, int, None]":
    indexes = np.flatnonzero(painted)
    if not len(indexes):
        raise MapError("an infinite map takes its size from its tiles, and this one has none")
    return slice(int(indexes[0]), int(indexes[-1]) + 1)


def _table(by_gid: Mapping[int, int]) -> NDArray[np.uint8]:
    """A look-up table that ends in a zero, for all greater ids to be clipped to."""
    table = np.zeros(max(by_gid, default=0) + 2, np.uint8)
    table[list(by_gid)] = list(by_gid.values())
    return table


def _grounds(tiled: TiledMap) -> tuple[tuple[Ground, ...], dict[int, int], dict[int, MapError]]:
    """The kinds of ground that the tilesets define, and each tile's index among them.

    A bad `cost` is a mistake only on a tile that is painted: on another it may be an item's price.
    """
    indexes = {Ground(): 0}
    by_gid, unusable = {}, {}
    for gid, tile in tiled.tiles.items():
        try:
            if index := indexes.setdefault(_ground_of(tile), len(indexes)):
                by_gid[gid] = index
        except MapError as error:
            unusable[gid] = error
    if len(indexes) - 1 > MAX_GROUNDS:
        raise MapError(f"its tiles have more than {MAX_GROUNDS} pairs of 'terrain' and 'cost'")
    return tuple(indexes), by_gid, unusable


def _ground_of(tile: Tile) -> Ground:
    said = {name.lower(): str(value).strip() for name, value in tile.properties.items()}
    name = said.get("terrain", "").lower()
    if not said.get("cost"):
        return Ground(name)
    try:
        cost = float(said["cost"])
    except ValueError:
        cost = math.nan
    if not 0 < cost < math.inf:
        raise MapError(f"{tile.label}: 'cost' must be a number above 0, not {said['cost']!r}")
    return Ground(name, cost)
