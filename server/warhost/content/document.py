"""A world file as plain mappings and lists that remember where each entry was written."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from warhost.content.mistakes import Origin


class Fields(dict[str, Any]):
    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.origins: dict[Any, Origin] = {}

    def put(self, key: str, value: Any, origin: Origin) -> None:
        self[key], self.origins[key] = value, origin


class Blank(Fields):
    """A key with nothing after it, which changes nothing. Writing `null` removes the key."""


class Items(list[Any]):
    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.origins: dict[Any, Origin] = {}

    def put(self, value: Any, origin: Origin) -> None:
        self.origins[len(self)] = origin
        self.append(value)


def entries(node: Fields | Items) -> list[tuple[Any, Any, Origin]]:
    pairs = node.items() if isinstance(node, Fields) else enumerate(node)
    return [(key, value, node.origins[key]) for key, value in pairs]


def merged(under: Any, over: Any) -> Any:
    """`over` laid on `under`: mappings combine key by key, and anything else is replaced."""
    if not isinstance(under, Fields) or not isinstance(over, Fields):
        return over
    result = Fields(over.origin)
    result.update(under)
    result.origins.update(under.origins)
    for key, value, origin in entries(over):
        if key not in result or not isinstance(value, Blank):
            result.put(key, merged(result.get(key), value), origin)
    return result


def copied(node: Any, depth: int) -> Any:
    """Down to `depth`, below which it is shared."""
    if not depth or not isinstance(node, Fields | Items):
        return node
    twin = copy(node)
    twin.origins = dict(node.origins)
    for key, value, _ in entries(node):
        twin[key] = copied(value, depth - 1)
    return twin


def rewritten(node: Any, origin: Origin, scalar: Callable[[Any, Origin], Any]) -> Any:
    """A copy without null or blank keys, whose scalars have been through `scalar`.

    What entries share by inheritance, their copies share too.
    """
    return _rewritten(node, origin, scalar, {})


def _rewritten(
    node: Any, origin: Origin, scalar: Callable[[Any, Origin], Any], copies: dict[int, Any]
) -> Any:
    if id(node) in copies:
        return copies[id(node)]
    if isinstance(node, Fields):
        fields = copies[id(node)] = Fields(node.origin)
        for key, value in node.items():
            if value is not None and not isinstance(value, Blank):
                fields.origins[key] = where = node.origins[key]
                fields[key] = _rewritten(value, where, scalar, copies)
        return fields
    if isinstance(node, Items):
        items = copies[id(node)] = Items(node.origin)
        for _, value, where in entries(node):
            items.put(_rewritten(value, where, scalar, copies), where)
        return items
    return scalar(node, origin)


def origin_at(node: Any, origin: Origin, path: Iterable[object]) -> Origin:
    """Where the deepest entry along `path` was written."""
    for key in path:
        if isinstance(node, Fields | Items) and key in node.origins:
            node, origin = node[key], node.origins[key]  # type: ignore[index, call-overload]
    return origin
