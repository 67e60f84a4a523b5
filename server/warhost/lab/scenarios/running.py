"""Plays a scenario over its seeds, and judges each expectation."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, cpu_count, delayed
from numpy.typing import NDArray

from warhost.core.schema import TICKS_PER_S, ticks
from warhost.lab.scenarios.acting import Player
from warhost.lab.scenarios.facts import Fact
from warhost.lab.scenarios.loading import Scenario, load_scenarios
from warhost.lab.scenarios.observing import Observer
from warhost.lab.scenarios.schema import Expectation
from warhost.lab.statistics import share_interval
from warhost.rules.compiler import RuleCompiler
from warhost.rules.program import Rulebook
from warhost.rules.weighing import weigh
from warhost.simulation import Simulation

WORTH_A_WORKER_S = 1800  # of the world's time, since each must start and load the world
SAMPLE_TICKS = 4
MOST_SAMPLES = 1000  # beyond which they are taken less often, down to one a second
JUDGED_EVERY_TICKS = 10 * TICKS_PER_S
HOLDS: dict[str, Callable[[list[bool]], bool]] = {
    "at_end": itemgetter(-1),
    "always": all,
    "ever": any,
}


@dataclass(frozen=True)
class Verdict:
    file: str
    line: int
    says: str
    passed: bool
    needed: float  # this and the next two are shares of the runs
    held: float
    interval: tuple[float, float]
    failing_seeds: list[int]


def judge(scenario: Scenario, first_seed: int, runs: int | None = None) -> list[Verdict]:
    spec = scenario.spec
    seeds = range(first_seed, first_seed + (runs or spec.runs))
    workers = min(cpu_count(), len(seeds), int(len(seeds) * spec.lasts / WORTH_A_WORKER_S))
    if workers > 1:
        shares = Parallel(workers)(
            delayed(_play_file)(scenario.path, it.tolist()) for it in np.array_split(seeds, workers)
        )
        outcomes = [outcome for share in shares for outcome in share]
    else:
        outcomes = _play_seeds(scenario, seeds)
    verdicts = []
    for expectation, origin, held in zip(
        spec.expect, scenario.origins, zip(*outcomes, strict=True), strict=True
    ):
        share = sum(held) / len(seeds)
        verdicts.append(
            Verdict(
                file=str(origin.file),
                line=origin.line,
                says=expectation.says or str(expectation.that),
                passed=share >= expectation.in_runs - 1e-9,
                needed=expectation.in_runs,
                held=share,
                interval=share_interval(sum(held), len(seeds)),
                failing_seeds=[seed for seed, it in zip(seeds, held, strict=True) if not it],
            )
        )
    return verdicts


def _play_file(path: Path, seeds: Sequence[int]) -> list[list[bool]]:
    return _play_seeds(load_scenarios([path])[0], seeds)


def _play_seeds(scenario: Scenario, seeds: Sequence[int]) -> list[list[bool]]:
    book = rulebook_of(scenario)
    return [_play(Performance(scenario, book, seed)) for seed in seeds]


def _play(performance: "Performance") -> list[bool]:
    """Whether each expectation held. It stops once playing on could change none of that."""
    for tick in itertools.count(JUDGED_EVERY_TICKS, JUDGED_EVERY_TICKS):
        performance.play_to(tick)
        findings = performance.findings()
        if tick >= performance.last_tick or all(it.is_settled_by(tick) for it in findings):
            break
    return [bool(it.truths) and HOLDS[it.expectation.holds](it.truths) for it in findings]


def rulebook_of(scenario: Scenario) -> Rulebook:
    compiler = RuleCompiler(scenario.names)
    for expectation in scenario.spec.expect:
        compiler.add_value(Fact, scenario.spec.values, expectation.that)
    return compiler.book()


def _window(expectation: Expectation, lasts: float) -> tuple[int, int]:
    return ticks(expectation.after), ticks(
        lasts if expectation.until is None else expectation.until
    )


class Finding(NamedTuple):
    """An expectation at each moment of its window that has been played."""

    expectation: Expectation
    moments: NDArray[Any]  # ticks, as is `closes`
    truths: list[bool]
    closes: float

    def first(self, truth: bool) -> float:
        return int(self.moments[self.truths.index(truth)]) if truth in self.truths else math.inf

    def is_settled_by(self, tick: int) -> bool:
        decisive = {"ever": True, "always": False}.get(self.expectation.holds)
        return tick >= self.closes or decisive in self.truths


class Performance:
    """One run of a scenario, which can be judged part of the way through."""

    def __init__(self, scenario: Scenario, book: Rulebook, seed: int) -> None:
        spec, facts = scenario.spec, list(Fact)
        self._expected, self._book = spec.expect, book
        self._simulation = simulation = Simulation(scenario.content, seed)
        self.world, self.observer = simulation.world, Observer(simulation, scenario.names)
        self._players = [
            Player(name, it, simulation, self.observer) for name, it in spec.players.items()
        ]
        self._windows = [_window(each, spec.lasts) for each in spec.expect]
        self.last_tick = last = ticks(spec.lasts)
        step = min(max(last // MOST_SAMPLES, SAMPLE_TICKS), TICKS_PER_S)
        self._moments = np.unique([*range(step, last, step), last, *np.ravel(self._windows)])
        self._sampled = 0
        self._samples: dict[tuple[Any, ...], NDArray[np.float64]] = {
            (facts[fact], it): np.empty(len(self._moments)) for fact, it in book.facts.tolist()
        }

    def play_to(self, tick: float) -> None:
        """Through every moment up to this one."""
        due = np.searchsorted(self._moments, tick, "right")
        for moment in self._moments[self._sampled : due].tolist():
            while self.world.tick < moment:
                self._step()
            for key, values in self._samples.items():
                values[self._sampled] = self.observer.look_up(*key)
            self._sampled += 1

    def _step(self) -> None:
        acting = [(player, command) for player in self._players if (command := player.command())]
        outcome = self._simulation.step([command for _, command in acting])
        for (player, _), result in zip(acting, outcome.results, strict=True):
            player.hear(result)
        self.observer.look(outcome)

    def findings(self) -> list[Finding]:
        """Each moment sampled is one column of an expectation's rule."""
        book, count = self._book, self._sampled
        moments = self._moments[:count]
        findings: list[Finding] = []
        for expectation, program, (first, end) in zip(
            self._expected, book.programs, self._windows, strict=True
        ):
            values = weigh(book, program, Fact, lambda *key: self._samples[key][:count], count)[0]
            start = findings[-1].first(True) if expectation.then else 0
            within = (start + first <= moments) & (moments <= start + end)
            truths = (values[within] != 0).tolist()
            findings.append(Finding(expectation, moments[within], truths, start + end))
        return findings
