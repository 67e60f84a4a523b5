"""What a large world does to save time."""

import pytest

from tests.games import Game, greenvale, open_ground
from warhost.agents.facts import Fact
from warhost.content.compiled import load_content
from warhost.simulation import successor
from warhost.world.routes import LONG, RUSH_HOUR


def test_the_shorter_rules_for_the_calm_change_nothing(monkeypatch):
    quick = Game(greenvale())
    monkeypatch.setattr("warhost.agents.compiler.WHEN_CALM", {})
    whole = Game(load_content("greenvale"))
    assert len(quick.content.book.code) < 0.9 * len(whole.content.book.code)
    for game in (quick, whole):
        game.run(90)
    assert quick.simulation.digest() == whole.simulation.digest()


@pytest.mark.parametrize(("start", "share"), [("Camp", 1), ("Away", 0.25)])
def test_npcs_and_squads_think_less_often_only_far_from_a_player(play, start, share):
    game = play(f"""
        map: {{width: 400, height: 40}}
        landmarks: {{Camp: {{at: [20, 20]}}, Away: {{at: [380, 20]}}}}
        physics: {{far_turns: 4}}
        players: {{start: {start}}}
        spawns: [{{faction: blue, at: Camp, squad: {{soldier: 8}}}}]
    """)
    game.join()
    thoughts = orders = 0
    for _ in range(400):
        game.simulation.agents.orders["pace"] = 0
        game.step()
        thoughts += game.simulation.agents.due.starts[-1]
        orders += game.simulation.agents.orders["pace"].any()
    assert (thoughts, orders) == (800 * share, 80 * share)


def test_a_rush_for_routes_over_mixed_ground_is_soon_served(play):
    grid = open_ground(200, 200)
    grid[::7] = grid[:, ::7] = "="
    grid[:170, 100] = "#"
    game = play(
        """
        landmarks: {West: {at: [40, 20]}, East: {at: [160, 20]}}
        spawns: [{faction: blue, at: West, count: 60, squad: {soldier: 1}, patrol: East}]
        """,
        grid,
    )
    waiting = []
    for _ in range(300):
        game.step()
        waiting.append(game.world.requests.queues["length"][LONG])
    assert max(waiting) > 2 * RUSH_HOUR
    assert waiting[-1] <= RUSH_HOUR


def test_allies_count_behind_a_wall_and_enemies_do_not(play):
    grid = open_ground(30, 20)
    grid[:, 15] = "#"
    game = play(
        """
        landmarks: {Here: {at: [12, 10]}, Beyond: {at: [18, 10]}}
        defaults: {spawns: {spread: 0}}
        spawns:
          - {faction: blue, at: Here, units: {dummy: 1}}
          - {faction: blue, at: Beyond, units: {dummy: 1}}
          - {faction: red, at: Beyond, units: {dummy: 1}}
        """,
        grid,
    )
    game.run(2)
    read = game.simulation.agents.read
    assert [read(it, 0, [0, 1]).tolist() for it in (Fact.ALLIES, Fact.ENEMIES)] == [[2, 2], [0, 1]]


def test_not_looking_round_with_no_enemy_near_changes_nobodys_life(monkeypatch):
    quick = Game(greenvale())
    monkeypatch.setattr("warhost.agents.compiler.asks_of_allies", lambda rules, since: True)
    whole = Game(load_content("greenvale"))
    assert not quick.content.agents.brains.brains["counts_allies"].all()
    for game in (quick, whole):
        game.run(90)
    assert quick.world.bodies.tolist() == whole.world.bodies.tolist()


CROWD = """
    landmarks: {Square: {at: [20, 10]}}
    spawns: [{faction: blue, at: Square, spread: 2, units: {watcher: 300}}]
    archetypes: {watcher: {extends: villager, sight: 50}}
"""


def test_allies_are_counted_when_asked_of_those_whose_rules_never_ask(play):
    game = play(CROWD, open_ground(40, 20))
    game.step()
    before = game.simulation.digest()
    counts = game.simulation.agents.read(Fact.ALLIES, 0, range(300))
    assert counts.tolist() == [300] * 300
    assert game.simulation.digest() == before
    restored = successor(game.content, 0, game.simulation.state(), game.simulation.legend)
    assert restored.agents.read(Fact.ALLIES, 0, [0]) == 300


def test_a_hook_can_ask_anyone_about_their_allies(play):
    hook = "    hooks: {crush: {on: began, when: allies > 100, do: {health: 0.5}}}"
    game = play(CROWD + hook, open_ground(40, 20))
    game.run(1)
    assert game.world.bodies["health"][:300].max() < 30


@pytest.mark.parametrize(("base_x", "refuge_m"), [(220, 200), (380, 0)])
def test_home_is_the_refuge_of_one_who_lives_far_from_its_base(play, base_x, refuge_m):
    game = play(f"""
        map: {{width: 400, height: 40}}
        landmarks: {{Home: {{at: [20, 20]}}, Base: {{at: [{base_x}, 20]}}}}
        factions: {{blue: {{base: Base}}}}
        spawns: [{{faction: blue, at: Home, spread: 0, units: {{dummy: 1}}}}]
    """)
    (distance,) = game.simulation.agents.read(Fact.REFUGE_DISTANCE, 0, [0])
    assert distance == pytest.approx(refuge_m, abs=1)
