"""The manual holds together, and what is generated in it is current."""

import re

import pytest

from docs.make_reference import PAGES as GENERATED
from docs.markdown import anchor
from tests.conftest import ROOT
from tests.manual.reader import PAGES
from warhost.lab.editor_schema import world_schema


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def links(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / file).resolve() if file else page, heading


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in set(links(page)):
        assert target.exists(), target
        if heading:
            headings = map(anchor, re.findall(r"(?m)^#+ (.*)", prose(target)))
            assert heading in headings, f"{target.name}#{heading}"


def test_the_readme_lists_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) - {target for target, _ in links(readme)} == {readme}


@pytest.mark.parametrize("page", GENERATED, ids=lambda page: page.name)
def test_a_generated_page_is_current(page):
    assert page.read_text("utf-8") == GENERATED[page](), "run: python -m docs.make_reference"


def test_every_section_and_key_has_its_meaning():
    schema = world_schema()
    for name, definition in {"world": schema, **schema["$defs"]}.items():
        for key, value in definition.get("properties", {}).items():
            meaning = value["description"].split("\n")[0]
            assert meaning.endswith("."), f"put a docstring under {name}.{key}"


def test_an_editors_help_has_the_limits_and_the_default_that_a_world_really_gets(play):
    speed = play("map: {width: 9, height: 9}").content.definition.archetypes["soldier"].speed
    said = world_schema()["$defs"]["Archetype"]["properties"]["speed"]["description"]
    assert said.splitlines()[1:] == ["Type: number, 0 to 19", f"Default: {speed:g}"]
