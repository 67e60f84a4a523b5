"""The versions of a world's content. Every shard runs the latest, or soon will."""

import json
import time
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from warhost.content.bundles import Bundle, Summons
from warhost.content.compiled import Content
from warhost.core.errors import ConflictError, UserError
from warhost.storage.packing import pack, squeezed, unpack, unsqueezed
from warhost.storage.store import BUNDLES, NEXT, VERSIONS, Change, Entry, Store

ALWAYS_KEPT = 20
FILES_SEEN, FROM_FILES = "files seen", "files"
FALLBACK, ROLLBACK = "fallback", "rollback"  # how the causes of such versions begin


class NoSuchVersionError(UserError):
    pass


class OvertakenError(ConflictError):
    def __init__(self, latest: int) -> None:
        super().__init__(f"The latest version is {latest}.")


class Seen(NamedTuple):
    """A world's folder, as it once lay."""

    digest: str
    time: float  # when it was read


@dataclass(frozen=True)
class Version:
    digest: str
    time: float
    cause: str
    shard: str
    size: int
    number: int = NEXT
    written_as: str | None = None  # the digest of the world's folder, if it was written there

    @property
    def folder(self) -> str | None:
        return self.digest if self.cause == FROM_FILES else self.written_as


@dataclass(frozen=True)
class Edition:
    """The content that a shard runs."""

    digest: str
    summoned: list[Summons] = field(default_factory=list)


def _packed(bundle: Bundle) -> bytes:
    """A line of JSON, and then the files end to end."""
    sizes = {name: len(it) for name, it in bundle.files.items()}
    header = json.dumps({"world": bundle.world_file, "params": bundle.params, "files": sizes})
    return squeezed(b"".join([header.encode(), b"\n", *bundle.files.values()]))


def _unpacked(data: bytes, label: str) -> Bundle:
    line, _, body = unsqueezed(data, label).partition(b"\n")
    header = json.loads(line)
    spans = zip(header["files"], pairwise([0, *accumulate(header["files"].values())]), strict=True)
    return Bundle(header["world"], {name: body[a:b] for name, (a, b) in spans}, header["params"])


def left_by(listed: list[Version], *causes: str) -> set[str]:
    """The digests of the versions that were followed by one with such a cause."""
    return {it.digest for it, successor in pairwise(listed) if successor.cause.startswith(causes)}


