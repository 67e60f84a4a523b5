import gc
import weakref

import numpy as np
import pytest

from tests.games import Game, apart, at, greenvale, is_alive, open_ground, write_world
from tests.live.edits import at_war, edited, switch
from tests.story.test_quests import band_together, endings, slay, take
from tests.story.vale import enter, vale
from warhost.content.compiled import load_content
from warhost.strategy.explaining import describe_war
from warhost.world.bodies import State
from warhost.world.events import Happened
from warhost.world.players import Move, Use

FIELD = """
    map: {width: 80, height: 40}
    landmarks: {West: {at: [30, 20]}, East: {at: [36, 20]}, Far: {at: [75, 35]}}
    players: {start: Far}
"""
DUEL = """
    archetypes:
      brawler: {extends: soldier, health: HEALTH, recovery: 0, brain: brawler, abilities: ARMS}
    brains: {brawler: {extends: bare_curve, values: {retreat_chance: CHANCE}}}
    spawns:
      - {faction: red, at: West, spread: 2, count: 6, units: {brawler: 1}}
      - {faction: blue, at: East, spread: 2, count: 6, units: {brawler: 1}}
"""


def duel(chance=0, health=2000, arms="sword", more=""):
    said = DUEL.replace("CHANCE", str(chance)).replace("HEALTH", str(health))
    return FIELD + said.replace("ARMS", arms) + more


def places(game):
    living = game.bodies[game.bodies["state"] == State.ALIVE]
    return {entity: (x, y) for entity, x, y in living[["id", "x", "y"]].tolist()}


def test_a_retreat_curve_edited_mid_fight_is_used_at_the_next_decision(play):
    game = play(duel(chance=0))
    game.run(10)
    assert not game.bodies["retreating"].any() and (game.bodies["health"] < 2000).any()
    after = switch(game, play(duel(chance=1)).content)
    assert places(after) == places(game)
    for _ in range(after.simulation.ticks_between_decisions(int(after.bodies[0].id))):
        after.step()
    assert after.bodies["retreating"].all()


def test_everyone_keeps_their_share_of_health_and_each_cooldown(play):
    game = play(duel(arms="[heavy_blow, sword]"))
    game.run(10)
    after = switch(game, play(duel(health=500, arms="[sword, axe]")).content)
    assert after.bodies["health"] == pytest.approx(game.bodies["health"] / 4)
    assert game.world.people.cooldowns[1].any()
    assert (after.world.people.cooldowns[0] == game.world.people.cooldowns[1]).all()
    assert not after.world.people.cooldowns[1].any()


def test_spawns_come_and_go_and_the_rest_keep_their_ids(play):
    extra = "      - {faction: blue, at: Far, count: 3, squad: {soldier: 4}}\n"
    game = play(duel())
    ada = game.join()
    game.run(3)
    grown = switch(game, play(duel(more=extra)).content)
    (new_ada,) = grown.simulation.players.names
    assert places(grown)[new_ada] == at(ada)
    assert places(game).items() - places(grown).items() == {(int(ada.id), at(ada))}
    assert len(places(grown)) == 12 + 12 + 1
    assert grown.step(Move(new_ada, 70, 30)) is None

    shrunk = switch(grown, game.content)
    assert places(shrunk).keys() == places(game).keys() - {int(ada.id)} | {new_ada}
    again = switch(shrunk, grown.content)
    assert places(again).keys() & places(grown).keys() == places(shrunk).keys()  # no id is reused
    again.run(2)
    assert again.squads["alive"].tolist() == [4, 4, 4]


def test_those_who_are_added_set_off_their_hooks_once(play):
    hook = "    hooks: {hello: {on: spawned, who: soldier, do: {say: Hello}}}\n"
    game = play(duel(more=hook))
    game.run(1)
    extra = "      - {faction: blue, at: Far, units: {soldier: 1}}\n"
    after = switch(game, play(duel(more=extra + hook)).content)
    after.run(1)
    after = switch(after, after.content)
    after.run(1)
    assert after.world.log.totals[Happened.SAID] == 1


