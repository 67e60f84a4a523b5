import json
import subprocess
import sys

import numpy as np
import pytest

from tests.games import Game
from tests.servers import running_server, warhost
from warhost.content.compiled import load_content
from warhost.storage.shelf import this_build
from warhost.world.events import Happened
from warhost_client import join

GOLDENFIELDS = "maps/tiled/sourceoftales/maps/goldenfields/main.tmx"


def assert_alive(folder):
    game = Game(load_content(folder))
    start = game.bodies.copy()
    travelled = np.zeros(len(start))
    for _ in range(180):
        game.run(1)
        assert game.in_walls() == 0
        travelled = np.maximum(
            travelled, np.hypot(game.bodies["x"] - start["x"], game.bodies["y"] - start["y"])
        )
    assert game.world.log.totals[Happened.ENGAGED] >= 4
    assert game.world.log.totals[Happened.DIED] >= 2
    assert len(game.news) >= 4
    assert np.mean(travelled[start["squad"] >= 0] > 15) > 0.7


def test_check_reports_as_json_and_by_exit_code(tmp_path):
    clean = warhost("check", "greenvale", "--json")
    assert (clean.returncode, json.loads(clean.stdout)) == (0, {"errors": [], "warnings": []})
    (tmp_path / "world.yaml").write_text("map: {width: 9, height: 9}\nspawn: []")
    broken = warhost("check", tmp_path, "--json")
    (error,) = json.loads(broken.stdout)["errors"]
    assert (broken.returncode, error["line"]) == (1, 2)
    assert warhost("check", tmp_path).stderr == f"{error['file']}:2: {error['message']}\n"


def test_the_version_names_the_build():
    assert warhost("--version").stdout.endswith(f", build {this_build()}\n")


def test_help_imports_nothing_heavy():
    code = (
        "import sys, warhost.cli; print({'numba', 'numpy', 'fastapi', 'pydantic'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
    assert "serve" in warhost("--help").stdout


def test_new_writes_a_living_world_and_never_overwrites_one(tmp_path):
    folder = tmp_path / "My World: $1 #é"
    assert warhost("new", folder).returncode == 0
    assert_alive(folder)
    (folder / "world.yaml").write_text("mine")
    assert "already exists" in warhost("new", folder).stderr
    assert (folder / "world.yaml").read_text() == "mine"


@pytest.mark.parametrize(("text", "complaint"), [(None, "map.txt"), ("##\n#.", "too little")])
def test_new_leaves_nothing_behind_for_a_map_it_cannot_use(tmp_path, text, complaint):
    if text:
        (tmp_path / "map.txt").write_text(text)
    finished = warhost("new", tmp_path / "w", "--map", tmp_path / "map.txt")
    assert (finished.returncode, (tmp_path / "w").exists()) == (1, False)
    assert complaint in finished.stderr


async def test_a_new_world_on_a_real_map_is_served_and_lives(tmp_path, shared):
    assert warhost("new", "w", "--map", shared / GOLDENFIELDS, cwd=tmp_path).returncode == 0
    assert_alive(tmp_path / "w")
    with running_server("w", cwd=tmp_path) as server:
        async with join(server.ws, "Ada") as ada:
            await ada.until(lambda: ada.news or ada.tick > 20 * 40)
    assert ada.news
    assert ada.catalogue["world"]["width"] == 200
