"""Runs a shard's tick in real time, on the event loop."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter, thread_time

from warhost.core.schema import TICK_S, TICKS_PER_S
from warhost.shard.shard import Shard

MOST_TICKS_OWED = 2  # further behind than this, the world slows down rather than races
ON_TIME_S = 0.003
LULLS_BETWEEN = 2  # two pieces of heavy work, for the tick to catch up


class Clock:
    def __init__(self, shard: Shard) -> None:
        self._shard = shard
        self._durations: deque[float] = deque(maxlen=5 * TICKS_PER_S)
        self.observers: list[Callable[[float], None]] = [self._durations.append]
        self.due, self.late_s = perf_counter(), 0.0  # the next tick; and how late the last began
        self._ticked, self._lulls, self._resting = asyncio.Event(), asyncio.Lock(), 0

    @property
    def has_ticked(self) -> bool:
        return bool(self._durations)

    @property
    def mean_tick_ms(self) -> float:
        return 1000 * sum(self._durations) / max(len(self._durations), 1)

    @property
    def worst_tick_ms(self) -> float:
        return 1000 * max(self._durations, default=0)

    @property
    def due_in_s(self) -> float:
        return self.due - perf_counter()

    async def lull(self) -> None:
        """Wait until a tick has just ended, which leaves the most time before the next."""
        self._ticked.clear()
        await self._ticked.wait()

    async def free_lull(self) -> None:
        """For work that takes most of one. No two get the same, or one straight after another."""
        async with self._lulls:
            for _ in range(self._resting + 1):
                await self.lull()
            for _ in range(LULLS_BETWEEN):  # a tick that began late leaves a short one
                if self.late_s > ON_TIME_S:
                    await self.lull()
            self._resting = LULLS_BETWEEN

    async def run(self) -> None:
        self.due, worked = perf_counter(), thread_time()
        while True:
            started = perf_counter()
            self.late_s = max(started - self.due, 0)
            self._shard.tick()
            now, had_worked, worked = perf_counter(), worked, thread_time()
            for observe in self.observers:
                observe(now - started)
            # The first is longer if others have the core; the second includes reading sockets.
            self._shard.governor.feel(max(now - started, worked - had_worked) / TICK_S)
            self.due = max(self.due + TICK_S, now - MOST_TICKS_OWED * TICK_S)
            self._resting = max(self._resting - 1, 0)
            self._ticked.set()
            # Never quite zero, so that an overloaded shard still reads its sockets.
            await asyncio.sleep(max(self.due - now, 0.001))
