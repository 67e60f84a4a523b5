"""A map as kernels read it: what each cell costs, hides and connects to."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field
from scipy import ndimage

from warhost.core.kernels import kernel
from warhost.core.records import ByteTable, Floats, IntTable
from warhost.core.schema import Spec
from warhost.terrain.mapfile import MapFile

SOLID = 255
PLAIN_COST = 20  # costs are bytes, in twentieths
FARTHEST_SHORE = 32  # cells


class GroundSpec(Spec):
    """A kind of ground, under the `terrain` name of its tiles."""

    cost: Annotated[float, Field(ge=1 / PLAIN_COST, le=12)] = 1
    """Of a path over it, where 1 is plain. It does not change speed."""
    see_through: bool = False
    """Its blocked cells hide nothing, as with water."""


class Terrain(NamedTuple):
    """Every table is indexed [y, x]."""

    cost: ByteTable  # of walking a cell; SOLID where it is blocked
    room: ByteTable  # cells to the nearest blocked cell or edge, by the longer axis; 0 if blocked
    # Likewise for what blocks sight, or less. It may be `room` itself, so write only to a copy.
    sight_room: ByteTable
    island: IntTable  # cells that can reach each other share a number; 0 if blocked
    cheapest: int
    dear: int  # what all but a tenth of the walkable ground costs at most


def build_terrain(source: MapFile, grounds: Mapping[str, GroundSpec]) -> Terrain:
    specs = [grounds.get(ground.name, GroundSpec.model_construct()) for ground in source.grounds]
    costs = [ground.cost or spec.cost for ground, spec in zip(source.grounds, specs, strict=True)]
    cost_bytes = np.clip(np.round(np.array(costs) * PLAIN_COST), 1, SOLID - 1).astype(np.uint8)
    cost = np.ascontiguousarray(
        np.where(source.blocked, np.uint8(SOLID), cost_bytes[source.ground])
    )
    room = _room_among(source.blocked)
    hiding = source.blocked & ~np.array([spec.see_through for spec in specs])[source.ground]
    return _surveyed(cost, room, room if (hiding == source.blocked).all() else _room_among(hiding))


def closed_off(terrain: Terrain, cells: NDArray[np.bool_]) -> Terrain:
    """The same land, with these cells blocked to walkers."""
    cost = np.where(cells, np.uint8(SOLID), terrain.cost)
    room = _room_among(cost == SOLID)
    # Sight is left open, but with no room about these cells, so that they can come to block it.
    return _surveyed(cost, room, np.where(room > 0, room, terrain.sight_room.clip(max=1)))


def _room_among(obstacles: NDArray[np.bool_]) -> ByteTable:
    cells = ndimage.distance_transform_cdt(np.pad(~obstacles, 1))[1:-1, 1:-1]
    return np.ascontiguousarray(cells.clip(max=255), np.uint8)


def _surveyed(cost: ByteTable, room: ByteTable, sight_room: ByteTable) -> Terrain:
    walkable = cost != SOLID
    # With no cutting of corners, diagonal steps join nothing that straight ones do not.
    island = np.zeros(walkable.shape, np.int32)
    ndimage.label(walkable, output=island)
    so_far = np.bincount(cost.ravel(), minlength=SOLID)[:SOLID].cumsum()
    cheapest, dear = int(cost.min()), int(np.searchsorted(so_far, 0.9 * so_far[-1]))
    return Terrain(cost, room, sight_room, island, cheapest, dear)


def mainland(islands: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Which of these cells belong to the island that has most of them."""
    sizes = np.bincount(islands.ravel(), minlength=2)
    return np.asarray(islands == 1 + sizes[1:].argmax())


@kernel
def nearest_on_island(
    islands: IntTable, island: int, x: float, y: float, reach: int
) -> tuple[bool, float, float]:
    """Whether `island` comes within `reach` cells of a point, and its nearest spot if so."""
    height, width = islands.shape
    x, y = min(max(x, 0.01), width - 0.01), min(max(y, 0.01), height - 0.01)
    column, line = int(x), int(y)
    if islands[line, column] == island:
        return True, x, y
    for ring in range(1, reach + 1):
        best, best_x, best_y = np.inf, x, y
        for cell_y in range(max(line - ring, 0), min(line + ring + 1, height)):
            stride = 1 if abs(cell_y - line) == ring else 2 * ring
            for cell_x in range(column - ring, column + ring + 1, stride):
                if 0 <= cell_x < width and islands[cell_y, cell_x] == island:
                    gap = (cell_x + 0.5 - x) ** 2 + (cell_y + 0.5 - y) ** 2
                    if gap < best:
                        best, best_x, best_y = gap, cell_x + 0.5, cell_y + 0.5
        if best < np.inf:
            return True, best_x, best_y
    return False, x, y


def are_walkable(terrain: Terrain, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.bool_]:
    (height, width), xs, ys = terrain.island.shape, np.asarray(xs), np.asarray(ys)
    on_map = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
    columns, lines = (np.where(on_map, it, 0).astype(np.intp) for it in (xs, ys))
    return np.asarray(on_map & (terrain.island[lines, columns] > 0))


def put_ashore(
    terrain: Terrain, xs: ArrayLike, ys: ArrayLike, refuge_xs: Floats, refuge_ys: Floats
) -> tuple[Floats, Floats]:
    """Each spot that is in a wall goes to the nearest that leads to its refuge, or else to that."""
    xs, ys = np.array(xs, np.float32), np.array(ys, np.float32)
    for index in np.flatnonzero(~are_walkable(terrain, xs, ys)).tolist():
        refuge = refuge_xs.item(index), refuge_ys.item(index)
        island = terrain.island.item(int(refuge[1]), int(refuge[0]))
        found, *spot = nearest_on_island(
            terrain.island, island, xs.item(index), ys.item(index), FARTHEST_SHORE
        )
        xs[index], ys[index] = spot if found else refuge
    return xs, ys
