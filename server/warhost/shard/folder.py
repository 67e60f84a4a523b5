"""Writes an edit to the world's folder, so that the next save of a file does not undo it."""

import os
import shutil
from collections.abc import Callable, Collection
from pathlib import Path

from warhost.content.bundles import Bundle
from warhost.content.reading import BUNDLED
from warhost.core.errors import ConflictError, UserError
from warhost.core.files import draft_of, whole_path
from warhost.terrain.formats import MAP_SUFFIXES

WRITTEN, TILESETS = (".yaml", ".yml"), (".tsx", ".tsj")


class Folder:
    def __init__(self, world_file: Path, read: Collection[Path]) -> None:
        self._root, self.read = whole_path(world_file).parent, read  # by the world, as saved

    @property
    def is_writable(self) -> bool:
        return not self._root.is_relative_to(BUNDLED) and os.access(self._root, os.W_OK)

    def changes_for(
        self, bundle: Bundle, is_kept: Callable[[str, bytes], bool]
    ) -> dict[Path, bytes]:
        """What must be written for it to hold `bundle`. Nothing that no version has is lost."""
        changes = {}
        for name, data in bundle.files.items():
            path = whole_path(self._root / name)
            is_inside = path.resolve().is_relative_to(self._root.resolve())
            # Or else the admin token could have any file read, by way of a world that names it.
            is_content = path.suffix in (*WRITTEN, *MAP_SUFFIXES, *TILESETS)
            if not ((is_inside and is_content) or (path in self.read and path.is_file())):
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


def write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft_of(path) as draft:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
