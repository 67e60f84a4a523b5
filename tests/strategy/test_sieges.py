import json

import pytest

from tests.games import write_world
from tests.live.edits import switch
from tests.strategy.forts import fort, inside
from tests.strategy.wars import faction, owner, within
from warhost.cli.wars import goal_in_words
from warhost.content.compiled import load_content
from warhost.content.mistakes import ContentError
from warhost.world.walls.ramparts import Doing

HOST = """
    factions: {red: {base: Camp, strategy: host}}
    strategies:
      host:
        crews: {army: {}}
        goals:
          take:
            {by: war, at: enemy_sites, allow: is_theirs, wants: 1e12, task: lay_siege, crew: army}
    spawns: [{faction: red, at: Camp, count: 4, squad: {soldier: 5}}]
"""


def besieged(siege="{}", more=""):
    return fort(f"{HOST}    tasks: {{assault: {{siege: {siege}}}}}\n{more}")


def siege_of(game):
    goals = faction(game)["goals"]
    return (goals and goals[0]["siege"]) or {"lanes": [], "reserve": [], "inside": []}


def lanes(game, state):
    return [it for it in siege_of(game)["lanes"] if it["state"] == state]


def test_a_failed_lane_joins_the_reserve_which_goes_where_an_entry_opens(play):
    tactics = """{
        storm: {share: 1, goes: true, fails: lane_time > 8},
        breach: null,
        climb: {goes: siege_time > 12, weight: 1 / distance, fails: false}}"""
    siege = f"{{reserve: 0.5, most_lanes: 2, stand_off: 15, tactics: {tactics}}}"
    game = play(besieged(siege, "    archetypes: {gate: {health: 1e6}}"))
    within(game, 60, lambda: lanes(game, "attacking"))
    (storm,) = lanes(game, "attacking")
    assert storm["is_gate"] and len(siege_of(game)["reserve"]) == 2
    within(game, 30, lambda: lanes(game, "failed"))
    assert len(siege_of(game)["reserve"]) == 2 and inside(game, "red") == 0
    within(game, 60, lambda: lanes(game, "open"))
    (entry,) = lanes(game, "open")
    assert entry["tactic"] == "climb" and len(entry["squads"]) == 4
    within(game, 60, lambda: owner(game, "Keep") == "red")
    assert game.world.walls.standing.all()


def test_a_weak_wall_is_breached_instead_of_the_gate(play):
    game = play(
        besieged(
            "{lanes: 1, stand_off: 15}",
            "    archetypes: {wall: {health: 500}, gate: {health: 3600}}",
        )
    )
    within(game, 90, lambda: lanes(game, "open"))
    assert [it["tactic"] for it in lanes(game, "open")] == ["breach"]
    within(game, 40, lambda: owner(game, "Keep") == "red")
    assert game.the("gate").health == 3600


def test_once_through_one_wall_it_lays_siege_to_the_next(play):
    text = besieged(
        "{lanes: 1, stand_off: 4}", "    archetypes: {wall: {health: 300}, gate: {health: 200}}"
    )
    text = text.replace(
        "      Gate:", "      Donjon: {area: [[80, 50], [90, 50], [90, 60], [80, 60]]}\n      Gate:"
    )
    game = play(text.replace("walls: {", "walls: {Donjon: {site: Keep}, "))
    within(game, 60, lambda: [it["wall"] for it in lanes(game, "attacking")] == ["Wall"])
    within(game, 60, lambda: [it["wall"] for it in lanes(game, "attacking")] == ["Donjon"])
    assert owner(game, "Keep") == "blue"
    within(game, 40, lambda: owner(game, "Keep") == "red")


def test_squads_inside_are_led_by_influence(play):
    def nearest_to_the_yard(weight):
        siege = f"{{lanes: 1, stand_off: 8, inside: {{weight: {weight}, modifiers: []}}}}"
        more = "    archetypes: {gate: {health: 200}, idol: {extends: dummy, traits: grazer}}"
        text = besieged(siege, more).replace("Yard: {at: [75, 46]", "Yard: {at: [92, 44]")
        game = play(
            text.replace("spawns: [", "spawns: [{faction: red, at: Yard, units: {idol: 1}}, ")
        )
        within(game, 60, lambda: len(siege_of(game)["inside"]) == 4)
        game.run(6)
        return min(abs(it.x - 92) + abs(it.y - 44) for it in game.all_of("soldier"))

    assert nearest_to_the_yard("ally_influence(grazing)") < 6 < nearest_to_the_yard("1")


def test_a_siege_is_explained_and_goes_on_alike_from_a_snapshot(play):
    game = play(besieged("{stand_off: 15}"))
    within(game, 90, lambda: Doing.CLIMBING in game.world.walls.crossings["doing"])
    soldier = game.all_of("soldier")[0]
    told = json.loads(json.dumps(game.why(soldier)))["faction_goal"]["siege"]
    assert {it["tactic"] for it in told["lanes"]} == {"storm", "climb"}
    assert "Lanes: storm at the gate (70, 55), " in goal_in_words(faction(game)["goals"][0])

    twin = switch(game, game.content)
    edited = switch(game, play(besieged("{stand_off: 16}")).content)
    disarmed = switch(game, play(besieged("{tactics: {climb: null}}")).content)
    assert siege_of(edited) == siege_of(game) and not siege_of(disarmed)["lanes"]
    for each in (game, twin, disarmed):
        each.run(10)
    assert twin.simulation.digest() == game.simulation.digest()
    assert siege_of(disarmed)["lanes"]

    unwalled = switch(game, play(besieged().replace("walls: {Wall", "# {Wall")).content)
    within(unwalled, 60, lambda: owner(unwalled, "Keep") == "red")


def test_a_goal_with_no_method_can_plan_a_siege(play):
    text = besieged("{stand_off: 15}", "    archetypes: {gate: {health: 200}}")
    text = text.replace("tasks: {", "tasks: {win: {achieves: is_ours, using: [enlist, assault]}, ")
    game = play(text.replace("task: lay_siege", "task: win"))
    within(game, 90, lambda: lanes(game, "open"))
    within(game, 60, lambda: game.simulation.strategy.annals.totals["red/achieved"])


def test_a_siege_needs_an_attack(tmp_path):
    text = fort("    tasks: {assault: {do: hold}}")
    with pytest.raises(ContentError, match=r"\.yaml:\d+: siege: this needs `do: attack`"):
        load_content(write_world(tmp_path, text))
