"""Sets one value in a YAML file, and leaves every other character as it was written."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from ruamel.yaml import MappingNode, Node, ScalarNode, SequenceNode
from yaml import YAMLError

from warhost.content.composing import compose
from warhost.core.errors import UserError

WIDTH, INDENT = 100, 2
BOM = "\N{BYTE ORDER MARK}"
NULL = "tag:yaml.org,2002:null"


class Bare(str):
    """YAML to be written as it is, such as a number or a list, rather than as a text."""


def _composed(text: str) -> Any:
    return compose(text.encode(errors="surrogatepass"))


def _read(text: str) -> Any:
    return _plain(_composed(text))


def _plain(node: Node | None) -> Any:
    if isinstance(node, MappingNode):
        return {str(key.value): _plain(value) for key, value in node.value}
    if node is None or node.tag == NULL:
        return None
    if isinstance(node, ScalarNode):  # how a block is broken into lines is a matter of layout
        return " ".join(node.value.split()) if node.style in (">", "|") else node.value
    return list(map(_plain, node.value))


def written_at(text: str, path: Sequence[str]) -> Any:
    """What this file itself has there, with every scalar as text; or None."""
    data = _read(text)
    for key in path:
        data = _by_place(data) if isinstance(data, list) else data
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _by_place(items: list[Any]) -> dict[str, Any]:
    return {str(place): it for place, it in enumerate(items)}


def path_to(text: str, key: str, line: int) -> list[str] | None:
    """The keys that lead to this one, which is written on this line."""

    def paths(node: Node) -> Iterator[list[str]]:
        for name, value in node.value if isinstance(node, MappingNode) else ():
            if name.value == key and name.start_mark.line + 1 == line:
                yield [key]
            yield from ([name.value, *rest] for rest in paths(value))

    return next(paths(_composed(text)), None)


def with_value(text: str, path: Sequence[str], value: str) -> str:
    """Whatever is missing along `path` is added. A list's items go by their place, from 0."""
    if text.startswith(BOM):  # which libyaml's positions do not count
        return BOM + with_value(text.removeprefix(BOM), path, value)
    wanted = _set(_plain(root := _composed(text)), path, value)
    newline = "\r\n" if "\r\n" in text else "\n"
    # Quoting, anchors and aliases can all change what a text means, so each try is read back.
    for start, end, new in _splices(text, root, path, value):
        spliced = text[:start] + re.sub(r"\r?\n", newline, new) + text[end:]
        with suppress(YAMLError):
            if _read(spliced) == wanted:
                return spliced
    raise UserError(f"{'.'.join(path)} is shared through an alias, so change it in the text")


def _set(data: Any, path: Sequence[str], value: str) -> Any:
    if not path:
        return _read(value) if isinstance(value, Bare) else value
    if isinstance(data, list) and path[0] in _by_place(data):
        return list(_set(_by_place(data), path, value).values())
    fields = data if isinstance(data, dict) else {}
    return fields | {path[0]: _set(fields.get(path[0]), path[1:], value)}


def _splices(
    text: str, node: Any, path: Sequence[str], value: str
) -> Iterator[tuple[int, int, str]]:
    key, rest = None, list(path)
    while rest and not isinstance(node, ScalarNode | None):
        if isinstance(node, SequenceNode):
            entry = _by_place([(it, it) for it in node.value]).get(rest[0])
        else:
            entry = next((it for it in node.value if it[0].value == rest[0]), None)
        if entry is None:
            break
        (key, node), rest = entry, rest[1:]
    if not isinstance(node, MappingNode) and key is None:
        return
    deeper = key.start_mark.column + INDENT if key else 0
    start, end = node.start_mark.index, node.end_mark.index
    if key and not rest and isinstance(value, Bare):
        if start < end and (isinstance(node, ScalarNode) or node.flow_style):
            yield start, _last_written(text, node), value
        yield key.end_mark.index, max(_last_written(text, node), key.end_mark.index), f": {value}"
    elif isinstance(node, MappingNode) and node.flow_style:
        start = text.index("{", start) + 1
        yield start, start, _flow(rest, value) + ", " * bool(node.value)
    elif isinstance(node, MappingNode):
        at = _end_of_line(text, _last_written(text, node))
        for written in _block(rest, value, node.value[0][0].start_mark.column):
            yield at, at, written if key else f"\n{written}"  # sections stand a line apart
    elif rest and not node.value:  # a key with nothing after it
        at = _end_of_line(text, key.end_mark.index if key else start)
        yield from ((at, at, it) for it in _block(rest, value, deeper))
    elif rest:
        yield start, end, f"{{{_flow(rest, value)}}}"
    elif node.style in (">", "|"):
        yield _end_of_line(text, start), _last_written(text, node), _wrapped(value, deeper)
        yield start, _last_written(text, node), _quoted(value)
    else:
        yield from ((start, end, " " * (start == end) + it) for it in (value, _quoted(value)))


def _last_written(text: str, node: Any) -> int:
    """A block's own end lies past the comments that follow it, which belong to what comes next."""
    while not isinstance(node, ScalarNode) and not node.flow_style:
        last = node.value[-1]
        node = last if isinstance(last, Node) else max(last, key=_start_unless_blank)
    return len(text[: node.end_mark.index].rstrip())


def _start_unless_blank(node: Any) -> int:
    return -1 if node.start_mark.index == node.end_mark.index else int(node.start_mark.index)


def _end_of_line(text: str, index: int) -> int:
    return index + len(re.split(r"[\r\n]", text[index:], maxsplit=1)[0])


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _key(name: str) -> str:
    return name if name.isidentifier() else _quoted(name)


def _flow(path: Sequence[str], value: str) -> str:
    innermost = f"{_key(path[-1])}: {value if isinstance(value, Bare) else _quoted(value)}"
    return reduce(lambda inner, key: f"{_key(key)}: {{{inner}}}", reversed(path[:-1]), innermost)


def _wrapped(value: str, indent: int) -> str:
    lines = textwrap.wrap(value, WIDTH - indent, break_long_words=False, break_on_hyphens=False)
    return "".join(f"\n{' ' * indent}{line}" for line in lines)


def _block(path: Sequence[str], value: str, indent: int) -> Iterator[str]:
    keys = "".join(
        f"\n{' ' * (indent + INDENT * depth)}{_key(key)}:" for depth, key in enumerate(path)
    )
    deepest = indent + INDENT * len(path)
    if isinstance(value, Bare) or deepest + len(path[-1]) + len(value) <= WIDTH:
        yield f"{keys} {value}"
    yield f"{keys} >-{_wrapped(value, deepest)}"
    yield f"{keys} {_quoted(value)}"
