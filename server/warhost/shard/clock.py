"""Runs a shard's tick in real time, on the event loop."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter

from warhost.core.schema import TICK_S, TICKS_PER_S

MOST_TICKS_OWED = 2  # further behind than this, the world slows down rather than races


class Clock:
    def __init__(self, tick: Callable[[], None]) -> None:
        self._tick = tick
        self._durations: deque[float] = deque(maxlen=5 * TICKS_PER_S)

    @property
    def has_ticked(self) -> bool:
        return bool(self._durations)

    @property
    def mean_tick_ms(self) -> float:
        return 1000 * sum(self._durations) / max(len(self._durations), 1)

    async def run(self) -> None:
        due = perf_counter()
        while True:
            started = perf_counter()
            self._tick()
            now = perf_counter()
            self._durations.append(now - started)
            due = max(due + TICK_S, now - MOST_TICKS_OWED * TICK_S)
            # Never quite zero, so that an overloaded shard still reads its sockets.
            await asyncio.sleep(max(due - now, 0.001))
