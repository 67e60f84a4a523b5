"""YAML text as a tree of nodes. libyaml parses it, and values mean what they do in YAML 1.2."""

from functools import lru_cache
from typing import Any

import yaml
from ruamel.yaml import YAML, MappingNode, Node, ScalarNode, SequenceNode
from yaml.composer import ComposerError

DEEPEST_NESTING = 40
_VALUES = YAML(typ="safe", pure=True)  # PyYAML's own are of 1.1, where `no` is false and 010 is 8


def compose(data: bytes) -> Any:
    """None if there is no document. Raises PyYAML's errors."""
    documents = SequenceNode("", [])
    unfinished: list[Node] = [documents]
    anchored: dict[str, Node] = {}
    # From events, since libyaml's own composer overflows the stack on deep nesting.
    for event in yaml.parse(data, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            (node := unfinished.pop()).end_mark = event.end_mark
            if isinstance(node, MappingNode):
                node.value = list(zip(node.value[::2], node.value[1::2], strict=True))
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchored:
                raise _refusal(event, f"*{event.anchor} has no anchor before it")
            unfinished[-1].value.append(anchored[event.anchor])
        elif isinstance(event, yaml.NodeEvent):
            if len(unfinished) > DEEPEST_NESTING + 1:
                raise _refusal(event, f"values may nest {DEEPEST_NESTING} deep at most")
            unfinished[-1].value.append(node := _node_for(event))
            if event.anchor:
                anchored[event.anchor] = node
            if not isinstance(node, ScalarNode):
                unfinished.append(node)
        elif isinstance(event, yaml.DocumentStartEvent) and documents.value:
            raise _refusal(event, "a file holds one document, and --- begins another")
    return next(iter(documents.value), None)


def scalar_value(node: Node) -> Any:
    """Of a number, a boolean or a null. Raises ValueError or KeyError if it is not as tagged."""
    return _VALUES.constructor.yaml_constructors[node.tag](_VALUES.constructor, node)


def _refusal(event: Any, problem: str) -> Exception:
    refusal: Exception = ComposerError(problem=problem, problem_mark=event.start_mark)
    return refusal


def _node_for(event: Any) -> Node:
    marks = event.start_mark, event.end_mark
    if isinstance(event, yaml.ScalarEvent):
        tag = event.tag or _tag_of(event.value, event.implicit)
        return ScalarNode(tag, event.value, *marks, style=event.style or None)
    kind = MappingNode if isinstance(event, yaml.MappingStartEvent) else SequenceNode
    return kind(_VALUES.resolver.resolve(kind, None, True), [], *marks, event.flow_style)


@lru_cache(maxsize=4096)
def _tag_of(text: str, implicit: tuple[bool, bool]) -> Any:
    return _VALUES.resolver.resolve(ScalarNode, text, implicit)
