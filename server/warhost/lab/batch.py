"""Many seeds of a world, on every core, and how two worlds compare over the same seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from joblib import Parallel, cpu_count, delayed

from warhost.content.compiled import Content, compile_content
from warhost.content.definition import Definition
from warhost.lab.headless import Run, run
from warhost.lab.statistics import Estimate, estimate
from warhost.simulation import Simulation

_compiled: dict[str, Content] = {}  # in each worker, by fingerprint and id


@dataclass(frozen=True)
class Comparison:
    world: Estimate
    other: Estimate | None = None
    difference: Estimate | None = None  # other less world, seed by seed


def run_seeds(worlds: Sequence[Definition], seeds: range, seconds: float) -> Iterator[Run]:
    """Each world's runs in turn, in order of seed."""
    jobs = [delayed(_run_one)(world, seed, seconds) for world in worlds for seed in seeds]
    yield from Parallel(min(cpu_count(), len(jobs)), return_as="generator", mmap_mode="c")(jobs)


def _run_one(world: Definition, seed: int, seconds: float) -> Run:
    key = f"{world.header.id}/{world.fingerprint}"
    if key not in _compiled:
        _compiled[key] = compile_content(world)
    return run(Simulation(_compiled[key], seed), seconds)


def compare(runs: Sequence[Run], others: Sequence[Run]) -> dict[str, Comparison]:
    """A faction that one world lacks has nobody alive in it."""
    ours, theirs = [it.outcomes() for it in runs], [it.outcomes() for it in others]
    comparisons = {}
    for name in dict.fromkeys(name for outcomes in (*ours, *theirs) for name in outcomes):
        before, after = ([outcomes.get(name, 0) for outcomes in side] for side in (ours, theirs))
        changes = [b - a for a, b in zip(before, after, strict=False)]
        rest = (estimate(after), estimate(changes)) if others else ()
        comparisons[name] = Comparison(estimate(before), *rest)
    return comparisons
