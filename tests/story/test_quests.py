import random
from collections import Counter

import pytest

from tests.games import Game, apart
from tests.story.vale import enter, sent, talk, texts, vale
from warhost.content.compiled import load_content
from warhost.content.mistakes import ContentError
from warhost.storage.snapshots import load_snapshot, save_snapshot
from warhost.story.errands import Abandon, Accept, Invite, JoinParty, LeaveParty, Talk
from warhost.story.parties import MOST_IN_PARTY
from warhost.world.lives import remove
from warhost.world.players import Join, Leave, Move, Use


def take(game, player, name, giver="Captain", within_seconds=120):
    def offers():
        return [it for it in game.simulation.story.quests.book.quests.values() if it.name == name]

    game.run_until(offers, within_seconds)
    offer = next(it for it in talk(game, player, giver)["offers"] if it["name"] == name)
    assert game.step(Accept(player, offer["id"])) is None
    return offer


def endings(game, player):
    return [(it["status"], it["reason"]) for it in sent(game, player, "quest") if it["reason"]]


def slay(game, player, orcs=None):
    for orc in orcs or game.all_of("statue"):
        game.step(Move(player, float(orc.x), float(orc.y)))
        game.run_until(lambda orc=orc: apart(orc, game.bodies_by_id(player)) < 20, 30)
        game.step(Use(player, int(orc.id)))
        game.run_until(lambda orc=orc: orc.health == 0, within_seconds=60)
    game.run(2)


def band_together(game, host, *others):
    for other in others:
        assert game.step(Invite(host, other)) is None
        assert game.step(JoinParty(other, host)) is None


def test_a_quest_is_offered_followed_completed_and_paid_for_once(play):
    game = play(vale())
    ada = enter(game, "{{7*7}}<b>")
    offer = take(game, ada, "break_warband")
    assert offer["text"].startswith("Five orcs were seen")
    slay(game, ada)
    game.run(40)
    progress = [it["progress"] for it in sent(game, ada, "marker")]
    assert progress == sorted(progress)
    assert progress[0] == 0 < progress[-1] < 1
    assert endings(game, ada) == [("completed", "done")]
    journal = game.simulation.story.journal(ada)
    assert (journal["purse"], journal["reputation"]) == (offer["reward"], {"blue": offer["renown"]})
    assert game.step(Accept(ada, offer["id"])).code == "no_quest"
    (deed,) = [it for it in game.news if it["kind"] == "deed"]
    assert "{{7*7}}<b>" in deed["text"]
    assert " has broken a band of orcs" in deed["text"]
    assert deed["heroes"] == ["{{7*7}}<b>"]


def test_difficulty_and_reward_follow_the_real_strength(play):
    offers = []
    for orcs in (4, 16):
        game = play(vale().replace("statue: 5", f"statue: {orcs}").replace("health: 5000", ""))
        offers.append(take(game, enter(game), "break_warband"))
    few, many = offers
    assert many["difficulty"] == pytest.approx(4 * few["difficulty"], rel=0.1)
    assert many["reward"]["gold"] > 2 * few["reward"]["gold"]


def test_a_party_shares_the_quest_and_its_credit_but_not_from_afar_nor_with_a_bystander(play):
    game = play(vale())
    ada, bo, cy, di = (enter(game, it) for it in ("Ada", "Bo", "Cy", "Di"))
    band_together(game, ada, bo, cy)
    offer = take(game, ada, "break_warband")
    game.step(Accept(di, offer["id"]), Move(cy, 390, 190))
    game.run(30)
    slay(game, ada)
    game.run(30)
    assert [endings(game, it) for it in (ada, bo, cy, di)] == [
        [("completed", "done")],
        [("completed", "done")],
        [("failed", "too_far")],
        [("failed", "done_by_others")],
    ]
    assert any("Ada and Bo" in it and "have broken" in it for it in texts(game))


def test_one_host_is_one_quest_whatever_its_squads_are_doing(play):
    idle = "- {faction: red, at: Lair, spread: 1, squad: {blind: 4}}\n      - {faction: blue"
    text = vale(more="    quests: {break_warband: {on: [fighting, home]}}").replace(
        "- {faction: blue", idle
    )
    game = play(
        text.replace("crier:", "blind: {extends: statue, sight: 0, hearing: 0}\n      crier:")
    )
    game.run(100)
    assert [it["name"] for it in talk(game, enter(game))["offers"]] == ["break_warband"]


