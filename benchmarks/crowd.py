"""Players on sockets, beside the same crowd on Colyseus with Yuka and on hand-written `ws`."""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ParamSpec

from benchmarks import node
from benchmarks.figures import Figure
from benchmarks.processes import WARHOST, ShardProcess
from warhost.core.errors import UserError

NPCS, COMPARED, TIMED_S = 10_000, 1000, 10
CROWDS = (3000, 3500, 4000, 4500, 5000)  # tried in turn, or below the first until one holds
SMALLER = (2500, 2000, 1500, 1000)
SPAWN_RATE, SETTLES_S = 200, 4
MOST_P99_MS, LIKENESS = 120, 0.1
MOST_STOLEN, MOST_TRIES = 0.02, 20
HOTSPOT = "130,78,10"  # the picket at Greenvale's bridge

Report = dict[str, Any]
P = ParamSpec("P")


def _on_core(index: int) -> list[str]:
    if len(cores := sorted(os.sched_getaffinity(0))) < 2:
        raise UserError("this benchmark needs two cores")
    return ["taskset", "-c", str(cores[index])]


def _cpu_times() -> tuple[int, int]:
    """All that there has been, and what a hypervisor gave to other machines."""
    times = list(map(int, Path("/proc/stat").read_text().split()[1:9]))
    return sum(times), times[-1]


def _undisturbed(run: Callable[P, Report]) -> Callable[P, Report]:
    """A run that the machine did not have to itself is done again, however it went."""

    def repeated(*arguments: P.args, **options: P.kwargs) -> Report:
        for _ in range(MOST_TRIES):
            before, report, after = _cpu_times(), run(*arguments, **options), _cpu_times()
            if (stolen := (after[1] - before[1]) / (after[0] - before[0])) <= MOST_STOLEN:
                return report
            print(f"  {stolen:.0%} of the CPU was stolen; again", file=sys.stderr)
        raise UserError("other machines keep taking this one's CPU; try later")

    return repeated


run_peer = _undisturbed(node.run_peer)


@contextmanager
def _shard(world: str, seed: int) -> Iterator[str]:
    program = [*_on_core(0), *WARHOST]
    with (
        TemporaryDirectory() as folder,
        ShardProcess(Path(folder), world, "--seed", seed, program=program) as shard,
    ):
        yield shard.ws


@_undisturbed
def play(world: str, seed: int, users: int, *shape: str, after_s: float = 0) -> Report:
    warm_up = users // SPAWN_RATE + (SETTLES_S if world == "skirmish" else 2 * SETTLES_S)
    options = {"users": users, "spawn-rate": SPAWN_RATE, "seed": seed, "warm-up": warm_up}
    options["run-time"] = warm_up + TIMED_S * (1 if world == "skirmish" else 3)
    with _shard(world, seed) as url:
        time.sleep(after_s)
        flags = [f"--{name}={it}" for name, it in options.items()]
        command = [*_on_core(1), *WARHOST, "crowd", url, *flags, *shape, "--json"]
        report: Report = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    print(f"  {users} in {world}:", *report["reasons"] or ["held"], file=sys.stderr)
    return report


def _wander(seed: int, users: int) -> Report:
    return play("skirmish", seed, users, "--bots=wander", "--count-only=0.95")


def _counts(report: Report, peer: Report | None = None) -> bool:
    """No blame means that 98% arrived, nothing was shed, and the generator was under 90%."""
    alike = peer is None or abs(report["server"]["in_view"] / peer["meanInView"] - 1) <= LIKENESS
    return alike and report["blame"] is None and report["playing"] == report["plan"]["users"]


def _largest_crowd(seed: int, samples: dict[str, list[float]]) -> int:
    def holds(users: int) -> bool:
        # Colyseus cannot seat so many. The ceiling has the same views.
        peer = run_peer(sim="flat", net="raw", npcs=NPCS, players=users, seed=seed, seconds=3)
        report = _wander(seed, users)
        if users == CROWDS[0]:
            samples["input_p99_ms_at_3000"].append(report["input_ms"]["p99"])
            samples["warhost_ms_at_3000"].append(report["server"]["cpu_ms"])
            samples["ceiling_ms_at_3000"].append(peer["cpuMsPerTick"])
            samples["generator_cpu_at_3000"].append(report["generator"]["cpu"])
        return _counts(report, peer) and report["input_ms"]["p99"] < MOST_P99_MS

    largest = max(takewhile(holds, CROWDS), default=0)
    return largest or next(filter(holds, SMALLER), 0)


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    subprocess.run([*WARHOST, "sim", "greenvale", "--seconds=1"], capture_output=True, check=True)
    samples: dict[str, list[float]] = defaultdict(list)
    for seed in seeds:
        shared = {"npcs": NPCS, "players": COMPARED, "seed": seed}
        peer = run_peer(sim="yuka", **shared, **{"room-size": 4})
        ceiling, ours = run_peer(sim="flat", net="raw", **shared), _wander(seed, COMPARED)
        is_fair, cpu_ms = _counts(ours, peer), ours["server"]["cpu_ms"]
        # An overloaded peer sends fewer snapshots, so its bytes are taken as at 20 a second.
        peer_bytes = 20 * peer["bytesPerClientPerSecond"] / peer["messagesPerClientPerSecond"]
        crush = play("greenvale", seed, 500, "--bots=fight", f"--hotspot={HOTSPOT}")
        for name, value in {
            "runs_that_count": is_fair,
            "cpu_vs_peer": peer["cpuMsPerTick"] / cpu_ms,
            "bytes_vs_peer": ours["bytes_per_s"] / peer_bytes,
            "in_view_vs_peer": ours["server"]["in_view"] / peer["meanInView"],
            "warhost_ms": cpu_ms,
            "peer_ms": peer["cpuMsPerTick"],
            "ceiling_ms": ceiling["cpuMsPerTick"],
            "warhost_bytes_per_s": ours["bytes_per_s"],
            "peer_bytes_per_s": peer_bytes,
            "players_at_20hz": _largest_crowd(seed, samples),
            "hotspot_holds": _counts(crush),
            "hotspot_hz": crush["server"]["tick_rate"],
            "hotspot_ms": crush["server"]["cpu_ms"],
            "hotspot_in_view": crush["server"]["in_view"],
            "hotspot_fighting": crush["fighting"],
            "hotspot_bytes_per_s": crush["bytes_per_s"],
        }.items():
            samples[name].append(float(value))
    targets: dict[str, dict[str, float]] = {
        "runs_that_count": {"at_least": 1},
        "cpu_vs_peer": {"at_least": 5},
        "bytes_vs_peer": {"at_most": 0.5},
        "players_at_20hz": {"at_least": 3000},
        "hotspot_holds": {"at_least": 1},
        "hotspot_hz": {"at_least": 19.6},
    }
    return {name: Figure(it, **targets.get(name, {})) for name, it in samples.items()}
