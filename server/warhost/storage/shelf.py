"""A shard's snapshots, and how far back its history is kept."""

import hashlib
import logging
import platform
import time
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

import warhost
from warhost.storage.packing import pack, unpack
from warhost.storage.snapshots import Snapshot, unpacked
from warhost.storage.store import (
    CHUNKS,
    EVENTS,
    JOURNAL,
    NEXT,
    SNAPSHOTS,
    Change,
    DamagedError,
    Entry,
    Store,
)
from warhost.storage.versions import Edition, Versions

CHUNK_BYTES = 2**20  # each is a write of its own, so that an acknowledgement never waits long
ALWAYS_KEPT = 2

logger = logging.getLogger(__name__)


@cache
def this_build() -> str:
    """Two processes that agree on it make the same history of the same commands."""
    root = Path(warhost.__file__).parent
    libraries = map(version, ("numba", "numpy", "scipy"))
    hasher = hashlib.sha256(repr([platform.machine(), platform.system(), *libraries]).encode())
    for path in sorted([*root.rglob("*.py"), *root.glob("worlds/standard/*")]):
        hasher.update(path.read_bytes())
    return hasher.hexdigest()[:16]


@dataclass(frozen=True)
class Retention:
    age_s: float = 7 * 86400
    most_bytes: int = 10**9


@dataclass(frozen=True)
class Position:
    """How far a shard had got."""

    batch: int = 0
    event: int = 0
    journal_bytes: int = 0  # this and the next are since it was founded
    event_bytes: int = 0


@dataclass(frozen=True)
class Label:
    tick: int
    time: float
    position: Position
    edition: Edition
    build: str
    chunks: tuple[int, int]  # the first and the last
    size: int
    sha256: str
    number: int = NEXT

    def __str__(self) -> str:
        return f"snapshot {self.number}"


class Shelf:
    def __init__(self, store: Store) -> None:
        self._store, self._seen = store, 0
        self._labels: list[Label] = []
        self.damaged: set[int] = set()

    def labels(self) -> list[Label]:
        """Oldest first. The earliest may have outlived their snapshots, for their events' sake."""
        for number, data in self._store.entries(SNAPSHOTS, self._seen):
            self._seen = number
            try:
                self._labels.append(replace(unpack(Label, data, "a label"), number=number))
            except DamagedError:
                self.damaged.add(number)
        return self._labels

    def kept(self) -> list[Label]:
        first = self._store.span(CHUNKS).start
        return [it for it in self.labels() if it.chunks[0] >= first]

    def replayable(self) -> list[Label]:
        return [it for it in self.kept() if it.build == this_build()]

    def bytes_of(self, label: Label) -> bytes:
        try:
            chunks = self._store.entries(CHUNKS, label.chunks[0] - 1, label.chunks[1])
            data = b"".join(it.data for it in chunks)
        except DamagedError:
            data = b""
        if hashlib.sha256(data).hexdigest() != label.sha256:
            self.damaged.add(label.number)
            raise DamagedError(f"{label} is damaged")
        return data

    def open(self, label: Label) -> Snapshot:
        return unpacked(self.bytes_of(label), label)

    def put(self, snapshot: Snapshot, position: Position, edition: Edition) -> None:
        """It counts only once it has been read back. Nothing is ever written over."""
        data, first = snapshot.packed(), self._store.last(CHUNKS) + 1
        starts = range(0, len(data), CHUNK_BYTES)
        for number, start in enumerate(starts, first):
            self._store.write(Change({CHUNKS: [Entry(number, data[start : start + CHUNK_BYTES])]}))
        label = Label(
            snapshot.state["world/tick"],
            time.time(),
            position,
            edition,
            this_build(),
            (first, first + len(starts) - 1),
            len(data),
            hashlib.sha256(data).hexdigest(),
        )
        self.bytes_of(label)
        self._store.write(Change({SNAPSHOTS: [Entry(NEXT, pack(label))]}))

    def prune(self, retention: Retention) -> None:
        """Events go last, since a backend may not have read them yet."""
        oldest_time, kept = time.time() - retention.age_s, self.kept()
        room = retention.most_bytes
        room -= Versions(self._store).prune(oldest_time, room // 4)
        if (limit := self._oldest_needed(kept)) is None:
            return
        now = kept[-1].position

        def event_bytes(since: Label) -> int:
            return now.event_bytes - since.position.event_bytes

        events_from = next(
            it
            for it in self._labels
            if it is limit or (it.time >= oldest_time and event_bytes(it) <= room // 2)
        )
        room -= event_bytes(events_from)
        size = sum(it.size for it in kept)
        for start in kept:
            fits = size + now.journal_bytes - start.position.journal_bytes <= room
            if start is limit or (fits and start.number >= events_from.number):
                break
            size -= start.size
        trims = {EVENTS: events_from.position.event, SNAPSHOTS: events_from.number}
        self._store.write(Change(trims=trims | _from(start)))
        self._labels = [it for it in self._labels if it.number >= events_from.number]

    def _oldest_needed(self, kept: list[Label]) -> Label | None:
        sound = [it for it in kept if it.number not in self.damaged]
        return sound[-ALWAYS_KEPT] if len(sound) >= ALWAYS_KEPT else None

    def make_room(self) -> bool:
        """Drop the older half of the snapshots that can be spared. False if there are none."""
        kept = self.kept()
        spare = kept.index(limit) if (limit := self._oldest_needed(kept)) else 0
        if spare:
            self._store.write(Change(trims=_from(start := kept[(spare + 1) // 2])))
            logger.warning("history dropped for space", extra={"before_tick": start.tick})
        return bool(spare)


def _from(start: Label) -> dict[str, int]:
    return {CHUNKS: start.chunks[0], JOURNAL: start.position.batch}
