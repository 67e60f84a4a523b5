"""While a shard sheds load, NPCs that no player is near let some of their turns go by."""

import numpy as np

from warhost.agents.minds import Thinkers
from warhost.agents.perception import RUN
from warhost.agents.tables import Brains
from warhost.core.kernels import routine
from warhost.core.records import IntTable
from warhost.world.bodies import Bodies, State
from warhost.world.shedding import turns_to_a_thought
from warhost.world.world import World

MARGIN_M = 10  # beyond a player's view


class FarOff:
    def __init__(self, world: World) -> None:
        self._world, self._cell_m = world, world.tables.players.view + MARGIN_M
        height, width = world.tables.terrain.cost.shape
        # The tick at which a player was last in or beside each cell. It has a border.
        shape = int(height / self._cell_m) + 3, int(width / self._cell_m) + 3
        self._watched = np.zeros(shape, np.int32)

    def thin_out(self, due: Thinkers, brains: Brains) -> None:
        world, one_in = self._world, turns_to_a_thought(self._world.shedding)
        _thin_out(
            due,
            brains,
            world.bodies,
            world.first_player,
            self._watched,
            self._cell_m,
            one_in,
            world.tick,
        )


@routine
def _thin_out(
    due: Thinkers,
    brains: Brains,
    bodies: Bodies,
    first_player: int,
    watched: IntTable,
    cell_m: float,
    one_in: int,
    tick: int,
) -> None:
    for row in range(first_player, len(bodies)):
        if bodies[row].state != State.FREE:
            line, column = int(bodies[row].y / cell_m), int(bodies[row].x / cell_m)
            for cell in range(9):
                watched[line + cell // 3, column + cell % 3] = tick
    kept = start = 0
    for index in range(len(brains)):
        period, stop = brains[index].think_ticks, int(due.starts[index + 1])
        for position in range(start, stop):
            due.rows[kept] = row = due.rows[position]
            near = watched[int(bodies[row].y / cell_m) + 1, int(bodies[row].x / cell_m) + 1] == tick
            kept += near or (tick // period + row // (RUN * period)) % one_in == 0
        due.starts[index + 1], start = kept, stop
