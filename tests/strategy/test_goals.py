"""Task networks, the force pool and commanders, with goals written for the purpose."""

import pytest

from tests.games import apart, open_ground
from tests.strategy.wars import faction, living, manned, within
from warhost.directing.edits import ForceGoal
from warhost.strategy.explaining import explain_goal, realm_named

WORLD = """
    landmarks: {Camp: {at: [10, 40]}, Hill: {at: [150, 40]}, Well: {at: [10, 70]}}
    factions: {red: {strategy: own, base: Camp}}
    spawns: [{faction: red, at: Camp, count: %(squads)s, squad: {soldier: 4}}]
    strategies:
      own:
        crews: {any: {}}
        temperaments: {only: {aims: %(aims)s}}
        goals: %(goals)s
    tasks:
      stay: {do: hold, allow: manned, reinforce: true, until: false}
      go: {methods: {only: {steps: [muster, stay]}}}
      %(tasks)s
"""
SQUAD_POWER = 4**0.7 * 4400


def world(goals, tasks="", squads=1, aims="{}"):
    return WORLD % {"goals": goals, "tasks": tasks, "squads": squads, "aims": aims}


def goal(task="go", at="Hill", by="war", more=""):
    return f"{{by: {by}, at: places, places: {at}, crew: any, task: {task}, {more}}}"


def planned(play, tasks):
    game = play(world(f"{{it: {goal('root')}}}", tasks), open_ground(160, 80))
    game.run(20)
    return faction(game)["goals"][0]


STEPS = """
      a: {do: wait, until: false}
      b: {do: wait, until: false}
      arm: {do: wait, until: false, effects: {army: army + 5}}
      fight: {do: wait, allow: army >= 10}
"""


@pytest.mark.parametrize(
    ("methods", "plan"),
    [
        ("{x: {steps: a}, y: {steps: b}}", ["a"]),
        ("{x: {steps: a}, y: {steps: b, weight: 2}}", ["b"]),
        ("{x: {steps: a, allow: manned}, y: {steps: b}}", ["b"]),
        ("{x: {steps: [a, fight]}, y: {steps: b}}", ["b"]),
        (
            "{x: {steps: [arm, fight]}, y: {steps: [b, arm, arm, fight]}}",
            ["b", "arm", "arm", "fight"],
        ),
        ("{x: {steps: fight}, y: {steps: [arm, root]}}", ["arm", "arm", "fight"]),
    ],
)
def test_the_planner_tries_methods_by_weight_and_backtracks_over_effects(play, methods, plan):
    assert planned(play, f"root: {{methods: {methods}}}{STEPS}")["plan"] == plan


def test_a_goal_with_no_plan_says_what_is_in_the_way(play):
    listed = planned(play, f"root: {{methods: {{x: {{steps: [a, fight]}}}}}}{STEPS}")
    assert (listed["plan"], listed["doing"]) == ([], "waiting, since 'fight' is not possible")


def test_a_network_that_recurses_for_ever_is_only_impossible(play):
    assert planned(play, f"root: {{methods: {{x: {{steps: [a, root]}}}}}}{STEPS}")["plan"] == []


@pytest.mark.parametrize(("needs", "squads"), [(0.9, 1), (1.1, 2), (3.2, 2), (3.3, 3), (6.6, 0)])
def test_a_goal_gets_the_power_that_it_needs_by_lanchester_or_nothing(play, needs, squads):
    goals = f"{{it: {goal(more=f'needs: {needs * SQUAD_POWER}')}}}"
    game = play(world(goals, squads=3), open_ground(160, 80))
    game.run(15)
    assert len(faction(game)["goals"][0]["squads"]) == squads


@pytest.mark.parametrize(("weight", "taken"), [(1.4, False), (1.6, True)])
def test_only_a_much_weightier_goal_takes_anothers_squad(play, weight, taken):
    later = goal(at="Well", more=f"weight: {weight}, allow: pursuing(first) or is_current")
    game = play(world(f"{{first: {goal()}, later: {later}}}"), open_ground(160, 80))
    game.run(30)
    assert (bool(manned(game, "later")), bool(manned(game, "first"))) == (taken, not taken)


def test_aims_decide_between_managers(play):
    goals = f"{{out: {goal(more='weight: 2')}, home: {goal(at='Well', by='defence')}}}"
    game = play(world(goals, aims="{defence: 4}"), open_ground(160, 80))
    game.run(30)
    assert manned(game, "home")
    assert all(apart(it, (10, 70)) < 8 for it in living(game))


def test_what_a_goal_only_wants_is_not_taken_from_a_manager_within_its_budget(play):
    greedy = goal(more="weight: 10, wants: 1e12, allow: pursuing(home) or is_current")
    goals = f"{{home: {goal(at='Well', by='defence')}, out: {greedy}}}"
    game = play(world(goals, squads=4), open_ground(160, 80))
    game.run(40)
    assert [len(manned(game, name)[0]["squads"]) for name in ("home", "out")] == [1, 3]


