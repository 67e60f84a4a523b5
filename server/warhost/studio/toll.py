"""When and where the deaths have been, so that a fight can be found again on the timeline."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.schema import TICKS_PER_S
from warhost.simulation import Simulation
from warhost.strategy.intel import squares
from warhost.world.events import Happened, events_of

SPELL_TICKS, SPELLS_KEPT = 5 * TICKS_PER_S, 1440
FIGHT_M = 32


class Spell(NamedTuple):
    tick: int  # this and the spot are of the first death where most of them were
    deaths: int
    x: float
    y: float


class Toll:
    """It starts with the process."""

    def __init__(self) -> None:
        self.spells: deque[Spell] = deque(maxlen=SPELLS_KEPT)
        self._deaths: list[NDArray[Any]] = []

    def look(self, simulation: Simulation) -> None:
        world = simulation.world
        if len(died := events_of(world.log, Happened.DIED)):
            self._deaths.append(np.array([np.full(len(died), world.tick), died["x"], died["y"]]))
        if self._deaths and world.tick % SPELL_TICKS == 0:
            ticks, xs, ys = np.hstack(self._deaths)
            self._deaths.clear()
            if len(ticks):
                _, firsts, counts = np.unique(squares(xs, ys, FIGHT_M), True, return_counts=True)
                at = firsts[counts.argmax()]
                self.spells.append(Spell(int(ticks[at]), len(ticks), round(xs[at]), round(ys[at])))
