"""CPU a tick for the `skirmish` world, beside the same rules on Yuka and on typed arrays."""

from collections import defaultdict
from collections.abc import Sequence
from time import process_time
from typing import Any

import numpy as np

from benchmarks.figures import Figure
from benchmarks.node import run_peer
from warhost.content.compiled import Content, load_content
from warhost.simulation import Simulation, prepare
from warhost.world.events import Happened

NPCS = 10_000
OTHER_SIZES = (1_000, 100_000)
TOLERANCE = 0.15  # on kills and on each action's share: both must be playing the same game


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    content = load_content("skirmish", {"npcs": NPCS})
    prepare(content)
    samples: dict[str, list[float]] = defaultdict(list)
    likeness: dict[str, list[float]] = defaultdict(list)
    for seed in seeds:
        yuka, flat = (run_peer(sim=sim, npcs=NPCS, seed=seed) for sim in ("yuka", "flat"))
        ours = _run_like(yuka, content, seed)
        for name, report in (("warhost", ours), ("yuka", yuka), ("ceiling", flat)):
            samples[f"{name}_ms"].append(report["cpuMsPerTick"])
        likeness["kills"].append(ours["kills"] / yuka["kills"])
        for action, share in yuka["mix"].items():
            likeness[action].append(ours["mix"][action] / share)
    speedups = np.divide(samples["yuka_ms"], samples["warhost_ms"]).tolist()
    return {
        "headless_vs_peer": Figure(speedups, at_least=4),
        **{name: Figure(values) for name, values in samples.items()},
        **{
            f"{name}_vs_peer": Figure(it, 1 - TOLERANCE, 1 + TOLERANCE)
            for name, it in likeness.items()
        },
        **{f"headless_vs_peer_at_{npcs}": _speedup_at(npcs, seeds) for npcs in OTHER_SIZES},
    }


def _speedup_at(npcs: int, seeds: Sequence[int]) -> Figure:
    content, speedups = load_content("skirmish", {"npcs": npcs}), []
    for seed in seeds:
        yuka = run_peer(sim="yuka", npcs=npcs, seed=seed)
        speedups.append(yuka["cpuMsPerTick"] / _run_like(yuka, content, seed)["cpuMsPerTick"])
    return Figure(speedups)


def _run_like(peer: dict[str, Any], content: Content, seed: int) -> dict[str, Any]:
    """Warm up for as many ticks as the peer did, time as many, and report in its terms."""
    simulation = Simulation(content, seed)
    for _ in range(peer["lastTick"] - peer["ticks"]):
        simulation.step()
    started = process_time()
    for _ in range(peer["ticks"]):
        simulation.step()
    spent_s, world = process_time() - started, simulation.world
    counts = np.bincount(world.bodies["intent"], minlength=len(content.intents))
    return {
        "cpuMsPerTick": 1000 * spent_s / peer["ticks"],
        "kills": int(world.log.totals[Happened.DIED]),
        "mix": dict(zip(content.intents, (counts / world.npcs).tolist(), strict=True)),
    }
