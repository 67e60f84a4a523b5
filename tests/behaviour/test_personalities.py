from collections import Counter

import numpy as np
import pytest

from tests.games import is_alive
from warhost.world.players import Use

CROWD = """
    map: {width: 400, height: 400}
    factions: {red: {traits: militarist}}
    personalities:
      meek: {weight: 1, stats: {grit: -1}, voice: meek}
      proud:
        weight: 1
        modifiers: [{when: has_trait(militarist), factor: 3}]
        stats: {grit: 1}
        flags: vain
      mad: {allow: stat(grit) > 100}
    voices: {meek: {barks: {terror: ["Spare me, {{ target }}!"]}}}
    archetypes:
      person:
        extends: dummy
        personalities: [meek, proud, mad]
        stats: {grit: 10}
        varies: {grit: 0.5}
"""


def test_personalities_are_drawn_by_weight_and_set_flags_and_stats(play):
    game = play(
        CROWD
        + """
    spawns:
      - {faction: red, at: anywhere, count: 2000, units: {person: 1}}
      - {faction: blue, at: anywhere, count: 2000, units: {person: 1}}
    """
    )
    for faction, share in (("red", 0.75), ("blue", 0.5)):
        people = game.all_of(faction=faction)
        proud, mad, vain, grit = (
            game.facts(people, *asked)
            for asked in (
                ("has_personality", "proud"),
                ("has_personality", "mad"),
                ("has_flag", "vain"),
                ("stat", "grit"),
            )
        )
        assert proud.mean() == pytest.approx(share, abs=0.03)
        assert not mad.any()
        assert (vain == proud).all()
        own = grit - 10 - np.where(proud, 1, -1)
        assert -0.5 <= own.min() < -0.49 < 0.49 < own.max() <= 0.5


def test_each_life_is_a_new_individual_who_barks_in_their_own_voice(play):
    game = play(
        CROWD
        + """      villager: {health: 30, speed: 0, personalities: [meek, proud]}
    landmarks: {Here: {at: [20, 20]}}
    players: {start: Here}
    spawns: [{faction: red, at: Here, units: {villager: 1}, respawn: 2s}]
    """
    )
    player, villager, meek = game.join(), game.the("villager"), {}
    for _ in range(30):
        game.run_until(lambda: is_alive(villager), within_seconds=3)
        meek[int(villager.id)] = game.fact(villager, "has_personality", "meek")
        game.step(Use(int(player.id), int(villager.id)))
        game.run_until(lambda: not is_alive(villager), within_seconds=5)
    said = Counter((bool(meek[it["id"]]), it["text"] == "Spare me, Ada!") for it in game.barks)
    assert said.keys() == {(True, True), (False, False)}
