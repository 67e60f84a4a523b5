"""The world's folder: it is watched for saves, and given edits so that a save undoes none."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from warhost.content.bundles import Bundle
from warhost.content.reading import BUNDLED, STANDARD_LIBRARY
from warhost.core.errors import ConflictError, UserError
from warhost.core.files import whole_path, writing_after
from warhost.storage.store import StoreError
from warhost.terrain.formats import MAP_SUFFIXES

WRITTEN, TILESETS = (".yaml", ".yml"), (".tsx", ".tsj")
POLL_S, SETTLES_S = 0.05, 0.02  # a save is read once its files have stayed the same for the second
EMPTIED_S = 2  # or for this, if one is empty or gone: an editor does that first, and may then stall


class Stamp(NamedTuple):
    inode: int
    size: int
    modified_ns: int
    changed_ns: int  # which moves even if a tool keeps the time above, as `cp -p` does


class SavedAgainError(Exception):
    """What was read may be half of a save."""


class Folder:
    def __init__(self, world_file: Path, sought: Iterable[Path]) -> None:
        self._root = whole_path(world_file).parent
        self._watched = _editable(sought)  # what the world, as saved, reads or looks for
        self._seen: dict[Path, Stamp] = {}

    async def poll(self, take: Callable[[], Awaitable[Iterable[Path]]], at_once: bool) -> None:
        """For ever, since a container's mounts and network drives may not notify.

        `take` is called after each save, and returns the only files to watch, if it can tell.
        """
        self._seen, is_due = _stamps(self._watched), at_once
        taken, changed_at = self._seen, monotonic()
        while True:
            await asyncio.sleep(SETTLES_S if is_due else POLL_S)
            if await self._has_changed():
                is_due, changed_at = True, monotonic()
                continue
            is_fresh = monotonic() - changed_at < EMPTIED_S
            if not is_due or (is_fresh and self._any_emptied_since(taken)):
                continue
            try:
                self._watched = _editable(await take()) or self._watched
                self._seen = {it: self._seen[it] for it in self._watched if it in self._seen}
                taken, is_due = self._seen, False
            except SavedAgainError:
                changed_at = monotonic()
            except StoreError:
                await asyncio.sleep(1)

    async def _has_changed(self) -> bool:
        earlier, self._seen = self._seen, await asyncio.to_thread(_stamps, self._watched)
        return self._seen != earlier

    def _any_emptied_since(self, earlier: dict[Path, Stamp]) -> bool:
        stamps = ((earlier.get(it), self._seen.get(it)) for it in self._watched)
        return any(now != was and not (now and now.size) for was, now in stamps)

    async def confirm_whole(self, sought: Iterable[Path]) -> None:
        """For `take`, once it has read the files. It will be called again if this raises.

        A file that was not yet watched counts as changed, since it may have.
        """
        self._watched = _editable({*self._watched, *sought})
        if await self._has_changed():
            raise SavedAgainError

    @property
    def is_writable(self) -> bool:
        return not self._root.is_relative_to(BUNDLED) and os.access(self._root, os.W_OK)

    @contextmanager
    def writing_after(
        self, bundle: Bundle, is_kept: Callable[[str, bytes], bool]
    ) -> Iterator[dict[Path, bytes]]:
        """Yields what it will write, unless someone saves one of those files first."""
        paths = [(self._root / name).resolve() for name in bundle.files]
        before = _stamps(paths)
        try:
            changes = self._changes_for(bundle, is_kept)
        except OSError as error:
            raise UserError(f"cannot read {error.filename}: {error.strerror}") from None
        with writing_after(changes):
            yield changes
            after = _stamps(paths)
            for path in changes:
                if after.get(path) != before.get(path):
                    raise ConflictError(f"{path.name} was saved there meanwhile")

    def _changes_for(
        self, bundle: Bundle, is_kept: Callable[[str, bytes], bool]
    ) -> dict[Path, bytes]:
        """What must be written for it to hold `bundle`. Nothing that no version has is lost."""
        changes = {}
        for name, data in bundle.files.items():
            path = whole_path(self._root / name)
            is_inside = path.resolve().is_relative_to(self._root.resolve())
            # Or else the admin token could have any file read, by way of a world that names it.
            is_content = path.suffix in (*WRITTEN, *MAP_SUFFIXES, *TILESETS)
            if not ((is_inside and is_content) or (path in self._watched and path.is_file())):
                raise UserError(f"{name} cannot be written: it is no YAML or map in the folder")
            there = path.read_bytes() if path.is_file() else None
            if there not in (None, data) and not is_kept(name, there or b""):
                raise ConflictError(
                    f"{name} has been changed in the world's folder, and that change has not been"
                    " taken up. Mend or undo it there first."
                )
            if there != data:
                changes[path.resolve()] = data
        return changes


def _editable(paths: Iterable[Path]) -> list[Path]:
    return sorted(it for it in paths if it.parent != STANDARD_LIBRARY.parent)


def _stamps(paths: list[Path]) -> dict[Path, Stamp]:
    stamps = {}
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        stamps[path] = Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return stamps
