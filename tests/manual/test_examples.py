"""The manual's examples. Those for tuning and binary frames run with their features' tests."""

import asyncio
import re
import shlex
import shutil
import subprocess
import sys
from itertools import takewhile

import jwt
import pytest
from ruamel.yaml import YAML
from typer.main import get_command

from tests.conftest import require
from tests.games import Game, greenvale
from tests.manual.reader import PAGES, examples_of, run, shell
from tests.servers import hurried
from warhost.cli import app
from warhost.content.compiled import load_content
from warhost.core.schema import Names
from warhost.terrain.formats import read_map
from warhost.terrain.schema import MapSpec

# Whose YAML is not a piece of a world to lay over Greenvale.
STANDING_ALONE = {"README.md", "extending.md", "maps.md", "testing.md", "tuning.md", "tutorial.md"}


def test_the_pieces_of_worlds_load_over_greenvale(tmp_path):
    """All at once, since each load takes a while. A mistake names its page."""
    pieces = {
        f"{page.stem}_{number}.yaml": piece
        for page in PAGES
        if page.name not in STANDING_ALONE
        for number, piece in enumerate(examples_of(page, "yaml"))
    }
    for name, piece in pieces.items():
        (tmp_path / name).write_text(piece)
    (tmp_path / "world.yaml").write_text(f"include: [greenvale, {', '.join(pieces)}]")
    assert load_content(tmp_path).definition.warnings == []


@pytest.mark.parametrize(
    "page", [it for it in PAGES if examples_of(it, "sh")], ids=lambda page: page.name
)
def test_each_command_is_one_that_warhost_accepts(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    commands = get_command(app).commands
    for block in examples_of(page, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            if words := _warhost_arguments(line):
                commands[words[0]].make_context(words[0], words[1:])


def _warhost_arguments(line):
    """Those after `warhost`, if the line runs it: at its start, in a container or in `$(...)`."""
    found = re.search(r"(?:^|exec \w+ |\$\()warhost (.*?)(?:\)\"$|$)", line)
    words = shlex.split(found[1], comments=True) if found else []
    return list(takewhile(lambda word: word not in ("&", ">"), words))


def test_the_readmes_world_lives(tmp_path):
    (world,) = examples_of("README.md", "yaml")
    (tmp_path / "world.yaml").write_text(world)
    game = Game(load_content(tmp_path))
    game.run_until(lambda: any(news["against"] for news in game.news), within_seconds=120)


async def test_the_readmes_client_prints_news():
    (client,) = examples_of("README.md", "python")
    async with hurried(Game(greenvale()).simulation) as address:
        command = [sys.executable, "-c", client, f"ws://{address}/ws"]
        printed = await asyncio.to_thread(subprocess.check_output, command, text=True, timeout=100)
    assert re.fullmatch(r"[A-Z\d].{20,}[.!]\n", printed)


def test_the_manuals_scenario_passes(tmp_path):
    (scenario,) = examples_of("docs/testing.md", "yaml")
    (tmp_path / "a.scenario.yaml").write_text(scenario)
    finished = run(f"warhost test {shlex.quote(str(tmp_path))}")
    assert finished.exit_code == 0, finished.output


def test_the_text_grid_has_its_places(tmp_path):
    (grid,) = examples_of("docs/maps.md", "")
    (tmp_path / "map.txt").write_text(grid)
    found = {it.name: it.shape for it in read_map(tmp_path / "map.txt").objects}
    assert found == {"Old Bridge": "point", "Orc Camp": "area"}


def test_the_rule_for_collision_is_well_formed():
    (example,) = examples_of("docs/maps.md", "yaml")
    names = Names({})
    assert MapSpec.model_validate(YAML(typ="safe").load(example)["map"], context=names).collision
    assert names.stray_keys == []


def test_a_token_can_be_signed_with_the_key_that_openssl_makes(tmp_path, monkeypatch):
    require(shutil.which("openssl"), "openssl")
    monkeypatch.chdir(tmp_path)
    (block,) = examples_of("docs/running.md", "sh")
    keys, _, signing = block.splitlines()
    shell(keys, tmp_path)
    token, key = run(signing).stdout.strip(), (tmp_path / "login.pub").read_text()
    assert jwt.decode(token, key, ["EdDSA"], audience="warhost")["character"] == "Ada"


def test_locust_finds_the_examples_user(tmp_path):
    (tmp_path / "locustfile.py").write_text(examples_of("docs/crowds.md", "python")[1])
    assert "Hero" in shell(f"{shlex.quote(sys.executable)} -m locust --list", tmp_path)
