"""All the files of a world at one moment: a version of it, which needs no disk to be read again."""

import difflib
import hashlib
import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from warhost.content.compiled import Content, load_content
from warhost.content.definition import read_geography
from warhost.content.geography import Geography
from warhost.content.mistakes import ContentError
from warhost.content.reading import BUNDLED, find_world
from warhost.core.errors import UserError
from warhost.core.files import Disk, Kept, reading_from, whole_path

LARGEST_DIFFED = 500_000
TOP = "(top).yaml"


@dataclass(frozen=True)
class Summons:
    """NPCs that an admin has put in one shard. They are laid over whatever version it runs."""

    number: int
    x: float
    y: float
    spawn: dict[str, Any]

    @property
    def place(self) -> str:
        return f"summons {self.number}"

    def as_file(self) -> bytes:
        landmarks = {self.place: {"at": [self.x, self.y], "in_news": False}}
        spawn = self.spawn | {"at": self.place, "respawn": "never"}
        return json.dumps({"landmarks": landmarks, "spawns": [spawn]}, ensure_ascii=False).encode()


@dataclass(frozen=True)
class Bundle:
    world_file: str  # where it lay, which is how mistakes name it
    files: dict[str, bytes]  # by path from its folder
    params: dict[str, float]

    @cached_property
    def digest(self) -> str:
        hashes = {name: hashlib.sha256(it).hexdigest() for name, it in self.files.items()}
        said = json.dumps([Path(self.world_file).name, hashes, self.params], sort_keys=True)
        return hashlib.sha256(said.encode()).hexdigest()[:16]

    def edited(self, files: Mapping[str, bytes | None], params: Mapping[str, float]) -> "Bundle":
        """None removes a file. One that began with a byte order mark still does."""
        changed: dict[str, bytes | None] = dict(self.files)
        for given, data in files.items():
            was = self.files.get(name := Path(os.path.normpath(given)).as_posix(), b"")
            is_marked = was.startswith(BOM_UTF8)
            changed[name] = BOM_UTF8 + data.removeprefix(BOM_UTF8) if is_marked and data else data
        kept = {name: it for name, it in changed.items() if it is not None}
        if (name := Path(self.world_file).name) not in kept:
            raise UserError(f"{name} is the world itself, and cannot be removed")
        return replace(self, files=kept, params=self.params | dict(params))

    def _by_path(self) -> dict[Path, bytes]:
        return {Path(self.world_file).parent / name: it for name, it in self.files.items()}

    def as_found_in_a_folder(self, content: Content, params: Mapping[str, float]) -> "Bundle":
        """Without any file that `content`, which it was loaded as, makes no use of."""
        folder, used = Path(self.world_file).parent, content.read_from
        files = {name: it for name, it in self.files.items() if whole_path(folder / name) in used}
        return Bundle(self.world_file, files, dict(params))

    def geography(self) -> Geography:
        with reading_from(Kept(self._by_path(), BUNDLED)):
            return read_geography(self.world_file, self.params)

    def load(self, summoned: Sequence[Summons] = ()) -> Content:
        world, files = Path(self.world_file), self._by_path()
        if summoned:
            files |= {world.with_name(it.place): it.as_file() for it in summoned}
            included = [world.name, *(it.place for it in summoned)]
            files[world := world.with_name(TOP)] = json.dumps({"include": included}).encode()
        with reading_from(Kept(files, BUNDLED)):
            return load_content(world, self.params)

    def load_with_those_that_fit(
        self, summoned: Sequence[Summons]
    ) -> tuple[Content, list[Summons]]:
        """An edit is not refused for the sake of NPCs that its files know nothing of."""
        try:
            return self.load(summoned), list(summoned)
        except ContentError as error:
            faulty = {Path(it.file).name for it in error.mistakes}
            fitting = [it for it in summoned if it.place not in faulty]
            if len(fitting) == len(summoned):
                raise
        return self.load_with_those_that_fit(fitting)

    def diff_from(self, older: "Bundle") -> str:
        return "".join(self._differences(older))

    def _differences(self, older: "Bundle") -> Iterator[str]:
        def listed(bundle: Bundle) -> dict[str, bytes]:
            params = "".join(f"{name}: {it:g}\n" for name, it in sorted(bundle.params.items()))
            return bundle.files | {"(params)": params.encode()}

        before, after = listed(older), listed(self)
        for name in sorted(before | after):
            sides = before.get(name, b""), after.get(name, b"")
            if sides[0] == sides[1]:
                continue
            if max(map(len, sides)) > LARGEST_DIFFED:
                yield f"Files a/{name} and b/{name} differ\n"
                continue
            lines = (
                [f"{it}\n" for it in side.decode("utf-8-sig", "replace").splitlines()]
                for side in sides
            )
            yield from difflib.unified_diff(next(lines), next(lines), f"a/{name}", f"b/{name}")


def read_bundle(
    world: str | Path, params: Mapping[str, float], disk: Disk
) -> tuple[Bundle, Content]:
    """What comes with Warhost is left out, unless the world is itself one of those."""
    with reading_from(disk):
        path = Path(os.path.normpath(find_world(world).absolute()))
        content = load_content(world, params)
    files = {
        Path(os.path.relpath(file, path.parent)).as_posix(): data
        for file, data in disk.read.items()
        if file.is_relative_to(path.parent) or not file.is_relative_to(BUNDLED)
        if not file.is_relative_to(BUNDLED / "standard")
    }
    return Bundle(str(path), files, dict(params)), content
