"""Jobs that come round at their own periods, spread so that no tick gets much work."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

WHEEL_TICKS = 1200  # over which work is evened out. Most periods divide it


class Job(NamedTuple):
    period_ticks: int
    do: Callable[[], None]
    weight: float = 0  # its time, beside that of the others
    in_order: bool = True  # with the others of its period, as they were listed


class Rota:
    def __init__(self, jobs: Iterable[Job]) -> None:
        self._load = np.zeros(WHEEL_TICKS)
        self._due: dict[int, dict[int, list[Callable[[], None]]]] = {}  # by period and phase
        queues, loose = defaultdict[int, list[Job]](list), list[Job]()
        for job in jobs:
            (queues[job.period_ticks] if job.in_order else loose).append(job)
        for period, queue in queues.items():
            for place, job in enumerate(queue, 1):
                self._book(job, (place * period - 1) // len(queue))
        for job in sorted(loose, key=lambda it: (it.period_ticks, -it.weight)):
            self._book(job, self._quietest_phase(job.period_ticks))

    def _book(self, job: Job, phase: int) -> None:
        self._due.setdefault(job.period_ticks, {}).setdefault(phase, []).append(job.do)
        self._load[phase % WHEEL_TICKS :: job.period_ticks] += job.weight

    def _quietest_phase(self, period: int) -> int:
        period = min(period, WHEEL_TICKS)
        turns = self._load[: WHEEL_TICKS // period * period].reshape(-1, period)
        return int((turns**2).sum(axis=0).argmin())

    def run(self, tick: int) -> None:
        for period, phases in self._due.items():
            for do in phases.get(tick % period, ()):
                do()
