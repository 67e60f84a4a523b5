"""What is kept from one reading of a world must not hide a mistake in the next."""

from pathlib import Path

import pytest

from warhost.content.definition import Definition, read_definition, read_geography
from warhost.content.mistakes import ContentError

WORLD = """
map: {width: 20, height: 30}
flags: {angry: It is}
brains: {orc: {extends: soldier, think: 1s, values: {urgency: has_flag(angry)}}}
"""


def read(folder: Path, text: str) -> Definition:
    (folder / "world.yaml").write_text(text)
    return read_definition(folder)


def test_only_the_entry_that_was_edited_is_checked_again(tmp_path: Path) -> None:
    before, after = read(tmp_path, WORLD), read(tmp_path, WORLD.replace("1s", "2s"))
    assert after.brains["soldier"] is before.brains["soldier"]
    assert (before.brains["orc"].think, after.brains["orc"].think) == (1, 2)


def test_an_unchanged_entry_is_refused_once_a_name_in_it_has_gone(tmp_path: Path) -> None:
    read(tmp_path, WORLD)
    with pytest.raises(ContentError, match=r"world.yaml:4: .*angry"):
        read(tmp_path, WORLD.replace("angry: It is", "cross: It is"))


def test_an_unknown_key_is_reported_every_time(tmp_path: Path) -> None:
    for _ in range(2):
        with pytest.raises(ContentError, match="thnik"):
            read(tmp_path, WORLD.replace("think", "thnik"))


def test_the_map_can_be_read_whatever_the_rules_say(tmp_path: Path) -> None:
    (tmp_path / "world.yaml").write_text(WORLD.replace("has_flag", "no_such_fact"))
    assert read_geography(tmp_path).source.blocked.shape == (30, 20)
