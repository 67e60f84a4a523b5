"""Rebuilds a shard's past exactly, from a snapshot and the commands that followed it."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from warhost.content.compiled import Content
from warhost.core.errors import UserError
from warhost.simulation import Outcome, Simulation, prepare
from warhost.storage.journal import Batch, pulse_of
from warhost.storage.packing import unpack
from warhost.storage.shelf import Label, Shelf, this_build
from warhost.storage.snapshots import Snapshot, unpacked
from warhost.storage.store import JOURNAL, DamagedError, Store
from warhost.storage.versions import Edition, Versions

FOR_EVER = 2**62


class DivergedError(UserError):
    pass


def batches(store: Store, after: int) -> Iterator[tuple[int, Batch]]:
    for number, data in store.entries(JOURNAL, after):
        if number != (after := after + 1):
            raise DamagedError(f"batch {after} of the journal is missing")
        yield number, unpack(Batch, data, f"batch {number} of the journal")


class Bookmark(NamedTuple):
    batch: int
    edition: Edition
    saved: bytes


class Playback:
    def __init__(self, store: Store, shelf: Shelf, versions: Versions, label: Label) -> None:
        if label.build != this_build():
            raise DivergedError("another build of Warhost wrote the journal")
        self._store, self._versions, self.label = store, versions, label
        self.batch, self.edition = label.position.batch, label.edition
        self.simulation: Simulation = shelf.open(label).opened(self._content(label.edition))

    def _content(self, edition: Edition) -> Content:
        prepare(content := self._versions.content(edition))
        return content

    def bookmark(self) -> Bookmark:
        """Only at the end of a batch."""
        saved = Snapshot.of(self.simulation).packed()
        return Bookmark(self.batch, self.edition, saved)

    def return_to(self, mark: Bookmark) -> None:
        self.simulation = unpacked(mark.saved, "a bookmark").opened(self._content(mark.edition))
        self.batch, self.edition = mark.batch, mark.edition

    def steps(
        self, until_tick: int = FOR_EVER, why: Callable[[int], Collection[int]] = lambda tick: ()
    ) -> Iterator[Outcome | None]:
        """Yields what came of each tick, and None at the end of each batch.

        If it stops within a batch, for `until_tick`, it cannot be taken further.
        """
        for number, batch in batches(self._store, self.batch):
            if batch.edition:
                if self.simulation.world.tick >= until_tick:
                    return
                self.edition, now = batch.edition, Snapshot.of(self.simulation)
                self.simulation = now.opened(self._content(batch.edition))
            simulation, world = self.simulation, self.simulation.world
            turns = list(reversed(batch.turns))
            while turns or world.tick < batch.tick:
                if turns and turns[-1].is_held and turns[-1].tick <= world.tick:
                    simulation.hold(turns.pop().commands())
                    continue
                if world.tick >= until_tick:
                    return
                is_due = turns and not turns[-1].is_held and turns[-1].tick <= world.tick + 1
                yield simulation.step(turns.pop().commands() if is_due else (), why(world.tick + 1))
            if (world.tick, pulse_of(simulation)) != (batch.tick, batch.pulse):
                raise DivergedError(f"the replay had gone astray by tick {batch.tick:,}")
            self.batch = number
            yield None

    def catch_up(self) -> None:
        for _ in self.steps():
            pass
