"""What a shard counts about itself."""

from collections import Counter, defaultdict
from time import perf_counter


class Tally:
    def __init__(self) -> None:
        self.inputs = self.snapshots = self.skipped = self.bytes_sent = self.joins = 0
        self.entities_shown = 0
        self.errors: Counter[str] = Counter()
        self.phase_s: dict[str, float] = defaultdict(float)
        self._lap_s, self.is_past_commands = 0.0, False

    def begin_tick(self) -> None:
        self._lap_s, self.is_past_commands = perf_counter(), False

    def done(self, phase: str) -> None:
        """The first phase of a tick is its commands."""
        now = perf_counter()
        self.phase_s[phase] += now - self._lap_s
        self._lap_s, self.is_past_commands = now, True
