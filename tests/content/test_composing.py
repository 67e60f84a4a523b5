"""The reader of YAML, held to ruamel.yaml's own."""

import pytest
from ruamel.yaml import YAML, MappingNode, ScalarNode
from yaml import YAMLError

from warhost.content.compiled import load_content
from warhost.content.composing import compose, scalar_value
from warhost.content.mistakes import ContentError
from warhost.content.reading import BUNDLED
from warhost.content.splicing import with_value


def outline(node):
    start = node.start_mark.index
    if isinstance(node, ScalarNode):
        return node.tag, node.value, node.style, node.value and start
    if isinstance(node, MappingNode):
        return start, [(outline(key), outline(value)) for key, value in node.value]
    return [start, *map(outline, node.value)]


def is_read_alike(data):
    return outline(compose(data)) == outline(YAML(typ="safe", pure=True).compose(data))


def test_every_bundled_file_is_read_alike():
    assert [it for it in BUNDLED.glob("*/*.yaml") if not is_read_alike(it.read_bytes())] == []


@pytest.mark.parametrize(
    "written",
    ["{a: Who goes there?}", "[12:30, http://a.b/c]", "{a: é𐐷, b: no}", "!!str 1", "[&x 1, *x]"],
)
def test_awkward_values_are_read_alike(written):
    assert is_read_alike(f"k: {written}\r\nj: 1".encode())


@pytest.mark.parametrize(("written", "meant"), [("010", 10), ("1e3", 1000), ("true", True)])
def test_values_are_those_of_yaml_1_2(written, meant):
    ((_, node),) = compose(f"k: {written}".encode()).value
    assert scalar_value(node) == meant


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"- " * 100_000, "40 deep"), (b"k: *x", "no anchor"), (b"a: 1\n---\nb: 1", "one document")],
    ids=["deep", "alias", "two"],
)
def test_what_is_no_tree_is_refused(data, said):
    with pytest.raises(YAMLError, match=said):
        compose(data)


@pytest.mark.parametrize("mark", ["", "\N{BYTE ORDER MARK}"])
def test_positions_count_characters(mark):
    text = mark + "a: é𐐷\r\nb: {c: %s}\r\n"
    assert with_value(text % "old", ["b", "c"], "new") == text % "new"


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ('"\\ud83d\\ude00"', "write the character itself"),
        ("Green\N{LINE SEPARATOR}vale", "line 2 has an invisible line break"),
        ("&höhle a", "an anchor's name"),
        ("[:)]", "quote text"),
        ("a\bb", "control character, U.0008"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, written, said):
    (tmp_path / "world.yaml").write_text(f"id: a\nname: {written}\nmap: m.txt\n", "utf-8")
    with pytest.raises(ContentError, match=said):
        load_content(tmp_path)


def test_a_key_with_nothing_after_it_is_given_its_value():
    assert with_value("a: 1\nb:\nc: 1\n", ["b"], "5") == "a: 1\nb: 5\nc: 1\n"
