"""What a designer places in Tiled."""

import json

import pytest

from tests.games import Game, at, write_world
from warhost.content.compiled import load_content
from warhost.content.mistakes import ContentError
from warhost.lab.founding import found_world


def thing(id, name="", x=0, y=0, width=0, height=0, polyline=None, **properties):
    kinds = {str: "string", bool: "bool", int: "object" if "patrol" in properties else "int"}
    listed = [{"name": key, "type": kinds[type(it)], "value": it} for key, it in properties.items()]
    shape = {"polyline": [{"x": x, "y": y} for x, y in polyline]} if polyline else {}
    return {
        "id": id,
        "name": name,
        "x": x,
        "y": y,
        "width": width,
        "height": height,
        "properties": listed,
        **shape,
    }


def write_map(folder, *objects):
    size = {"width": 80, "height": 60, "tilewidth": 1, "tileheight": 1, "orientation": "orthogonal"}
    layer = {"type": "objectgroup", "name": "things", "objects": objects}
    (folder / "map.tmj").write_text(json.dumps({**size, "tilesets": [], "layers": [layer]}))
    return folder / "map.tmj"


def game_on(folder, *objects, world=""):
    write_map(folder, *objects)
    return Game(load_content(write_world(folder, "map: map.tmj\n" + world)))


@pytest.mark.parametrize("count", [7, "7", " 7 "])
def test_an_object_with_an_archetype_spawns_so_many_within_it(tmp_path, count):
    den = thing(
        1,
        x=40,
        y=20,
        width=20,
        height=10,
        Archetype="dummy",
        count=count,
        respawn="30s",
        faction="red",
    )
    game = game_on(tmp_path, den)
    dummies = game.all_of("dummy", "red")
    assert len(dummies) == 7
    assert all(37 <= body.x <= 63 and 17 <= body.y <= 33 for body in dummies)
    assert set(game.world.lives["respawn_ticks"][:7]) == {600}
    assert not len(game.squads)


def test_a_line_with_an_archetype_is_a_squad_that_patrols_it(tmp_path):
    beat = thing(
        1, "Beat", 5, 5, polyline=[(0, 0), (60, 0), (60, 40)], archetype="soldier", count=3
    )
    game = game_on(tmp_path, beat, world="defaults: {spawns: {faction: blue}}")
    assert game.squads["headcount"].tolist() == [3]
    game.run_until(lambda: game.squads[0].y > 38, within_seconds=70)
    game.run_until(lambda: game.squads[0].x < 12, within_seconds=70)


@pytest.mark.parametrize("reference", ["Yard", 2])
def test_a_patrol_of_an_area_goes_round_and_round_it(tmp_path, reference):
    post = thing(1, x=10, y=10, archetype="soldier", faction="blue", patrol=reference)
    game = game_on(tmp_path, post, thing(2, "Yard", 10, 10, 40, 40))
    corners = []
    for _ in range(130):
        game.run(1)
        x, y = at(game.the("soldier"))
        assert not (18 < x < 42 and 18 < y < 42)
        if (corner := (x > 30, y > 30)) not in corners[-1:]:
            corners.append(corner)
    assert len(set(corners)) == 4
    assert corners[:4] == corners[4:8]


def test_a_spawn_is_dealt_out_among_objects_that_share_a_name(tmp_path):
    nests = [thing(id, "nest", x=20 * id, y=30) for id in (1, 2, 3)]
    spawns = "spawns: [{faction: red, at: nest, count: 6, spread: 0, units: {dummy: 1}}]"
    assert sorted(int(it.x) for it in game_on(tmp_path, *nests, world=spawns).all_of("dummy")) == [
        20,
        20,
        40,
        40,
        60,
        60,
    ]


def test_a_mistake_on_the_map_names_the_object(tmp_path):
    with pytest.raises(ContentError) as raised:
        game_on(tmp_path, thing(9, "Den", 5, 5, archetype="soldeir", faction="red", respawn="soon"))
    messages = [mistake.message for mistake in raised.value.mistakes]
    assert all(message.startswith("map object 'Den #9': ") for message in messages)
    assert "not a duration" in messages[0]
    assert "did you mean 'soldier'" in messages[1]


def test_a_new_world_defines_whatever_its_map_spawns(tmp_path):
    things = (
        thing(1, x=9, y=9, archetype="bog lurker", count=2, faction="the bog"),
        thing(2, x=5, y=5, archetype="archer"),
    )
    found_world(tmp_path / "w", write_map(tmp_path, *things))
    game = Game(load_content(tmp_path / "w"))
    assert len(game.all_of("bog lurker", "the bog")) == 2
    assert len(game.all_of("archer", "orcs")) == 1


def test_a_name_made_of_digits_is_a_name(tmp_path):
    post = thing(1, x=10, y=10, archetype="soldier", faction="blue", patrol="2", called="7")
    game = game_on(tmp_path, post, thing(2, "Well", 5, 5), thing(3, "2", 70, 50))
    assert game.content.tactics.waypoints[0].x > 69


def test_a_namesake_off_the_map_does_no_harm(tmp_path):
    camps = thing(1, "Camp", -500, 5), thing(2, "Camp", 40, 30)
    world = "factions: {red: {base: Camp}}\nspawns: [{faction: red, at: Camp, units: {dummy: 1}}]"
    assert 36 < game_on(tmp_path, *camps, world=world).the("dummy").x < 44


def test_a_new_world_leaves_the_designers_places_alone(tmp_path):
    found_world(tmp_path / "w", write_map(tmp_path, thing(1, "Town", 5, 5, 10, 10)))
    places = load_content(tmp_path / "w").world.places
    assert (places["Town"].centre, "New Town" in places) == ((10, 10), True)
