import math

import numpy as np

from benchmarks import situations
from tests.games import Game, apart, at, is_alive, open_ground
from warhost.world.bodies import State

FEARLESS = "    brains: {soldier: {values: {retreat_chance: 0}}}\n"
ROAD = """
    landmarks: {West: {at: [10, 30]}, East: {at: [70, 30]}}
    archetypes: {ogre: {extends: dummy, health: 900, abilities: sword}}
"""
ASSAULT = (
    ROAD
    + FEARLESS
    + """
    spawns:
      - {faction: red, at: West, squad: {soldier: 7}, patrol: East}
      - {faction: blue, at: East, spread: 1, units: {ogre: 1}}
"""
)


def middle(bodies):
    return tuple(np.mean([at(body) for body in bodies], axis=0))


def angle_between(origin, one, other):
    turn = math.atan2(*np.subtract(one, origin)) - math.atan2(*np.subtract(other, origin))
    return abs(math.degrees(math.remainder(turn, math.tau)))


def flankers(game):
    return [body for body in game.all_of("soldier") if game.intent(body) == "flanking"]


def test_flankers_come_in_from_the_side_while_the_rest_pin(play):
    first = play(ASSAULT, open_ground(100, 60))
    angles = []
    for game in map(first.with_seed, range(12)):
        game.run_until(lambda game=game: flankers(game), within_seconds=25)
        game.run(0.3)
        wing = flankers(game)
        pinning = [body for body in game.all_of("soldier") if game.intent(body) != "flanking"]
        assert (len(wing), len(pinning)) == (3, 4)
        game.run_until(
            lambda game=game, wing=wing: all(game.intent(it) == "fight" for it in wing), 15
        )
        angles.append(angle_between(middle(game.all_of("ogre")), middle(pinning), middle(wing)))
    assert min(angles) > 60
    assert np.median(angles) > 90


def test_nobody_flanks_in_a_corridor(play):
    grid = open_ground(100, 60)
    grid[:27] = grid[34:] = "#"
    game = play(ASSAULT, grid)
    game.run_until(lambda: any(ogre.health < 900 for ogre in game.all_of("ogre")), 30)
    assert not game.squads[0].has_flanked


def test_nobody_flanks_in_a_corridor_when_some_of_the_enemy_have_slipped_past():
    game = Game(situations.corridor(), seed=2436081730)
    game.run(50)
    assert not game.squads[0].has_flanked


GUARDED = (
    FEARLESS
    + """
    map: {width: 80, height: 80}
    landmarks: {Camp: {at: [40, 40]}, Foe: {at: [50, 40]}}
    archetypes: {healer: {speed: 0.01}, ogre: {extends: dummy, health: 9000, abilities: sword}}
    tactics: {warband: {plays: {pull_back: null, screen: {allow: true, screen: {share: 0.4}}}}}
    spawns:
      - {faction: red, at: Camp, squad: {soldier: 5, healer: 1}}
      - {faction: blue, at: Foe, spread: 0, units: {ogre: 1}}
"""
)


def guards_facing(game, threat):
    ward = game.the("healer")
    guards = [body for body in game.all_of("soldier") if game.intent(body) == "guarding"]
    return [
        guard
        for guard in guards
        if apart(guard, ward) < 4.5 and angle_between(at(ward), at(guard), at(threat)) < 55
    ]


def test_guards_stand_between_the_caster_and_the_enemy_wherever_it_goes(play):
    game = play(GUARDED)
    ogre, ward = game.the("ogre"), game.the("healer")
    for dx, dy in [(10, 0), (0, -10), (-10, 0)]:
        ogre.x, ogre.y = ward.x + dx, ward.y + dy
        game.run(4)
        assert len(guards_facing(game, ogre)) == 2


def test_guards_are_shared_between_two_threats(play):
    second = "      - {faction: blue, at: Foe, spread: 0, units: {ogre: 1}}\n"
    game = play(GUARDED + second)
    ward, ogres = game.the("healer"), game.all_of("ogre")
    for ogre, (dx, dy) in zip(ogres, [(9, 0), (-2, 9)], strict=True):
        ogre.x, ogre.y = ward.x + dx, ward.y + dy
    game.run(5)
    assert [len(guards_facing(game, ogre)) for ogre in ogres] == [1, 1]


PATROL = (
    ROAD
    + """
    spawns:
      - {faction: red, at: West, squad: {captain: 1, soldier: 7}, patrol: [West, East], respawn: 1s}
"""
)


