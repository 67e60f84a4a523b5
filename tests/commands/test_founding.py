"""`warhost new`, on real maps and small ones."""

import json

import numpy as np
import pytest

from tests.conftest import ROOT
from tests.games import Game, open_ground
from warhost.content.compiled import load_content
from warhost.lab.founding import found_world
from warhost.world.bodies import State
from warhost.world.events import Happened
from warhost.world.motors import Mode

MAPS = ROOT.parent / "shared" / "maps"
STUCK_S = 20


def real_maps():
    if not MAPS.is_dir():
        return ["none"]  # so that the `shared` fixture can say what is missing
    tiled = json.loads((MAPS / "tiled" / "expected.json").read_text())["maps"]
    square = [
        f"tiled/{name}" for name, facts in tiled.items() if facts["orientation"] != "hexagonal"
    ]
    return [*square, *sorted(f"movingai/{path.name}" for path in MAPS.glob("movingai/*.map"))]


def longest_stall(game, seconds):
    """The most seconds that anyone with somewhere to go spends within 2 m of one spot."""
    anchors, stalled, longest = game.bodies.copy(), np.zeros(len(game.bodies)), 0
    for _ in range(seconds):
        game.run(1)
        assert game.in_walls() == 0
        bodies, motors = game.bodies, game.world.motors[: len(game.bodies)]
        to_go = np.hypot(motors["goal_x"] - bodies["x"], motors["goal_y"] - bodies["y"])
        bound = (
            (bodies["state"] == State.ALIVE)
            & (motors["mode"] == Mode.GO)
            & (to_go > motors["stop_m"] + 2)
        )
        free = ~bound | (np.hypot(bodies["x"] - anchors["x"], bodies["y"] - anchors["y"]) > 2)
        anchors[free], stalled = bodies[free], np.where(free, 0, stalled + 1)
        longest = max(longest, stalled.max())
    return longest


@pytest.mark.parametrize("name", real_maps())
def test_five_minutes_on_a_real_map_give_fights_and_news_and_nobody_stuck(tmp_path, shared, name):
    found_world(tmp_path, shared / "maps" / name)
    game = Game(load_content(tmp_path))
    assert game.content.definition.warnings == []
    assert longest_stall(game, seconds=300) < STUCK_S
    assert game.world.log.totals[Happened.DIED] >= 5
    assert len(game.news) >= 5


def test_the_check_for_being_stuck_can_fire(play):
    game = play(
        """
        map: {width: 40, height: 9}
        landmarks: {Here: {at: [2, 4]}, There: {at: [35, 4]}}
        archetypes: {lame: {speed: 0.01}}
        spawns: [{faction: red, at: Here, squad: {lame: 1}, patrol: There}]
        """
    )
    assert longest_stall(game, seconds=30) >= STUCK_S


def founded_on(tmp_path, grid):
    (tmp_path / "map.txt").write_text("\n".join(map("".join, grid)))
    found_world(tmp_path / "w", tmp_path / "map.txt")
    return load_content(tmp_path / "w").world.places


def test_bases_and_names_come_from_the_shape_of_the_map(tmp_path):
    grid = open_ground(130, 50)
    grid[:, 30:33], grid[:, 95:99] = "#", "~"
    grid[5:8, 30:33] = grid[40:45, 95:99] = "."
    places = founded_on(tmp_path, grid)
    camp, town, crossroads = (places[name].centre[0] for name in ("Orc Camp", "Town", "Crossroads"))
    assert 33 < crossroads < 95
    assert min(camp, town) < 30 and max(camp, town) > 99
    assert {"North-west Narrows", "East Crossing"} <= places.keys()
    assert all(grid[int(y), int(x)] == "." for x, y in places["Trade Road"].points)


@pytest.mark.parametrize(("width", "height"), [(10, 10), (200, 1), (3, 60)])
def test_the_smallest_and_thinnest_maps_still_load(tmp_path, width, height):
    assert "Town" in founded_on(tmp_path, open_ground(width, height))
