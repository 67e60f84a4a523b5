from itertools import combinations

import numpy as np

from tests.games import apart, at, open_ground
from warhost.world.players import Move, Stop
from warhost.world.routes import LONG

START = """
    landmarks: {Start: {at: [5, 5]}}
    players: {start: Start, spread: 0}
"""


def walk(game, player, goal, within_seconds):
    """Every position on the way."""
    game.step(Move(int(player.id), *goal))
    trail = [at(player)]
    game.run_until(lambda: trail.append(at(player)) or apart(player, goal) < 0.1, within_seconds)
    return np.array(trail)


def test_a_player_walks_at_their_speed_and_stops_when_told(play):
    game = play(START, open_ground(60, 12))
    player = game.join()
    game.step(Move(int(player.id), 55, 5.5))
    game.run(1.95)
    assert at(player) == (15.5, 5.5)
    assert game.intent(player) == "walking"
    game.step(Stop(int(player.id)))
    game.run(1)
    assert (at(player), game.intent(player)) == ((15.5, 5.5), "idle")


def test_a_wall_is_walked_round_and_never_through(play):
    grid = open_ground(40, 40)
    grid[:34, 20] = "#"
    game = play(START, grid)
    trail = walk(game, game.join(), (35.5, 5.5), within_seconds=15)
    assert (grid[trail[:, 1].astype(int), trail[:, 0].astype(int)] == ".").all()
    assert trail[:, 1].max() >= 34
    assert np.hypot(*np.diff(trail, axis=0).T).max() <= 0.2501


def test_a_winding_way_with_more_turns_than_a_route_holds_is_walked_to_its_end(play):
    grid = open_ground(130, 12)
    grid[:9, 8:125:8] = grid[3:, 12:125:8] = "#"
    game = play(START, grid)
    walk(game, game.join(), (128.5, 5.5), within_seconds=60)
    assert game.in_walls() == 0


def test_a_road_is_worth_a_detour(play):
    grid = open_ground(100, 20)
    grid[11:13] = "="
    game = play(START, grid)
    trail = walk(game, game.join(), (95.5, 5.5), within_seconds=25)
    assert np.mean((trail[:, 1] >= 11) & (trail[:, 1] < 13)) > 0.6


def test_a_click_on_a_wall_or_off_the_map_walks_to_the_nearest_ground(play):
    grid = open_ground(40, 12)
    grid[:, 20:] = "#"
    game = play(START, grid)
    player = game.join()
    game.step(Move(int(player.id), 25, 5.5))
    game.run(4)
    assert apart(player, (19.5, 5.5)) < 0.1
    game.step(Move(int(player.id), -500, 5.5))
    game.run(5)
    assert 0 <= player.x < 0.1


def test_a_move_to_another_island_is_refused(play):
    grid = open_ground(100, 12)
    grid[:, 20] = "~"
    game = play(START, grid)
    assert game.step(Move(int(game.join().id), 90, 5)).code == "unreachable"


def test_bodies_on_one_spot_spread_out_without_entering_the_walls(play):
    grid = open_ground(12, 12)
    grid[:5] = grid[:, :5] = "#"
    game = play(
        """
        landmarks: {Corner: {at: [5, 5]}}
        brains: {still: {actions: {wait: {do: stand}}}}
        archetypes: {statue: {brain: still}}
        spawns: [{faction: red, at: Corner, spread: 0, units: {statue: 12}}]
        """,
        grid,
    )
    game.run(6)
    assert min(apart(*pair) for pair in combinations(game.all_of("statue"), 2)) > 0.9
    assert game.in_walls() == 0


def test_a_long_search_is_spread_over_ticks_and_holds_up_nobody_else(play):
    grid = np.where(np.random.default_rng(1).random((200, 200)) < 0.15, "#", ".")
    grid[:195, 100], grid[:12, :12], grid[5, 190] = "#", ".", "."
    grid[3:9, 8] = "#"
    game = play(START + "    physics: {path_budget: 400}", grid)
    far, near = game.join("Far"), game.join("Near")
    game.step(Move(int(far.id), 190.5, 5.5))
    search = game.world.state()["long_search"][0]
    game.step(Move(int(near.id), 10.5, 5.5))
    assert game.world.requests.queues[LONG].under_way
    assert game.world.motors[1].on_route
    assert not game.world.motors[1].wants_route
    expanded = [search.expanded]
    game.run_until(lambda: expanded.append(search.expanded) or apart(far, (190.5, 5.5)) < 0.1, 120)
    assert 0 < np.diff(expanded).max() <= 400


def test_holding_the_button_down_is_as_quick_as_one_click(play):
    grid = np.where(np.random.default_rng(1).random((120, 120)) < 0.1, "#", ".")
    grid[:110, 60], grid[:12, :12], grid[5, 110] = "#", ".", "."
    first = play(START + "    physics: {path_budget: 400}", grid)
    trail = walk(first, first.join(), (110.5, 5.5), within_seconds=90)
    game = first.with_seed(1)
    player = game.join()
    for _ in range(len(trail) + 10):
        game.step(Move(int(player.id), 110.5, 5.5))
    assert apart(player, (110.5, 5.5)) < 0.1


def test_two_who_meet_head_on_in_a_corridor_get_past_each_other(play):
    game = play(START, np.array([["#"] * 30] * 5 + [["."] * 30]))
    one, other = game.join("One"), game.join("Other")
    other.x = 20.5
    game.step(Move(int(one.id), 25, 5.5), Move(int(other.id), 2, 5.5))
    game.run(6)
    assert (one.x > 24, other.x < 3) == (True, True)


def test_many_long_ways_over_mixed_ground_keep_nobody_waiting_long(play):
    grid = np.kron(np.random.default_rng(2).random((100, 100)) < 0.5, np.ones((6, 6), bool))
    grid = np.where(grid, "=", ".")
    grid[:300, 300] = "#"
    game = play(
        """
        landmarks: {West: {line: [[9, 9], [9, 200]]}, East: {at: [590, 100]}}
        grounds: {road: {cost: 0.3}}
        spawns: [{faction: red, at: West, count: 20, squad: {soldier: 1}, patrol: East}]
        """,
        grid,
    )
    game.run(22)  # proving each of them the cheapest would take half as long again
    assert (
        np.hypot(
            game.bodies["x"] - game.world.lives["home_x"][:20],
            game.bodies["y"] - game.world.lives["home_y"][:20],
        )
        > 5
    ).all()
