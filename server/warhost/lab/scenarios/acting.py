"""Scripted players."""

import numpy as np

from warhost.core.errors import UserError
from warhost.core.schema import TICK_S
from warhost.lab.scenarios.facts import Observer
from warhost.lab.scenarios.schema import Actor, Step
from warhost.world.bodies import NOBODY
from warhost.world.players import Command, Join, Move, Refusal, Result, Stop, Use
from warhost.world.world import World

FOR_NOW = ("dead", "no_target")  # refusals that pass as the fight goes on


class Player:
    def __init__(self, name: str, actor: Actor, world: World, observer: Observer) -> None:
        self._name, self._actor, self._world, self._observer = name, actor, world, observer
        self._script = sorted(actor.script, key=lambda step: step.when)
        self._using: Step | None = None

    def command(self) -> Command | None:
        """What they do on the coming tick."""
        world, me = self._world, self._observer.players.get(self._name)
        if me is None:
            return Join(self._name, self._actor.at)
        if self._script and self._script[0].when <= world.tick * TICK_S:
            step = self._script.pop(0)
            self._using = step if step.use else None
            if step.move:
                return Move(me, *world.tables.places[step.move].anchor(world.tables.terrain))
            return self._use(me) if step.use else Stop(me)
        own = self._observer.members(self._name)
        is_idle = len(own) and world.fighters[own[0]].target == NOBODY
        return self._use(me) if is_idle else None

    def hear(self, result: Result) -> None:
        if isinstance(result, int):
            self._observer.players[self._name] = result
        elif isinstance(result, Refusal) and result.code not in FOR_NOW:
            raise UserError(f"the world refused {self._name}'s script: {result.message}")

    def _use(self, me: int) -> Use | None:
        """On the nearest of the group, and on the next when that one is gone."""
        step, observer = self._using, self._observer
        if step is None or step.use is None or not len(rows := observer.members(step.use)):
            return None
        nearest = rows[np.argmin(observer.gaps(rows, observer.members(self._name)))]
        return Use(me, int(self._world.bodies[nearest].id), step.ability)
