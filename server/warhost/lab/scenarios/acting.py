"""Scripted players."""

from heapq import heapify, heappop, heappush

import numpy as np

from warhost.content.document import origin_at
from warhost.content.mistakes import ContentError, Mistake
from warhost.core.schema import TICK_S, ticks
from warhost.lab.scenarios.observing import Observer
from warhost.lab.scenarios.schema import Actor, Step
from warhost.simulation import Command, Simulation
from warhost.story.errands import Accept, Invite, JoinParty
from warhost.world.bodies import GENERATION, NOBODY
from warhost.world.players import Join, Move, Refusal, Result, Stop, Use

# Refusals that pass as the run goes on.
FOR_NOW = ("dead", "no_target", "not_ready", "no_energy", "too_far", "safe_area")


class Player:
    def __init__(self, name: str, actor: Actor, simulation: Simulation, observer: Observer) -> None:
        self._name, self._actor, self._observer = name, actor, observer
        self._world, self._quests = simulation.world, simulation.story.quests
        self._due = [
            (ticks(step.when) if step.when else 0, n) for n, step in enumerate(actor.script)
        ]
        heapify(self._due)
        self._using: Step | None = None
        self._document, self._latest = simulation.content.definition.document, -1

    def command(self) -> Command | None:
        """What they do on the coming tick."""
        world, me = self._world, self._observer.players.get(self._name)
        if me is None:
            return Join(self._name, self._actor.player_class, self._actor.at)
        if self._due and self._due[0][0] <= world.tick:
            tick, index = heappop(self._due)
            step, self._latest = self._actor.script[index], index
            if step.every and (
                step.until is None or (tick + ticks(step.every)) <= ticks(step.until)
            ):
                heappush(self._due, (tick + ticks(step.every), index))
            return self._take(step, me)
        is_idle = world.fighters["target"][me % GENERATION] == NOBODY
        if not (is_idle and self._using):
            return None
        self._latest = self._actor.script.index(self._using)
        return self._use(self._using, me)

    def _take(self, step: Step, me: int) -> Command | None:
        if step.accept:
            return self._accept(step.accept, me)
        if other := step.invite or step.join:
            return (Invite if step.invite else JoinParty)(me, self._observer.players.get(other, 0))
        tables = self._world.tables
        index = tables.names.index("ability", step.ability)
        if not (step.ability and tables.abilities[index].special):
            self._using = step if step.use else None
        if step.move:
            return Move(me, *tables.places[step.move].anchor(tables.terrain))
        return self._use(step, me) if step.use else Stop(me)

    def _accept(self, name: str, me: int) -> Accept | None:
        """The latest such quest on offer, if there is one that they may take."""
        quests = self._quests
        for quest in reversed(quests.book.quests.values()):
            if quest.name == name and quests.is_on_offer(quest) and not quests.objection(me, quest):
                return Accept(me, quest.id)
        return None

    def hear(self, result: Result) -> None:
        if isinstance(result, int):
            self._observer.players[self._name] = result
        elif isinstance(result, Refusal) and result.code not in FOR_NOW:
            when = f"{self._world.tick * TICK_S:g} s into seed {self._world.seed}"
            document = self._document
            path = ["scenario", "players", self._name, "script", self._latest]
            file, line = origin_at(document, document.origin, path)
            message = f"{when}, the world refused {self._name}'s step: {result.message}"
            raise ContentError([Mistake(str(file), line, message)])

    def _use(self, step: Step, me: int) -> Use | None:
        """On one of the group, and on the next when that one is gone."""
        observer, world = self._observer, self._world
        rows, own = observer.members(str(step.use)), observer.members(self._name)
        if not len(rows) or not len(own):
            return None
        bodies = world.bodies[rows]
        health = bodies["health"] / world.tables.kinds["max_health"][bodies["archetype"]]
        chosen = np.argmin(health if step.pick == "weakest" else observer.gaps(rows, own))
        return Use(me, int(bodies[chosen].id), step.ability)
