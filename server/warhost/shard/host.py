"""A running shard with all that tends it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from warhost.core.errors import UserError
from warhost.shard import cluster
from warhost.shard.clock import Clock
from warhost.shard.directory import Listing
from warhost.shard.keeper import Keeper
from warhost.shard.minutes import BEATS_A_BATCH
from warhost.shard.reloading import Reloader
from warhost.shard.shard import Shard
from warhost.shard.workshop import Files
from warhost.storage.fallback import note_failure
from warhost.storage.recovery import ATTEMPTS
from warhost.storage.shelf import Retention, Shelf
from warhost.storage.store import Store, StoreError
from warhost.storage.versions import Versions

HUNG_S = 2
LAST_SAVE_S, LAST_SNAPSHOT_S = 2.2, 4
CUT_SHORT = "this shard has stopped, and what was asked may or may not have been done"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Watch:
    files: Files
    sought: Iterable[Path]
    warm_up: bool


@dataclass(frozen=True)
class Upkeep:
    snapshot_every_s: float = 60
    retention: Retention = field(default_factory=Retention)
    watch: Watch | None = None


class Host:
    def __init__(
        self, shard: Shard, store: Store, versions: Versions, shelf: Shelf, upkeep: Upkeep
    ) -> None:
        self.shard, self.store, self._upkeep = shard, store, upkeep
        self.clock, self.keeper = Clock(shard), Keeper(shard, store, shelf, upkeep.retention)
        self.reloader = Reloader(shard, self.clock, versions)
        self.further_duties: list[Callable[[], Coroutine[Any, Any, None]]] = []
        self._heartbeat: cluster.Heartbeat | None = None
        self._failure: Exception | None = None
        self._deadlines: set[asyncio.Timeout] = set()  # of the requests under way
        self._is_over = False
        shard.on_failure = self._fail

    @property
    def unreadiness(self) -> str | None:
        return self.keeper.trouble if self.clock.has_ticked else "starting"

    @asynccontextmanager
    async def while_running(self) -> AsyncIterator[None]:
        """For a request, which might else wait for a tick or a save that will never come."""
        try:
            async with asyncio.timeout(0 if self._is_over else None) as deadline:
                self._deadlines.add(deadline)
                try:
                    yield
                finally:
                    self._deadlines.remove(deadline)
        except TimeoutError:
            if deadline.expired():
                raise StoreError(CUT_SHORT) from None
            raise

    def join_cluster(self, heartbeat: cluster.Heartbeat, url: str) -> None:
        self._heartbeat, self.shard.directory.url = heartbeat, url

    def _listing(self) -> Listing | None:
        shard = self.shard
        if self.clock.due_in_s < -HUNG_S:
            return None
        return Listing(
            shard.name,
            shard.directory.url,
            is_owner=True,
            is_healthy=not self.unreadiness and shard.reception.takes_newcomers,
            players=len(shard.roster.by_id),
            limit=shard.world.tables.players.limit,
            content=shard.edition.digest,
        )

    async def _settle_in(self) -> None:
        if self._heartbeat:
            await self.clock.lull()
            self._heartbeat.describe = self._listing
            await asyncio.to_thread(self._heartbeat.check_in)
        for _ in range(BEATS_A_BATCH + 1):  # which takes it past any tick that it crashed on
            await self.clock.lull()
        self.shard.minutes.keep(ATTEMPTS, None)
        await asyncio.Event().wait()

    async def _tick(self) -> None:
        try:
            await self.clock.run()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        """The world is left half changed, so nothing more of it may be saved."""
        if self._failure:
            return
        shard, self._failure = self.shard, error
        self.keeper.stop()
        logger.error("tick failed", extra={"tick": shard.world.tick, "why": repr(error)})
        # A player may set off a failure elsewhere, and must have no say in the content.
        if shard.tally.is_simulating:
            with suppress(UserError):
                note_failure(self.store, shard.edition.digest, error)

    def _duties(self) -> Iterable[Coroutine[Any, Any, None]]:
        yield self._settle_in()
        yield self._tick()
        yield self.keeper.take_snapshots(self.clock, self._upkeep.snapshot_every_s)
        yield self.reloader.follow()
        yield from (duty() for duty in self.further_duties)
        if watch := self._upkeep.watch:
            yield self.reloader.watch(watch.files, watch.sought, watch.warm_up)
        if heartbeat := self._heartbeat:
            yield cluster.keep_directory(self.shard, heartbeat)
            yield cluster.hear_news(self.shard, heartbeat.store)
            yield cluster.give_up_on_travellers(self.shard, heartbeat.store)

    async def run(self, until: Callable[[], Awaitable[object]]) -> None:
        """Then it saves. A duty that fails ends it all, rather than leave it looking healthy."""
        writing = asyncio.create_task(self.keeper.do_chores())
        others = [asyncio.ensure_future(it) for it in (until(), *self._duties())]
        try:
            done, _ = await asyncio.wait([writing, *others], return_when=asyncio.FIRST_COMPLETED)
            for task in others:
                task.cancel()
            if self._failure:
                raise self._failure
            for task in done:
                task.result()
            await self._save_for_the_last_time()
        finally:
            self.keeper.stop()
            self._is_over = True
            for deadline in self._deadlines:
                deadline.reschedule(0)
            for task in (writing, *others):
                task.cancel()
            self.reloader.workshop.close()

    async def _save_for_the_last_time(self) -> None:
        began = asyncio.get_running_loop().time()
        self.shard.minutes.keep(ATTEMPTS, None)
        try:
            await asyncio.wait_for(self.keeper.saved(), LAST_SAVE_S)
        except TimeoutError:
            why = self.keeper.trouble or "the store did not answer"
            raise UserError(f"its last moments, never acknowledged, are not saved: {why}") from None
        try:
            async with asyncio.timeout_at(began + LAST_SNAPSHOT_S):
                await self.keeper.snapshot()
        except TimeoutError:
            logger.warning("no last snapshot")  # the journal has it all
