"""Trying out plans that give each group a script: what the three greedy searches share."""

from warhost.core.kernels import helper, inlined
from warhost.search.battle import FOREVER, Battle, copy_battle
from warhost.search.climbing import EVERYONE, Climb, Climbs, begin_climb, climb_on
from warhost.search.evaluation import Evaluation, Sandbox, has_work_left, value_of
from warhost.search.grouping import group_singly
from warhost.search.scripts import Script, follow, play

# A plan's options. The first is where every search starts, and what it falls back on.
PORTFOLIO = (Script.NOK_AV.value, Script.KITING_AV.value, Script.CLUSTER.value)
FIGHTING_OPTIONS = 2  # without Cluster, which is no plan for a whole battle
PLAN_ROUNDS = 100  # of a playout in which units keep their scripts throughout
GLANCE_TICKS = 40  # how far a plan is played for an evaluation other than the playout


@inlined
def _hand_out(climb: Climb, battle: Battle, side: int) -> None:
    for index in range(battle.counts[side]):
        battle.units[side, index].script = PORTFOLIO[climb.plan[climb.group_of[index]]]


@inlined
def adopt_best(climb: Climb, battle: Battle, side: int) -> None:
    for group in range(climb.groups):
        climb.plan[group] = climb.best[group]
    _hand_out(climb, battle, side)


@helper
def try_plans(box: Sandbox, climbs: Climbs, follow_ticks: int, rounds: int) -> float:
    """The searcher's lead if both sides follow their plans for so long, and then play NOK-AV."""
    query, trial = box.queries[0], box.battles[1]
    copy_battle(box.battles[0], trial)
    for side in range(2):
        _hand_out(climbs[side], trial, side)
    horizon = FOREVER if query.evaluation == Evaluation.PLAYOUT else trial.now + GLANCE_TICKS
    last_round = trial.rounds + rounds
    query.work += play(box.model, trial, min(trial.now + follow_ticks, horizon), last_round)
    for side in range(2):
        follow(trial, side, Script.NOK_AV)
    query.work += play(box.model, trial, horizon, last_round)
    return value_of(box.model, trial, query)


@inlined
def improve(box: Sandbox, climbs: Climbs, side: int, follow_ticks: int, rounds: int) -> None:
    """Run a side's pass against the other's plan, to its end or to that of the budget."""
    query, more = box.queries[0], True
    while more and has_work_left(query):
        lead = try_plans(box, climbs, follow_ticks, rounds)
        more = climb_on(climbs[side], lead if side == query.side else -lead)


@inlined
def _best_for_all(box: Sandbox, climbs: Climbs, side: int) -> int:
    begin_climb(climbs[1 - side], 0, 0, 0)
    begin_climb(climbs[side], 0, EVERYONE, 0)
    improve(box, climbs, side, FOREVER, PLAN_ROUNDS)
    return int(climbs[side].best[0])


@helper
def seed_both_sides(box: Sandbox, climbs: Climbs) -> None:
    """Ready a pass over each side's units, from the one script that does best against NOK-AV."""
    us = box.queries[0].side
    for side in range(2):
        group_singly(box.battles[0], side, climbs[side])
        climbs[side].options = FIGHTING_OPTIONS
    ours, theirs = _best_for_all(box, climbs, us), _best_for_all(box, climbs, 1 - us)
    for side in range(2):
        begin_climb(climbs[side], ours if side == us else theirs, 0, climbs[side].groups)
