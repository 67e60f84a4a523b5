"""Each detector fires on a world built to provoke it, and not on a sound one."""

from tests.games import Game, greenvale, open_ground
from warhost.lab.headless import run

SPOT = """
    landmarks: {Here: {at: [5, 5]}, There: {at: [35, 5]}}
"""
LONER = SPOT + "    spawns: [{faction: red, at: Here, spread: 0, units: {subject: 2}}]\n"


def kinds(game, seconds=20):
    return [(it.kind, it.archetype) for it in run(game.simulation, seconds).anomalies]


def test_a_sound_world_has_none(play):
    world = (
        SPOT + "    spawns: [{faction: red, at: Here, squad: {soldier: 8}, patrol: [Here, There]}]"
    )
    assert kinds(play(world, open_ground(40, 12)), seconds=120) == []


def test_two_actions_that_undo_each_other_are_flip_flopping(play):
    brain = """
    archetypes: {subject: {brain: ditherer}}
    brains: {ditherer: {actions: {left: {do: stand, allow: not doing(left)}, right: {do: stand}}}}
"""
    assert kinds(play(LONER + brain, open_ground(40, 12))) == [("flip_flopping", "subject")] * 2


def test_bodies_that_cannot_part_are_stacked(play):
    world = LONER + "    archetypes: {subject: {extends: dummy}}"
    assert kinds(play(world, open_ground(40, 12))) == [("stacked", "subject")] * 2


def test_one_that_walks_and_gets_nowhere_is_stuck(play):
    torn = """
    landmarks: {Base: {at: [2, 5]}, Here: {at: [20, 5]}, There: {at: [38, 5]}}
    factions: {red: {base: Base}}
    archetypes: {subject: {brain: torn}}
    brains:
      torn: {actions: {pace: {steps: [{do: fall_back, lasts: 0.2s}, {do: obey, lasts: 0.2s}]}}}
    tactics: {warband: {march: {pace: 1}}}
    spawns: [{faction: red, at: Here, spread: 0, squad: {subject: 1}, hold: There}]
"""
    assert kinds(play(torn, open_ground(40, 12))) == [("stuck", "subject")]


def test_one_inside_a_wall_is_found(play):
    grid = open_ground(40, 12)
    grid[5, 20] = "#"
    game = play(SPOT + "    spawns: [{faction: red, at: Here, units: {dummy: 1}}]", grid)
    game.the("dummy").x, game.the("dummy").y = 20.5, 5.5
    assert kinds(game, seconds=1) == [("in_wall", "dummy")]


def test_watching_changes_nothing():
    watched, unwatched = Game(greenvale()), Game(greenvale())
    unwatched.run(30)
    assert run(watched.simulation, 30).digest == unwatched.simulation.digest()
