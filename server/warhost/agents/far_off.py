"""Those that no player is near let some turns go by, if the world or an overload asks it."""

from typing import NamedTuple

import numpy as np

from warhost.agents.minds import Thinkers
from warhost.agents.perception import RUN
from warhost.agents.tables import Brains
from warhost.core.kernels import inlined, routine
from warhost.core.records import IntTable
from warhost.world.bodies import Bodies, State
from warhost.world.shedding import turns_to_a_thought
from warhost.world.world import World

MARGIN_M = 10  # beyond a player's view


class Watched(NamedTuple):
    ticks: IntTable  # when a player was last in or beside each cell. It has a border
    cell_m: float


class FarOff:
    def __init__(self, world: World) -> None:
        self._world, cell_m = world, float(world.tables.players.view + MARGIN_M)
        shape = [int(side / cell_m) + 3 for side in world.tables.terrain.cost.shape]
        self.watched = Watched(np.zeros(shape, np.int32), cell_m)

    @property
    def one_in(self) -> int:
        world = self._world
        return max(turns_to_a_thought(world.shedding), world.tables.physics.far_turns)

    def thin_out(self, due: Thinkers, brains: Brains) -> None:
        """It also brings `watched` up to date."""
        if (one_in := self.one_in) > 1:
            world = self._world
            _thin_out(
                due, brains, world.bodies, world.first_player, self.watched, one_in, world.tick
            )


@inlined
def is_watched(watched: Watched, x: float, y: float, tick: int) -> bool:
    return bool(watched.ticks[int(y / watched.cell_m) + 1, int(x / watched.cell_m) + 1] == tick)


@routine
def _thin_out(
    due: Thinkers,
    brains: Brains,
    bodies: Bodies,
    first_player: int,
    watched: Watched,
    one_in: int,
    tick: int,
) -> None:
    for row in range(first_player, len(bodies)):
        if bodies[row].state != State.FREE:
            line, column = int(bodies[row].y / watched.cell_m), int(bodies[row].x / watched.cell_m)
            for cell in range(9):
                watched.ticks[line + cell // 3, column + cell % 3] = tick
    kept = start = 0
    for index in range(len(brains)):
        period, stop = brains[index].think_ticks, int(due.starts[index + 1])
        for position in range(start, stop):
            due.rows[kept] = row = due.rows[position]
            near = is_watched(watched, bodies[row].x, bodies[row].y, tick)
            kept += near or (tick // period + row // (RUN * period)) % one_in == 0
        due.starts[index + 1], start = kept, stop
