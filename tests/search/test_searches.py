import numpy as np
import pytest

from tests.search.fields import Field, duel, fight
from warhost.lab import duels
from warhost.search import abcd
from warhost.search.climbing import EVERYONE, begin_climb, climb_on, new_climbs
from warhost.search.controllers import EVALUATIONS, SEARCHES, Searcher
from warhost.search.ngs import nest_on
from warhost.search.scripts import Script

# Our plans a, b and c, against the enemy's x and y.
PAYOFFS = np.array([[2, -2], [-2, 2], [1, 1]], float)
A, B, C = range(3)


def climbs_of(*options, groups=1):
    climbs = new_climbs()
    climbs["groups"], climbs["options"] = groups, options
    return climbs


def best_response(climb, start, values):
    begin_climb(climb, start, 0, 1)
    while climb_on(climb, values[climb.plan[0]]):
        pass
    return int(climb.best[0])


def test_greedy_responses_cycle_and_never_find_the_safe_plan():
    ours, theirs = climbs_of(3, 2)
    plan, reply, plans = A, 0, []
    for _ in range(6):
        plan = best_response(ours, plan, PAYOFFS[:, reply])
        reply = best_response(theirs, reply, -PAYOFFS[plan])
        plans.append(plan)
    assert plans == [A, B] * 3


@pytest.mark.parametrize("plan", [A, B, C])
@pytest.mark.parametrize("reply", [0, 1])
def test_nested_greedy_search_finds_the_safe_plan(plan, reply):
    ours, theirs = climbs_of(3, 2)
    begin_climb(ours, plan, 0, 1)
    begin_climb(theirs, reply, 0, 1)
    while nest_on(ours, theirs, PAYOFFS[ours.plan[0], theirs.plan[0]]):
        pass
    assert (ours.best[0], ours.best_value) == (C, 1)


def test_a_pass_tries_everyone_and_then_each_group_and_keeps_strict_gains():
    climb, tried, more = climbs_of(2, 2, groups=3)[0], [], True
    values = {"000": 0, "111": 1, "011": 1, "101": 2, "100": 0}
    begin_climb(climb, 0, EVERYONE, 3)
    while more:
        tried.append("".join(map(str, climb.plan[:3])))
        more = climb_on(climb, values[tried[-1]])
    assert tried == list(values)
    assert climb.best[:3].tolist() == [1, 0, 1]


def test_units_are_grouped_by_archetype_and_third_of_health():
    healths = [("marine", 40), ("marine", 30), ("marine", 20), ("zergling", 35), ("marine", 14)]
    ours = [(name, 100, 100 + 10 * n, health) for n, (name, health) in enumerate(healths)]
    field, climbs = Field(ours, [("dragoon", 300, 100)]), new_climbs()
    SEARCHES["grouped"].run(field.searcher.box, climbs, 0, EVALUATIONS["playout"], 10_000)
    assert climbs[0].group_of[:5].tolist() == [0, 0, 1, 2, 1]


@pytest.mark.parametrize(
    ("evaluation", "worth"),
    [
        ("ltd", 9 + 16 + 25),
        ("ltd2", 3 + 4 + 5),
        ("lanchester", 2**0.7 * (9 + 16) + 25),
    ],
)
def test_evaluations_follow_their_formulas(evaluation, worth):
    field = Field([("marine", 0, 0, 9), ("marine", 0, 9, 16)], [("marine", 90, 0, 25)])
    field.searcher.search("grouped", evaluation, 0, 0)
    assert field.searcher.box.queries[0].scale == pytest.approx(worth * 6 / 16)


@pytest.mark.parametrize("search", SEARCHES)
def test_each_search_beats_nok_av(search):
    assert fight(search, "nok_av", 20, start="separated").score >= 0.85


@pytest.mark.parametrize("search", ["pgs", "ngs"])
def test_a_vulture_is_told_to_kite_a_zealot(search):
    field = Field([("vulture", 600, 350)], [("zealot", 700, 350)])
    field.searcher.search(search, "playout", 0, 10_000)
    assert field.side(0)[0].script == Script.KITING_AV


@pytest.mark.parametrize("search", ["abcd", "uctcd"])
@pytest.mark.parametrize("evaluation", EVALUATIONS)
def test_a_tree_search_finds_the_kill_that_nok_av_misses(search, evaluation):
    """NOK-AV shoots the helpless Dragoon, which lives. The Marine could die before it fires."""

    def survivors(searching):
        enemies = [("dragoon", 270, 100, 8), ("marine", 280, 100, 20)]
        field = Field([("vulture", 100, 100, 6)], enemies)
        field.side(1)[0].ready_at = field.side(1)[0].free_at = 200
        if searching:
            field.searcher.search(search, evaluation, 0, 20_000)
        field.play_until()
        return field.battle.counts.tolist()

    assert (survivors(False), survivors(True)) == ([0, 2], [1, 0])


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("evaluation", EVALUATIONS)
def test_a_search_overruns_its_limit_by_one_playout_at_most(search, evaluation):
    ours, theirs = ([("dragoon", x, 100 + 20 * n) for n in range(8)] for x in (100, 250))
    for limit in (0, 500, 2000):
        assert Field(ours, theirs).searcher.search(search, evaluation, 0, limit) < limit + 700


@pytest.mark.parametrize("search", SEARCHES)
def test_a_battle_does_not_depend_on_those_fought_before_it(search):
    match = duel(search, "random", units=3, work=2000)
    together = list(duels.fight_all(match, range(4)))
    assert together == [duels.fight(match, it, Searcher(match.model)) for it in range(4)]


def test_abcd_deepens_with_more_work():
    def deepest(limit):
        field = Field([("marine", 100, 100)] * 2, [("marine", 200, 100)] * 2)
        stack = abcd.new_stack()
        abcd.search(field.searcher.box, stack, 0, EVALUATIONS["ltd2"], limit)
        return stack.table["depth"].max()

    assert 1 <= deepest(300) < deepest(30_000)
