"""Facts about how one goal is getting on, which a plan may suppose to be otherwise."""

import math

import numpy as np

from warhost.rules.views import fact
from warhost.strategy.facts.spots import SpotView
from warhost.strategy.forces import power_of
from warhost.strategy.ledger import Goal
from warhost.strategy.realm import Realm

ARRIVED_WITHIN_M = 12


class TaskView(SpotView):
    def __init__(self, realm: Realm, goal: Goal) -> None:
        super().__init__(realm, [goal.spot], goal.name, [goal])
        self._own = goal

    @fact("power", "What the goal `needs`")
    def needs(self) -> float:
        return self._own.needs

    @fact("true/false", "It has a squad")
    def manned(self) -> bool:
        return bool(self._own.squads)

    @fact("true/false", "The force pool could give it what it needs")
    def can_muster(self) -> bool:
        return self._own.can_muster

    @fact("true/false", "A camp could raise a squad that its crew allows")
    def can_recruit(self) -> bool:
        return bool(self._own.recruits)

    @fact("0..1", "The share of its squads that are where this step sent them")
    def arrived(self) -> float:
        of, sent = self.realm.forces.of, self._own.ordered
        gaps = np.hypot(*(of[axis][sent] - of[f"goal_{axis}"][sent] for axis in "xy"))
        there = np.count_nonzero(of["arrived"][sent] | (gaps <= ARRIVED_WITHIN_M))
        return float(there) / max(len(self._own.squads), 1)

    @fact("true/false", "One of them is within `site_size` of the spot")
    def at_spot(self) -> bool:
        return self.manned() and bool(np.asarray(self.distance())[0] <= self._size_m)

    @fact("m", "The diagonal of the box that holds its squads")
    def span(self) -> float:
        of, squads = self.realm.forces.of, self._own.squads
        return math.hypot(*(np.ptp(of[axis][squads]) for axis in "xy")) if squads else 0

    @fact("power", "The most that it believes within twice `site_size` of one of its squads")
    def pressure(self) -> float:
        xs, ys = (self.realm.forces.of[axis][self._own.squads] for axis in "xy")
        heads, strength, _ = self._tally(xs, ys, 2 * self._size_m)
        return float(power_of(heads, strength).max(initial=0))

    @fact("0..1", "The share of those who set out that have died or left")
    def losses(self) -> float:
        return max(1 - self.realm.forces.heads(self._own.squads) / max(self._own.most_heads, 1), 0)

    @fact("s", "Since this step began")
    def step_time(self) -> float:
        return 0 if self._own.step_tick is None else self.realm.since(self._own.step_tick)

    @fact("count", "Times that its plan has failed")
    def attempts(self) -> int:
        return self._own.attempts
