"""NPCs and the shape of the land."""

import numpy as np
import pytest

from tests.games import apart, open_ground
from warhost.world.players import Use
from warhost.world.routes import LONG, SHORT

MIGRANTS = """
    brains: {migrant: {actions: {migrate: {do: fall_back}}}}
    archetypes: {migrant: {brain: migrant}}
"""


def river_with_a_bridge():
    grid = open_ground(120, 60)
    grid[:, 55:65] = "~"
    grid[29:31, 55:65] = "."
    return grid


CROSSING = """
    landmarks: {West: {at: [15, 30], radius: 24}, East: {at: [105, 30], radius: 24}}
    factions: {red: {hostile_to: [], base: East}, blue: {base: West}}
"""
ALONE = """
    spawns:
      - {faction: red, at: West, units: {migrant: 200}}
      - {faction: blue, at: East, units: {migrant: 200}}
"""
IN_SQUADS = """
    spawns:
      - {faction: red, at: West, count: 25, spread: 9, squad: {soldier: 8}, patrol: East}
      - {faction: blue, at: East, count: 25, spread: 9, squad: {soldier: 8}, patrol: West}
"""


@pytest.mark.parametrize("crowds", [ALONE, IN_SQUADS], ids=["alone", "in squads"])
def test_crowds_of_200_pass_a_two_cell_bridge_from_both_sides(play, crowds):
    first = play(MIGRANTS + CROSSING + crowds, river_with_a_bridge())
    for game in map(first.with_seed, range(3)):
        eastbound = game.bodies["x"] < 60
        assert (eastbound.sum(), len(eastbound)) == (200, 400)

        def all_across(game=game, eastbound=eastbound):
            assert game.in_walls() == 0
            return np.where(eastbound, game.bodies["x"] > 68, game.bodies["x"] < 52).all()

        game.run_until(all_across, within_seconds=120)


def test_200_sent_to_a_sealed_cell_search_for_nothing_and_give_up(play):
    grid = open_ground(120, 60)
    grid[10:50, 70:110] = "#"
    grid[30, 90] = "."
    game = play(
        MIGRANTS
        + """
    landmarks: {Start: {at: [15, 30]}, Vault: {at: [90, 30]}}
    factions: {red: {base: Vault}}
    spawns: [{faction: red, at: Start, units: {migrant: 200}}]
""",
        grid,
    )
    game.run(5)
    assert game.world.motors["no_way"][:200].all()
    assert game.bodies["x"].max() < 30
    assert game.world.requests.queues["head"][[SHORT, LONG]].tolist() == [0, 0]


def test_one_search_serves_a_whole_squad(play):
    grid = open_ground(120, 60)
    grid[:40, 60] = "#"
    game = play(
        """
        landmarks: {West: {at: [10, 10]}, East: {at: [110, 10]}}
        spawns: [{faction: red, at: West, squad: {soldier: 16}, patrol: East}]
        """,
        grid,
    )
    game.run(10)
    assert game.world.requests.queues[SHORT].head == 1
    game.run_until(lambda: (game.bodies["x"] > 100).all(), within_seconds=60)


def test_a_soldier_shot_from_an_island_takes_cover(play):
    grid = open_ground(40, 30)
    grid[:, 12:15], grid[17:20, 20] = "~", "#"
    game = play(
        """
        landmarks: {Island: {at: [8, 15]}, Shore: {at: [18, 15]}}
        players: {start: Island, spread: 0}
        spawns: [{faction: red, at: Shore, spread: 0, units: {soldier: 1}}]
        brains: {soldier: {values: {retreat_chance: 0}, actions: {stroll: null}}}
        """,
        grid,
    )
    player, soldier = game.join(), game.the("soldier")
    player_at = player.copy()
    game.step(Use(int(player.id), int(soldier.id), "bow"))
    for _ in range(20 * 6):
        player.x, player.y = player_at.x, player_at.y  # they stay where they are
        game.step()
    assert (game.intent(soldier), soldier.health) == ("take_cover", 88)
    assert apart(soldier, (21, 18.5)) < 2.5
    assert game.simulation.agents.senses[0].enemies == 0


def fact_holds(play, condition, spot, grid):
    game = play(
        f"""
        landmarks: {{Spot: {{at: {list(spot)}}}, Foe: {{at: [45, 20]}}}}
        brains:
          probe: {{targets: {{weight: 1}}, actions: {{holds: {{do: stand, allow: "{condition}"}}}}}}
        archetypes: {{probe: {{brain: probe}}}}
        spawns:
          - {{faction: red, at: Spot, spread: 0, units: {{probe: 1}}}}
          - {{faction: blue, at: Foe, spread: 0, units: {{dummy: 1}}}}
        """,
        grid,
    )
    game.run(0.25)
    return game.intent(game.the("probe")) == "holds"


@pytest.mark.parametrize(
    ("condition", "true_at", "false_at"),
    [
        ("in_dead_end", (10, 20), (60, 20)),
        ("chokepoint_distance < 12", (33, 5), (33, 35)),
        ("cover_distance < 5", (50, 28), (58, 15)),
    ],
)
def test_rules_can_ask_about_the_land(play, condition, true_at, false_at):
    grid = open_ground(90, 40)
    grid[7:, 28] = grid[:3, 28] = grid[29:31, 52:54] = "#"
    assert fact_holds(play, condition, true_at, grid)
    assert not fact_holds(play, condition, false_at, grid)


@pytest.mark.parametrize(("sign", "ends"), [("", "near"), ("-", "far")])
def test_a_field_steers_toward_or_away_from_a_layer_and_round_walls(play, sign, ends):
    grid = open_ground(140, 64)
    grid[:48, 36] = "#"
    game = play(
        f"""
        landmarks: {{Start: {{at: [45, 12]}}, Beacon: {{at: [20, 12]}}}}
        influence: {{scent: {{source: presence, half_life: 0s, spread: 150}}}}
        brains:
          hound: {{actions: {{track: {{do: climb, field: {sign}enemy_influence(scent)}}}}}}
        archetypes: {{hound: {{brain: hound}}}}
        spawns:
          - {{faction: red, at: Start, units: {{hound: 4}}}}
          - {{faction: blue, at: Beacon, units: {{dummy: 1}}}}
        """,
        grid,
    )
    game.run(40)
    distances = [apart(hound, game.the("dummy")) for hound in game.all_of("hound")]
    assert max(distances) < 10 if ends == "near" else min(distances) > 50


def test_grazers_drift_to_the_food(play):
    grid = open_ground(100, 32)
    grid[:, 60:] = "="
    game = play(
        """
        landmarks: {Start: {at: [42, 16]}}
        influence: {food: {grounds: {road: 1}}}
        spawns: [{faction: blue, at: Start, units: {grazer: 6}}]
        """,
        grid,
    )
    game.run(90)
    assert (game.bodies["x"] > 60).all()


def test_cover_is_from_each_enemy_and_not_from_their_middle(play):
    grid = open_ground(40, 40)
    grid[20, 20] = grid[16:25, 8] = "#"
    game = play(
        """
        landmarks: {Here: {at: [12, 20]}, North: {at: [20, 17]}, South: {at: [20, 23]}}
        brains: {hider: {actions: {hide: {do: take_cover}}}}
        archetypes: {hider: {brain: hider}}
        defaults: {spawns: {spread: 0, faction: blue, units: {dummy: 1}}}
        spawns: [{faction: red, at: Here, units: {dummy: 0, hider: 1}}, {at: North}, {at: South}]
        """,
        grid,
    )
    game.run(5)
    assert game.simulation.agents.senses["enemies"][game.the("hider").id % 2**20] == 0
