"""The coarse model of a war, and the two searches on it."""

import json
from itertools import product

import numpy as np
import pytest

from tests.games import open_ground
from tests.live.edits import switch
from tests.strategy.wars import faction, manned
from warhost.storage.snapshots import load_snapshot, save_snapshot
from warhost.strategy.foresight import ahtn, mcts

SEARCHES = pytest.mark.parametrize("search", ["mcts", "ahtn"])
WORLD = """
    landmarks: {Camp: {at: [10, 20]}, Mill: {at: [110, 20]}, Ford: {at: [60, 140]}}
    factions: {red: {strategy: own, base: Camp, %(cheats)s}}
    sites: {Camp: {can_fall: true}, Mill: {owner: blue}, %(sites)s}
    spawns:
      - {faction: red, at: Camp, count: %(ours)s, squad: {soldier: 4}}
      - {faction: blue, at: Mill, count: %(theirs)s, spread: 2, squad: {soldier: 4}, garrison: true}
    strategies:
      own:
        crews: {any: {}}
        foresight:
          {search: %(search)s, goals: [take, rest], caution: 1, expects: 0, %(terms)s}
        goals:
          take: {by: war, at: enemy_sites, allow: is_theirs, most: 2, task: besiege, crew: any}
          rest: {by: defence, at: own_sites, weight: 0.1, task: stand_by, crew: any}
"""


def world(search, ours=3, theirs=2, sees=True, sites="", terms=""):
    cheats = "cheats: {sight: true}" if sees else ""
    return WORLD % locals()


def after(play, seconds, text, grid=None):
    game = play(text, open_ground(130, 160) if grid is None else grid)
    game.run(seconds)
    return game


@SEARCHES
def test_it_expects_the_losses_that_lanchester_gives(play, search):
    forecast = faction(after(play, 18, world(search)))["forecast"]
    survivors = (1 - (2 / 3) ** 1.7) ** (1 / 1.7)
    assert (forecast["chose"], forecast["takes"]) == (["take at Mill"], ["Mill"])
    assert forecast["enemy_losses"] == 1
    assert forecast["own_losses"] == pytest.approx(1 - survivors, abs=0.06)
    assert forecast["says"].endswith("of its army to the enemy's 100%.")


@pytest.mark.parametrize(("search", "attacks"), [("null", True), ("mcts", False), ("ahtn", False)])
def test_it_declines_a_fight_that_it_would_lose(play, search, attacks):
    assert bool(manned(after(play, 16, world(search, theirs=4)), "take")) == attacks


@SEARCHES
def test_it_knows_nothing_of_an_army_that_it_has_not_seen(play, search):
    few, many = (after(play, 18, world(search, theirs=it, sees=False)) for it in (1, 6))
    assert faction(few)["forecast"] == faction(many)["forecast"]
    assert manned(many, "take")


@SEARCHES
def test_the_models_armies_go_round_walls(play, search):
    walled = open_ground(130, 160)
    walled[:130, 60:62] = "#"
    text = world(search, ours=4, theirs=1, terms="horizon: 80s")
    assert faction(after(play, 18, text))["forecast"]["takes"] == ["Mill"]
    assert faction(after(play, 18, text, walled))["forecast"]["takes"] == []


def asked(play, monkeypatch, module, text):
    """The last question that was put to a search, and a way to put it again."""
    calls, search = [], module.search
    monkeypatch.setattr(module, "search", lambda *it: (calls.append(it), search(*it))[1])
    after(play, 18, text)
    board, *arguments = calls[-1]

    def again(*arguments, work=10**9):
        board.terms["work_left"], board.terms["futures"] = work, 0
        return search(board, *arguments)

    return again, arguments


def test_tree_search_finds_what_trying_every_allotment_does(play, monkeypatch):
    text = world("mcts", ours=4, theirs=1, sites="Ford: {owner: blue}", terms="inertia: 0")
    again, (tree, allowed, _, *dice) = asked(play, monkeypatch, mcts, text)

    def value(allowed, present, **limits):
        again(tree, allowed, np.array(present, np.int32), *dice, **limits)
        return tree.best_values.mean()

    choices = np.eye(allowed.shape[1], dtype=np.uint8)
    every = [value(choices[list(it)], it) for it in product(range(len(choices)), repeat=4)]
    idle = [len(choices) - 1] * 4
    assert len(set(every)) > 20
    assert value(allowed, idle, work=30_000) == pytest.approx(max(every), rel=0.01)


def test_pruning_changes_no_value(play, monkeypatch):
    text = world("ahtn", sites="Ford: {owner: blue}", terms="horizon: 90s")
    again, (plies, allowed) = asked(play, monkeypatch, ahtn, text)

    def value(choices):
        again(plies, choices)
        return plies[0].best

    alone = [value(it) for it in np.eye(len(allowed), dtype=np.uint8)[allowed > 0]]
    assert len(set(alone)) > 2
    assert value(allowed) == pytest.approx(max(alone))


@SEARCHES
@pytest.mark.parametrize("terms", ["effort: 1", "inertia: 1e18 * 1e18, site_worth: 1 / 0"])
def test_it_answers_whatever_its_terms(play, search, terms):
    assert faction(after(play, 18, world(search, terms=terms)))["forecast"]["chose"]


@SEARCHES
def test_a_war_larger_than_the_board_is_still_directed(play, search):
    spots = {f"S{n}": [20 + 50 * (n % 6), 20 + 60 * (n // 6)] for n in range(30)}
    sides = {name: "red" if x < 150 else "blue" for name, (x, _) in spots.items()}
    strategy = {"extends": "generals", "foresight": {"search": search}}
    text = {
        "landmarks": {name: {"at": at} for name, at in spots.items()},
        "sites": {name: {"owner": side} for name, side in sides.items()},
        "factions": {"red": {"strategy": "own", "base": "S0", "cheats": {"sight": True}}},
        "strategies": {"own": strategy | {"goals": {"conquer": {"most": 12}}}},
        "spawns": [
            {"faction": side, "at": name, "count": 1 + (side == "red"), "squad": {"soldier": 3}}
            for name, side in sides.items()
        ],
    }
    as_yaml = "\n".join(f"{key}: {json.dumps(value)}" for key, value in text.items())
    game = after(play, 80, as_yaml, open_ground(300, 280))
    listed = [squad for it in faction(game)["goals"] for squad in it["squads"]]
    assert len(listed) == len(set(listed)) > 20
    assert manned(game, "conquer") or manned(game, "intercept")


@SEARCHES
def test_a_save_changes_nothing(play, tmp_path, search):
    game = after(play, 30, world(search))
    save_snapshot(game.simulation, tmp_path / "save")
    twin = load_snapshot(game.content, tmp_path / "save")
    for _ in range(600):
        game.step()
        twin.step()
    assert twin.digest() == game.simulation.digest()


def test_an_edit_turns_it_on_and_off(play):
    game = after(play, 16, world("null", theirs=5))
    assert manned(game, "take") and faction(game)["forecast"] is None
    game = switch(game, after(play, 0, world("ahtn", theirs=5)).content)
    game.run(6)
    (resting,) = manned(game, "rest")
    assert not manned(game, "take") and "chose to rest at Camp" in resting["forecast"]["says"]
    game = switch(game, after(play, 0, world("null", theirs=5)).content)
    game.run(10)
    assert manned(game, "take") and faction(game)["forecast"] is None