def test_a_step_that_fails_is_counted_and_the_goal_goes_elsewhere(play):
    tasks = """root: {methods: {x: {steps: [muster, try]}}}
      try: {do: hold, until: false, fails: step_time > 3 and distance > 60}"""
    weight = "weight: (1 + camp_distance / 200) / (1 + failures)"
    goals = f"{{it: {goal('root', '[Hill, Well]', more=weight)}}}"
    game = play(world(goals, tasks), open_ground(160, 80))
    within(game, 15, lambda: manned(game, "it"))
    assert manned(game, "it")[0]["x"] > 100
    within(game, 30, lambda: any(it["x"] < 100 for it in manned(game, "it")))


@pytest.mark.parametrize(("avoids", "gap_y"), [("0", 10), ("20 * ally_influence(losses)", 70)])
def test_a_way_goes_round_where_its_own_have_died(play, avoids, gap_y):
    grid = open_ground(160, 80)
    grid[:, 80] = "#"
    grid[7:14, 80] = grid[67:74, 80] = "."
    game = play(
        f"""
        landmarks: {{Camp: {{at: [10, 25]}}, Hill: {{at: [150, 25]}}, Gap: {{at: [76, 10]}}}}
        factions: {{red: {{strategy: own, base: Camp}}}}
        archetypes:
          victim: {{extends: dummy, health: 1}}
          slayer: {{extends: tower, abilities: bite, health: 1}}
        spawns:
          - {{faction: red, at: Camp, squad: {{soldier: 4}}}}
          - {{faction: red, at: Gap, spread: 0, units: {{victim: 1}}}}
          - {{faction: blue, at: Gap, spread: 0, units: {{slayer: 1}}}}
        strategies: {{own: {{crews: {{any: {{}}}}, goals: {{it: {goal()}}}}}}}
        tasks:
          go: {{methods: {{only: {{steps: [muster, walk]}}}}}}
          walk: {{do: hold, until: false, avoids: {avoids}}}
        """,
        grid,
    )
    leader = living(game, "soldier")[0]
    game.run_until(lambda: leader.x > 80, within_seconds=70)
    assert abs(leader.y - gap_y) < 5


def test_a_goal_explains_its_weight_and_its_members_name_it(play):
    more = "because: it is high, weight: 3, modifiers: [{when: is_current, factor: 2}]"
    game = play(world(f"{{it: {goal(more=more)}}}"), open_ground(160, 80))
    game.run(20)
    (listed,), before = manned(game, "it"), game.simulation.digest()
    why = explain_goal(realm_named(game.simulation.strategy, "red"), listed["id"])
    assert (why["because"], why["facts"], why["weight"]) == ("it is high", {"is_current": 1}, 6)
    assert why["options"][0]["modifiers"][0]["holds"]
    assert game.simulation.digest() == before
    assert game.why(living(game)[0])["faction_goal"]["id"] == listed["id"]


def test_a_march_with_nobody_enlisted_says_so(play):
    listed = planned(play, "root: {methods: {x: {steps: stay}}}")
    assert listed["doing"] == "waiting, since 'stay' has no step before it to enlist squads"


def test_goals_beyond_a_most_that_has_fallen_are_dropped(play):
    keys = "most: 2 - (goal_time > 20)"
    game = play(
        world(f"{{it: {goal(at='[Hill, Well]', more=keys)}}}", squads=2), open_ground(160, 80)
    )
    within(game, 30, lambda: len(manned(game, "it")) == 2)
    within(game, 25, lambda: len(faction(game)["goals"]) == 1)


def test_squads_go_round_a_safe_area_on_the_way_home_too(play):
    tasks = (
        "root: {methods: {x: {steps: [muster, visit]}}}\n      visit: {do: hold, until: arrived}"
    )
    text = world(f"{{it: {goal('root', more='allow: is_current or unseen_time > 999')}}}", tasks)
    text = text.replace("Well: {at: [10, 70]}", "Town: {at: [80, 40], radius: 12, safe: true}")
    game, nearest, farthest = play(text, open_ground(160, 80)), 99, 0
    leader = living(game)[0]
    for _ in range(140):
        game.run(1)
        nearest, farthest = min(nearest, apart(leader, (80, 40))), max(farthest, leader.x)
    assert farthest > 135
    assert leader.x < 20
    assert nearest > 12


@pytest.mark.parametrize("aims", ["{war: 0}", "{war: 0.1, defence: 9}"])
def test_a_forced_goal_takes_its_squad_whatever_the_aims_are(play, aims):
    own, forced = goal(at="Well", by="defence"), goal(more="weight: 0")
    game = play(world(f"{{own: {own}, forced: {forced}}}", aims=aims), open_ground(160, 80))
    within(game, 30, lambda: manned(game, "own"))
    game.step(ForceGoal("red", "forced", "Hill", 600))
    within(game, 30, lambda: manned(game, "forced"))
