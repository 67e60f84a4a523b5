import re
import subprocess
import sys

import pytest

from docs.make_reference import PAGES as GENERATED
from tests.conftest import ROOT
from tests.games import Game
from tests.servers import running_server, warhost
from warhost.content.compiled import load_content
from warhost.lab.editor_schema import world_schema

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language, path):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("path", GENERATED, ids=lambda path: path.name)
def test_a_generated_page_is_current(path):
    assert path.read_text("utf-8") == GENERATED[path](), "run: python -m docs.make_reference"


def test_editors_have_help_for_every_section_and_key():
    schema = world_schema()
    for name, definition in {"world": schema, **schema["$defs"]}.items():
        for key, value in definition.get("properties", {}).items():
            meaning = value["description"].split("\n")[0]
            assert meaning.endswith("."), f"put a docstring under {name}.{key}"


def test_a_keys_help_has_its_limits_and_the_default_that_a_world_really_gets(play):
    speed = play("map: {width: 9, height: 9}").content.definition.archetypes["soldier"].speed
    help_text = world_schema()["$defs"]["Archetype"]["properties"]["speed"]["description"]
    assert help_text.splitlines()[1:] == ["Type: number, 0 to 19", f"Default: {speed:g}"]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text("utf-8")):
        assert (path.parent / target).exists(), target


@pytest.mark.parametrize(
    "name",
    [
        "brains.md",
        "combat.md",
        "hooks.md",
        "learning.md",
        "influence.md",
        "rules.md",
        "squads.md",
        "worlds.md",
        "strategy.md",
        "foresight.md",
        "sieges.md",
        "economy.md",
        "wildlife.md",
        "news.md",
        "quests.md",
        "shards.md",
        "odds.md",
    ],
)
def test_the_manuals_examples_load(tmp_path, name):
    for example in examples("yaml", ROOT / "docs" / name):
        whole = example if "include:" in example else "include: greenvale\n" + example
        (tmp_path / "world.yaml").write_text(whole)
        assert load_content(tmp_path).definition.warnings == []


def test_the_readmes_world_lives(tmp_path):
    (world,) = examples("yaml", ROOT / "README.md")
    (tmp_path / "world.yaml").write_text(world)
    game = Game(load_content(tmp_path))
    game.run_until(lambda: any(news["against"] for news in game.news), within_seconds=120)


def test_the_readmes_client_prints_news():
    (client,) = examples("python", ROOT / "README.md")
    with running_server() as server:
        printed = subprocess.check_output(
            [sys.executable, "-c", client, server.ws], text=True, timeout=60
        )
    assert re.fullmatch(r"[A-Z\d].{20,}[.!]\n", printed)


def test_the_manuals_scenario_passes(tmp_path):
    (scenario,) = examples("yaml", ROOT / "docs" / "testing.md")
    (tmp_path / "a.scenario.yaml").write_text(scenario)
    finished = warhost("test", tmp_path)
    assert finished.returncode == 0, finished.stdout + finished.stderr
