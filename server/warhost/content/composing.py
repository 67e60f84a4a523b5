"""YAML text as a tree of nodes.

ruamel.yaml has the last word, since it reads YAML 1.2 and its errors say most. But libyaml is ten
times as quick, so it goes first, on any text that the two are known to read alike.
"""

import re
from functools import lru_cache
from typing import Any

import yaml as libyaml
from ruamel.yaml import YAML, MappingNode, Node, ScalarNode, SequenceNode

DEEPEST_NESTING = 40
_DOUBTFUL = re.compile(
    rb"""(?mx) ^% | [\t\0]                      # directives, tabs and UTF-16
    | \r(?!\n) | \xc2\x85 | \xe2\x80[\xa8\xa9]  # rare line breaks
    | [\s\S]\xef\xbb\xbf                        # a byte order mark, after the start
    | [\s\[{,](\?|:\S) | :[\]},]                # a sign to one of them, and text to the other
    | [|>][-+\d]*(\#|\s*\n[ ]+\r?\n)            # odd beginnings of a block
    | (?<!\w)[&*][\w-]+[^\w\s,\]}-]             # an anchor that one of them would end sooner
    """
)
_ruamel = YAML(typ="safe", pure=True)


def compose(data: bytes) -> Any:
    """Raises ruamel.yaml's errors."""
    return compose_quickly(data) or compose_carefully(data)


def compose_carefully(data: bytes | str) -> Any:
    """Only these nodes know where they end, and whether they are written in brackets."""
    return YAML(typ="safe", pure=True).compose(data)


def compose_quickly(data: bytes) -> MappingNode | None:
    """None unless it is one valid mapping, with no tags."""
    if _DOUBTFUL.search(data) or not libyaml.__with_libyaml__:
        return None
    documents = SequenceNode("", [])
    unfinished: list[Node] = [documents]
    anchored: dict[str, Node] = {}
    try:
        # From events, since libyaml's own composer overflows the stack on deep nesting.
        for event in libyaml.parse(data, libyaml.CSafeLoader):
            if isinstance(event, libyaml.CollectionEndEvent):
                if isinstance(node := unfinished.pop(), MappingNode):
                    node.value = list(zip(node.value[::2], node.value[1::2], strict=True))
            elif isinstance(event, libyaml.AliasEvent):
                unfinished[-1].value.append(anchored[event.anchor])
            elif isinstance(event, libyaml.NodeEvent):
                if event.tag or len(unfinished) > DEEPEST_NESTING:
                    return None
                unfinished[-1].value.append(node := _node_for(event))
                if event.anchor:
                    anchored[event.anchor] = node
                if not isinstance(node, ScalarNode):
                    unfinished.append(node)
    except (libyaml.YAMLError, KeyError):
        return None
    match documents.value:
        case [MappingNode() as only]:
            return only
    return None


def scalar_value(node: Node) -> Any:
    """Of a number, a boolean or a null. Raises ValueError or KeyError if it is not as tagged."""
    return _ruamel.constructor.yaml_constructors[node.tag](_ruamel.constructor, node)


def _node_for(event: Any) -> Node:
    if isinstance(event, libyaml.ScalarEvent):
        tag = _tag_of(event.value, event.implicit)
        return ScalarNode(tag, event.value, event.start_mark, style=event.style or None)
    kind = MappingNode if isinstance(event, libyaml.MappingStartEvent) else SequenceNode
    return kind(_ruamel.resolver.resolve(kind, None, True), [], event.start_mark)


@lru_cache(maxsize=4096)
def _tag_of(text: str, implicit: tuple[bool, bool]) -> Any:
    return _ruamel.resolver.resolve(ScalarNode, text, implicit)
