import pytest

from tests.games import open_ground
from tests.strategy.wars import faction, living, within

WORLD = """
    landmarks:
      {Camp: {at: [10, 20]}, Near: {at: [24, 20]}, Far: {at: [180, 20]}, Post: {at: [170, 20]}}
    factions:
      red: {strategy: defenders, base: Camp, %s}
      green: {%s}
    archetypes:
      watcher: {extends: dummy, health: 1000000}
      idler: {brain: sentinel, abilities: sword}
    spawns:
      - {faction: red, at: Camp, spread: 0, units: {watcher: 1}}
"""


def start(play, spawns, red="", green="", grid=None):
    text = WORLD % (red, green) + "".join(f"      - {{{it}}}\n" for it in spawns)
    return play(text, open_ground(200, 40) if grid is None else grid)


def army(at):
    return f"faction: blue, at: {at}, spread: 1, units: {{idler: 5}}"


WHOLE = pytest.approx(5**0.7 * 5500, rel=0.01)


def test_it_knows_an_army_in_sight_and_none_beyond(play):
    game = start(play, [army("Near"), army("Far")])
    game.run(2)
    assert faction(game)["estimates"] == {"blue": WHOLE}


def test_a_wall_hides_an_army(play):
    grid = open_ground(200, 40)
    grid[:, 17] = "#"
    game = start(play, [army("Near")], grid=grid)
    game.run(5)
    assert faction(game)["estimates"] == {}


def test_an_unseen_army_changes_nothing_that_a_faction_believes_or_does(play):
    def beliefs(place):
        squads = "faction: red, at: Camp, count: 2, squad: {soldier: 5}"
        game = start(play, [squads, army(place)], grid=grid)
        game.run(30)
        state = game.simulation.state()
        return state["strategy/red/ledger"], state["strategy/red/maps"].tolist()

    grid = open_ground(200, 40)
    grid[:34, 19] = "#"  # its true influence reaches round the end
    assert beliefs("Near") == beliefs("Far")


@pytest.mark.parametrize(("green", "known"), [("allied_with: red", {"blue": WHOLE}), ("", {})])
def test_allies_share_what_they_see(play, green, known):
    game = start(play, [army("Far"), "faction: green, at: Post, units: {watcher: 1}"], green=green)
    game.run(2)
    assert faction(game)["estimates"] == known


def test_cheating_lifts_the_fog(play):
    game = start(play, [army("Far")], red="cheats: {sight: true}")
    game.run(2)
    assert faction(game)["estimates"] == {"blue": WHOLE}


def test_an_estimate_ages_once_its_army_is_out_of_sight(play):
    game = start(play, [army("Near")])
    game.run(2)
    for body in living(game, "idler"):
        body.x = game.world.lives[body.id % 2**20].home_x = 150
    game.run(240)
    assert faction(game)["estimates"]["blue"] == pytest.approx(WHOLE.expected * 0.5**1.7, rel=0.02)


def test_those_seen_to_die_are_struck_off(play):
    game = start(play, [army("Near"), "faction: red, at: Camp, units: {soldier: 12}"])
    game.run(1)
    assert faction(game)["estimates"]
    within(game, 60, lambda: not living(game, "idler"))
    game.run(3)
    assert faction(game)["estimates"] == {}


def test_it_reads_an_army_in_one_place_as_massing(play):
    game = start(play, [army("Near")])
    within(game, 16, lambda: faction(game)["postures"])
    assert faction(game)["postures"] == {"blue": "massing"}


def test_a_scout_finds_a_far_army_and_lives_to_tell(play):
    scout = "faction: red, at: Camp, squad: {scout: 1}, tactics: scouts"
    game = start(play, [scout, "faction: blue, at: Far, squad: {soldier: 5}, garrison: true"])
    within(game, 120, lambda: faction(game)["estimates"])
    game.run(60)
    assert living(game, "scout")
