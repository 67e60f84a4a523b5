"""What a shard counts about itself."""

from collections import Counter, defaultdict
from time import perf_counter


class Tally:
    def __init__(self) -> None:
        self.inputs = self.snapshots = self.skipped = self.bytes_sent = self.joins = 0
        self.entities_shown = 0
        self.errors: Counter[str] = Counter()
        self.phase_s: dict[str, float] = defaultdict(float)
        self._lap_s = 0.0

    def begin_tick(self) -> None:
        self._lap_s = perf_counter()

    def done(self, phase: str) -> None:
        now = perf_counter()
        self.phase_s[phase] += now - self._lap_s
        self._lap_s = now
