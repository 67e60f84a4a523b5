from itertools import islice

import numpy as np
import pytest

from benchmarks import learning
from benchmarks.parties import Party
from tests.games import Game, write_world
from tests.live.edits import switch
from warhost.cli.explanations import print_explanation
from warhost.content.compiled import load_content
from warhost.content.mistakes import ContentError
from warhost.simulation import Simulation
from warhost.storage.snapshots import Snapshot
from warhost.world.players import Join, Leave, Use

PUPIL = """
    map: {width: 20, height: 20}
    landmarks: {Ring: {at: [10, 10]}}
    archetypes:
      dummy: {health: 1e9}
      pupil:
        brain: turret
        abilities: bow
        stats: {a: 1, b: 1}
        learns: {stats: STATS, every: 0.5, patience: 6, error: "ERROR"}
    spawns:
      - {faction: red, at: Ring, units: {pupil: 1}}
      - {faction: blue, at: Ring, units: {dummy: 1}}
"""
REACH = "{least: 0, most: 10, step: 0.5}"
DUEL = """
    map: {width: 20, height: 20}
    landmarks: {Ring: {at: [10, 10]}}
    abilities: {club: {damage: DAMAGE}}
    archetypes:
      duellist: {health: 1e6, stats: {courage: 2}, recovery: 0}
      brute: {brain: fearless, health: 1e6, abilities: club, recovery: 0}
    brains: {duellist: {values: {retreat_chance: 0}}}
    spawns:
      - {faction: red, at: Ring, units: {duellist: 1}}
      - {faction: blue, at: Ring, units: {brute: 1}}
"""
# The watcher faces east, toward a dummy, whatever a player does.
BUSY = """
    map: {width: 20, height: 20}
    landmarks: {Ring: {at: [10.5, 10.5]}, East: {at: [15.5, 10.5]}}
    archetypes:
      watcher: {health: 1e6, speed: 0, abilities: bow, brain: watcher}
      dummy: {health: 1e6}
    brains:
      watcher:
        targets: {allow: not target_is_player, weight: 1 + target_favours(left)}
        actions: {shoot: {do: attack}}
    spawns:
      - {faction: red, at: Ring, spread: 0, units: {watcher: 1}}
      - {faction: blue, at: East, spread: 0, units: {dummy: 1}}
"""


def pupil(error, *stats):
    reaches = ", ".join(f"{it}: {REACH}" for it in stats)
    return PUPIL.replace("STATS", f"{{{reaches}}}").replace("ERROR", error)


def tried(game, seconds, archetype, *stats):
    values = []
    for _ in range(seconds * 2):
        game.run(0.5)
        values.append([game.fact(game.the(archetype), "stat", it) for it in stats])
    return np.array(values)


def test_steps_grow_while_the_error_falls_and_shrink_once_it_has_overshot(play):
    values = tried(play(pupil("abs(stat(a) - 6)", "a")), 5, "pupil", "a")[:, 0]
    steps = np.diff(values)
    steps = steps[steps != 0]
    assert steps[:4] == pytest.approx([0.5, 0.8, 1.28, 2.048])
    assert steps[5] == pytest.approx(-steps[4] / 2)


def test_two_stats_are_learnt_together(play):
    values = tried(
        play(pupil("abs(stat(a) - 6) + abs(stat(b) - 3)", "a", "b")), 30, "pupil", "a", "b"
    )
    assert np.abs(values - [6, 3]).sum(axis=1).min() < 0.5


def test_one_that_is_stuck_starts_again_somewhere_else_and_never_leaves_its_bounds(play):
    game = play(pupil("min(abs(stat(a) - 1) + 2, abs(stat(a) - 9))", "a"))
    values = tried(game, 60, "pupil", "a")[:, 0]
    assert values[:6].max() < 2
    assert np.abs(values - 9).min() < 0.3
    assert 0 <= values.min() <= values.max() <= 10
    assert game.why(game.the("pupil"))["learnt"]["restarts"] > 0


def test_no_health_is_lost_before_a_try_has_begun(play):
    game = play(pupil("health_lost", "a").replace("faction: blue", "faction: red"))
    game.run(2)
    assert game.fact(game.the("pupil"), "health_lost") == 0


