"""A scenario with the files that it reads: where a change to them belongs, and its diff."""

import difflib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from warhost.content.bundles import Bundle, read_bundle
from warhost.content.document import origin_at
from warhost.content.splicing import Bare, with_value, written_at
from warhost.core.errors import UserError
from warhost.core.files import Disk, whole_path, writing_after
from warhost.lab.scenarios.loading import Scenario, scenario_in
from warhost.lab.training.filing import is_trained


class Spot(NamedTuple):
    file: str  # as the bundle names it
    path: tuple[str, ...]  # within that file


class Edit(NamedTuple):
    spot: Spot
    value: str  # YAML


def edited(bundle: Bundle, edits: Sequence[Edit]) -> Bundle:
    for (file, path), value in edits:
        text = with_value(bundle.files[file].decode(), path, Bare(value))
        bundle = bundle.edited({file: text.encode()}, {})
    return bundle


def staged(bundle: Bundle, edits: Sequence[Edit]) -> Scenario:
    return scenario_in(edited(bundle, edits).load(), Path(bundle.world_file))


def keys_along(document: Any, path: Sequence[str]) -> tuple[list[str | int], Any]:
    """As much of the path as the world has, and what is there."""
    keys: list[str | int] = []
    for name in path:
        if isinstance(document, list) and name in map(str, range(len(document))):
            keys.append(int(name))
        elif isinstance(document, dict) and name in document:
            keys.append(name)
        else:
            break
        document = document[keys[-1]]
    return keys, document


@dataclass(frozen=True)
class Encounter:
    bundle: Bundle
    scenario: Scenario

    @property
    def document(self) -> Any:
        return self.scenario.content.definition.document

    @property
    def folder(self) -> Path:
        return Path(self.bundle.world_file).parent

    def written(self, spot: Spot) -> Any:
        return written_at(self.bundle.files[spot.file].decode(), spot.path)

    def spot_for(self, path: tuple[str, ...]) -> Spot:
        """Where it is written; or else, if it is inherited, where its entry is.

        An included file comes before the scenario, so that the change reaches the game itself.
        One that `warhost train` would replace is given nothing new.
        """
        keys, _ = keys_along(self.document, path)
        origin = origin_at(self.document, self.document.origin, keys)
        home = Path(os.path.relpath(whole_path(origin.file), self.folder)).as_posix()
        top = Path(self.bundle.world_file).name
        own = [it for it in self.bundle.files if it.endswith((".yaml", ".yml")) and it != top]
        own.append(top)
        spot = Spot(home, self._within_file(path, keys))
        if home in own and self.written(spot) is not None:
            return spot
        if any(isinstance(key, int) for key in keys):
            raise UserError(
                f"{'.'.join(path)}: a value inside a list can be tuned only where it is written "
                "in one of your own YAML files"
            )
        own = [it for it in own if not is_trained(self.bundle.files[it])]
        holders = (it for it in own if self.written(Spot(it, path[:2])) is not None)
        return Spot(next(holders, own[0]), path)

    def _within_file(self, path: tuple[str, ...], keys: list[str | int]) -> tuple[str, ...]:
        """Spawns add up across files, and each file counts its own from 0."""
        if path[0] != "spawns" or len(keys) < 2:
            return path
        origins, place = self.document["spawns"].origins, int(keys[1])
        earlier = sum(origins[it].file == origins[place].file for it in range(place))
        return path[0], str(earlier), *path[2:]

    def new_warnings(self, edits: Sequence[Edit]) -> list[str]:
        """Such as that a network no longer knows an archetype."""
        before, after = (
            [it.message for it in each.content.definition.warnings]
            for each in (self.scenario, staged(self.bundle, edits))
        )
        return [it for it in after if it not in before]

    def changes(self, edits: Sequence[Edit]) -> dict[Path, tuple[bytes, bytes]]:
        """Each file that differs, before and after."""
        return {
            whole_path(self.folder / name): (self.bundle.files[name], after)
            for name, after in edited(self.bundle, edits).files.items()
            if after != self.bundle.files[name]
        }

    def diff(self, edits: Sequence[Edit], here: Path) -> tuple[str, Path]:
        """With the folder to apply it in, which is `here` unless a file lies outside that."""
        changes = self.changes(edits)
        root = Path(os.path.commonpath([here, *changes]))
        lines = (
            line
            for file, sides in sorted(changes.items())
            for line in _differences(file.relative_to(root).as_posix(), *sides)
        )
        return "".join(lines), root

    def write(self, edits: Sequence[Edit]) -> None:
        changes = self.changes(edits)
        try:
            with writing_after({file: after for file, (_, after) in changes.items()}):
                for file, (before, _) in changes.items():
                    if file.read_bytes() != before:
                        raise UserError(f"{file} was changed meanwhile, so nothing was written")
        except OSError as error:
            raise UserError(f"cannot read {error.filename}: {error.strerror}") from None


def _differences(name: str, before: bytes, after: bytes) -> Iterator[str]:
    """Unlike a bundle's diff, which is only read, this keeps line endings so that it applies."""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", it.decode()) for it in (before, after))
    name += "\t" * (" " in name)  # or patch would take the name to end at the space
    for line in difflib.unified_diff(old, new, f"a/{name}", f"b/{name}"):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def read_encounter(path: Path) -> Encounter:
    if not path.is_file():
        raise UserError(f"{path} is not a file; name the scenario that describes the encounter")
    bundle, content = read_bundle(path, {}, Disk())
    if "scenario" not in content.definition.document:
        raise UserError(f"{path} has no `scenario` section to say who fights, and what a win is")
    return Encounter(bundle, scenario_in(content, path))
