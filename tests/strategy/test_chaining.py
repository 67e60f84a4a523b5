"""Goals with no written method."""

import pytest

from tests.games import open_ground
from tests.strategy.test_goals import goal, planned, world
from tests.strategy.wars import faction, within
from warhost.cli.wars import goal_in_words

STEPS = """
      idle: {do: wait, until: false}
      arm: {do: wait, until: false, effects: {army: army + 5}}
      hire: {do: wait, until: false, effects: {army: army + 10}, cost: %s}
      fight: {do: wait, until: false, allow: army >= 10, effects: {at_spot: true}}
"""


def achieved(game):
    return game.simulation.strategy.annals.totals["red/achieved"]


@pytest.mark.parametrize(
    ("root", "hire_costs", "plan"),
    [
        ("{achieves: at_spot, using: [fight, idle, arm]}", 1, ["arm", "arm", "fight"]),
        ("{achieves: at_spot, using: [fight, arm, hire]}", 1.9, ["hire", "fight"]),
        ("{achieves: at_spot, using: [fight, arm, hire]}", 2, ["hire", "fight"]),
        ("{achieves: at_spot, using: [fight, arm, hire]}", 2.1, ["arm", "arm", "fight"]),
        ("{achieves: army >= 15, using: [hire, arm]}", "9 - 1.7 * army", ["arm", "hire"]),
        ("{achieves: army >= 40, using: arm}", 1, ["arm"] * 8),
        ("{achieves: at_spot, using: [fight, hire], methods: {own: {steps: idle}}}", 1, ["idle"]),
        (
            "{achieves: at_spot, using: [fight, hire], methods: {own: {steps: fight}}}",
            1,
            ["hire", "fight"],
        ),
        (
            "{methods: {own: {steps: [arm, gather, fight]}}}\n"
            "      gather: {achieves: army >= 10, using: [hire, arm]}",
            1.5,
            ["arm", "arm", "fight"],
        ),
    ],
)
def test_the_cheapest_chain_is_found(play, root, hire_costs, plan):
    assert planned(play, f"root: {root}{STEPS % hire_costs}")["plan"] == plan


@pytest.mark.parametrize("root", ["at_spot, using: [fight, idle]", "army >= 45, using: arm"])
def test_a_goal_that_no_chain_achieves_says_so(play, root):
    listed = planned(play, f"root: {{achieves: {root}}}{STEPS % 1}")
    assert listed["doing"] == "waiting, since 'root' is achieved by no chain of its tasks"


def test_a_chain_enlists_before_it_marches_and_is_then_carried_out(play):
    tasks = "root: {achieves: at_spot, using: [travel, enlist]}"
    game = play(world(f"{{it: {goal('root')}}}", tasks), open_ground(160, 80))
    game.run(15)
    listed = faction(game)["goals"][0]
    assert (listed["plan"], listed["achieves"]) == (["travel"], "at_spot")
    assert goal_in_words(listed).endswith("To achieve at_spot, it plans: travel.")
    assert not achieved(game)
    within(game, 90, lambda: achieved(game))


def test_effects_that_prove_false_achieve_nothing(play):
    tasks = "root: {achieves: at_spot, using: wish}\n      wish: {do: wait, effects: {at_spot: 1}}"
    game = play(world(f"{{it: {goal('root')}}}", tasks), open_ground(160, 80))
    game.run(20)
    assert faction(game)["goals"][0]["last_setback"] == "its plan ended without achieving it"
    assert not achieved(game)
