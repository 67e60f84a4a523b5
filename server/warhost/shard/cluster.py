"""A shard among others on Redis: its lease, the directory, their news and their travellers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from pydantic_core import from_json, to_json

from warhost.core.state import from_plain
from warhost.shard.directory import Listing
from warhost.shard.shard import Shard
from warhost.storage.characters import revision_of
from warhost.storage.store import NEWS, Change, DeposedError, Held, SharedStore, StoreError
from warhost.story.hearsay import Hear

CHECK_IN_S, POLL_S = 0.4, 0.2
NEWS_HEARD = "news heard"
NEWS_KEPT = 1000
TRAVELS_FOR_S = 300


class Heartbeat:
    """A thread, so that the lease lasts through a long recovery."""

    def __init__(self, store: SharedStore, listing: Listing) -> None:
        self.store, self.listings = store, list[Listing]()
        # None lets the lease run out, which is right for a shard whose tick has hung.
        self.describe: Callable[[], Listing | None] = lambda: listing
        self.deposed: DeposedError | None = None
        self._is_over = Event()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        while self.deposed is None:
            self.check_in()
            if self._is_over.wait(CHECK_IN_S):
                return

    def check_in(self) -> None:
        try:
            if listing := self.describe():
                found = self.store.check_in(to_json(listing), listing.is_owner)
                self.listings = [from_plain(Listing, from_json(it)) for it in found]
        except DeposedError as error:
            self.deposed = error
        except StoreError:
            pass  # the keeper reports it

    def stop(self) -> None:
        self._is_over.set()
        self._thread.join(CHECK_IN_S)


async def keep_directory(shard: Shard, heartbeat: Heartbeat) -> None:
    """For ever, or until this process is deposed."""
    heard, directory = None, shard.directory
    while heartbeat.deposed is None:
        if heard is not heartbeat.listings:
            heard, known = heartbeat.listings, directory.doors
            directory.update(heard)
            if {*directory.doors} - {*known}:
                message = to_json({"type": "doors", "doors": directory.doors})
                for session in shard.roster.playing.values():
                    session.send_text(message)
        await asyncio.sleep(POLL_S / 2)
    raise heartbeat.deposed


async def give_up_on_travellers(shard: Shard, store: SharedStore) -> None:
    """Those who were sent here and never came, and whom it would otherwise hold for ever."""

    def read() -> set[tuple[str, Held]]:
        absent = (it for it in store.held().items() if not shard.registry.has_in_hand(it[0]))
        return {(key, held) for key, held in absent if revision_of(held) >= 0}

    awaited = set[tuple[str, Held]]()
    while True:
        await asyncio.sleep(TRAVELS_FOR_S)
        with suppress(StoreError):
            earlier, awaited = awaited, await asyncio.to_thread(read)
            for key, held in earlier & awaited:
                shard.registry.give_up_on(key, held)


async def hear_news(shard: Shard, store: SharedStore) -> None:
    """Where it has got to is saved with the commands, so that it hears each item once."""

    def read(after: int | None) -> tuple[int, list[Hear]]:
        if after is None:
            last = store.last(NEWS)  # which a restore may have left behind the cursor
            after = min(int(store.value(NEWS_HEARD) or last), last)
        entries = store.read(NEWS, after, NEWS_KEPT)
        if entries and len(span := store.span(NEWS)) > 2 * NEWS_KEPT:
            store.write(Change(trims={NEWS: span.stop - NEWS_KEPT}))
        words = [from_plain(Hear, from_json(it.data)) for it in entries]
        return entries[-1].number if entries else after, words

    heard = None
    while True:
        await asyncio.sleep(2 * POLL_S)
        try:
            before, (heard, words) = heard, await asyncio.to_thread(read, heard)
        except StoreError:
            continue
        if heard != before:
            shard.obey([it for it in words if it.shard != shard.name])
            shard.minutes.keep(NEWS_HEARD, heard)
