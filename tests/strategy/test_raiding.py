"""Two roads run east to west, with the raiders' camp halfway between them."""

import pytest

from tests.games import open_ground
from tests.strategy.wars import manned, within

ROADS = """
    landmarks:
      North: {line: [[30, 20], [70, 20]]}
      South: {line: [[30, 220], [70, 220]]}
      Camp: {at: [50, 120]}
    factions: {red: {strategy: raiders, base: Camp, cheats: {sight: true}}}
    archetypes:
      merchant: {health: 1000000}
      tower: {extends: dummy, abilities: sword, health: 1500}
    spawns:
      - {faction: red, at: Camp, squad: {soldier: 6}}
"""


def caravans(road, count):
    keys = f"faction: blue, at: {road}, count: {count}, squad: {{merchant: 2}}, patrol: {road}"
    return f"      - {{{keys}}}\n"


def towers(road):
    return f"      - {{faction: blue, at: {road}, count: 12, units: {{tower: 1}}}}\n"


def raiders(game):
    red = game.content.world.names.index("faction", "red")
    return next(squad for squad in game.squads if squad.faction == red)


def road_raided(game):
    game.run(30)
    raids = manned(game, "raid")
    return {0: "North", 5: "South"}[int(raids[0]["y"] // 40)] if raids else None


@pytest.mark.parametrize(("busy", "quiet"), [("North", "South"), ("South", "North")])
def test_raiders_go_where_traffic_is_high(play, busy, quiet):
    game = play(ROADS + caravans(busy, 4) + caravans(quiet, 1), open_ground(100, 240))
    assert road_raided(game) == busy
    game.run_until(lambda: abs(raiders(game).y - raiders(game).goal_y) < 25, within_seconds=60)


@pytest.mark.parametrize(("busy", "quiet"), [("North", "South"), ("South", "North")])
def test_raiders_prefer_a_quieter_road_to_a_defended_one(play, busy, quiet):
    world = ROADS + caravans(busy, 4) + caravans(quiet, 1) + towers(busy)
    assert road_raided(play(world, open_ground(100, 240))) == quiet


def test_raiders_stay_in_camp_with_nothing_to_raid(play):
    assert road_raided(play(ROADS, open_ground(100, 240))) is None


def test_raiders_ignore_traffic_that_they_cannot_reach(play):
    grid = open_ground(100, 240)
    grid[60] = "~"
    assert road_raided(play(ROADS + caravans("North", 4) + caravans("South", 1), grid)) == "South"


def test_a_garrison_is_left_alone(play):
    world = ROADS.replace("{soldier: 6}", "{soldier: 6}, garrison: true") + caravans("North", 4)
    game = play(world, open_ground(100, 240))
    game.run(20)
    assert abs(raiders(game).y - 120) < 5


def test_a_mauled_squad_is_called_home(play):
    game = play(ROADS + caravans("North", 4), open_ground(100, 240))
    assert road_raided(game) == "North"
    for soldier in game.all_of("soldier"):
        soldier.health = 5
    game.run(3.5)
    assert raiders(game).goal_y == raiders(game).home_y


def test_without_scouts_or_cheating_a_warband_goes_looking_and_finds_the_road(play):
    world = ROADS.replace(", cheats: {sight: true}", "") + caravans("North", 4)
    game = play(world, open_ground(100, 240))
    assert road_raided(game) is None
    assert manned(game, "prowl")
    within(game, 600, lambda: manned(game, "raid"))
    assert manned(game, "raid")[0]["y"] < 40


def test_range_keeps_a_faction_from_a_road_that_it_knows_of(play):
    world = ROADS.replace("base: Camp", "base: Camp, range: 70") + caravans("North", 4)
    game = play(world, open_ground(100, 240))
    assert road_raided(game) is None
    assert abs(raiders(game).y - 120) < 70


def test_raiders_leave_a_road_in_a_safe_area_alone(play):
    town = "      Town: {area: [[0, 0], [100, 0], [100, 50], [0, 50]], safe: true}\n      Camp:"
    world = ROADS.replace("      Camp:", town) + caravans("North", 4) + caravans("South", 1)
    assert road_raided(play(world, open_ground(100, 240))) == "South"
