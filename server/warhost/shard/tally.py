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
        self.is_simulating = False  # from the end of a tick's commands to the end of its step

    def begin_tick(self) -> None:
        self._lap_s, self.is_simulating = perf_counter(), False

    def done(self, phase: str) -> None:
        now = perf_counter()
        self.phase_s[phase] += now - self._lap_s
        self._lap_s = now
        self.is_simulating |= phase == "commands"