def test_whoever_finishes_a_worn_band_is_paid_though_its_survivors_are_far_off(play):
    game = play(vale().replace("statue: 5", "statue: 20"))
    game.run(15)
    orcs = game.all_of("statue")
    for orc in orcs[:13]:
        remove(game.world.people, int(orc.id) % 2**20)
    for orc in orcs[14:]:
        orc.x = 390
    ada = enter(game)
    take(game, ada, "break_warband")
    slay(game, ada, orcs[13:14])
    assert endings(game, ada) == [("completed", "done")]


def test_what_a_player_dealt_before_leaving_counts_for_their_party(play):
    game = play(vale(more="    quests: {break_warband: {credit: 0.5}}"))
    ada, bo = enter(game), enter(game, "Bo")
    band_together(game, ada, bo)
    take(game, ada, "break_warband")
    slay(game, ada, game.all_of("statue")[:3])
    game.step(Leave(ada))
    slay(game, bo, game.all_of("statue")[3:4])
    assert endings(game, bo) == [("completed", "done")]


def test_the_players_enemies_offer_nothing_and_so_keep_nothing_from_others(play):
    shaman = "givers: {Shaman: {faction: red, at: Lair}, "
    game = play(vale().replace("givers: {", shaman))
    assert take(game, enter(game), "break_warband")["giver"] == "Captain"


def test_a_quest_expires_or_is_abandoned_and_only_the_second_can_be_taken_up_again(play):
    game = play(vale(more="    quests: {break_warband: {lasts: 20s}}"))
    ada = enter(game)
    quest = take(game, ada, "break_warband")["id"]
    assert game.step(Accept(ada, quest)).code == "already_taken"
    assert game.step(Abandon(ada, quest)) is None
    assert game.step(Abandon(ada, quest)).code == "no_quest"
    assert game.step(Accept(ada, quest)) is None
    game.run(22)
    assert endings(game, ada) == [("abandoned", "gave_up"), ("expired", "out_of_time")]
    assert game.step(Accept(ada, quest)).code == "already_taken"
    assert game.simulation.story.journal(ada)["purse"] == {}


def test_a_giver_deals_only_with_those_at_hand_and_in_good_standing(play):
    game = play(vale(more="    quests: {break_warband: {needs_reputation: 5}}"))
    ada, bo = enter(game), enter(game, "Bo", "Lair")
    game.run(15)
    (quest,) = game.simulation.story.quests.book.quests
    assert talk(game, ada)["offers"] == []
    commands = Accept(ada, quest), Accept(bo, quest), Talk(bo, "Captain"), Talk(ada, "Captian")
    refusals = [game.step(it) for it in commands]
    assert [it.code for it in refusals] == ["no_reputation", "too_far", "too_far", "no_giver"]
    assert "'Captain'" in refusals[-1].message


ROAD = """
    map: {width: 300, height: 60}
    landmarks: {Fort: {at: [20, 30]}, Bend: {at: [70, 30]}, Market: {at: [280, 30]}}
    givers: {Captain: {faction: blue, at: Fort}}
    archetypes:
      adventurer: {health: 5000}
      statue: {extends: archer, speed: 0, sight: 8, brain: fearless}
      merchant: {sight: 2}
      sitter: {extends: merchant, speed: 0.01}
      dummy: {sight: 60}
"""


def test_an_escort_follows_the_marker_and_is_paid_when_the_caravan_is_in(play):
    game = play(
        ROAD + "    spawns: [{faction: blue, at: Fort, squad: {merchant: 2}, hold: Market}]"
    )
    ada, bo = enter(game), enter(game, "Bo")
    game.step(Accept(bo, take(game, ada, "escort_caravan")["id"]))
    while not endings(game, ada):
        game.run(1)
        marker = sent(game, ada, "marker")[-1]
        game.step(Move(ada, marker["x"], marker["y"]))
    assert endings(game, ada) == [("completed", "done")]
    assert apart(game.bodies_by_id(ada), (280, 30)) < 20
    assert endings(game, bo) == [("failed", "gone")]