def test_a_duellist_parries_a_heavy_hitter_and_presses_a_feeble_one(play):
    def aggression(damage):
        game = play(DUEL.replace("DAMAGE", str(damage)))
        return np.mean(
            [tried(game.with_seed(it), 40, "duellist", "aggression")[30:] for it in range(3)]
        )

    assert aggression(25) < 0.2
    assert aggression(5) > 0.8


def test_a_catapult_recovers_sooner_for_remembering_its_shots():
    recalling, forgetting = (
        np.mean([learning.shots_to_recover(content, seed) for seed in range(4)])
        for changes in ({}, {"learns": {"gets": None}})
        for content in [learning.range_with("catapult", changes)]
    )
    assert recalling < forgetting - 1


@pytest.mark.parametrize(("difficulty", "kept"), [(0.5, 0.6**0.5), (1, 0.6), (2, 0.36)])
def test_an_aiming_error_fades_as_quickly_as_the_difficulty_says(difficulty, kept):
    simulation = Simulation(learning.range_with("grenadier", {}, difficulty), 1)
    wide = list(islice(learning.misses(simulation, 15), 4))
    assert wide == pytest.approx([0.3 + 6.7 * kept**shot for shot in range(4)], abs=0.01)


def test_an_aiming_error_is_explained(capsys):
    game = Game(learning.range_with("grenadier", {}))
    list(islice(learning.misses(game.simulation, 15), 2))
    why = game.why(game.the("grenadier"))
    assert why["aim"] == {"ability": "firepot", "shots": 2, "miss_m": 2.71}
    print_explanation(why)
    assert "After 2 shots at this target, its firepot falls 2.71 m wide" in capsys.readouterr().out


def test_a_rotation_is_foreseen_and_chance_is_not():
    ring = learning.sparring_ring()
    fixed, random = (
        np.mean([learning.share_foreseen(is_fixed, ring, seed) for seed in range(6)])
        for is_fixed in (True, False)
    )
    assert fixed > 0.9
    assert random < 0.35


def test_without_learning_an_encounter_is_the_same_whether_or_not_another_came_before():
    def fight(party):
        script = learning.volleys(True, None)
        party.play(script, lambda: not (party.living() and party.enemies()), learning.LONGEST_S)
        return party.simulation.world.tick, party.simulation.world.bodies["health"].tolist()

    content, surrenders = learning.encounter("soldier"), 0
    for seed in range(5):
        seasoned, fresh = (Party(Simulation(content, seed), ["ranged"] * 2, "Road") for _ in "ab")
        learning.start_afresh(seasoned, 20), learning.start_afresh(fresh, 20)
        lag = fight(seasoned)[0] - fresh.simulation.world.tick
        surrenders += seasoned.simulation.world.bodies["surrendered"].any()
        learning.start_afresh(seasoned, 700), learning.start_afresh(fresh, 700 + lag)
        assert fight(seasoned) == fight(fresh)
    assert surrenders


def spar(game, player, moves):
    for move in moves:
        game.step(Use(int(player.id), int(game.bodies[0].id), move))
        game.run(1.2)


def test_tricks_are_counted_explained_and_in_time_forgotten():
    game = Game(learning.sparring_ring())
    ada, veteran = game.join(), game.bodies[0]

    def fact(*asked):
        return game.facts([veteran], *asked, target=game.world.first_player)[0]

    spar(game, ada, ["jab", "hook"] * 3 + ["jab"])
    assert (fact("target_repeats", "jab"), fact("target_repeats", "kick")) == (4, 0)
    assert fact("target_next", "hook") == pytest.approx(2 / 3)
    assert game.why(veteran)["expects"]["ability"] == "hook"
    game.world.tick += 21 * 60 * 20
    assert fact("target_repeats", "jab") == fact("target_next_chance") == 0
    assert game.why(veteran)["expects"] is None


