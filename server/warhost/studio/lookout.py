"""What happens too quickly for a page to see by asking: blows, barks and changes of mind."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import record
from warhost.core.schema import TICKS_PER_S
from warhost.simulation import Simulation
from warhost.world.bodies import GENERATION

KEPT_TICKS = TICKS_PER_S
DECISIONS_KEPT = 8  # for each NPC

DECISION = record(id=np.int64, tick=np.int64, action=np.int32, health=np.float32)


class Moment(NamedTuple):
    tick: int
    strikes: NDArray[Any]
    barks: NDArray[Any]


class Lookout:
    """Actions are kept by name, so that an NPC's past outlasts an edit of its brain."""

    def __init__(self) -> None:
        self._moments: deque[Moment] = deque(maxlen=KEPT_TICKS)
        self._decisions, self._counts = np.zeros((0, DECISIONS_KEPT), DECISION), np.zeros(0, int)
        self._words: dict[str | None, int] = {None: 0}
        self._content = ""

    def look(self, simulation: Simulation) -> None:
        """Call it after every tick."""
        world, agents = simulation.world, simulation.agents
        self._follow(simulation)
        barks = simulation.story.speech.utterances()
        self._moments.append(Moment(world.tick, world.strikes.copy(), barks))
        rows = agents.due.rows[: agents.due.starts[-1]]
        rows = rows[agents.minds["action_tick"][rows] == world.tick]
        if len(rows):
            fresh = np.empty(len(rows), DECISION)
            fresh["id"], fresh["health"] = world.bodies["id"][rows], world.bodies["health"][rows]
            fresh["tick"], fresh["action"] = world.tick, self._word_of[agents.minds["action"][rows]]
            self._decisions[rows, self._counts[rows] % DECISIONS_KEPT] = fresh
            self._counts[rows] += 1

    def _follow(self, simulation: Simulation) -> None:
        if self._content == (content := simulation.content.definition.fingerprint):
            return
        self._content, words = content, self._words
        self._moments.clear()
        names = simulation.world.tables.names.of("action")
        used = [names[it] for it in simulation.agents.tables.actions["name"].tolist()]
        # NO_ACTION takes the last.
        self._word_of = np.array([words.setdefault(it, len(words)) for it in (*used, None)])
        if (more := simulation.world.first_player - len(self._counts)) > 0:
            # Not by stacking, which would touch every page: for a vast world that is a tick's time.
            grown = np.zeros((len(self._counts) + more, DECISIONS_KEPT), DECISION)
            grown[: len(self._counts)], self._decisions = self._decisions, grown
            self._counts = np.pad(self._counts, (0, more))

    def since(self, simulation: Simulation, tick: int) -> list[Moment]:
        self._follow(simulation)
        return [it for it in self._moments if it.tick > tick]

    def decisions_of(self, entity: int) -> list[tuple[int, str | None, float]]:
        """The latest first: when, what, and the health that it then had."""
        row, words = entity % GENERATION, list(self._words)
        kept = self._decisions[row].tolist() if row < len(self._decisions) else []
        own = ((tick, words[word], health) for npc, tick, word, health in kept if npc == entity)
        return sorted(own, key=lambda it: -it[0])
