"""Brings a shard back to where it stopped; or, failing that, to all that it had acknowledged."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic, sleep

from warhost.core.errors import UserError
from warhost.simulation import Simulation, prepare
from warhost.storage.playback import Playback
from warhost.storage.salvage import salvage
from warhost.storage.shelf import Label, Position, Shelf
from warhost.storage.snapshots import Snapshot
from warhost.storage.store import (
    EVENTS,
    JOURNAL,
    NEXT,
    SHARDS,
    Change,
    DamagedError,
    Entry,
    Store,
    StoreError,
)
from warhost.storage.versions import Edition, Versions
from warhost.world.seating import SPARE_ROWS, seat

ATTEMPTS = "attempts"  # to recover, since the shard last got any further
MOST_CRASHES = 2
RETRY_S = 0.25
QUESTS_A_SHARD = 10**10  # a character takes its quests' ids from shard to shard

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recovered:
    simulation: Simulation
    edition: Edition
    position: Position


class Recovery:
    def __init__(self, store: Store, versions: Versions) -> None:
        self._store, self._versions, self.shelf = store, versions, Shelf(store)
        self._playback: Playback | None = None
        self._earlier_crashes: int | None = None  # once this start is counted among them

    def found(self, edition: Edition, seed: int) -> Recovered:
        content, name = self._versions.content(edition), self._store.shard.encode()
        prepare(content)
        simulation = Simulation(content, seed, seat(content.world, seed, spare=SPARE_ROWS))
        ordinal = self._store.write(Change({SHARDS: [Entry(NEXT, name)]}))
        simulation.story.quests.book.offered = (ordinal - 1) * QUESTS_A_SHARD
        self.shelf.put(Snapshot.of(simulation), Position(), edition)
        return Recovered(simulation, edition, Position())

    def playback(self) -> Playback:
        """From the latest sound snapshot, or as far as a standby has already got."""
        self._playback = self._playback or Playback(
            self._store, self.shelf, self._versions, self._latest_sound()
        )
        return self._playback

    def start_over(self) -> None:
        self._playback = None

    def _latest_sound(self) -> Label:
        for label in reversed(self.shelf.kept()):
            if label.number not in self.shelf.damaged:
                try:
                    self.shelf.bytes_of(label)
                except DamagedError:
                    logger.error("damaged snapshot", extra={"snapshot": label.number})
                else:
                    return label
        raise DamagedError(f"{self._store.label} has no sound snapshot; see `warhost restore`")

    def recover(self) -> Recovered:
        """It needs the lease."""
        store, label = self._store, self._latest_sound()
        unplayed = store.last(JOURNAL) - label.position.batch
        crashes = int(store.value(ATTEMPTS) or 0) if unplayed else 0
        self._earlier_crashes = crashes
        self._count(crashes + 1)
        position = self._position_after(label)
        try:
            if crashes >= MOST_CRASHES:
                raise UserError(f"it has crashed {crashes} times at this point")
            playback = self._caught_up()
            return Recovered(playback.simulation, playback.edition, position)
        except StoreError:
            raise
        except Exception as error:
            if unplayed:
                facts = {"why": str(error), "snapshot": label.number, "snapshot_tick": label.tick}
                logger.error(
                    "journal set aside", extra=facts, exc_info=not isinstance(error, UserError)
                )
        finally:
            self.start_over()
        simulation, edition = salvage(store, self.shelf, self._versions, label)
        self.shelf.put(Snapshot.of(simulation), position, edition)
        return Recovered(simulation, edition, position)

    def _count(self, attempts: int) -> None:
        self._store.write(Change(values={ATTEMPTS: str(attempts).encode()}))

    def excuse(self, patience_s: float) -> None:
        """This start was interrupted, which is no crash; perhaps by an outage, to be waited out."""
        deadline = monotonic() + patience_s
        while self._earlier_crashes is not None:
            try:
                return self._count(self._earlier_crashes)
            except UserError as error:
                if not isinstance(error, StoreError) or monotonic() >= deadline:
                    break
            sleep(RETRY_S)
        return None

    def _caught_up(self) -> Playback:
        if self._playback:  # a standby may have been following a history that has since been left
            with suppress(UserError):
                if self._playback.label.build == self.shelf.kept()[-1].build:
                    self._playback.catch_up()
                    return self._playback
            self.start_over()
        (playback := self.playback()).catch_up()
        return playback

    def _position_after(self, label: Label) -> Position:
        store, was = self._store, label.position
        journal, events = (
            sum(len(it.data) for it in store.entries(log, after))
            for log, after in ((JOURNAL, was.batch), (EVENTS, was.event))
        )
        lasts = store.last(JOURNAL), store.last(EVENTS)
        return Position(*lasts, was.journal_bytes + journal, was.event_bytes + events)
