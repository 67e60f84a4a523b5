"""Where everyone starts."""

from dataclasses import dataclass
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import kernel
from warhost.core.records import ByteTable, Floats
from warhost.rules.dice import Purpose, draw
from warhost.terrain.lines import is_walkable, mean_along
from warhost.terrain.places import Cells
from warhost.world.tables import WorldTables

TRIES = 12
BAND_M = 32  # groups take their rows band by band, so that neighbours are close in memory


@dataclass(frozen=True)
class Group:
    """One copy of a spawn: its members hold consecutive rows."""

    spawn: int
    x: float
    y: float
    rows: range


def place_groups(tables: WorldTables, seed: int) -> list[Group]:
    footings = {name: _footings(tables, name) for name in {each.at for each in tables.spawns}}
    centres = []
    for index, spawn in enumerate(tables.spawns):
        for copy, (xs, ys) in zip(range(spawn.count), cycle(footings[spawn.at])):
            cell = int(draw(seed, index, Purpose.PLACE.value, copy) * len(xs))
            centres.append((index, float(xs[cell]) + 0.5, float(ys[cell]) + 0.5))
    centres.sort(key=lambda centre: (centre[2] // BAND_M, centre[1]))
    sizes = [sum(spawn.roster.values()) for spawn in tables.spawns]
    groups, first = [], 0
    for index, x, y in centres:
        groups.append(Group(index, x, y, range(first, first + sizes[index])))
        first += sizes[index]
    return groups


def _footings(tables: WorldTables, name: str) -> list[Cells]:
    """A spawn's copies are dealt out among all the objects of its place's name."""
    place = tables.places[name]
    footings = (each.footing(tables.terrain) for each in (place, *place.namesakes))
    return [cells for cells in footings if len(cells[0])]


def archetypes_of(tables: WorldTables, spawn: int) -> NDArray[np.uint16]:
    roster = tables.spawns[spawn].roster
    indexes = np.array([tables.names.index("archetype", name) for name in roster], np.uint16)
    return indexes.repeat(list(roster.values()))


@kernel
def scatter(
    cost: ByteTable,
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
            if (
                is_walkable(cost, xs[index], ys[index])
                and mean_along(cost, x, y, xs[index], ys[index]) < np.inf
            ):
                break
