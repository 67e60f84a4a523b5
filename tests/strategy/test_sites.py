from itertools import groupby

import pytest

from tests.games import apart, open_ground
from tests.strategy.wars import faction, history, living, manned, owner, war, within
from warhost.world.players import Join, Refusal, Use

WORLD = """
    landmarks:
      Camp: {at: [10, 20]}
      Mill: {at: [110, 20], %(mill)s}
      Keep: {at: [190, 20]}
    factions:
      red: {strategy: conquerors, base: Camp, cheats: {sight: true}}
      blue: {base: Keep, %(blue)s}
    sites:
      Mill: {owner: blue, %(site)s}
    strategies:
      mindful:
        crews: {any: {}}
        goals:
          retake:
            {by: war, at: enemy_sites, allow: lost_time < 60, needs: 1e9, crew: any, task: besiege}
    spawns:
      - {faction: blue, at: Keep, squad: {villager: 1}}
      - {faction: red, at: Camp, count: %(squads)s, squad: {soldier: 6}}
      - {faction: blue, at: Mill, units: {soldier: %(guards)s}, respawn: 1m}
"""


def start(play, grid=None, **keys):
    keys = {"mill": "", "blue": "", "site": "", "squads": 2, "guards": 3} | keys
    return play(WORLD % keys, open_ground(200, 40) if grid is None else grid)


def test_a_site_is_taken_and_its_people_do_not_return(play):
    game = start(play)
    within(game, 120, lambda: owner(game, "Mill") == "red")
    assert [(it["faction"], it["what"], it["other"]) for it in history(game, "captured")] == [
        ("red", "Mill", "blue")
    ]
    survivors = {int(it.id) for it in living(game, "soldier", "blue")}
    game.run(90)
    assert len(survivors) < 3
    assert {int(it.id) for it in living(game, "soldier", "blue")} <= survivors


@pytest.mark.parametrize(("guards", "attacks"), [(8, True), (12, False)])
def test_it_attacks_only_at_a_multiple_of_the_enemys_power(play, guards, attacks):
    game = start(play, guards=guards)
    game.run(35)
    assert (max(it.x for it in living(game, of="red")) > 40) == attacks


@pytest.mark.parametrize("keys", [{"site": "can_fall: false"}, {"mill": "safe: true"}])
def test_a_site_that_cannot_fall_is_left_alone(play, keys):
    game = start(play, **keys)
    game.run(60)
    assert not manned(game, "conquer")
    assert {name: it["owner"] for name, it in war(game)["sites"].items()} == {
        "Mill": "blue",
        "Keep": "blue",
        "Camp": "red",
    }


def test_a_faction_wants_back_what_it_lost_and_bears_a_grudge(play):
    game = start(play, blue="strategy: mindful")
    within(game, 120, lambda: owner(game, "Mill") == "red")
    assert faction(game, "blue")["grudges"]["red"] > 1.4
    game.run(10)
    assert [it["site"] for it in faction(game, "blue")["goals"]] == ["Mill"]


def test_players_raze_an_undefended_camp_but_not_a_base(play):
    game = play(
        """
        landmarks: {Camp: {at: [10, 20]}, Mill: {at: [110, 20]}}
        factions: {red: {strategy: conquerors, base: Camp}}
        sites: {Mill: {owner: red}}
        """,
        open_ground(200, 40),
    )
    game.step(Join("Ada", place="Mill"), Join("Bo", place="Camp"))
    game.run(10)
    assert (owner(game, "Mill"), war(game)["sites"]["Mill"]["besieger"]) == ("red", "players")
    game.run(10)
    assert (owner(game, "Mill"), owner(game, "Camp")) == (None, "red")