def test_a_map_edit_moves_whoever_is_newly_inside_a_wall(play):
    text, grid = duel().replace("map: {width: 80, height: 40}", ""), open_ground(80, 40)
    game = play(text, grid)
    ada = game.join()
    game.run(5)
    grid[15:26, 25:42] = "#"
    after = switch(game, play(text, grid).content)
    assert after.in_walls() == 0
    assert at(after.bodies_by_id(int(ada.id))) == at(ada)
    assert all(
        0 < apart(was, now) < 8 for was, now in zip(game.bodies[:12], after.bodies, strict=False)
    )
    after.run(20)
    assert after.in_walls() == 0


def test_a_map_that_shrinks_leaves_nobody_off_it(play):
    game = play(duel())
    game.join()
    game.run(2)
    smaller = duel().replace("width: 80", "width: 38").replace("[75, 35]", "[5, 5]")
    after = switch(game, play(smaller).content)
    after.run(5)
    assert after.bodies["x"].max() < 38
    assert len(places(after)) == 13


def test_a_new_respawn_time_counts_from_the_death(play):
    boss = FIELD + "    spawns: [{faction: red, at: West, units: {dummy: 1}, respawn: WAIT}]"
    game = play(boss.replace("WAIT", "1h"))
    ada = game.join()
    game.step(Move(int(ada.id), 33, 20))
    game.run(15)
    game.step(Use(int(ada.id), int(game.the("dummy").id)))
    game.run_until(lambda: not is_alive(game.the("dummy")), 60)
    game.run(5)
    after = switch(game, play(boss.replace("WAIT", "8s")).content)
    after.run(2)
    assert not is_alive(after.the("dummy"))
    after.run(2)
    assert is_alive(after.the("dummy"))


def test_a_quest_whose_content_is_removed_lies_dormant_and_comes_back(play):
    game = play(vale())
    ada, bo = enter(game), enter(game, "Bo")
    band_together(game, ada, bo)
    offer = take(game, ada, "break_warband")
    without = vale().replace("at: Fort}}", "at: Fort, quests: []}}")
    more = without.replace(
        "    spawns:\n", "    spawns:\n      - {faction: blue, at: Fort, units: {dummy: 2}}\n"
    )
    asleep = switch(game, play(more).content)
    ada, bo = asleep.simulation.players.names
    asleep.run(2)
    assert asleep.simulation.story.journal(ada)["quests"] == []
    awake = switch(asleep, game.content)
    assert [it["id"] for it in awake.simulation.story.journal(bo)["quests"]] == [offer["id"]]
    slay(awake, ada)
    assert endings(awake, ada) == [("completed", "done")]


def put_unused_things_first(files):
    files["under"] = {
        "effects": {"unused": {"lasts": 1, "speed": 0.5}},
        "abilities": {"unused": {"damage": 1, "range": 1, "cooldown": 1}},
        "archetypes": {"unused": {"stats": {"unused": 1}}},
        "personalities": {"unused": {"weight": 0}},
        "flags": {"unused": "Nothing sets it"},
    }


def test_an_edit_that_only_renumbers_things_leaves_the_future_as_it_was(tmp_path):
    game = at_war()
    twin = switch(game, edited(tmp_path, put_unused_things_first))
    assert twin.content.world.names.of("archetype") != greenvale().world.names.of("archetype")
    game.run(90)
    twin.run(90)
    assert places(twin) == places(game)
    assert twin.news == game.news != []


def add_a_faction_and_a_site_first(files):
    put_unused_things_first(files)
    files["under"] |= {"factions": {"elves": {}}, "sites": {"Darkwood": {}}}
    files["under"]["hooks"] = {"unused": {"on": "died", "who": "elves", "do": {"say": "Oh"}}}
    files["under"]["influence"] = {"unused": {"source": "presence", "always": True}}


def test_an_edit_and_its_rollback_lose_nothing(tmp_path):
    game = at_war()
    there = switch(game, edited(tmp_path, add_a_faction_and_a_site_first))
    assert there.content.world.players_faction == greenvale().world.players_faction
    war = describe_war(there.simulation.strategy, {})
    assert war["factions"]["orcs"] == describe_war(game.simulation.strategy, {})["factions"]["orcs"]
    back = switch(there, greenvale())
    game.run(60)
    back.run(60)
    assert places(back) == places(game)
    assert back.news == game.news


