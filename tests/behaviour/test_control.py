import json

import pytest

from tests.games import is_alive
from tests.servers import warhost
from warhost.lab.battles import duel_worlds, fight
from warhost.search.controllers import CONTROLLERS
from warhost.storage.snapshots import load_snapshot, save_snapshot
from warhost.world.players import Join

BATTLE = """
    map: {{width: 60, height: 40}}
    landmarks: {{Here: {{at: [20, 20]}}, There: {{at: [36, 20]}}}}
    spawns:
      - {{faction: red, at: Here, squad: {roster}, {line}}}
      - {{faction: blue, at: There, units: {{dummy: 2}}}}
    archetypes: {{dummy: {{abilities: bite, health: 60}}}}
"""


def control_of(game, body):
    return game.why(body)["squad"]["control"]


@pytest.mark.parametrize("controller", sorted({*CONTROLLERS} - {"random"}))
def test_any_controller_takes_a_live_squad_by_one_line(play, controller):
    game = play(BATTLE.format(roster="{soldier: 2, crossbowman: 2}", line=f"control: {controller}"))
    game.run(1)
    assert control_of(game, game.all_of("soldier")[0]) == {
        "asked": controller,
        "using": controller,
        "because": None,
    }
    game.run_until(lambda: not any(map(is_alive, game.all_of("dummy"))), within_seconds=20)


def test_the_script_is_what_moves_them():
    worlds = duel_worlds("random", "nok_av", {"soldier": 2, "crossbowman": 2})
    assert [fight(worlds[0], seed) for seed in range(3)] == [0, 0, 0]
    assert [fight(worlds[1], seed) for seed in range(3)] == [1, 1, 1]


def test_a_squad_that_the_model_cannot_represent_uses_a_script_and_says_so(play):
    game = play(BATTLE.format(roster="{soldier: 3, healer: 1}", line="tactics: elite"))
    game.run(1)
    assert control_of(game, game.the("healer")) == {
        "asked": "grouped",
        "using": "nok_av",
        "because": "the model cannot represent it: healer heals or helps its own side",
    }


def test_the_budget_goes_first_to_a_squad_that_faces_players(play):
    """Squads 0, 5 and 10 think on the same tick, and there is budget for one search."""
    camps = ", ".join(f"C{n}: {{at: [{40 + 80 * n}, 20]}}" for n in range(11))
    spawns = "".join(
        f"      - {{faction: red, at: C{n}, squad: {{soldier: 8}}, control: uctcd}}\n"
        f"      - {{faction: blue, at: C{n}, units: {{dummy: 4}}}}\n"
        for n in range(11)
    )
    game = play(
        f"""
    map: {{width: 900, height: 40}}
    landmarks: {{{camps}}}
    physics: {{search_budget: 5000}}
    brains: {{soldier: {{values: {{retreat_chance: 0}}}}}}
    tactics: {{warband: {{plays: {{pull_back: null}}}}}}
    archetypes: {{dummy: {{abilities: bite, health: 9000}}, adventurer: {{health: 9000}}}}
    spawns:
{spawns}"""
    )

    def searching():
        game.run(0.25)
        explained = [game.simulation.tactics.explain(it)["control"] for it in (0, 5, 10)]
        assert sum("search budget" in (it["because"] or "") for it in explained) == 2
        return [it["using"] for it in explained].index("uctcd")

    game.run(1)
    assert sorted(searching() for _ in range(3)) == [0, 1, 2]
    game.step(Join("Ada", place="C10"))
    game.run(0.5)
    assert [searching() for _ in range(3)] == [2, 2, 2]


def test_a_save_in_the_middle_of_a_searched_fight_carries_on_exactly(play, tmp_path):
    game = play(BATTLE.format(roster="{soldier: 2, crossbowman: 2}", line="tactics: elite"))
    game.run(1.1)
    save_snapshot(game.simulation, tmp_path / "saved")
    twin = load_snapshot(game.content, tmp_path / "saved")
    for _ in range(100):
        game.step()
        twin.step()
    assert twin.digest() == game.simulation.digest()


def test_a_live_duel_takes_a_worlds_own_tactics(tmp_path):
    (tmp_path / "world.yaml").write_text(
        "include: greenvale\ntactics: {drunk: {extends: mob, control: random}}"
    )
    options = "--live", "--world", tmp_path, "--army", "orc_fanatic", "--battles", 4, "--json"
    report = json.loads(warhost("duel", "drunk", "classic", *options).stdout)
    assert (report["score"], report["losses"], report["interval"][0]) == (0, 4, 0)


def test_a_live_duel_knows_only_the_archetypes_that_it_can_field():
    finished = warhost("duel", "classic", "nok_av", "--live", "--army", "soldier + dragoon")
    assert finished.stderr.startswith("unknown archetype 'dragoon'")


def test_a_controller_needs_no_play(play):
    game = play(
        BATTLE.format(roster="{soldier: 4}", line="tactics: bare")
        + "    tactics: {bare: {control: pgs}}"
    )
    game.run(1)
    assert game.squads[0].searched_tick > 10


def test_a_squad_that_falls_back_on_a_script_keeps_to_its_play(play):
    game = play(BATTLE.format(roster="{captain: 1, soldier: 4}", line="tactics: elite"))
    game.run_until(lambda: "flanking" in map(game.intent, game.all_of("soldier")), within_seconds=3)
