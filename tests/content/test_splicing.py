import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from warhost.content.reconciling import reconciled
from warhost.content.splicing import path_to, with_value
from warhost.core.errors import UserError

PATH, VALUE = ["brains", "orc", "values", "fear"], "bell(x, mid=2)"
LAYOUTS = {
    "plain": (
        "brains:\n  orc:  # a\n    values:\n      fear: 1  # b\n# c\n",
        "brains:\n  orc:  # a\n    values:\n      fear: bell(x, mid=2)  # b\n# c\n",
    ),
    "flow": (
        "brains: {orc: {values: {fear: 1, joy: 2}}}  # a\n",
        'brains: {orc: {values: {fear: "bell(x, mid=2)", joy: 2}}}  # a\n',
    ),
    "folded": (
        "brains:\n orc:\n  values:\n   fear: >-  # a\n    1\n    + 2\n\n   # b\n   joy: 2\n",
        "brains:\n orc:\n  values:\n   fear: >-  # a\n     bell(x, mid=2)\n\n   # b\n   joy: 2\n",
    ),
    "literal": (
        "brains:\n orc:\n  values:\n   fear: |  # a\n     1\n",
        "brains:\n orc:\n  values:\n   fear: |  # a\n     bell(x, mid=2)\n",
    ),
    "new key": (
        "brains:\n  orc:\n    think: 1s  # a\n\n# b\nspawns: []",
        "brains:\n  orc:\n    think: 1s  # a\n    values:\n      fear: bell(x, mid=2)\n"
        "\n# b\nspawns: []",
    ),
    "new key in flow": (
        "brains:\n  orc: {extends: soldier}\n",
        'brains:\n  orc: {values: {fear: "bell(x, mid=2)"}, extends: soldier}\n',
    ),
    "blank": (
        "brains:  # a\nid: x\n",
        "brains:  # a\n  orc:\n    values:\n      fear: bell(x, mid=2)\nid: x\n",
    ),
    "new section": (
        "spawns:\n  - at: Café 🐺\n    count:\n",
        "spawns:\n  - at: Café 🐺\n    count:\n"
        "\nbrains:\n  orc:\n    values:\n      fear: bell(x, mid=2)\n",
    ),
    "json": (
        '{"id": "x"}',
        '{brains: {orc: {values: {fear: "bell(x, mid=2)"}}}, "id": "x"}',
    ),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_setting_a_value_leaves_all_else_as_it_was_written(layout, newline):
    before, after = (it.replace("\n", newline) for it in LAYOUTS[layout])
    assert with_value(before, PATH, VALUE) == after


@given(st.sampled_from(sorted(LAYOUTS)), st.text("ab1(),:#'\"{[-> ", min_size=1).map(str.strip))
def test_any_text_reads_back_as_it_was_set(layout, value):
    spliced = with_value(LAYOUTS[layout][0], PATH, f"f({value})")
    read = YAML(typ="safe").load(spliced)["brains"]["orc"]["values"]["fear"]
    assert read.strip() == f"f({value})"


def test_a_value_that_others_share_through_an_alias_is_left_alone():
    with pytest.raises(UserError, match="alias"):
        with_value("brains:\n  elf: &both {values: {fear: 1}}\n  orc: *both\n", PATH, VALUE)


def test_a_key_is_found_by_its_line():
    text = "a:\n  fear: 1\nb:\n  c: {fear: 2}\n"
    assert [path_to(text, "fear", line) for line in (2, 3, 4)] == [
        ["a", "fear"],
        None,
        ["b", "c", "fear"],
    ]


@pytest.mark.parametrize(
    ("ours", "theirs", "text", "clashes"),
    [
        ("Abcde", "abcdE", "AbcdE", []),
        ("abXcde", "abcd", "abXcd", []),
        ("aBcde", "aBcdE", "aBcdE", []),
        ("abCde", "XabYde", "XabCde", [4]),
        ("abcdeX", "abcdeY", "abcdeX", [6]),
        ("ae", "abCde", "ae", [2]),
    ],
)
def test_two_edits_are_made_one_unless_they_touch(ours, theirs, text, clashes):
    def lines(letters):
        return "".join(f"{it}\n" for it in letters)

    assert reconciled(*map(lines, ("abcde", ours, theirs))) == (lines(text), clashes)
