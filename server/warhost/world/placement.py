"""Where everyone starts."""

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import kernel
from warhost.core.records import ByteTable, Floats
from warhost.rules.dice import Purpose, draw
from warhost.terrain.lines import is_clear, is_walkable
from warhost.world.seating import Seats
from warhost.world.tables import WorldTables

TRIES = 12


def archetypes_of(
    tables: WorldTables, spawns: NDArray[np.int32], places: NDArray[np.intp]
) -> NDArray[np.uint16]:
    """Of the member at each place in a copy of each spawn."""
    entries = [entry for spawn in tables.spawns for entry in spawn.roster.items()]
    indexes = np.array([tables.names.index("archetype", name) for name, _ in entries], np.uint16)
    sizes = np.array([sum(it.roster.values()) for it in tables.spawns], np.intp)
    members = indexes.repeat(np.array([count for _, count in entries], np.intp))
    return np.asarray(members[(sizes.cumsum() - sizes)[spawns] + places])


@kernel
def scatter(
    room: ByteTable,
    x: float,
    y: float,
    spread: float,
    seed: int,
    first: int,
    xs: Floats,
    ys: Floats,
) -> None:
    """Fill `xs` and `ys` with spots within `spread` of a point, and a straight walk from it."""
    for index in range(len(xs)):
        for attempt in range(TRIES + 1):
            reach = spread * (1 - (attempt / TRIES) ** 2)  # the last try is the point itself
            xs[index] = x + reach * (2 * draw(seed, first + index, Purpose.SPOT_X, attempt) - 1)
            ys[index] = y + reach * (2 * draw(seed, first + index, Purpose.SPOT_Y, attempt) - 1)
            if is_walkable(room, xs[index], ys[index]) and is_clear(
                room, x, y, xs[index], ys[index]
            ):
                break


@kernel
def scatter_all(
    room: ByteTable, seats: Seats, spreads: NDArray[np.float64], seed: int, xs: Floats, ys: Floats
) -> None:
    """`spreads` is by spawn, and `xs` and `ys` by row."""
    for it in seats:
        first, stop = it.first_row, it.first_row + it.rows
        scatter(room, it.x, it.y, spreads[it.spawn], seed, first, xs[first:stop], ys[first:stop])