def test_an_escort_fails_when_the_merchants_die(play):
    game = play(
        ROAD
        + """    spawns:
      - {faction: blue, at: Fort, squad: {merchant: 1}, hold: Market}
      - {faction: red, at: Market, units: {tower: 4}}"""
    )
    ada = enter(game)
    take(game, ada, "escort_caravan")
    game.run_until(lambda: endings(game, ada), within_seconds=200)
    assert endings(game, ada) == [("failed", "ward_lost")]


def test_a_road_is_cleared_only_once_its_raiders_are_gone_and_then_traders_forget_their_dead(play):
    game = play(
        ROAD
        + """    factions: {blue: {base: Fort, strategy: traders}}
    quests: {patrol_road: {takes: 10s}}
    spawns:
      - {faction: red, at: Bend, squad: {statue: 2}}
      - {faction: blue, at: Bend, units: {sitter: 1}}
      - {faction: blue, at: Fort, units: {dummy: 1}}"""
    )
    names, intel = game.content.world.names, game.simulation.strategy.by_name()["blue"].intel

    def dread():
        return intel.survey.read(1, names.index("layer", "waylaid"), 0).max()

    ada = enter(game)
    take(game, ada, "patrol_road")
    game.step(Move(ada, 55, 30))
    game.run(25)
    assert (endings(game, ada), dread() > 0.5) == ([], True)
    slay(game, ada)
    game.run(12)
    assert (endings(game, ada), dread()) == ([("completed", "done")], 0)


SIEGE = """
    map: {width: 200, height: 60}
    landmarks:
      {Fort: {at: [20, 30]}, Mill: {at: [70, 30]}, Lair: {at: [190, 30]}, Hill: {at: [70, 2]}}
    factions:
      red: {base: Lair, strategy: conquerors}
      blue: {base: Fort, strategy: defenders, economy: purse}
    economies: {purse: {}}
    sites: {Mill: {owner: blue, falls_after: 70s}}
    givers: {Captain: {faction: blue, at: Fort}}
    archetypes:
      adventurer: {health: 5000}
      statue: {extends: soldier, speed: 0, brain: fearless}
      dummy: {sight: 40}
    spawns:
      - {faction: red, at: Mill, squad: {statue: 5}, garrison: true}
      - {faction: blue, at: Hill, units: {dummy: 1}}
"""


def test_lifting_a_siege_supplies_the_defenders_and_is_news(play):
    game = play(SIEGE)
    ada = enter(game)
    take(game, ada, "defend_site")
    slay(game, ada)
    assert endings(game, ada) == [("completed", "done")]
    assert game.simulation.strategy.by_name()["blue"].ledger.treasury.stock == {"gold": 40}
    game.run(100)
    assert {"besieging", "deed", "relieved"} <= {it["kind"] for it in game.news}


def test_a_defence_fails_when_the_site_falls_and_the_new_camp_can_be_scouted(play):
    game = play(SIEGE)
    ada = enter(game)
    take(game, ada, "defend_site")
    take(game, ada, "scout_camp")
    game.step(Move(ada, 52, 30))
    game.run(15)
    assert endings(game, ada) == [("failed", "site_fell"), ("completed", "done")]
    siege, fall = (
        next(it for it in game.news if it["kind"] == kind) for kind in ("besieging", "captured")
    )
    assert fall["supersedes"] == [siege["seq"]]
    game.run(260)
    assert "scout_camp" not in [it.name for it in game.simulation.story.quests.book.quests.values()]


def test_the_last_word_on_a_site_that_keeps_changing_hands_is_true(play):
    game = play(SIEGE.replace("at: Mill, squad", "at: Lair, squad"))
    for owner in ("red", "blue", "red"):
        game.simulation.strategy.theatre.sites.hand_over(
            0, game.content.world.names.index("faction", owner)
        )
        game.run(30)
    assert [it["faction"] for it in game.news if it["kind"] == "captured"] == ["red", "blue", "red"]


