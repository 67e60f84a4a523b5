"""A whole zone of Greenvales on one core: how many NPCs keep 20 Hz, and in how much memory."""

import gc
import json
import math
import os
import resource
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import numpy as np

from benchmarks import crowd
from benchmarks.figures import Figure
from benchmarks.vales import MOST_ACROSS, Entry, melee, write_zone
from warhost.content.compiled import load_content
from warhost.core.schema import TICK_S
from warhost.shard.heap import tame_the_heap
from warhost.simulation import Simulation, prepare
from warhost.world.bodies import NOBODY, State

NPCS, FAR_NPCS, MELEE, STEP = 50_000, 150_000, 5000, 2500
SMALL_ACROSS = 3  # vales, which are then about as crowded as those of the full zone
FEW, AMONG_BOTS, BOTS = 5000, 20_000, 1000
WARM_TICKS, TIMED_TICKS = 600, 600
TICK_MS, MOST_MB, FIGHTING = 1000 * TICK_S, 1000, 0.2
CHECKS_FOR_S = 30  # after a start, a child reads the world again, to be ready for edits
FAR = {"physics": {"far_turns": 4}}


class Run(NamedTuple):
    alive: float
    fighting: float  # the share of those who have a target
    mean_ms: float
    p99_ms: float
    mb: float


def _timed(folder: Path, seed: int) -> Run:
    """In a process of its own, set up as a shard's is."""
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    tame_the_heap()
    prepare(content := load_content(folder))
    simulation, times_ms, counts = Simulation(content, seed), [], []
    world = simulation.world
    gc.freeze()
    for _ in range(WARM_TICKS + TIMED_TICKS):
        started = perf_counter()
        simulation.step()
        times_ms.append(1000 * (perf_counter() - started))
        living = world.all_bodies["state"] == State.ALIVE.value
        counts.append((living.sum(), (simulation.agents.minds["target"][living] != NOBODY).sum()))
    timed, (alive, fighting) = times_ms[WARM_TICKS:], np.mean(counts[WARM_TICKS:], axis=0).tolist()
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    mean_ms, p99_ms = float(np.mean(timed)), float(np.percentile(timed, 99))
    return Run(alive, fighting / alive, mean_ms, p99_ms, peak_mb)


def _run(make: Callable[[Path], Entry], seed: int) -> Run:
    with TemporaryDirectory() as name, ProcessPoolExecutor(1, get_context("spawn")) as apart:
        Path(name, "world.yaml").write_text(json.dumps(make(Path(name))))
        run = apart.submit(_timed, Path(name), seed).result()
    print(f"  {run.alive:.0f} NPCs: {run.mean_ms:.1f} ms, p99 {run.p99_ms:.1f}", file=sys.stderr)
    return run


def _zone(npcs: int, seed: int, more: Entry, across: int = MOST_ACROSS) -> Run:
    return _run(lambda folder: write_zone(folder, npcs, seed, across) | more, seed)


def _seek_the_limit(npcs: int, seed: int, more: Entry) -> list[Run]:
    """Each next size is in proportion to the time that the last had to spare, or lacked."""
    runs: dict[int, Run] = {}
    while npcs and npcs not in runs:
        runs[npcs] = run = _zone(npcs, seed, more)
        npcs = STEP * math.floor(npcs * TICK_MS / run.p99_ms / STEP)
    return list(runs.values())


def _most_held(runs: list[Run], most_mb: float = math.inf) -> float:
    return max((it.alive for it in runs if it.p99_ms < TICK_MS and it.mb < most_mb), default=0)


def _at_full_rate(seed: int) -> Iterator[tuple[str, float]]:
    full, *_ = runs = _seek_the_limit(NPCS, seed, {})
    few, brawl = _zone(FEW, seed, {}, SMALL_ACROSS), _run(lambda _: melee(MELEE), seed)
    yield "npcs_at_20hz", _most_held(runs, MOST_MB)
    yield "least_share_fighting", min(it.fighting for it in (*runs, few))
    yield from (
        (f"{it}_at_{NPCS}", getattr(full, it)) for it in ("alive", "mean_ms", "p99_ms", "mb")
    )
    yield "cost_growth", (full.mean_ms / full.alive) / (few.mean_ms / few.alive) - 1
    yield from (
        (f"melee_{it}", getattr(brawl, it)) for it in ("alive", "fighting", "mean_ms", "p99_ms")
    )


def _with_bots(seed: int) -> Iterator[tuple[str, float]]:
    with TemporaryDirectory() as name:
        world = write_zone(Path(name), AMONG_BOTS, seed) | {"players": {"start": "anywhere"}}
        Path(name, "world.yaml").write_text(json.dumps(world))
        report = crowd.play(name, seed, BOTS, "--bots=fight", after_s=CHECKS_FOR_S)
    yield "bots_playing", report["playing"]
    yield "bots_shedding", report["server"]["shedding"]
    yield "bots_hz", report["server"]["tick_rate"]
    yield "bots_ms", report["server"]["cpu_ms"]
    yield "bots_fighting", report["fighting"]


def _thinking_less(seed: int) -> Iterator[tuple[str, float]]:
    yield "far_npcs_at_20hz", _most_held(_seek_the_limit(FAR_NPCS // 2, seed, FAR))


TARGETS: dict[str, dict[str, float]] = {
    "npcs_at_20hz": {"at_least": NPCS},
    "least_share_fighting": {"at_least": FIGHTING},
    f"mb_at_{NPCS}": {"at_most": MOST_MB},
    "cost_growth": {"at_most": 0.5},
    "melee_alive": {"at_least": MELEE},
    "melee_p99_ms": {"at_most": TICK_MS},
    "bots_playing": {"at_least": BOTS},
    "bots_shedding": {"at_most": 0},
    "bots_hz": {"at_least": 19.6},
    "far_npcs_at_20hz": {"at_least": FAR_NPCS},
}


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    samples: dict[str, list[float]] = defaultdict(list)
    for seed in seeds:
        for part in (_at_full_rate, _with_bots, _thinking_less):
            for name, value in part(seed):
                samples[name].append(float(value))
    return {name: Figure(it, **TARGETS.get(name, {})) for name, it in samples.items()}
