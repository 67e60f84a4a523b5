"""What a crowd's process saw in one second, in a form that adds up."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

WIDTH = 1.01  # of a bucket, as a ratio
SHORTEST_S = 1e-5
PERCENTILES = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "p999": 0.999, "max": 1.0}


@dataclass
class Sample:
    counts: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    times: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    cpu: dict[int, list[float]] = field(default_factory=dict)  # by process: used, and of how long

    def record(self, name: str, seconds: Sequence[float]) -> None:
        buckets = np.ceil(np.log(np.maximum(seconds, SHORTEST_S)) / math.log(WIDTH)).astype(int)
        values, counts = np.unique(buckets, return_counts=True)
        self.times[name].update(dict(zip(values.tolist(), counts.tolist(), strict=True)))

    def percentiles_ms(self, name: str) -> dict[str, float | None]:
        buckets = sorted(self.times[name])
        if not buckets:
            return dict.fromkeys(PERCENTILES)
        totals = np.cumsum([self.times[name][it] for it in buckets])
        return {
            key: round(1000 * WIDTH ** buckets[np.searchsorted(totals, share * totals[-1])], 1)
            for key, share in PERCENTILES.items()
        }


def merged(samples: Iterable[Sample]) -> Sample:
    whole = Sample()
    for sample in samples:
        whole.counts.update(sample.counts)
        whole.errors.update(sample.errors)
        for name, times in sample.times.items():
            whole.times[name].update(times)
        for process, spent in sample.cpu.items():
            whole.cpu[process] = np.add(whole.cpu.get(process, 0), spent).tolist()
    return whole


def with_those_hidden(gaps_s: Sequence[float], tick_s: float) -> list[float]:
    """A long gap is one sample, but each snapshot that was due during it was waited for too."""
    long = [it for it in gaps_s if it >= 2 * tick_s]
    return [*gaps_s, *(gap - tick_s * n for gap in long for n in range(1, int(gap / tick_s)))]


class Unanswered:
    """Inputs on their way, each timed from when it was due and not from when it was sent."""

    def __init__(self) -> None:
        self.inputs: deque[tuple[int, float]] = deque()

    def answered_by(self, ack: int, now: float) -> list[float]:
        waits = []
        while self.inputs and self.inputs[0][0] <= ack:
            waits.append(now - self.inputs.popleft()[1])
        return waits

    def forget(self, seq: int | None) -> None:
        self.inputs = deque(it for it in self.inputs if it[0] != seq)

    def give_up(self, now: float) -> list[float]:
        return self.answered_by(2**32, now)
