"""One run of an encounter: whether it was won, how soon, and how one archetype behaved in it."""

import math
from typing import NamedTuple

import numpy as np

from warhost.core.schema import TICK_S, TICKS_PER_S
from warhost.lab.scenarios.loading import Scenario
from warhost.lab.scenarios.running import Finding, Performance
from warhost.rules.program import Rulebook


class Habit(NamedTuple):
    name: str
    unit: str
    noticeable: float  # a smaller difference counts for little, however reliably it is measured


HABITS = (
    Habit("waiting", "%", 3),  # of its time alive, before it first uses an ability
    Habit("retreating", "%", 3),
    Habit("pace", "m/s", 0.2),
    Habit("blows", "a minute", 2),
    Habit("surviving", "%", 10),
)


class Bout(NamedTuple):
    won: bool
    seconds: float  # until it was won, if it was
    habits: tuple[float, ...] = ()


def play_bout(scenario: Scenario, book: Rulebook, seed: int, watched: str | None = None) -> Bout:
    performance = Performance(scenario, book, seed)
    tally = _Tally(performance, watched) if watched else None
    tick, bout = 0, None
    while bout is None:
        tick += TICKS_PER_S
        performance.play_to(tick)
        if tally:
            tally.look()
        bout = _decided(performance.findings(), performance.world.tick, performance.last_tick)
    return bout._replace(habits=tally.habits()) if tally else bout


def _decided(findings: list[Finding], now: int, last: int) -> Bout | None:
    """It ends as soon as it is won or lost, so `always` need hold only until then."""
    reached, settled, failed = [], [], [math.inf]
    for it in findings:
        closes = min(it.closes, last)
        if it.expectation.holds == "always":
            failed.append(it.first(False))
            continue
        if it.expectation.holds == "ever":
            reached.append(met := it.first(True))
        else:
            met = closes if now >= closes and it.truths[-1:] == [True] else math.inf
        settled.append(met)
        if met == math.inf and now >= closes:
            failed.append(closes)
    won_at, lost_at = max(settled, default=last), min(failed)
    if min(won_at, lost_at) > now:
        return None
    if lost_at <= won_at:
        return Bout(False, lost_at * TICK_S)
    return Bout(True, max(reached, default=won_at) * TICK_S)


class _Tally:
    """Call `look` once a second."""

    def __init__(self, performance: Performance, archetype: str) -> None:
        self._world, self._observer = performance.world, performance.observer
        self._archetype = archetype
        self._seen: set[int] = set()
        self._lived = self._waited = self._retreated = self._alive = 0
        self._walked = 0.0

    def look(self) -> None:
        rows, uses = self._observer.members(self._archetype), self._observer.uses()
        motors = self._world.motors[rows]
        self._seen.update(rows.tolist())
        self._alive = len(rows)
        self._lived += len(rows)
        self._waited += sum(not uses[row] for row in rows.tolist())
        self._retreated += int(self._world.bodies["retreating"][rows].sum())
        self._walked += float(np.hypot(motors["step_x"], motors["step_y"]).sum()) / TICK_S

    def habits(self) -> tuple[float, ...]:
        """In the order of HABITS."""
        lived, uses = max(self._lived, 1), self._observer.uses()
        return (
            100 * self._waited / lived,
            100 * self._retreated / lived,
            self._walked / lived,
            60 * sum(uses[row] for row in self._seen) / lived,
            100 * self._alive / max(len(self._seen), 1),
        )
