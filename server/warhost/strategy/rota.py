"""Jobs that come round at their own periods, spread so that no tick gets many."""

from collections import defaultdict
from collections.abc import Callable

Job = Callable[[], None]


class Rota:
    def __init__(self) -> None:
        self._jobs: dict[int, list[Job]] = defaultdict(list)  # by period

    def add(self, period_ticks: int, job: Job) -> None:
        """Those of one period are done in the order that they were added."""
        self._jobs[period_ticks].append(job)

    def run(self, tick: int) -> None:
        for period, jobs in self._jobs.items():
            phase = tick % period
            for job in jobs[phase * len(jobs) // period : (phase + 1) * len(jobs) // period]:
                job()