def without_the_wolves(files):
    del files["world"]["factions"]["wolves"]
    files["world"]["spawns"] = [it for it in files["world"]["spawns"] if it["faction"] != "wolves"]


def without_the_wardens(files):
    world = files["world"]
    del world["factions"]["wardens"], world["givers"]["Fort Captain"]
    world["spawns"] = [it for it in world["spawns"] if it["faction"] != "wardens"]
    for faction in [*world["factions"].values(), *files["dragon"]["factions"].values()]:
        for stance in {"hostile_to", "allied_with"} & faction.keys():
            faction[stance] = [
                it for it in np.atleast_1d(faction[stance]).tolist() if it != "wardens"
            ]


def with_fewer_sites_and_recruits(files):
    del files["war"]["sites"]["Raider Hollow"], files["war"]["sites"]["Heron Bank"]
    del files["war"]["economies"]["orcs"]["recruits"]["scouts"]
    files["war"]["economies"]["wardens"]["recruits"]["company"] |= {"most": 1, "start": 1}


def with_other_minds(files):
    files["over"]["archetypes"] = {
        "orc_warrior": {"brain": "classic"},
        "warden": {"brain": "beast"},
    }
    files["over"]["brains"] = {"soldier": {"actions": {"charge": None}}}
    files["over"]["tactics"] = {"warband": {"plays": {"retire": None}}}
    files["over"]["factions"] = {"orcs": {"strategy": "defenders"}, "wardens": {"economy": None}}


def with_places_moved(files):
    files["over"]["landmarks"] = {
        "Stone Circle": {"at": [160, 120]},
        "Bridge Picket": {"at": [134, 80]},
    }
    files["over"]["sites"] = {"Raider Hollow": {"owner": "wardens"}}
    files["over"]["grounds"] = {"road": {"cost": 3}}


def on_another_map(files):
    places = greenvale().world.places
    grid = open_ground(250, 250)
    grid[::9, ::2] = grid[40:120, 60:80] = grid[:, 140] = "#"
    grid[::9, 140] = grid[4::9, 140] = "."
    files["world"]["map"] = {"grid": "\n".join(map("".join, grid))}
    for name in places.keys() - {"anywhere"}:
        x, y = places[name].centre
        files["world"]["landmarks"].setdefault(name, {})["at"] = [min(x, 245), min(y, 245)]


@pytest.mark.parametrize(
    "change",
    [
        without_the_wolves,
        without_the_wardens,
        with_fewer_sites_and_recruits,
        with_other_minds,
        with_places_moved,
        on_another_map,
    ],
)
def test_a_war_goes_on_through_a_drastic_edit_and_its_rollback(tmp_path, change):
    game = at_war()
    for content in (edited(tmp_path, change), greenvale()):
        before, deaths = places(game), game.world.log.totals[Happened.DIED]
        game = switch(game, content)
        assert len(places(game).keys() & before.keys()) > len(before) / 2
        game.run(45)
        assert game.in_walls() == 0
        assert game.world.log.totals[Happened.DIED] > deaths
        for index, squad in enumerate(game.squads):
            assert (game.bodies["squad"][squad["members"][: squad.headcount]] == index).all()
        assert game.squads["headcount"].sum() == (game.bodies["squad"] >= 0).sum()
        assert switch(game, content).simulation.digest() == game.simulation.digest()


def test_a_world_that_has_been_replaced_is_freed_without_the_collector():
    gc.disable()
    try:
        game = Game(greenvale())
        game.join()
        game.run(20)
        bodies = weakref.ref(game.world.all_bodies)
        del game
        assert bodies() is None
    finally:
        gc.enable()


def test_a_map_is_read_again_when_it_changes(tmp_path):
    grid = open_ground(9, 9)
    assert not load_content(
        write_world(tmp_path, "", grid)
    ).definition.geography.source.blocked.any()
    grid[4, 4] = "#"
    assert load_content(write_world(tmp_path, "", grid)).definition.geography.source.blocked.any()
