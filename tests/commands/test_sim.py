import json
from zipfile import ZipFile

import pytest

from tests.games import Game, greenvale
from tests.servers import warhost
from warhost.storage.snapshots import load_snapshot, save_snapshot
from warhost.world.players import Move, Use
from warhost.world.routes import LONG

WORLDS = [("greenvale",), ("skirmish", "--set", "npcs=800")]


def sim(*arguments, **env):
    finished = warhost("sim", *arguments, "--json", **env)
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: world[0])
def test_the_digest_depends_on_the_seed_alone_and_survives_a_save(tmp_path, world):
    whole = sim(*world, "--seconds", 90, "--seed", 5)  # with hashes salted at random
    assert whole["deaths"] > 0
    assert (
        sim(*world, "--seconds", 90, "--seed", 5, PYTHONHASHSEED="2")["digest"] == whole["digest"]
    )
    assert sim(*world, "--seconds", 90, "--seed", 6)["digest"] != whole["digest"]

    saved = tmp_path / "state.warhost"
    first = sim(*world, "--seconds", 37.35, "--seed", 5, "--save", saved)
    second = sim(*world, "--seconds", 52.65, "--load", saved)
    assert second["digest"] == whole["digest"]
    assert first["news"] + second["news"] == whole["news"]


def test_a_save_at_any_tick_continues_the_same_with_players_and_searches_under_way(tmp_path):
    def commands(game):
        tick = game.world.tick
        target = game.all_of(faction="orcs")[tick % 50]
        return [Move(player, tick * 37 % 256, tick * 91 % 256), Use(player, int(target.id))] * (
            tick % 9 == 0
        )

    game = Game(greenvale(), seed=8)
    player, mid_search = int(game.join().id), 0
    for _ in range(12):
        for _ in range(200):
            game.step(*commands(game))
            if game.world.requests.queues[LONG].under_way:
                mid_search += 1
                break
        save_snapshot(game.simulation, tmp_path / "state")
        twin = load_snapshot(greenvale(), tmp_path / "state")
        for _ in range(60):
            twin.step(issued := commands(game))
            game.step(*issued)
        assert twin.digest() == game.simulation.digest()
    assert mid_search


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "state"
    save_snapshot(Game(greenvale()).simulation, path)
    return path


def test_a_save_names_its_fields_and_content(saved):
    with ZipFile(saved) as archive:
        header = json.loads(archive.read("header.json"))
        assert "world/bodies.health.npy.zst" in archive.namelist()
    assert header["format"] == 1
    assert "orc_warrior" in header["legend"]["archetype"]


def test_a_save_that_does_not_fit_is_refused_with_the_reason(tmp_path, saved):
    (tmp_path / "cut").write_bytes(saved.read_bytes()[:5000])
    for arguments, reason in [
        (("skirmish", "--load", saved), "saved from the world 'greenvale'"),
        (("--load", tmp_path / "cut"), "damaged"),
        (("--load", tmp_path / "absent"), "No such file"),
    ]:
        finished = warhost("sim", *arguments)
        assert finished.returncode == 1
        assert reason in finished.stderr
        assert "Traceback" not in finished.stderr