@pytest.mark.parametrize(
    ("side", "spot"),
    [("front", (12, 11)), ("left", (10, 8)), ("right", (10, 12)), ("behind", (8, 10))],
)
def test_the_side_that_a_player_strikes_from_is_learnt_and_is_not_the_next_players(
    play, side, spot
):
    game = play(BUSY)
    watcher, row = game.bodies[0], game.world.first_player

    def by_side(fact):
        sides = "front", "left", "right", "behind"
        return {it: game.facts([watcher], fact, it, target=row)[0] for it in sides}

    ada = game.step(Join("Ada", spot=(spot[0] + 0.5, spot[1] + 0.5)))
    game.run(0.5)
    game.step(Use(ada, int(watcher.id), "greatsword"))
    game.run(2.5)
    nowhere = dict.fromkeys(by_side("target_side"), 0)
    assert by_side("target_side") == nowhere | {side: 1}
    assert by_side("target_favours") == nowhere | {side: pytest.approx(0.63, abs=0.01)}

    game.step(Leave(ada))
    bo = game.step(Join("Bo", spot=(spot[0] + 0.5, spot[1] + 0.5)))
    assert by_side("target_favours") == nowhere
    game.step(Use(bo, int(watcher.id), "greatsword"))
    assert by_side("target_favours")[side] == pytest.approx(0.4)


def test_what_was_learnt_is_saved_and_outlasts_an_edit_of_anything_else(play, tmp_path):
    world = pupil("abs(stat(a) - 6)", "a")
    game = play(world)
    game.run(2)
    learnt, saved = game.fact(game.the("pupil"), "stat", "a"), Snapshot.of(game.simulation)
    assert learnt > 1
    for text, kept in (
        (world.replace("{a: 1, b: 1}", "{c: 4, b: 1, a: 1}"), learnt),
        (pupil("stat(b)", "b"), 1),
    ):
        edited = Game(game.content)
        edited.take(saved.opened(load_content(write_world(tmp_path / "edited", text))))
        assert edited.fact(edited.the("pupil"), "stat", "a") == kept

    sparring = Game(learning.sparring_ring())
    spar(sparring, sparring.join(), ["jab", "hook"] * 3)
    for each in (game, sparring):
        twin = Snapshot.of(each.simulation).opened(each.content)
        for _ in range(100):
            each.step(), twin.step()
        assert twin.digest() == each.simulation.digest()


@pytest.mark.parametrize(
    ("right", "edit", "bound"), [("most: 10", "most: 2", 2), ("{a: 1, b", "{a: 9, b", 10)]
)
def test_an_edit_leaves_nobody_beyond_their_bounds(play, right, edit, bound):
    world = pupil("max(5 - stat(a), 0)", "a").replace("patience: 6", "enough: 0, patience: 60")
    game = play(world)
    game.run(10)
    assert game.fact(game.the("pupil"), "stat", "a") >= 5
    idle = world.replace(right, edit).replace("faction: blue", "faction: red")
    edited = switch(game, play(idle).content)
    edited.run(2)
    assert edited.fact(edited.the("pupil"), "stat", "a") == pytest.approx(bound)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (pupil("1", "a", "b", "courage"), "at most 2"),
        (pupil("1", "aa"), "unknown stat"),
        (pupil("helth", "a"), "did you mean 'health'"),
        (pupil("1", "a").replace("most: 10", "most: 0"), "more than `least`"),
        (pupil("1", "a").replace("0, most: 10", "1e8, most: 100000001"), "too close to `least`"),
        (pupil("1", "a").replace("every:", "gets: 1, every:"), "needs `wants`"),
        (pupil("1", "a") + "    abilities: {bow: {lobs: winding}}", "needs an `area`"),
    ],
    ids=range(7),
)
def test_a_mistaken_lesson_is_refused_with_its_cause(play, text, complaint):
    with pytest.raises(ContentError, match=complaint):
        play(text)


def test_one_who_lobs_by_a_stat_that_it_lacks_is_warned_of(play):
    (warning,) = play(
        DUEL.replace("DAMAGE", "1").replace(": club", ": boulder")
    ).content.definition.warnings
    assert "'brute' has no stat 'winding', so 'boulder' falls at its own feet" in str(warning)
