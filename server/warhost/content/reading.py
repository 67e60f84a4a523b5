"""YAML files, and the files they include, as one document."""

from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from ruamel.yaml import MappingNode, Node, SequenceNode
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from warhost.content.composing import DEEPEST_NESTING, compose, scalar_value
from warhost.content.document import Blank, Fields, Items, entries, merged
from warhost.content.mistakes import Mistakes, Origin
from warhost.core.errors import UserError, unknown_name
from warhost.core.files import TooLargeError, source

BUNDLED = Path(str(files("warhost.worlds")))
STANDARD_LIBRARY = BUNDLED / "standard" / "library.yaml"
WORLD_FILE = "world.yaml"
LARGEST_KEPT = 50_000
LARGEST_FILE = 2_000_000
MOST_VALUES = 500_000  # in one file, with its aliases expanded
MOST_FILES = 1000
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}".encode()
TAG = "tag:yaml.org,2002:"
TYPED = {TAG + name for name in ("int", "float", "bool", "null")}  # dates and the rest stay text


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
        document = _Converter(path, mistakes).read(source().bytes_of(path, LARGEST_FILE))
        if document is None or isinstance(document, Fields):
            return document or Fields(top)
        mistakes.add(top, "expected keys with values, such as `map: my_map.tmx`")
    except TooLargeError:
        mistakes.add(top, f"a world file may be {LARGEST_FILE:,} bytes at most")
    except OSError as error:
        mistakes.add(asked_at, f"cannot read {path}: {error.strerror}")
    except _UnreadableError as error:
        mistakes.add(*error.args)
    except RecursionError:
        mistakes.add(top, f"values may nest {DEEPEST_NESTING} deep at most")
    # What the rest of the world says cannot be judged without this file.
    mistakes.raise_any()
    raise AssertionError


class _UnreadableError(Exception):
    """Its arguments are an origin and a message."""


_kept = lru_cache(maxsize=32)(compose)  # the standard library is the same every time


class _Converter:
    def __init__(self, path: Path, mistakes: Mistakes) -> None:
        self._path, self._mistakes = path, mistakes
        self._values = 0

    def read(self, data: bytes) -> Any:
        try:
            node = (_kept if len(data) <= LARGEST_KEPT else compose)(data)
        except ReaderError as error:
            origin = Origin(self._path, 1 + data[: error.position].count(b"\n"))
            raise _UnreadableError(
                origin, f"this is not UTF-8 text ({error.reason}); save it as UTF-8"
            ) from None
        except MarkedYAMLError as error:
            message = f"not valid YAML: {error.problem}"
            if "'\\t'" in message:
                message = "YAML is indented with spaces, and this line has a tab"
            elif NO_BREAK_SPACE in data:
                line = 1 + data[: data.index(NO_BREAK_SPACE)].count(b"\n")
                message += f" (line {line} has a no-break space, not a plain one)"
            elif error.context and error.context_mark:
                message += f" ({error.context} from line {error.context_mark.line + 1})"
            raise _UnreadableError(
                Origin(self._path, error.problem_mark.line + 1), message
            ) from None
        except YAMLError as error:
            raise _UnreadableError(Origin(self._path, 1), f"not valid YAML: {error}") from None
        return None if node is None else self._convert(node, 0)

    def _origin(self, node: Node) -> Origin:
        return Origin(self._path, node.start_mark.line + 1)

    def _convert(self, node: Node, depth: int) -> Any:
        origin = self._origin(node)
        self._values += 1
        if depth > DEEPEST_NESTING or self._values > MOST_VALUES:
            limits = f"{MOST_VALUES:,} values, nested {DEEPEST_NESTING} deep"
            raise _UnreadableError(
                origin, f"a file may hold {limits}, counting what aliases repeat"
            )
        if isinstance(node, MappingNode):
            return self._mapping(node, depth)
        if isinstance(node, SequenceNode):
            items = Items(origin)
            for item in node.value:
                items.put(self._convert(item, depth + 1), self._origin(item))
            return items
        if node.tag not in TYPED:
            return str(node.value)
        try:
            return scalar_value(node) if node.value else Blank(origin)
        except (ValueError, KeyError):
            raise _UnreadableError(origin, f"cannot read {node.value[:40]!r} as a value") from None

    def _mapping(self, node: MappingNode, depth: int) -> Fields:
        inherited, fields = Fields(self._origin(node)), Fields(self._origin(node))
        for key, value_node in node.value:
            origin, value = self._origin(key), self._convert(value_node, depth + 1)
            if key.tag == TAG + "merge":
                sources = value if isinstance(value, Items) else [value]
                if not all(isinstance(it, Fields) for it in sources):
                    raise _UnreadableError(origin, "<< takes an alias of a mapping")
                for each in sources:
                    inherited = merged(each, inherited)
            elif not isinstance(key.value, str):
                self._mistakes.add(
                    origin, "a key must be a name; quote text that starts with { or ["
                )
            elif key.value in fields:
                first = fields.origins[key.value].line
                self._mistakes.add(
                    origin, f"duplicate key {key.value!r}, first given on line {first}"
                )
            else:
                fields.put(key.value, value, origin)
        result: Fields = merged(inherited, fields)
        return result