class Versions:
    def __init__(self, store: Store) -> None:
        self._store, self._began = store, time.time()
        self.loaded: dict[str, Content] = {}  # by digest: any that the caller has to hand

    def listed(self, after: int = 0) -> list[Version]:
        return [
            replace(unpack(Version, data, f"version {number}"), number=number)
            for number, data in self._store.entries(VERSIONS, after)
        ]

    def latest(self) -> Version | None:
        return next(reversed(self.listed(max(self._store.last(VERSIONS) - 1, 0))), None)

    def bundle(self, number: int) -> Bundle:
        for entry in self._store.entries(BUNDLES, number - 1, number):
            return _unpacked(entry.data, f"version {number}")
        raise NoSuchVersionError(f"version {number} is not kept")

    def bundle_of(self, digest: str) -> Bundle:
        for version in reversed(self.listed()):
            if version.digest == digest:
                return self.bundle(version.number)
        raise NoSuchVersionError(f"the content {digest} is no longer kept")

    def content(self, edition: Edition) -> Content:
        if edition.digest in self.loaded and not edition.summoned:
            return self.loaded[edition.digest]
        return self.bundle_of(edition.digest).load(edition.summoned)

    def publish(
        self, bundle: Bundle, cause: str, based_on: int | None = None, written_as: str | None = None
    ) -> Version:
        """Raises OvertakenError unless `based_on` is still the latest, on any shard."""
        data, shard = _packed(bundle), self._store.shard
        version = Version(bundle.digest, time.time(), cause, shard, len(data), NEXT, written_as)
        while True:
            last = latest.number if (latest := self.latest()) else 0
            if (
                latest
                and latest.digest == bundle.digest
                and version.folder in (None, latest.folder)
            ):
                return latest
            if based_on not in (None, last):
                raise OvertakenError(last)
            entries = {BUNDLES: data, VERSIONS: pack(version)}
            if self._store.write(
                Change({log: [Entry(last + 1, it)] for log, it in entries.items()})
            ):
                return replace(version, number=last + 1)

    def _stored_files_seen(self) -> Seen:
        return Seen(*json.loads(self._store.value(FILES_SEEN) or '["", 0]'))

    @cached_property
    def files_seen(self) -> Seen:
        """The last that this process has seen; to begin with, that its shard had."""
        return self._stored_files_seen()

    def is_an_edit(self, files: Bundle, read_at: float) -> bool:
        """Unless they are those last seen, or another process has published the same save."""
        stored, self._began = self._stored_files_seen(), min(self._began, read_at)
        # What an owner read while this stood by says nothing of whether these files have changed.
        if stored.digest == files.digest or stored.time < self._began:
            self.files_seen = stored
        seen = self.files_seen
        return files.digest != seen.digest and files.digest not in self._folders_since(
            seen, read_at
        )

    def _folders_since(self, seen: Seen, read_at: float) -> list[str]:
        """Less any that a save had replaced by `read_at`, since to go back to one is an edit."""
        folders: list[str] = []
        for it in self.listed():
            if self._tells_nothing(it, seen):
                continue
            is_save = it.cause == FROM_FILES or it.folder == seen.digest
            if seen.digest and is_save and it.time < read_at:
                folders.clear()
            folders += [it.folder] if it.folder else []
        if seen.digest in folders and seen.time < read_at:
            return folders[folders.index(seen.digest) + 1 :]
        return folders

    def _tells_nothing(self, version: Version, seen: Seen) -> bool:
        """Whether it says that it was written, though this folder has not been seen to get it."""
        if version.written_as == seen.digest:  # a rollback, perhaps in another shard's folder
            return version.time > seen.time
        is_ours = version.shard == self._store.shard
        return bool(version.written_as) and is_ours and version.time < seen.time

    def take_files(self, files: Bundle, read_at: float) -> Version | None:
        """Publish them only if they are an edit, so that a restart undoes no later one."""
        version = self.publish(files, FROM_FILES) if self.is_an_edit(files, read_at) else None
        self.note_files(files, read_at)
        return version

    def note_files(self, files: Bundle, read_at: float) -> None:
        if files.digest != self.files_seen.digest:
            self._note(Seen(files.digest, read_at))

    def note_unwritten(self) -> None:
        """The folder is still as it was seen, so to save there what failed to be is an edit."""
        self._note(Seen(self.files_seen.digest, time.time()))

    def _note(self, seen: Seen) -> None:
        self._store.write(Change(values={FILES_SEEN: json.dumps(seen).encode()}))
        self.files_seen = seen

    def has_file(self, name: str, data: bytes) -> bool:
        """Whether a kept version has a file just so. One that was withdrawn is yet to be mended."""
        withdrawn = left_by(listed := self.listed(), FALLBACK)
        sound = (it for it in reversed(listed) if it.digest not in withdrawn or it is listed[-1])
        return any(self.bundle(it.number).files.get(name) == data for it in sound)

    def prune(self, oldest_time: float, most_bytes: int) -> int:
        """Returns the bytes that are left."""
        versions = self.listed()
        size = sum(it.size for it in versions)
        first = 0
        for version, successor in pairwise(versions[: 1 - ALWAYS_KEPT]):
            if successor.time >= oldest_time and size <= most_bytes:
                break
            first, size = version.number + 1, size - version.size
        if first:
            self._store.write(Change(trims={VERSIONS: first, BUNDLES: first}))
        return size
