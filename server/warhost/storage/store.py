"""All that a shard needs of a database: numbered logs, named values, and characters."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from warhost.core.errors import UserError

NEXT = 0  # as an entry's number: whichever comes next
NOBODY = ""  # as a character's holder
PAGE = 64

JOURNAL, EVENTS, SNAPSHOTS, CHUNKS = "journal", "events", "snapshots", "chunks"
OWN_LOGS = JOURNAL, EVENTS, SNAPSHOTS, CHUNKS
# Every shard of a world adds to these.
VERSIONS, BUNDLES, SHARDS, NEWS = "versions", "bundles", "shards", "news"
SHARED_LOGS = VERSIONS, BUNDLES, SHARDS, NEWS


class StoreError(UserError):
    """It may pass, and the change may or may not have been made. To try it again is safe."""


class OutOfSpaceError(StoreError):
    pass


class DamagedError(UserError):
    pass


class DeposedError(UserError):
    """This process may no longer write, and what it holds in memory is out of date."""


class Entry(NamedTuple):
    number: int  # from 1
    data: bytes


class Held(NamedTuple):
    holder: str  # the one shard that may change it
    data: bytes  # empty for one that has been claimed, and never written


@dataclass
class Change:
    """Made whole or not at all. If its first entry is there already, it has been made."""

    appends: dict[str, list[Entry]] = field(default_factory=dict)
    values: dict[str, bytes | None] = field(default_factory=dict)
    characters: dict[str, Held | None] = field(default_factory=dict)  # less any held by another
    trims: dict[str, int] = field(default_factory=dict)  # by log: the first entry to keep
    erases: list[str] = field(default_factory=list)  # logs, which then start again from any number

    @property
    def first(self) -> tuple[str, int]:
        firsts = ((log, entries[0].number) for log, entries in self.appends.items() if entries)
        return next(firsts, (JOURNAL, NEXT))


class Census(NamedTuple):
    """All as of one moment."""

    lasts: dict[str, int]  # of each log
    values: dict[str, bytes]
    characters: dict[str, Held]


def lost_writes(log: str) -> DeposedError:
    return DeposedError(f"the store has lost the end of the {log}, which it had confirmed")


class Store(ABC):
    """One shard's view. Any method may raise StoreError, and be called from any thread."""

    shard: str
    label: str  # for people; it holds no password

    @abstractmethod
    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """In another process it opens afresh, with no lease."""

    @abstractmethod
    def take_lease(self) -> bool:
        """Become the shard's one writer, unless another process is."""

    @abstractmethod
    def close(self) -> None:
        """It gives up the lease."""

    @abstractmethod
    def write(self, change: Change) -> int:
        """It is durable on return. Returns the number of the last entry that it added."""

    @abstractmethod
    def claim(self, keys: list[str]) -> list[Held]:
        """Hold each of these characters that no shard does, and return them all."""

    @abstractmethod
    def peek(self, keys: list[str]) -> list[Held | None]: ...

    @abstractmethod
    def held(self) -> dict[str, Held]:
        """By this shard."""

    @abstractmethod
    def value(self, name: str) -> bytes | None: ...

    @abstractmethod
    def read(self, log: str, after: int, limit: int) -> list[Entry]: ...

    @abstractmethod
    def span(self, log: str) -> range:
        """The numbers that it has."""

    @abstractmethod
    def census(self) -> Census: ...

    def place_party(self, party: str, shards: list[str]) -> str:
        """The one of these that a party has lately been sent to, or else the first."""
        return shards[0]

    def retire(self, shard: str) -> int | None:
        """Let go of another shard's characters, and say how many. None if it is running."""
        return None if shard == self.shard else 0

    def entries(self, log: str, after: int = 0, last: int = 2**62) -> Iterator[Entry]:
        size = 4 if log in (CHUNKS, BUNDLES) else PAGE
        while after < last and (page := self.read(log, after, min(size, last - after))):
            yield from (it for it in page if it.number <= last)
            after = page[-1].number

    def last(self, log: str) -> int:
        return self.span(log).stop - 1


class SharedStore(Store):
    """One that holds many shards, each of which may have standbys."""

    @abstractmethod
    def check_in(self, listing: bytes, is_owner: bool) -> list[bytes]:
        """Renew this process's listing and any lease, and return the listings of all that live."""
