import pytest

from benchmarks.story import battle, most_in_a_minute, repeats
from benchmarks.truth import Checker
from tests.games import Game, greenvale
from tests.story.vale import enter, talk, texts, vale
from warhost.story.chronicle import MOST_TALES, SPARE_TALES, Chronicle
from warhost.story.phrases import sentence
from warhost.story.tales import Kind, Tale
from warhost.world.lives import remove
from warhost.world.players import Use


@pytest.fixture(scope="module")
def quarter_hour():
    """Greenvale's feed, each item with its faults as told and as falsified."""
    game = Game(greenvale(), seed=3)
    checker, judged = Checker(game.simulation), []
    for _ in range(20 * 900):
        told = len(game.news)
        game.step()
        checker.watch()
        for news in game.news[told:]:
            lies = {
                "size": {"size": news["size"] + 9},
                "spot": {"x": news["x"] + 12},
                "words": {"text": news["text"].replace("north of", "south of")},
            }
            caught = {name: bool(checker.faults(news | it)) for name, it in lies.items()}
            judged.append((news, checker.faults(news), caught))
    return judged


def test_greenvale_is_told_truly_and_without_a_flood(quarter_hour):
    feed = [news for news, _, _ in quarter_hour]
    assert [(news["text"], faults) for news, faults, _ in quarter_hour if faults] == []
    assert len({it["story"] for it in feed}) >= 10
    assert [it["seq"] for it in feed] == list(range(1, len(feed) + 1))
    assert (repeats(feed), most_in_a_minute(feed)) == (0, 3)


def test_the_checker_catches_a_wrong_size_spot_or_bearing(quarter_hour):
    of_bands = [caught for news, _, caught in quarter_hour if news["size"]]
    with_north = [caught for news, _, caught in quarter_hour if "north of" in news["text"]]
    assert {(it["size"], it["spot"]) for it in of_bands} == {(True, True)}
    assert {it["words"] for it in with_north} == {True}


def test_ten_thousand_npcs_make_no_flood():
    told = battle(1, 10_000, 70)
    assert told["battle.repeats"] == 0
    assert 1 <= told["battle.most_in_a_minute"] <= 3


