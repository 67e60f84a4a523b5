"""Brings a shard back to where it stopped; or, failing that, to all that it had acknowledged."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import from_json

from warhost.core.errors import UserError
from warhost.directing import edits
from warhost.directing.characters import Arrive
from warhost.simulation import Simulation, prepare
from warhost.storage.journal import Batch
from warhost.storage.packing import unpack
from warhost.storage.playback import Playback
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
from warhost.story.errands import Invite, JoinParty, LeaveParty
from warhost.world.bodies import GENERATION
from warhost.world.players import Leave
from warhost.world.seating import SPARE_ROWS, seat

ATTEMPTS = "attempts"  # to recover, since the shard last got any further
MOST_CRASHES = 2
# Comings and goings too, so that an edit's ids still name the same players.
ALWAYS_OBEYED = edits.Command | Arrive | Leave | Invite | JoinParty | LeaveParty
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
        store.write(Change(values={ATTEMPTS: str(crashes + 1).encode()}))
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
        simulation, edition = self._patch_together(label)
        self.shelf.put(Snapshot.of(simulation), position, edition)
        return Recovered(simulation, edition, position)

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

    def _patch_together(self, label: Label) -> tuple[Simulation, Edition]:
        """The snapshot with the records since, each under the content of its time."""
        snapshot, latest = self.shelf.open(label), self._versions.latest()
        assert latest is not None
        simulation, edition = self._try_under(snapshot, label.edition) or self._open_under(
            snapshot, Edition(latest.digest, label.edition.summoned)
        )
        for number, data in self._store.entries(JOURNAL, label.position.batch):
            try:
                batch = unpack(Batch, data, "a batch")
            except DamagedError:
                logger.error("damaged batch", extra={"batch": number})
                continue
            if batch.edition and (
                edited := self._try_under(Snapshot.of(simulation), batch.edition)
            ):
                simulation, edition = edited
            _apply_records(simulation, batch)
        return simulation, edition

    def _try_under(self, snapshot: Snapshot, edition: Edition) -> tuple[Simulation, Edition] | None:
        """None if this build cannot run that content."""
        try:
            return self._open_under(snapshot, edition)
        except StoreError:
            raise
        except Exception as error:
            logger.error("edit refused", extra={"content": edition.digest, "why": str(error)})
            return None

    def _open_under(self, snapshot: Snapshot, edition: Edition) -> tuple[Simulation, Edition]:
        bundle = self._versions.bundle_of(edition.digest)
        content, summoned = bundle.load_with_those_that_fit(edition.summoned)
        prepare(content)
        return snapshot.opened(content), Edition(edition.digest, summoned)


def _apply_records(simulation: Simulation, batch: Batch) -> None:
    """The clock moves on, so that no tick is lived twice."""
    world, story = simulation.world, simulation.story
    for turn in batch.turns:
        if commands := turn.commands(ALWAYS_OBEYED):
            world.tick = turn.tick
            simulation.hold(commands)
    for npc, tick in batch.slain:
        world.tick = tick
        if npc % GENERATION < world.first_player:  # whoever has its place, if it had respawned
            simulation.hold([edits.Remove(world.bodies["id"].item(npc % GENERATION))])
    world.tick, story.quests.book.offered = batch.tick, batch.offered
    simulation.hold([edits.SetOwner(*it) for it in batch.owners.items()])
    for item in batch.news:
        story.feed.reprint(from_json(item)["seq"], item)
