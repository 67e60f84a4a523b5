"""How often a socket gets a snapshot.

Buffers on the way, in a proxy or the client's own system, can hold minutes of snapshots before a
send would block. A ping queues behind them all, so its answer says how far behind the client is.
"""

from warhost.core.schema import TICKS_PER_S
from warhost.world.bodies import NEVER

PING_BEATS = TICKS_PER_S
PATIENCE_BEATS = TICKS_PER_S  # this and the next two are beyond its quickest answer
LAGGING_BEATS, KEEPING_UP_BEATS = TICKS_PER_S // 2, TICKS_PER_S // 4
LONGEST_STRIDE = 8


class Pace:
    __slots__ = "_pinged", "_quickest", "due_beat", "ping_beat", "stride", "waits_from_beat"

    def __init__(self, beat: int) -> None:
        self.stride = 1  # beats to a snapshot
        self.due_beat = self.ping_beat = beat
        self.waits_from_beat = NEVER  # for the answer to a ping
        self._pinged: int | None = None
        self._quickest = NEVER  # so that a client which never answers is never waited for

    def pinged(self, beat: int) -> None:
        self._pinged, self.ping_beat = beat, NEVER
        self.waits_from_beat = beat + self._quickest + PATIENCE_BEATS

    def answered(self, beat: int) -> None:
        if self._pinged is None:
            return
        self._quickest = min(self._quickest, beat - self._pinged)
        lag = beat - self._pinged - self._quickest
        if lag > LAGGING_BEATS:
            self.stride = min(self.stride * 2, LONGEST_STRIDE)
        elif lag <= KEEPING_UP_BEATS:
            self.stride = max(self.stride // 2, 1)
        self.ping_beat, self.waits_from_beat, self._pinged = self._pinged + PING_BEATS, NEVER, None
