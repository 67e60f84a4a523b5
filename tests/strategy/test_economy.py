import pytest

from tests.games import apart, at, open_ground
from tests.live.edits import switch
from tests.strategy.wars import faction, history, living, owner, within
from warhost.world.lives import remove
from warhost.world.players import Join

WORLD = """
    landmarks: {Camp: {at: [44, 44]}, Mill: {at: [150, 44]}, Near: {at: [58, 44]}}
    factions: {red: {strategy: own, economy: own, base: Camp, %(faction)s}}
    sites: {Camp: {yields: {gold: %(gold)s}}, Mill: {%(mill)s}}
    strategies: {own: {temperaments: {only: {spending: %(spending)s}}}}
    archetypes: {idle_archer: {brain: sentinel, abilities: bow, health: 1000000}}
    spawns: [%(spawns)s]
    economies:
      own:
        %(economy)s
"""


def start(play, economy, grid=None, **keys):
    usual = {"faction": "", "gold": 600, "mill": "", "spending": "{}", "spawns": ""}
    text = WORLD % (usual | keys | {"economy": economy})
    return play(text, open_ground(180, 90) if grid is None else grid)


def books(game):
    return faction(game)["economy"]


def count(game, archetype):
    return len(living(game, archetype, "red"))


def test_a_faction_with_no_economy_has_none(play):
    game = play("factions: {red: {strategy: conquerors}}", open_ground(20, 20))
    game.run(20)
    assert books(game) is None


@pytest.mark.parametrize(("cheats", "gold"), [("", 600), ("cheats: {income: 2}", 1000)])
def test_camps_yield_by_the_minute_up_to_the_stores(play, cheats, gold):
    game = start(play, "stores: 1000", faction=cheats)
    game.run(60)
    assert books(game)["stock"] == {"gold": gold}


def test_recruits_are_paid_for_take_time_and_stop_at_their_most(play):
    game = start(
        play, "recruits: {a: {squad: {soldier: 3}, most: 2, cost: {gold: 100}, takes: 20s}}"
    )
    game.run(25)
    assert count(game, "soldier") == 0
    game.run(95)
    assert (count(game, "soldier"), books(game)["stock"]) == (6, {"gold": 1000})
    assert all(apart(it, (44, 44)) < 20 for it in living(game))


def test_most_strength_caps_the_army(play):
    game = start(
        play, "recruits: {a: {squad: {soldier: 1}, most: 9}}", faction="most_strength: 4000"
    )
    game.run(60)
    assert count(game, "soldier") == 3


def test_a_squad_is_filled_out_for_its_share_of_the_cost(play):
    economy = (
        "{start: {gold: 100}, recruits: {a: {squad: {soldier: 4}, start: 1, cost: {gold: 80}}}}"
    )
    game = start(play, economy, gold=0)
    remove(game.world.people, int(living(game)[1].id) % 2**20)
    game.run(20)
    assert (count(game, "soldier"), books(game)["stock"]) == (4, {"gold": 80})


MIX = """recruits:
          blades: {squad: {soldier: 1}, most: 12, weight: 3}
          riders: {squad: {javelineer: 1}, most: 12, weight: 1 + 10 * enemy_shooters}"""


@pytest.mark.parametrize(
    ("spawns", "mix"),
    [("", (6, 2)), ("{faction: blue, at: Near, units: {idle_archer: 5}}", (2, 6))],
)
def test_weights_are_shares_of_the_army_and_counter_what_was_seen(play, spawns, mix):
    game = start(play, MIX, spawns=spawns, faction="cheats: {sight: true}")
    within(game, 90, lambda: len(living(game, of="red")) == 8)
    assert (count(game, "soldier"), count(game, "javelineer")) == mix


def test_research_comes_in_order_unlocks_a_recruit_and_lets_a_policy_in(play):
    economy = """research:
          steel: {needs: iron, weight: 100, takes: 10s}
          iron: {takes: 10s, income: {gold: 2}}
        policies: {levy: {needs: steel, income: {gold: 0.25}}}
        recruits: {guards: {squad: {captain: 1}, needs: steel, allow: has_policy(levy)}}"""
    game = start(play, economy)
    within(game, 45, lambda: books(game)["knows"])
    assert (books(game)["knows"], books(game)["income"]) == (["iron"], {"gold": 1200})
    assert not count(game, "captain")
    within(game, 60, lambda: count(game, "captain"))
    assert (books(game)["policy"], books(game)["income"]) == ("levy", {"gold": 300})


def test_income_is_shared_out_by_the_temperaments_spending(play):
    economy = """recruits: {a: {squad: {villager: 1}, most: 50, cost: {gold: 100}}}
        buildings: {hut: {unit: storehouse, most: 50, cost: {gold: 100}, within: 40, where: {}}}"""
    game = start(play, economy, gold=200, spending="{recruits: 3, buildings: 1}")
    game.run(8 * 60)
    assert 2.2 < count(game, "villager") / count(game, "storehouse") < 4


def test_towers_go_beside_chokepoints_and_stores_into_dead_ends_off_the_way(play):
    grid = open_ground(180, 90)
    grid[:, 72] = grid[:, 32] = "#"
    grid[42:47, 72] = grid[42:47, 32] = "."
    grid[:20, :32] = grid[70:, :32] = "#"
    game = start(
        play, "{extends: outposts, start: {gold: 900, timber: 900}}", grid, mill="owner: blue"
    )
    within(game, 200, lambda: count(game, "tower") and count(game, "storehouse"))
    tower, store = living(game, "tower")[0], living(game, "storehouse")[0]
    assert 4 < apart(tower, (72, 44)) < 16
    assert store.x < 32
    room = game.content.world.terrain.room
    assert all(room[int(y), int(x)] >= 3 for x, y in map(at, (tower, store)))


def test_buildings_fall_with_their_camp(play):
    economy = "buildings: {hut: {unit: storehouse, allow: can_fall, within: 10, where: {}}}"
    game = start(play, economy, mill="owner: red")
    within(game, 40, lambda: history(game, "built"))
    game.step(Join("Ada", place="Mill"))
    within(game, 20, lambda: owner(game, "Mill") is None)
    assert not count(game, "storehouse")


def test_most_strength_holds_at_the_start_and_leaves_room_for_spawns_to_return(play):
    spawn = "{faction: red, at: Camp, squad: {captain: 1}, respawn: 30s}"
    economy = "recruits: {a: {squad: {soldier: 1}, most: 9, start: 9}}"
    game = start(play, economy, faction="most_strength: 4500", spawns=spawn)
    assert count(game, "soldier") == 2
    remove(game.world.people, int(game.the("captain").id) % 2**20)
    game.run(60)
    assert (count(game, "soldier"), count(game, "captain")) == (2, 1)


def test_no_squad_is_raised_in_a_camp_beyond_its_range(play):
    economy = "recruits: {a: {squad: {soldier: 1}, most: 6, start: 2}}"
    game = start(play, economy, faction="range: 50", mill="owner: red")
    game.run(60)
    assert count(game, "soldier") == 6
    assert all(it.x < 70 for it in living(game))


def test_a_faction_with_no_stock_keeps_its_research_through_a_save(play):
    text = WORLD.replace("yields: {gold: %(gold)s}", "") % {
        **dict.fromkeys(["faction", "mill", "spawns"], ""),
        "spending": "{}",
        "economy": "research: {writing: {takes: 2s}}",
    }
    game = play(text, open_ground(180, 90))
    game.run(40)
    assert (books(game)["stock"], books(game)["knows"]) == ({}, ["writing"])
    assert books(switch(game, game.content)) == books(game)
