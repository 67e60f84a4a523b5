"""Plays a scenario over its seeds, and judges each expectation."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any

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
    compiler = RuleCompiler(scenario.names)
    for expectation in scenario.spec.expect:
        compiler.add_value(Fact, scenario.spec.values, expectation.that)
    book = compiler.book()
    return [_play(scenario, book, seed) for seed in seeds]


def _window(expectation: Expectation, lasts: float) -> tuple[int, int]:
    return ticks(expectation.after), ticks(
        lasts if expectation.until is None else expectation.until
    )


def _play(scenario: Scenario, book: Rulebook, seed: int) -> list[bool]:
    """Whether each expectation held. Each moment sampled is one column of its rule."""
    windows = [_window(each, scenario.spec.lasts) for each in scenario.spec.expect]
    last = ticks(scenario.spec.lasts)
    step = min(max(last // MOST_SAMPLES, SAMPLE_TICKS), TICKS_PER_S)
    moments = np.unique([*range(step, last, step), last, *np.ravel(windows)])
    samples = _sample(scenario, book, seed, moments)
    held, first_true = [], math.inf
    for expectation, program, (first, end) in zip(
        scenario.spec.expect, book.programs, windows, strict=True
    ):
        values = weigh(book, program, Fact, lambda *key: samples[key], len(moments))[0]
        start = first_true if expectation.then else 0
        within = (start + first <= moments) & (moments <= start + end)
        truths = (values[within] != 0).tolist()
        held.append(bool(truths) and HOLDS[expectation.holds](truths))
        first_true = min(moments[within][truths], default=math.inf)
    return held


def _sample(
    scenario: Scenario, book: Rulebook, seed: int, moments: NDArray[Any]
) -> dict[tuple[Any, ...], list[float]]:
    simulation = Simulation(scenario.content, seed)
    world, observer = simulation.world, Observer(simulation, scenario.names)
    players = [Player(name, it, simulation, observer) for name, it in scenario.spec.players.items()]
    facts = list(Fact)
    samples: dict[tuple[Any, ...], list[float]] = {
        (facts[fact], it): [] for fact, it in book.facts.tolist()
    }
    for moment in moments.tolist():
        while world.tick < moment:
            acting = [(player, command) for player in players if (command := player.command())]
            outcome = simulation.step([command for _, command in acting])
            for (player, _), result in zip(acting, outcome.results, strict=True):
                player.hear(result)
            observer.look(outcome)
        for key, values in samples.items():
            values.append(observer.look_up(*key))
    return samples
