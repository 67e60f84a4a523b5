"""One file's YAML as mappings and lists that know their lines."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import MappingNode, Node, SequenceNode
from yaml import MarkedYAMLError
from yaml.reader import ReaderError

from warhost.content.composing import DEEPEST_NESTING, compose, scalar_value
from warhost.content.document import Blank, Fields, Items, copied, merged
from warhost.content.mistakes import Mistakes, Origin

LARGEST_KEPT = 50_000
MOST_VALUES = 500_000  # in one file, with its aliases expanded
INVISIBLE = {"\N{NO-BREAK SPACE}": "a no-break space, not a plain one"} | dict.fromkeys(
    "\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}\N{NEXT LINE}", "an invisible line break"
)
HINTS = {
    "Unicode character escape": "write the character itself, or as \\U0001F600",
    "alphabetic or numeric": "an anchor's name is ASCII letters, digits, - and _",
    "node content": "quote text that begins with a sign",
}
TAG = "tag:yaml.org,2002:"
TYPED = {TAG + name for name in ("int", "float", "bool", "null")}  # dates and the rest stay text


class UnreadableError(Exception):
    """Its arguments are an origin and a message."""


def converted(path: Path, data: bytes, mistakes: Mistakes) -> Any:
    """Its sections are the caller's to change, and their entries are not."""
    document, found = (_kept if len(data) <= LARGEST_KEPT else _converted)(path, data)
    mistakes.add_all(found)
    if isinstance(document, UnreadableError):
        raise UnreadableError(*document.args)
    return copied(document, depth=2)


def _converted(path: Path, data: bytes) -> tuple[Any, Mistakes]:
    found = Mistakes()
    try:
        return _Converter(path, found).read(data), found
    except UnreadableError as error:
        return UnreadableError(*error.args), found  # without its frames, which would be kept too


_kept = lru_cache(maxsize=32)(_converted)  # the standard library is the same every time


def _explained(error: Any, data: bytes) -> str:
    line = b"".join(data.splitlines()[error.problem_mark.line :][:1])
    if re.match(rb" *\t", line):
        return "YAML is indented with spaces, and this line has a tab"
    notes = [hint for words, hint in HINTS.items() if words in error.problem]
    if re.search(rb"[:-] +{{", line):
        notes.append("quote a phrase that begins with {{")
    if error.context and error.context_mark:
        notes.append(f"{error.context} from line {error.context_mark.line + 1}")
    for character, name in INVISIBLE.items():
        if (at := data.find(character.encode())) >= 0:
            notes.append(f"line {len(data[: at + 1].splitlines())} has {name}")
    return f"not valid YAML: {error.problem}" + "".join(f" ({it})" for it in notes)


class _Converter:
    def __init__(self, path: Path, mistakes: Mistakes) -> None:
        self._path, self._mistakes = path, mistakes
        self._values = 0

    def read(self, data: bytes) -> Any:
        try:
            node = compose(data)
        except ReaderError as error:
            origin = Origin(self._path, 1 + data[: error.position].count(b"\n"))
            message = f"this is not UTF-8 text ({error.reason}); save it as UTF-8"
            if "control" in error.reason and error.character:
                message = f"this line has a control character, U+{error.character:04X}"
            raise UnreadableError(origin, message) from None
        except MarkedYAMLError as error:
            origin = Origin(self._path, error.problem_mark.line + 1)
            raise UnreadableError(origin, _explained(error, data)) from None
        return None if node is None else self._convert(node, 0)

    def _origin(self, node: Node) -> Origin:
        return Origin(self._path, node.start_mark.line + 1)

    def _convert(self, node: Node, depth: int) -> Any:
        origin = self._origin(node)
        self._values += 1
        if depth > DEEPEST_NESTING or self._values > MOST_VALUES:
            limits = f"{MOST_VALUES:,} values, nested {DEEPEST_NESTING} deep"
            raise UnreadableError(origin, f"a file may hold {limits}, counting what aliases repeat")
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
            raise UnreadableError(origin, f"cannot read {node.value[:40]!r} as a value") from None

    def _mapping(self, node: MappingNode, depth: int) -> Fields:
        inherited, fields = Fields(self._origin(node)), Fields(self._origin(node))
        for key, value_node in node.value:
            origin, value = self._origin(key), self._convert(value_node, depth + 1)
            if key.tag == TAG + "merge":
                sources = value if isinstance(value, Items) else [value]
                if not all(isinstance(it, Fields) for it in sources):
                    raise UnreadableError(origin, "<< takes an alias of a mapping")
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
