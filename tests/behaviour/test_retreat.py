"""Thousands of NPCs stand in separate, frozen stand-offs, and we count who would run."""

import json

import numpy as np
import pytest


def stand_offs(
    play, allies, enemies, *, npcs=10_000, brain="bare_curve", think="200ms", base=None, squad=False
):
    count = -(-npcs // allies)
    spots = [[20 + 30 * (index % 40), 20 + 30 * (index // 40)] for index in range(count)]
    world = {
        "map": {"width": 1400, "height": 30 * (count // 40) + 60},
        "landmarks": {f"s{index}": {"at": spot} for index, spot in enumerate(spots)},
        "brains": {"tested": {"extends": brain, "think": think}},
        "abilities": {"feint": {"damage": 10, "range": 0}},
        "archetypes": {
            "subject": {
                "brain": "tested",
                "speed": 0,
                "sight": 12,
                "abilities": "feint",
                "recovery": 0,
            },
            "dummy": {"abilities": "feint"},
        },
        "tactics": {"warband": {"plays": {"retire": None}}},
        "spawns": [
            {"faction": faction, "at": f"s{index}", kind: {archetype: size}}
            for index in range(count)
            for faction, kind, archetype, size in (
                ("red", "squad" if squad else "units", "subject", allies),
                ("blue", "units", "dummy", enemies),
            )
        ],
    }
    if base:
        world["landmarks"]["Base"] = base
        world["factions"] = {"red": {"base": "Base"}}
    return play("\n".join(f"{key}: {json.dumps(value)}" for key, value in world.items()))


def subjects(game):
    return game.bodies["archetype"] == game.content.world.names.index("archetype", "subject")


def share_that_ever_retreats(game, seconds):
    retreated = np.zeros(len(game.bodies), bool)
    for _ in range(seconds * 20):
        game.step()
        retreated |= game.bodies["retreating"]
    return retreated[subjects(game)].mean()


@pytest.mark.parametrize("think", ["1s", "100ms"])
@pytest.mark.parametrize(("allies", "expected"), [(8, 0.13), (7, 0.18)])
def test_the_bare_curve_gives_the_same_share_at_any_think_rate(play, allies, expected, think):
    game = stand_offs(play, allies, 5, think=think)
    assert subjects(game).sum() >= 10_000
    assert share_that_ever_retreats(game, seconds=10) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("base", "expected"),
    [
        (None, 0.75**4),
        ({"line": [[0, 0], [1, 1]], "radius": 5000}, 0.5 * 0.75**8),
    ],
    ids=["field", "in base"],
)
def test_the_curve_is_lower_at_home(play, base, expected):
    game = stand_offs(play, 8, 8, npcs=3000, base=base)
    assert share_that_ever_retreats(game, seconds=1) == pytest.approx(expected, abs=0.025)


def test_near_base_lies_between_the_field_and_the_base(play):
    game = play(
        """
        map: {width: 80, height: 40}
        landmarks: {Base: {at: [5, 20]}, Near: {at: [25, 20]}}
        factions: {red: {base: Base}}
        archetypes: {subject: {brain: bare_curve, speed: 0}}
        spawns:
          - {faction: red, at: Near, count: 30, units: {subject: 50}}
          - {faction: blue, at: Near, count: 30, units: {dummy: 50}}
        """
    )
    assert share_that_ever_retreats(game, seconds=1) == pytest.approx(0.75 * 0.75**6, abs=0.025)


def test_soldiers_run_more_when_hurt_and_less_when_led(play):
    def share(health=100, squad=False):
        game = stand_offs(play, 5, 5, npcs=1500, brain="soldier", squad=squad)
        game.bodies["health"] = health  # on both sides, so that the odds stay even
        return share_that_ever_retreats(game, seconds=2)

    led, alone, hurt = share(squad=True), share(), share(health=40)
    assert 3 * led < alone < hurt - 0.2


def test_nerve_is_drawn_afresh_for_a_new_engagement(play):
    game = stand_offs(play, 5, 5, npcs=1500)
    game.run(1)
    first = game.bodies["retreating"][subjects(game)]
    game.bodies["x"][~subjects(game)] += 15
    game.bodies["y"][~subjects(game)] += 15
    game.run(7)
    game.bodies["x"][~subjects(game)] -= 15
    game.bodies["y"][~subjects(game)] -= 15
    game.run(1)
    second = game.bodies["retreating"][subjects(game)]
    assert second[first].mean() == pytest.approx(0.75**4, abs=0.07)
