import numpy as np
import pytest

from tests.rules.plain import compiled, weights
from warhost.rules.dice import draw
from warhost.rules.picking import roll_for
from warhost.rules.weighing import choose

FIVE_FIVE_TEN = [{"weight": 5}, {"weight": 5}, {"weight": 10}]


def choices(book, choosers, tick=0):
    program, weighed = book.programs[0], weights(book)
    return [choose(program, weighed, roll_for(program, 7, it, it, 0, tick)) for it in choosers]


def test_weighted_picks_in_proportion():
    chosen = choices(compiled(FIVE_FIVE_TEN, pick="weighted"), range(40_000))
    assert np.bincount(chosen) / 40_000 == pytest.approx([0.25, 0.25, 0.5], abs=0.01)


@pytest.mark.parametrize("first", [0, 3, 1001])
def test_shares_divides_even_a_small_group_in_proportion(first):
    chosen = choices(compiled(FIVE_FIVE_TEN, pick="shares"), range(first, first + 8))
    assert np.bincount(chosen).tolist() == [2, 2, 4]


def test_best_takes_the_highest_and_the_first_of_equals():
    assert choices(compiled([*FIVE_FIVE_TEN, {"weight": 10}]), range(3)) == [2, 2, 2]


@pytest.mark.parametrize("pick", ["best", "weighted", "shares"])
def test_what_is_not_allowed_or_weighs_nothing_is_never_chosen(pick):
    never = [{"allow": "x > 0", "weight": 99}, {"weight": -3}, {"weight": 0}]
    assert set(choices(compiled([*never, {"weight": 0.001}], pick=pick), range(500))) == {3}
    assert choices(compiled(never, pick=pick), [1]) == [None]


def test_modifiers_apply_in_order_when_their_condition_holds():
    modifiers = [{"when": "x > 1", "add": 5}, {"factor": "x"}, {"when": "x > 2", "add": 1}]
    book = compiled([{"weight": 10, "modifiers": modifiers}])
    assert weights(book, x=[1, 2, 3]).tolist() == [[10, 30, 46]]


def test_a_weighted_pick_holds_its_draw():
    def changes(**hold):
        book = compiled(FIVE_FIVE_TEN, pick="weighted", **hold)
        return np.count_nonzero(np.diff([choices(book, [0], tick)[0] for tick in range(400)]))

    assert changes(hold="5s") <= 3
    assert changes() > 200


def test_draws_are_uniform_and_unrelated_across_neighbouring_arguments():
    base = np.array([draw(1, entity, 2, 3) for entity in range(20_000)])
    assert np.histogram(base, 10, (0, 1))[0] == pytest.approx(2000, abs=160)
    for seed, shift, purpose, counter in [(2, 0, 2, 3), (1, 1, 2, 3), (1, 0, 3, 3), (1, 0, 2, 4)]:
        other = [draw(seed, entity + shift, purpose, counter) for entity in range(20_000)]
        assert abs(np.corrcoef(base, other)[0, 1]) < 0.03


def test_no_two_seeds_merely_swap_their_purposes():
    draws = {draw(seed, 5, purpose, 0) for seed in range(16) for purpose in range(16)}
    assert len(draws) == 256