def test_a_warning_is_heeded_by_keeping_away(play):
    more = "    quests: {keep_clear: {on: fighting, allow: true, takes: 20s}}"
    game = play(vale(more=more))
    ada, bo = enter(game), enter(game, "Bo")
    game.step(Accept(bo, take(game, ada, "keep_clear")["id"]), Move(bo, 100, 70))
    game.run(22)
    assert endings(game, ada) + endings(game, bo) == [
        ("completed", "done"),
        ("failed", "came_too_near"),
    ]


def test_parties_need_consent_have_a_limit_and_outlive_their_founder(play):
    game = play(vale())
    host, *others, last = (enter(game, f"P{n}") for n in range(MOST_IN_PARTY + 1))
    assert game.step(JoinParty(last, host)).code == "not_invited"
    game.step(Invite(host, last))
    assert [it["name"] for it in sent(game, last, "party")[-1]["invitations"]] == ["P0"]
    band_together(game, host, *others)
    refused = JoinParty(last, host), Invite(host, host), Invite(host, 5)
    assert [game.step(it).code for it in refused] == ["party_full", "bad_party", "no_player"]
    game.step(Leave(host), LeaveParty(others[0]))
    assert [it["id"] for it in sent(game, others[1], "party")[-1]["members"]] == others[1:]
    assert [it["id"] for it in sent(game, others[0], "party")[-1]["members"]] == others[:1]


@pytest.mark.parametrize(
    ("quest", "complaint"),
    [
        ("{on: captured}", "leaves nobody to defeat"),
        ("{lasts: 0s}", "greater than 0"),
        ("{takes: 1h}", "less than `lasts`"),
        ("{then: {clears: waylayed}}", "'waylaid'"),
    ],
)
def test_a_quest_that_could_not_be_done_is_refused(play, quest, complaint):
    with pytest.raises(ContentError, match=complaint):
        play(vale(more=f"    quests: {{break_warband: {quest}}}"))


def random_errand(game, dice, players):
    player, story = dice.choice(players), game.simulation.story
    quests, other = [0, *story.quests.book.quests], dice.choice(players)
    held = story.quests.book.held_by(player)
    body = game.bodies_by_id(player)
    foes = [it for it in game.all_of(faction="orcs") if it.health and apart(it, body) < 30]
    giver = dice.choice(story.givers()[:2])
    way = held[0].marker if held else (giver["x"], giver["y"])
    return dice.choice(
        [
            *[Accept(player, it) for it in quests[-6:]],
            *[Use(player, int(foes[0].id)) if foes else Move(player, *way)] * 6,
            Talk(player, giver["name"]),
            dice.choice([Invite(player, other), JoinParty(player, other)]),
            dice.choice([Abandon(player, dice.choice(quests)), LeaveParty(player)]),
        ]
    )


def test_whatever_players_do_each_quest_ends_once_and_pays_only_if_completed(tmp_path):
    (tmp_path / "world.yaml").write_text("include: greenvale\ndefaults: {quests: {lasts: 4m}}")
    game, dice = Game(load_content(tmp_path), seed=2), random.Random(2)
    homes = ["Millbrook", "Fort Harrow"] * 4
    players = [game.step(Join(f"P{n}", place=it)) for n, it in enumerate(homes)]
    for _ in range(1800):
        game.step(random_errand(game, dice, players))
        game.run(0.15)
    save_snapshot(game.simulation, tmp_path / "saved")
    twin = Game(game.content)
    twin.simulation = load_snapshot(game.content, tmp_path / "saved")
    for _ in range(600):
        errand = random_errand(game, dice, players)
        assert game.step(errand) == twin.step(errand)
    assert twin.simulation.digest() == game.simulation.digest()
    game.run(241)
    assert len({it["reason"] for to, it in game.notices if it["type"] == "quest"}) >= 4
    for player in players:
        messages, journal = sent(game, player, "quest"), game.simulation.story.journal(player)
        taken = Counter(it["id"] for it in messages if it["status"] == "active")
        assert taken == Counter(it["id"] for it in messages if it["status"] != "active")
        done = [it for it in messages if it["status"] == "completed"]
        assert len({it["id"] for it in done}) == len(done)
        assert journal["purse"].get("gold", 0) == sum(it["reward"].get("gold", 0) for it in done)