def test_defenders_garrison_the_chokepoint_that_the_enemy_must_pass(play):
    grid = open_ground(200, 120)
    grid[:, 70] = grid[80, :70] = "#"
    grid[18:23, 70] = grid[80, 30:35] = "."  # the second leads nowhere
    game = play(
        """
        landmarks: {Camp: {at: [20, 30]}, Keep: {at: [180, 30]}}
        factions: {red: {strategy: defenders, base: Camp}, blue: {base: Keep}}
        spawns: [{faction: red, at: Camp, count: 4, squad: {soldier: 4}}]
        """,
        grid,
    )
    game.run(70)
    assert sum(apart(it, (70, 20)) < 10 for it in living(game)) == 4


def test_nobody_is_harmed_in_a_safe_area_or_from_it(play):
    game = play(
        """
        landmarks: {Town: {at: [20, 20], radius: 8, safe: true}, Edge: {at: [31, 20]}}
        spawns: [{faction: red, at: Edge, spread: 0, units: {tower: 1}}]
        """,
        open_ground(60, 40),
    )
    ada, tower = game.bodies_by_id(game.step(Join("Ada", place="Town"))), game.the("tower")
    game.run(10)
    refusal = game.step(Use(int(ada.id), int(tower.id)))
    assert isinstance(refusal, Refusal)
    assert refusal.code == "safe_area"
    assert (ada.health, tower.health, game.target_of(tower)) == (300, 700, 0)
    bo = game.bodies_by_id(game.step(Join("Bo", place="Edge")))
    game.run_until(lambda: bo.health < 300, within_seconds=20)


def test_nobody_takes_a_site_from_inside_a_safe_area(play):
    game = play(
        """
        landmarks: {Camp: {at: [5, 20]}, Mill: {at: [50, 20]}, Inn: {at: [60, 20], safe: true}}
        factions: {red: {strategy: conquerors, base: Camp}}
        sites: {Mill: {owner: red}}
        """,
        open_ground(80, 40),
    )
    game.step(Join("Ada", place="Inn"))
    game.run(20)
    assert owner(game, "Mill") == "red"


def test_a_wound_stops_bleeding_in_a_safe_area(play):
    game = play(
        """
        landmarks: {Inn: {at: [20, 20], safe: true}}
        archetypes: {adventurer: {recovery: 0}}
        hooks: {cut: {on: spawned, who: players, do: {apply: bleeding}}}
        """,
        open_ground(80, 40),
    )
    inside, outside = (
        game.bodies_by_id(game.step(Join("Ada", place=it))) for it in ("Inn", "anywhere")
    )
    game.run(5)
    assert outside.health < inside.health == 300


def test_it_does_not_know_of_intruders_in_a_camp_that_nobody_watches(play):
    game = play(
        """
        landmarks: {Camp: {at: [5, 20]}, Mill: {at: [150, 20]}}
        factions: {red: {strategy: alert, base: Camp}}
        sites: {Mill: {owner: red, can_fall: false}}
        strategies: {alert: {extends: defenders, goals: {defend: {allow: under_attack}}}}
        spawns: [{faction: red, at: Camp, squad: {soldier: 4}}]
        """,
        open_ground(180, 40),
    )
    game.step(Join("Ada", place="Mill"))
    game.run(20)
    assert faction(game)["goals"] == []


def test_a_merchant_just_inside_a_safe_area_does_not_dither_over_an_enemy_just_outside(play):
    game = play(
        """
        landmarks:
          Town: {area: [[0, 0], [30, 0], [30, 40], [0, 40]], safe: true}
          Gate: {at: [31, 20]}
          Edge: {at: [34, 20]}
        archetypes:
          lurker: {extends: dummy, health: 9000, abilities: sword}
          guard: {extends: soldier, brain: fearless}
        spawns:
          - {faction: red, at: Edge, spread: 0, units: {lurker: 1}}
          - {faction: blue, at: Gate, spread: 0, squad: {guard: 2, merchant: 1}, tactics: mob}
        """,
        open_ground(60, 40),
    )
    merchant, fleeing = game.the("merchant"), []
    for _ in range(400):
        game.step()
        fleeing.append(game.intent(merchant) == "flee")
    spells = [len(list(ticks)) for flees, ticks in groupby(fleeing) if flees]
    assert min(spells[:-1]) >= 40
