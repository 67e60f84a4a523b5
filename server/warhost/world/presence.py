"""Which factions have somebody in each cell of the grid, for a quick "no enemy is near"."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import ByteTable
from warhost.world.bodies import Bodies, Body, Stance
from warhost.world.neighbours import Grid, cells_about

LAST_BIT = 63  # factions past it share bits, which can only raise a false alarm


class Presence(NamedTuple):
    factions: NDArray[np.int64]  # by cell
    enemies: NDArray[np.int64]  # by faction


def new_presence(grid: Grid, stances: ByteTable) -> Presence:
    return Presence(np.zeros(len(grid.starts), np.int64), np.zeros(len(stances), np.int64))


@inlined
def _bit(faction: int) -> int:
    return 1 << (faction & LAST_BIT)


@kernel
def mark_presence(presence: Presence, grid: Grid, bodies: Bodies, stances: ByteTable) -> None:
    for cell in range(len(presence.factions)):
        presence.factions[cell] = 0
    for row in range(len(bodies)):
        presence.factions[grid.cell_of[row]] |= _bit(bodies[row].faction)
    for faction in range(len(stances)):
        presence.enemies[faction] = 0
        for other in range(len(stances)):
            if stances[faction, other] == Stance.ENEMY:
                presence.enemies[faction] |= _bit(other)


@inlined
def may_have_enemy(presence: Presence, grid: Grid, body: Body, radius: float) -> bool:
    """False only if there is none within `radius`."""
    left, right, top, bottom = cells_about(grid, body.x, body.y, radius)
    near = 0
    for line in range(top, bottom + 1):
        for cell in range(line * grid.columns + left, line * grid.columns + right + 1):
            near |= presence.factions[np.uint64(cell)]
    return bool(near & presence.enemies[body.faction])
