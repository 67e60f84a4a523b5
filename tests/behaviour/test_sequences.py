from itertools import groupby

import pytest

from warhost.content.mistakes import ContentError

ARENA = """
    map: {width: 60, height: 40}
    landmarks: {Here: {at: [20, 20]}, There: {at: [30, 20]}}
    defaults: {spawns: {spread: 0}}
    abilities:
      stomp: {special: true, damage: 10, range: 3, cast: 1s, cooldown: 1h}
      spit: {special: true, damage: 1, range: 20, cooldown: 1h}
    archetypes: {boss: {brain: boss, abilities: [stomp, spit], recovery: 0}}
    spawns:
      - {faction: red, at: Here, units: {boss: 1}}
      - {faction: blue, at: There, units: {dummy: 1}}
    brains:
      boss:
        targets: {weight: 1}
"""
COMBO = """
        actions:
          combo:
            allow: has_target and ready(spit)
            weight: 10
            steps:
              - {do: attack, ability: spit, lasts: 1s, shows: one}
              - {do: attack, ability: stomp, lasts: 9s, shows: two}
              - {do: flee, lasts: 2s, shows: three}
          panic: {do: stand, allow: health < 0.5, weight: 20}
          fidget: {do: stand, weight: 5}
"""


def shown(game, seconds):
    intents = []
    for _ in range(seconds * 20):
        game.step()
        intents.append(game.intent(game.the("boss")))
    return {intent: len(list(ticks)) / 20 for intent, ticks in groupby(intents) if intent != "idle"}


def test_a_sequence_runs_in_order_though_its_condition_has_lapsed(play):
    game = play(ARENA + COMBO)
    times = shown(game, 8)
    assert list(times) == ["one", "two", "three", "fidget"]
    assert (times["three"], game.the("dummy").health) == (2, 89)


def test_only_a_heavier_action_breaks_into_a_sequence(play):
    game = play(ARENA + COMBO)
    game.run(1)
    why = game.why(game.the("boss"))
    assert (why["action"], why["held"]) == ("combo", True)
    game.the("boss").health = 10
    assert list(shown(game, 5))[-1] == "panic"
    assert game.the("dummy").health == 99


def test_a_heavier_action_breaks_off_a_cast(play):
    game = play(ARENA + COMBO)
    game.run_until(lambda: game.fact(game.the("boss"), "casting"), within_seconds=5)
    game.the("boss").health = 10
    game.run(3)
    assert game.the("dummy").health == 99


def test_a_sequence_ends_with_its_target(play):
    game = play(ARENA + COMBO)
    game.the("dummy").health = 1
    assert list(shown(game, 3)) == ["one", "fidget"]


def test_phases_come_in_order_however_hard_it_is_hit_and_may_loop(play):
    game = play(
        ARENA
        + """
        phases:
          calm: {until: health < 0.7}
          cross: {until: health < 0.4}
          wild: {until: phase_time >= 1}
          tired: {until: phase_time >= 2, then: wild}
        actions:
          sit: {do: stand}
          rave: {do: stand, allow: in_phase(wild), weight: 2}
    hooks: {cross: {on: phase, phase: cross, do: {say: Grr.}}}
    """
    )
    game.run(1)
    assert game.why(game.the("boss"))["phase"] == "calm"
    game.the("boss").health = 5
    phases = [game.why(game.the("boss"))["phase"] for _ in range(20)]
    assert [(it, len(list(run))) for it, run in groupby(phases)] == [
        ("cross", 1),
        ("wild", 5),
        ("tired", 10),
        ("wild", 4),
    ]
    assert (game.intent(game.the("boss")), len(game.barks)) == ("rave", 1)


@pytest.mark.parametrize(
    ("brain", "complaint"),
    [
        ("actions: {a: {weight: 1}}", "`do` is missing"),
        ("actions: {a: {steps: [{do: stand}]}}", "step 1 needs"),
        ("actions: {a: {pace: 0.5, steps: [{do: stand, lasts: 1s}]}}", "goes in each step"),
        ("actions: {a: {do: seek_help, radius: 9}}", "needs `calls`"),
        ("actions: {a: {do: investigate}}", "needs a `memory`"),
        ("actions: {a: {do: stand, bark: terorr}}", "did you mean 'terror'"),
        ("phases: {a: {until: true}}", "needs a `then`"),
        ("phases: {alpha: {until: true, then: alpah}}", "did you mean 'alpha'"),
    ],
)
def test_a_brain_that_makes_no_sense_is_refused(play, brain, complaint):
    with pytest.raises(ContentError, match=complaint):
        play(ARENA + f"        {brain}")
