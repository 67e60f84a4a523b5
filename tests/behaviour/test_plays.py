import math

import numpy as np
import pytest

from tests.games import apart, at
from warhost.content.mistakes import ContentError
from warhost.world.players import Join, Use

PARADE = """
    map: {{width: 100, height: 80}}
    landmarks: {{Here: {{at: [40, 40]}}, There: {{at: [56, 40]}}}}
    archetypes: {{soldier: {{brain: fearless}}, dummy: {{health: 9000, abilities: bite}}}}
    tactics: {{drilled: {{plays: {plays}}}}}
    spawns:
      - {{faction: red, at: Here, squad: {roster}, tactics: drilled}}
      - {{faction: blue, at: There, spread: 0, units: {{dummy: 1}}}}
"""


def parade(play, plays, roster="{soldier: 7}"):
    return play(PARADE.format(plays=plays, roster=roster))


def formed(play, shape):
    """Each soldier's metres toward the enemy and across, from their middle."""
    game = parade(play, f"{{it: {{formation: {{shape: {shape}}}}}}}")
    game.run(6)
    spots = np.array([complex(*at(it)) for it in game.all_of("soldier")])
    facing = complex(*at(game.the("dummy"))) - spots.mean()
    return (spots - spots.mean()) / (facing / abs(facing))


def test_each_formation_has_its_shape(play):
    line, wedge, column, ring = (formed(play, it) for it in ("line", "wedge", "column", "ring"))
    assert np.ptp(line.real) < 1 < 8 < np.ptp(line.imag)
    assert np.ptp(column.imag) < 2.5 < 4 < np.ptp(column.real)
    assert np.corrcoef(wedge.real, abs(wedge.imag))[0, 1] < -0.9
    assert 1.2 < abs(ring).min() < abs(ring).max() < 2.4


def test_supports_stand_behind_the_front(play):
    game = parade(play, "{it: {formation: {shape: line}}}", "{soldier: 4, merchant: 2}")
    game.run(6)
    ranges = [
        [apart(it, game.the("dummy")) for it in game.all_of(n)] for n in ("soldier", "merchant")
    ]
    assert max(ranges[0]) + 1 < min(ranges[1])


def test_a_pincer_goes_round_both_sides_and_strikes_with_the_pinners(play):
    flank = "flank: {share: 0.6, width: 5, angle: 120, pincer: true}"
    game = parade(play, f"{{it: {{{flank}, formation: {{shape: line, pace: 1}}}}}}")
    game.run(1.5)
    wings = [it for it in game.all_of("soldier") if game.intent(it) == "flanking"]
    dummy = game.the("dummy")
    game.run_until(lambda: dummy.health < 9000, within_seconds=15)
    game.run(1.5)
    assert sorted(math.copysign(1, it.y - dummy.y) for it in wings) == [-1, -1, 1, 1]
    assert all(apart(it, dummy) < 4 for it in game.all_of("soldier"))


def test_a_failed_play_is_dropped_and_tried_again_only_later(play):
    wait = "formation: {shape: line}, weight: 9, fails: play_time >= 2, retry_after: 5s"
    game = parade(play, f"{{wait: {{{wait}}}, other: {{formation: {{shape: ring}}}}}}")
    soldier, seen = game.all_of("soldier")[0], []
    for seconds in (1, 3, 3.5):
        game.run(seconds)
        squad = game.why(soldier)["squad"]
        seen.append((squad["play"], squad["failed"]))
    assert seen == [("wait", []), ("other", ["wait"]), ("wait", [])]
    assert [(it["name"], it["weight"]) for it in squad["options"]] == [("wait", 9), ("other", 1)]


def test_focus_fire_kills_one_at_a_time_and_wastes_no_volley(play):
    game = play(
        """
        map: {width: 60, height: 40}
        landmarks: {Here: {at: [20, 20]}, There: {at: [30, 20]}}
        archetypes: {crossbowman: {brain: fearless}, dummy: {abilities: bite, health: 150}}
        tactics: {drilled: {plays: {it: {focus: {detour: 1s}}}}}
        spawns:
          - {faction: red, at: Here, spread: 2, squad: {crossbowman: 4}, tactics: drilled}
          - {faction: blue, at: There, spread: 2, units: {dummy: 4}}
        """
    )
    game.run(8)
    healths = sorted(it.health for it in game.all_of("dummy"))
    assert healths[0] == 0
    assert healths[-1] >= 130


SHIELD_WALL = """
    map: {width: 60, height: 20}
    landmarks:
      {Start: {at: [10, 10]}, Front: {at: [20, 10]}, Back: {at: [22, 10]}, Side: {at: [22, 1]}}
    archetypes: {bearer: {extends: dummy, shield: 1.4}}
    spawns:
      - {faction: red, at: Front, spread: 0, units: {bearer: 1}}
      - {faction: red, at: Back, spread: 0, units: {dummy: 1}}
"""


@pytest.mark.parametrize(("place", "healths"), [("Start", [88, 100]), ("Side", [100, 88])])
def test_a_shield_takes_a_shot_meant_for_one_behind_it(play, place, healths):
    game = play(SHIELD_WALL)
    game.step(Use(game.step(Join("Ada", place=place)), int(game.the("dummy").id), "bow"))
    assert [game.the(it).health for it in ("bearer", "dummy")] == healths


def test_a_blow_from_behind_hurts_more_and_shakes(play):
    game = play(
        """
        map: {width: 60, height: 20}
        landmarks: {West: {at: [18, 10]}, Middle: {at: [20, 10]}, East: {at: [32, 10]}}
        archetypes: {soldier: {brain: fearless, speed: 0}}
        spawns: [{faction: red, at: Middle, spread: 0, units: {soldier: 1}}]
        """
    )
    ahead, behind = (game.step(Join(it, place=it)) for it in ("West", "East"))
    soldier = game.the("soldier")
    game.run(0.5)
    game.step(Use(ahead, int(soldier.id), "bow"))
    assert (soldier.health, game.has_effect(soldier, "outflanked")) == (88, False)
    game.step(Use(behind, int(soldier.id), "bow"))
    assert soldier.health == pytest.approx(88 - 12 * 1.3)
    assert game.has_effect(soldier, "outflanked")


@pytest.mark.parametrize(
    ("spawn", "complaint"),
    [
        ("squad: {soldier: 1}, hold: Here, attack: Here", "a squad has one goal"),
        ("units: {soldier: 1}, protect: Here", "needs a `squad`"),
        ("units: {soldier: 1}, control: pgs", "needs a `squad`"),
        ("squad: {soldier: 1}, control: pgss", "did you mean 'pgs'"),
    ],
)
def test_a_squad_that_makes_no_sense_is_refused(play, spawn, complaint):
    with pytest.raises(ContentError, match=complaint):
        play(
            "map: {width: 9, height: 9}\nlandmarks: {Here: {at: [4, 4]}}\n"
            f"spawns: [{{faction: red, at: Here, {spawn}}}]"
        )
