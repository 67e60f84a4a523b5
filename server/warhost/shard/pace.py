"""How often a socket gets a snapshot.

Buffers on the way, in a proxy or the client's own system, can hold minutes of snapshots before a
send would block. A ping queues behind them all, so its answer says how far behind the client is.
"""

from warhost.core.schema import TICKS_PER_S
from warhost.world.bodies import NEVER

PING_TICKS = TICKS_PER_S
PATIENCE_TICKS = TICKS_PER_S  # this and the next two are beyond its quickest answer
LAGGING_TICKS, KEEPING_UP_TICKS = TICKS_PER_S // 2, TICKS_PER_S // 4
LONGEST_STRIDE = 8


class Pace:
    __slots__ = "_pinged", "_quickest", "due_tick", "ping_tick", "stride", "waits_from_tick"

    def __init__(self, tick: int) -> None:
        self.stride = 1  # ticks to a snapshot
        self.due_tick = self.ping_tick = tick
        self.waits_from_tick = NEVER  # for the answer to a ping
        self._pinged: int | None = None
        self._quickest = NEVER  # so that a client which never answers is never waited for

    def pinged(self, tick: int) -> None:
        self._pinged, self.ping_tick = tick, NEVER
        self.waits_from_tick = tick + self._quickest + PATIENCE_TICKS

    def answered(self, tick: int) -> None:
        if self._pinged is None:
            return
        self._quickest = min(self._quickest, tick - self._pinged)
        lag = tick - self._pinged - self._quickest
        if lag > LAGGING_TICKS:
            self.stride = min(self.stride * 2, LONGEST_STRIDE)
        elif lag <= KEEPING_UP_TICKS:
            self.stride = max(self.stride // 2, 1)
        self.ping_tick, self.waits_from_tick, self._pinged = self._pinged + PING_TICKS, NEVER, None
