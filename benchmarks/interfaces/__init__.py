"""Every command, route and socket message, and both SDKs' decoding, on five unlike worlds.

`python -m benchmarks.interfaces WORLD` lists each timing of one of them.
"""

import tempfile
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import inf
from pathlib import Path
from statistics import fmean, median

from benchmarks.figures import Figure
from benchmarks.interfaces.commands import time_commands
from benchmarks.interfaces.timings import Timings
from benchmarks.interfaces.visit import visit
from benchmarks.interfaces.worlds import WORLDS, write_world

LONGEST_HOLD_MS = 25
MOST = {"route_holds_ms": LONGEST_HOLD_MS, "message_holds_ms": LONGEST_HOLD_MS}


@dataclass(frozen=True)
class Slowest(Figure):
    name: str = ""

    def __str__(self) -> str:
        return f"{super().__str__()}  ({self.name})"


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    runs: dict[tuple[str, str], list[Timings]] = defaultdict(list)
    # A world's commands need its saved shard, so they run on the other core during the next visit.
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as aside:
        commands = []
        for seed in seeds:
            for name in WORLDS:
                world = write_world(name, Path(folder, f"{name}-{seed}"), seed)
                kinds = visit(world)
                commands.append((kinds["commands_s"], aside.submit(time_commands, world)))
                for kind, timings in kinds.items():
                    runs[kind, name].append(timings)
        for timings, coming in commands:
            timings |= coming.result()
    figures: dict[str, Figure] = {}
    for (kind, name), each in sorted(runs.items(), key=lambda it: it[0][0]):
        in_every_run = [call for call in each[0] if all(call in it for it in each)]
        slowest = max(in_every_run, key=lambda call: fmean(it[call] for it in each))
        figures[f"{kind}.{name}.median"] = Figure([median(it.values()) for it in each])
        figures[f"{kind}.{name}.slowest"] = Slowest(
            [it[slowest] for it in each], at_most=MOST.get(kind, inf), name=slowest
        )
    return figures
