import pytest

from tests.games import open_ground
from tests.strategy.wars import faction, history, living, war, within
from warhost.world.players import Join, Use

WORLD = """
    landmarks: {Camp: {at: [10, 20]}, Keep: {at: [190, 20]}, Field: {at: [100, 20]}}
    factions:
      red: {strategy: ours, economy: purse, base: Camp, %(red)s}
      blue: {strategy: theirs, economy: purse, base: Keep}
    economies: {purse: {start: {gold: 400}}}
    archetypes:
      brawler: {extends: soldier, brain: fearless, health: 100000}
      chief: {extends: dummy, health: 1}
    strategies:
      ours: {%(ours)s}
      theirs: {%(theirs)s}
    spawns: [%(spawns)s]
"""
BRAWL = ", ".join(f"{{faction: {it}, at: Field, units: {{brawler: 2}}}}" for it in ("red", "blue"))


def start(play, **keys):
    keys = {"red": "", "ours": "", "theirs": "", "spawns": ""} | keys
    return play(WORLD % keys, open_ground(200, 40))


def deal(keys):
    return f"deals: {{it: {{lasts: 60s, {keys}}}}}"


def gold(game):
    return [faction(game, it)["economy"]["stock"]["gold"] for it in ("red", "blue")]


def wounds(game):
    return sum(100000 - float(it.health) for it in living(game, "brawler"))


def test_a_truce_is_bought_stops_the_fighting_and_lapses(play):
    ours = deal("makes: truce, pays: 0.25, allow: stock(gold) == 400")
    theirs = deal("makes: truce, allow: false, accepts: tribute >= 100")
    game = start(play, ours=ours, theirs=theirs, spawns=BRAWL)
    within(game, 16, lambda: war(game)["treaties"])
    assert (gold(game), faction(game)["enemies"]) == ([300, 500], ["players"])
    game.run(40)
    assert wounds(game) == 0
    game.run(30)
    assert history(game, "lapsed")
    assert wounds(game) > 0


@pytest.mark.parametrize("theirs", ["", deal("makes: truce, allow: false, accepts: tribute > -50")])
def test_a_refused_demand_costs_nothing_and_is_resented(play, theirs):
    game = start(play, ours=deal("makes: truce, demands: 0.5"), theirs=theirs)
    game.run(50)
    assert (len(history(game, "refused")), gold(game), war(game)["treaties"]) == (1, [400, 400], [])
    assert faction(game)["grudges"]["blue"] == pytest.approx(0.3, abs=0.03)


def test_new_allies_share_what_they_see(play):
    theirs = deal("makes: alliance, allow: false, accepts: true")
    spawns = ", ".join(
        f"{{faction: {it}, at: Keep, units: {{tower: 1}}}}" for it in ("blue", "players")
    )
    game = start(play, ours=deal("makes: alliance"), theirs=theirs, spawns=spawns)
    assert not faction(game)["estimates"]
    within(game, 18, lambda: faction(game)["estimates"])
    assert war(game)["treaties"][0]["sides"] == ["red", "blue"]


def test_breaking_a_truce_is_a_betrayal(play):
    ours = (
        "deals: {it: {lasts: 9m, makes: truce}, stab: {lasts: 9m, makes: war, allow: under_treaty}}"
    )
    game = start(play, ours=ours, theirs=deal("makes: truce, allow: false, accepts: true"))
    within(game, 35, lambda: history(game, "declared"))
    assert "blue" in faction(game)["enemies"]
    assert faction(game, "blue")["grudges"]["red"] == pytest.approx(3, abs=0.05)


def kill_chief(game, player):
    within(game, 10, lambda: living(game, "chief"))
    game.step(Use(player, int(living(game, "chief")[0].id)))
    game.run_until(lambda: not living(game, "chief"), within_seconds=5)


CHIEF = "{faction: red, at: Field, spread: 0, units: {chief: 1}, respawn: 3s}"


def test_a_grudge_is_held_against_the_player_who_earned_it_and_fades(play):
    game = start(play, ours="resents: {death: 2}, forgives: 1m", spawns=CHIEF)
    game.step(Join("Bo", place="Field"))
    kill_chief(game, game.step(Join("Ada", place="Field")))
    game.run(60)
    (held,) = faction(game)["player_grudges"]
    assert (held["name"], faction(game)["grudges"]) == ("Ada", {})
    assert held["grudge"] == pytest.approx(1, abs=0.1)


def test_an_expendable_spawn_is_not_mourned(play):
    game = start(play, spawns=CHIEF.replace("respawn", "expendable: true, respawn"))
    kill_chief(game, game.step(Join("Ada", place="Field")))
    assert faction(game)["player_grudges"] == []


def test_temperament_shifts_with_fortune(play):
    moods = "steadiness: 0, temperaments: {bold: {allow: fortune >= 0}, shy: {allow: fortune < 0}}"
    game = start(play, ours=moods, spawns=CHIEF)
    game.run(10)
    assert faction(game)["temperament"] == "bold"
    kill_chief(game, game.step(Join("Ada", place="Field")))
    game.run(6)
    assert faction(game)["temperament"] == "shy"


@pytest.mark.parametrize(("leader", "changes"), [("leader: chief", True), ("", False)])
def test_only_a_new_leader_draws_a_new_temperament(play, leader, changes):
    moods = "steadiness: 0, temperaments: {a: {}, b: {}, c: {}, d: {}}"
    game = start(play, red=leader, ours=moods, spawns=CHIEF)
    ada = game.step(Join("Ada", place="Field"))
    for _ in range(6):
        kill_chief(game, ada)
        game.run(6)
    assert bool(history(game, "changed_temper")) == changes