def test_a_patrol_keeps_together_through_a_gap_and_comes_back(play):
    grid = open_ground(80, 60)
    grid[:50, 40] = grid[52:, 40] = "#"
    game = play(PATROL, grid)
    everyone = game.all_of(faction="red")
    game.run_until(lambda: apart(game.the("captain"), (70, 30)) < 5, within_seconds=50)
    assert max(apart(body, game.the("captain")) for body in everyone) < 10
    game.run_until(lambda: all(body.x < 25 for body in everyone), within_seconds=50)


def test_a_successor_leads_on_and_the_fallen_are_replaced_only_at_home(play):
    game = play(PATROL, open_ground(80, 60))
    captain = game.the("captain")
    game.run_until(lambda: captain.x > 55, within_seconds=30)
    captain.state, captain.health = State.CORPSE, 0
    game.run_until(lambda: middle(game.all_of("soldier"))[0] > 60, within_seconds=10)
    assert not is_alive(captain)
    game.run_until(lambda: is_alive(captain), within_seconds=30)
    game.run_until(lambda: game.squads[0].leader == captain.id % 2**20, within_seconds=10)


def test_a_squad_that_never_comes_home_is_sent_a_replacement_in_the_end(play):
    spawn = "{faction: red, at: West, squad: {captain: 1, soldier: 3}, hold: East, respawn: 5s}"
    game = play(f"{ROAD}    spawns: [{spawn}]", open_ground(100, 60))
    captain = game.the("captain")
    game.run(60)
    post = at(captain)
    captain.state, captain.health = State.CORPSE, 0
    game.world.lives[captain.id % 2**20].died_tick = game.world.tick
    game.run(590)
    assert not is_alive(captain)
    game.run_until(lambda: is_alive(captain) and apart(captain, post) < 10, within_seconds=60)


def test_a_beaten_squad_goes_home(play):
    game = play(
        ROAD
        + """
    spawns:
      - {faction: red, at: West, squad: {soldier: 4}, patrol: East}
      - {faction: blue, at: East, units: {ogre: 8}}
""",
        open_ground(100, 60),
    )
    game.run_until(lambda: game.squads[0].routed, within_seconds=40)
    game.run_until(lambda: not game.squads[0].routed, within_seconds=40)
    assert apart(game.squads[0], (10, 30)) < 12


def test_a_member_who_cannot_move_is_left_behind(play):
    game = play(
        ROAD.replace("ogre:", "statue: {speed: 0, rank: 9}, ogre:")
        + "    spawns: [{faction: red, at: West, squad: {statue: 1, soldier: 4}, hold: East}]",
        open_ground(100, 60),
    )
    game.run_until(lambda: apart(middle(game.all_of("soldier")), (70, 30)) < 6, within_seconds=30)


def test_an_ambush_takes_no_chokepoint_that_it_cannot_reach(play):
    grid = open_ground(120, 60)
    grid[:, 75] = grid[:29, 95] = grid[31:, 95] = "#"
    game = play(
        ROAD + "    spawns: [{faction: red, at: West, squad: {soldier: 4}, ambush: East}]", grid
    )
    assert len(game.content.tactics.chokepoints) == 1
    game.run_until(lambda: apart(middle(game.all_of("soldier")), (70, 30)) < 6, within_seconds=30)


def test_no_squad_answers_a_call_from_where_it_cannot_get(play):
    grid = open_ground(100, 60)
    grid[:, 40] = "#"
    game = play(
        ROAD.replace("[10, 30]", "[30, 30]")
        + FEARLESS
        + """
    spawns:
      - {faction: red, at: West, squad: {captain: 2}}
      - {faction: red, at: East, squad: {soldier: 6}}
      - {faction: blue, at: East, units: {ogre: 1}}
""",
        grid,
    )
    game.run(6)
    assert [game.intent(it) for it in game.all_of("captain")] == ["holding"] * 2


def test_remnants_with_different_errands_do_not_merge(play):
    game = play(
        ROAD
        + """
    spawns:
      - {faction: red, at: West, squad: {soldier: 2, dummy: 3}, protect: West}
      - {faction: red, at: West, squad: {captain: 2, dummy: 3}, attack: East}
""",
        open_ground(100, 60),
    )
    for dummy in game.all_of("dummy"):
        dummy.state = State.GONE
    game.run(30)
    assert apart(middle(game.all_of("soldier")), (10, 30)) < 5
    assert apart(middle(game.all_of("captain")), (70, 30)) < 6


def test_escorts_do_not_escort_each_other(play):
    spawn = "{faction: red, at: West, count: 2, squad: {soldier: 3}, escort: soldier}"
    game = play(ROAD + f"    spawns: [{spawn}]", open_ground(100, 60))
    game.run(20)
    assert apart(middle(game.all_of("soldier")), (10, 30)) < 5
