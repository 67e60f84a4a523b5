"""YAML files, and the files they include, as one document."""

from importlib.resources import files
from pathlib import Path

from warhost.content.composing import DEEPEST_NESTING
from warhost.content.converting import UnreadableError, converted
from warhost.content.document import Blank, Fields, Items, entries, merged
from warhost.content.mistakes import Mistakes, Origin
from warhost.core.errors import UserError, unknown_name
from warhost.core.files import TooLargeError, source

BUNDLED = Path(str(files("warhost.worlds")))
STANDARD_LIBRARY = BUNDLED / "standard" / "library.yaml"
WORLD_FILE = "world.yaml"
LARGEST_FILE = 2_000_000
MOST_FILES = 1000


def bundled_worlds() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(BUNDLED.glob(f"*/{WORLD_FILE}"))}


def find_world(world: str | Path) -> Path:
    """The world file meant by a folder, a file or a bundled name."""
    path, bundled = Path(world), bundled_worlds()
    for candidate in (path / WORLD_FILE, path, bundled.get(str(world))):
        if candidate is not None and source().has(candidate):
            return candidate
    if path.is_dir():
        raise UserError(f"{path} has no {WORLD_FILE}; `warhost new` writes one")
    raise UserError(
        f"no file or folder has that name, and {unknown_name('bundled world', str(world), bundled)}"
    )


def read_world(path: Path, mistakes: Mistakes) -> Fields:
    """The world laid over what it includes, and all that over the standard library."""
    document, start = Fields(Origin(path, 1)), Origin(path, 1)
    seen: set[Path] = set()
    for root in (STANDARD_LIBRARY, path):
        for part in _with_includes(root, start, (), seen, mistakes):
            document = _combined(document, part)
    return document


def read_alone(path: Path, mistakes: Mistakes) -> Fields:
    return _read_file(path, Origin(path, 1), mistakes)


def _combined(under: Fields, over: Fields) -> Fields:
    """As `merged`, but the lists at the top, such as spawns, add up."""
    document: Fields = merged(under, over)
    for key, value, origin in entries(over):
        if isinstance(value, Items) and isinstance(under.get(key), Items):
            document[key] = joined = Items(origin)
            for _, item, where in entries(under[key]) + entries(value):
                joined.put(item, where)
    return document


def _with_includes(
    path: Path, asked_at: Origin, chain: tuple[Path, ...], seen: set[Path], mistakes: Mistakes
) -> list[Fields]:
    real = path.resolve()
    if real in chain:
        mistakes.add(asked_at, f"{path.name} includes itself, by way of {asked_at.file.name}")
    elif len(seen) >= MOST_FILES or len(chain) > DEEPEST_NESTING:
        mistakes.add(asked_at, f"a world may include {MOST_FILES} files, {DEEPEST_NESTING} deep")
    elif real not in seen:
        seen.add(real)
        document = _read_file(path, asked_at, mistakes)
        parts = [
            part
            for included, origin in _includes(document, mistakes)
            for part in _with_includes(included, origin, (*chain, real), seen, mistakes)
        ]
        return [*parts, document]
    return []


def _includes(document: Fields, mistakes: Mistakes) -> list[tuple[Path, Origin]]:
    listed = document.pop("include", None)
    if listed is None or isinstance(listed, Blank):
        return []
    found = []
    single = [(0, listed, document.origins["include"])]
    for _, name, origin in entries(listed) if isinstance(listed, Items) else single:
        if not isinstance(name, str):
            mistakes.add(origin, "include: expected the name of a file")
        elif source().has(path := beside(origin, name)):
            found.append((path, origin))
        elif name in bundled_worlds():
            found.append((bundled_worlds()[name], origin))
        else:
            siblings = [each.name for each in path.parent.glob("*.y*ml") if source().has(each)]
            mistakes.add(origin, f"include: {unknown_name('file', path.name, siblings)}")
    return found


def beside(origin: Origin, name: str) -> Path:
    """A path as written in a file, which is relative to that file and may come from Windows."""
    return origin.file.parent / name.replace("\\", "/")


def _read_file(path: Path, asked_at: Origin, mistakes: Mistakes) -> Fields:
    top = Origin(path, 1)
    try:
        document = converted(path, source().bytes_of(path, LARGEST_FILE), mistakes)
        if document is None or isinstance(document, Fields):
            return document or Fields(top)
        mistakes.add(top, "expected keys with values, such as `map: my_map.tmx`")
    except TooLargeError:
        mistakes.add(top, f"a world file may be {LARGEST_FILE:,} bytes at most")
    except OSError as error:
        mistakes.add(asked_at, f"cannot read {path}: {error.strerror}")
    except UnreadableError as error:
        mistakes.add(*error.args)
    # What the rest of the world says cannot be judged without this file.
    mistakes.raise_any()
    raise AssertionError
