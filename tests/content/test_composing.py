"""The quick reader of YAML against the careful one."""

from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import MappingNode, ScalarNode

from warhost.content.composing import compose, compose_carefully, compose_quickly, scalar_value
from warhost.content.reading import BUNDLED

PIECES = [*"a1:?-,[]{}'\"#|>\\!%~é \n\t", "b: ", "- ", "\n  ", "\r\n", "&y ", "*x", "no", "---"]


def outline(node: Any) -> object:
    line = node.start_mark.line
    if isinstance(node, ScalarNode):
        return node.tag, node.value, node.style, node.value and line
    if isinstance(node, MappingNode):
        return line, [(outline(key), outline(value)) for key, value in node.value]
    return [line, *map(outline, node.value)]


def test_every_bundled_file_is_read_quickly_and_the_same() -> None:
    for path in BUNDLED.glob("*/*.yaml"):
        quick = compose_quickly(data := path.read_bytes())
        assert quick and outline(quick) == outline(compose_carefully(data)), path


@settings(max_examples=500, derandomize=True)
@given(st.sampled_from(["%s", "[%s]", "{%s}"]), st.lists(st.sampled_from(PIECES)))
def test_whatever_is_read_quickly_is_read_the_same(frame: str, pieces: list[str]) -> None:
    if quick := compose_quickly(data := ("j: &x [1]\nk: " + frame % "".join(pieces)).encode()):
        assert outline(quick) == outline(compose_carefully(data))


@pytest.mark.parametrize(("written", "meant"), [("010", 10), ("1e3", 1000), ("true", True)])
def test_values_are_those_of_yaml_1_2(written: str, meant: object) -> None:
    ((_, node),) = compose(f"k: {written}".encode()).value
    assert scalar_value(node) == meant


def test_deep_nesting_is_left_to_the_careful_reader() -> None:
    assert compose_quickly(b"k: " + b"[" * 100_000 + b"]" * 100_000) is None