def test_word_takes_longer_from_further_off_and_has_a_range(play):
    delays = {}
    for metres in (20, 150, 250):
        game = play(vale(f"{100 + metres}, 100"))
        game.run(40)
        delays[metres] = [(it["tick"] - it["witnessed"]) // 20 for it in game.news]
    assert delays == {20: [pytest.approx(5, abs=1)], 150: [pytest.approx(18, abs=1)], 250: []}


WATCHED = """
    map: {width: 300, height: 100}
    landmarks:
      {Fort: {at: [20, 50]}, Lair: {at: [280, 50]}, Mill: {at: [150, 50]}, Tower: {at: [150, 62]}}
    factions: {red: {called: orcs}, grey: {}}
    givers: {Captain: {faction: blue, at: Fort}}
    archetypes: {blind: {extends: soldier, sight: 0, hearing: 0}}
    spawns:
      - {faction: red, at: Lair, called: a warband, squad: {blind: 6}, hold: Mill}
      - {faction: WATCHER, at: Tower, spread: 0, units: {dummy: 1}}
"""


@pytest.mark.parametrize(("watcher", "told"), [("blue", ["gathering"]), ("grey", [])])
def test_only_what_a_friend_of_the_giver_sees_is_told_and_only_once(play, watcher, told):
    game = play(WATCHED.replace("WATCHER", watcher))
    game.run(500)
    assert [it["story"] for it in game.news] == told


def test_old_news_is_worded_as_old_and_a_giver_does_not_know_what_nobody_saw_since(play):
    game = play(WATCHED.replace("WATCHER", "blue") + "    voices: {herald: {values: {fresh: 1}}}")
    game.run_until(lambda: game.news, within_seconds=120)
    for row in range(game.world.npcs):
        if game.bodies[row].x > 100:
            remove(game.world.people, row)
    game.run(165)
    (news,) = talk(game, enter(game))["news"]
    assert "three minutes" in news["text"]
    assert "minute" not in texts(game)[0]
    assert (news["size"], news["witnessed"]) == (6, game.news[0]["witnessed"])
    game.run(750)
    assert talk(game, enter(game))["news"] == []


@pytest.mark.parametrize(("minutes", "said"), [(1, "a minute"), (3, "three minutes")])
def test_every_standard_way_of_dating_news_says_how_old_it_is(minutes, said):
    words = {"news": "Orcs.", "minutes": minutes, "number": said.split()[0]}
    ways = greenvale().story.voices["herald"].old
    assert [said in sentence(it, words, []) for it in ways] == [True] * 3


def test_a_band_is_followed_from_a_fight_to_its_fall_and_each_word_supersedes_the_last(play):
    game = play(
        """
        map: {width: 200, height: 60}
        landmarks: {Camp: {at: [20, 30]}, Gate: {at: [150, 30]}, Fort: {at: [190, 30]}}
        givers: {Captain: {faction: blue, at: Fort}}
        archetypes:
          {zealot: {extends: soldier, brain: fearless, health: 200}, tower: {health: 9000}}
        spawns:
          - {faction: red, at: Camp, squad: {zealot: 5}, hold: Gate, tactics: mob, respawn: 1s}
          - {faction: blue, at: Gate, units: {tower: 4}}
        """
    )
    game.run_until(lambda: len(game.news) == 2, within_seconds=200)
    fight, fall = game.news
    assert (fight["kind"], fall["kind"]) == ("fighting", "wiped_out")
    assert (fight["supersedes"], fall["supersedes"]) == ([], [fight["seq"]])
    assert fall["where"][0]["landmark"] == "Gate"  # though it is back in its camp by now


def test_two_bands_that_fall_at_once_are_both_chronicled_as_one_story(play):
    blast = """    abilities: {blast: {damage: 999, range: 60, area: {radius: 20}}}"""
    text = vale(more=blast).replace("spread: 1,", "spread: 1, count: 2,")
    game = play(text.replace("{health: 5000}", "{abilities: blast}"))
    game.run(10)
    ada = enter(game)
    game.step(Use(ada, int(game.all_of("statue")[0].id)))
    game.run(12)
    assert [it["kind"] for it in talk(game, ada)["news"]] == ["wiped_out"]
    assert [it.kind for it in game.simulation.story.chronicle.tales].count(Kind.WIPED_OUT) == 2


def test_squads_that_stand_together_are_one_story(play):
    game = play(vale().replace("spread: 1,", "spread: 1, count: 3,"))
    game.run(100)
    assert [it["size"] for it in game.news] == [15]


def test_raids_on_one_road_are_counted(play):
    game = play(
        """
        map: {width: 200, height: 60}
        landmarks: {Town: {at: [20, 30]}, Bend: {at: [100, 30]}, Hill: {at: [100, 10]}}
        givers: {Captain: {faction: blue, at: Town}}
        archetypes:
          merchant: {speed: 0.01}
          dummy: {sight: 30}
          statue: {extends: archer, speed: 0, sight: 8}
        spawns:
          - {faction: red, at: Bend, squad: {statue: 3}}
          - {faction: blue, at: Bend, units: {merchant: 1}, respawn: 3m}
          - {faction: blue, at: Hill, spread: 0, units: {dummy: 1}}
        """
    )
    game.run(420)
    raids = [(it["story"], it["times"], it["prey"]) for it in game.news if it["kind"] == "raiding"]
    numbers = [(it["seq"], it["supersedes"]) for it in game.news if it["kind"] == "raiding"]
    assert numbers[1][0] in numbers[2][1]
    assert raids == [("raid", 1, "merchant"), ("raids", 2, "merchant"), ("raids", 3, "merchant")]


def test_a_dead_giver_says_nothing(play):
    game = play(vale())
    remove(game.world.people, int(game.the("crier").id) % 2**20)
    game.world.lives["held"] = True
    game.run(15)
    assert game.news == []


def test_a_full_chronicle_keeps_what_matters_and_revives_nothing():
    chronicle = Chronicle()
    chronicle.record(Tale(Kind.CAPTURED, 1, 0, 0, 0, subjects=["site 0"]))
    chronicle.record(Tale(Kind.GATHERED, 1, 0, 0, 0, subjects=["a", "b"], band=0, size=500))
    chronicle.record(Tale(Kind.ROUTED, 1, 0, 0, 0, subjects=["a"], band=0, size=1))
    for index in range(1000):
        chronicle.record(
            Tale(Kind.FIGHTING, 2, 40 * index, 0, 0, subjects=[str(index)], band=1, size=8)
        )
    assert len(chronicle.tales) <= MOST_TALES + SPARE_TALES
    assert [it.subjects for it in chronicle.tales[:2]] == [["site 0"], ["b"]]


def test_a_fight_that_drifts_across_the_land_is_not_all_one_repeat():
    chronicle = Chronicle()
    for step in range(4):
        chronicle.record(Tale(Kind.FIGHTING, step, 20 * step, 0, 1, subjects=["band 1"], band=1))
    assert [it.episode for it in chronicle.tales] == [1, 1, 3, 3]


def test_once_a_new_siege_is_told_nobody_tells_of_the_relief_before_it():
    chronicle = Chronicle()
    relief = Tale(Kind.RELIEVED, 1, 0, 0, 0, subjects=["siege 3"], site=3)
    raid = Tale(Kind.RAIDING, 2, 0, 0, 1, subjects=["band 1", "raids"], band=1)
    siege = Tale(Kind.BESIEGING, 3, 0, 0, 1, subjects=["band 1"], band=1, site=3)
    for tale in (relief, raid, siege):
        chronicle.record(tale)
    chronicle.mark_told(siege)
    assert [it.told for it in chronicle.tales] == [True, False, True]


def test_a_siege_is_no_news_once_its_site_is_known_to_have_fallen():
    chronicle = Chronicle()
    here = Tale(Kind.BESIEGING, 1, 0, 0, 1, subjects=["band 1"], band=1, site=3)
    elsewhere = Tale(Kind.BESIEGING, 1, 90, 0, 1, subjects=["band 2"], band=2, site=4)
    fall = Tale(Kind.CAPTURED, 2, 0, 0, 1, subjects=["site 3"], site=3)
    for tale in (here, elsewhere, fall):
        chronicle.record(tale)
    chronicle.mark_told(fall)
    assert [it.told for it in chronicle.tales] == [True, False, True]


def test_a_giver_relays_what_its_faction_wants(play):
    game = play(
        """
        map: {width: 300, height: 60}
        landmarks: {Fort: {at: [20, 30]}, Mill: {at: [200, 30], called: the mill}}
        factions: {blue: {base: Fort, strategy: conquerors, called: wardens, cheats: {sight: true}}}
        sites: {Mill: {owner: red}}
        givers: {Captain: {faction: blue, at: Fort}}
        spawns: [{faction: blue, at: Fort, count: 3, squad: {soldier: 8}}]
        """
    )
    game.run(25)
    (demand,) = talk(game, enter(game))["demands"]
    assert demand["text"] == "The wardens mean to take the mill, and ask you to march with them."
    assert (demand["goal"], demand["x"]) == ("conquer", pytest.approx(200, abs=1))
    game.run_until(lambda: game.news and game.news[-1]["kind"] == "captured", within_seconds=300)
