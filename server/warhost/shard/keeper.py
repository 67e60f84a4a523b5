"""Does a shard's chores in the store and takes its snapshots. The tick never waits for either."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Lock
from time import monotonic
from typing import Any

from numpy.typing import NDArray

from warhost.shard.clock import Clock
from warhost.shard.shard import Shard
from warhost.shard.sideline import on_the_side
from warhost.storage.shelf import Retention, Shelf
from warhost.storage.snapshots import Snapshot
from warhost.storage.store import DamagedError, OutOfSpaceError, Store, StoreError

RETRY_S, SNAPSHOT_RETRY_S = 0.25, 5
SLOW_S = 2

logger = logging.getLogger(__name__)


class Keeper:
    def __init__(self, shard: Shard, store: Store, shelf: Shelf, retention: Retention) -> None:
        self._shard, self._store, self._shelf, self._retention = shard, store, shelf, retention
        self._has_chores, self._writer = asyncio.Event(), ThreadPoolExecutor(1)
        self._troubles: dict[str, str] = {}
        self._shelf_turn, self._next_room_at = Lock(), 0.0
        self._begun_at: float | None = None
        self._buffers: dict[str, NDArray[Any]] = {}
        self._snapshot_batch = max((it.position.batch for it in shelf.labels()), default=0)
        self._putting: asyncio.Future[None] | None = None
        self._has_stopped = False
        shard.on_chores = self._has_chores.set

    @property
    def trouble(self) -> str | None:
        if self._has_stopped:
            return "it has stopped"
        if self._begun_at and monotonic() - self._begun_at > SLOW_S and not self._troubles:
            return f"{self._store.label} is slow to answer"
        return next(iter(self._troubles.values()), None)

    def _note(self, work: str, trouble: Exception | None) -> None:
        if trouble is None and work in self._troubles:
            del self._troubles[work]
            logger.warning("saving again", extra={"what": work})
        elif trouble and self._troubles.get(work) != str(trouble):
            self._troubles[work] = str(trouble)
            logger.error("cannot save", extra={"what": work, "why": str(trouble)})

    def stop(self) -> None:
        """No further chore is begun."""
        self._has_stopped = True
        self._has_chores.set()

    async def do_chores(self) -> None:
        """Until it is stopped, or this process is deposed."""
        chores, loop = self._shard.minutes.chores, asyncio.get_running_loop()
        while not self._has_stopped:
            if not chores:
                self._has_chores.clear()
                await self._has_chores.wait()
                continue
            self._begun_at = monotonic()
            try:
                answer = await loop.run_in_executor(self._writer, chores[0].do, self._store)
            except (StoreError, DamagedError) as error:
                self._note("journal", error)
                await self._make_room_if_full(error)
                await asyncio.sleep(RETRY_S)
            else:
                self._begun_at = None
                self._note("journal", None)
                chores.popleft().then(answer)

    async def _make_room_if_full(self, error: Exception) -> None:
        """The present matters more than the past. Events are never dropped for it."""
        if isinstance(error, OutOfSpaceError) and monotonic() > self._next_room_at:
            self._next_room_at = monotonic() + SNAPSHOT_RETRY_S
            with suppress(StoreError):
                await asyncio.to_thread(self._with_shelf, self._shelf.make_room)

    def _with_shelf(self, work: Callable[[], object]) -> None:
        with self._shelf_turn:
            work()

    async def saved(self) -> None:
        """Wait until all that the shard has done so far is durable."""
        shard, done = self._shard, asyncio.Event()
        shard.cut()
        shard.minutes.after(shard.minutes.position.batch, done.set)
        self._has_chores.set()
        await done.wait()

    async def take_snapshots(self, clock: Clock, every_s: float) -> None:
        while True:
            await asyncio.sleep(SNAPSHOT_RETRY_S if "snapshot" in self._troubles else every_s)
            # A rehearsal: new buffers would spend a tick's time on page faults.
            await on_the_side(
                clock, partial(Snapshot.of(self._shard.simulation).copied_into, self._buffers)
            )
            await clock.free_lull()
            await self.snapshot()

    async def snapshot(self) -> None:
        if self._putting:  # its task was cancelled, and its thread is still reading the buffers
            await asyncio.wait([self._putting])
        shard = self._shard
        shard.cut()
        if (position := shard.minutes.position).batch == self._snapshot_batch:
            return
        snapshot, edition = Snapshot.of(shard.simulation).copied_into(self._buffers), shard.edition
        await self.saved()

        def put() -> None:
            self._shelf.put(snapshot, position, edition)
            self._snapshot_batch = position.batch
            self._shelf.prune(self._retention)

        self._putting = asyncio.ensure_future(asyncio.to_thread(self._with_shelf, put))
        try:
            await asyncio.shield(self._putting)
        except (StoreError, DamagedError) as error:
            self._note("snapshot", error)
            await self._make_room_if_full(error)
        else:
            self._note("snapshot", None)
        self._putting = None
