"""ABCD's pruning, stack and table, against plain minimax over the same tree."""

import numba
import numpy as np
import pytest

from tests.search.fields import Field
from warhost.search.abcd import _search_to, new_stack
from warhost.search.battle import MOST_UNITS
from warhost.search.tree import MOST_MOVES, leaf_value, list_moves, make_move

LIST, MAKE, JUDGE, SEARCH = range(4)


@numba.njit
def call(what, box, stack, battles, moves, number):
    """Python cannot call a helper itself."""
    if what == LIST:
        return list_moves(box.model, battles[0], box.queries[0], moves)
    if what == MAKE:
        make_move(box.model, battles[0], box.queries[0], moves[number])
        return 0
    if what == JUDGE:
        return leaf_value(box.model, battles[0], box.queries[0])
    return _search_to(box, stack, number)


def minimax(box, stack, battles, depth):
    moves, battle = np.zeros((MOST_MOVES, MOST_UNITS), np.uint8), battles[0]
    if depth == 0 or not battle.counts.all():
        return call(JUDGE, box, stack, battles, moves, 0)
    values = []
    for number in range(int(call(LIST, box, stack, battles, moves, 0))):
        child = battles.copy()
        call(MAKE, box, stack, child, moves, number)
        values.append(minimax(box, stack, child, depth - 1))
    return min(values) if child[0].chose_last else max(values)


@pytest.mark.parametrize("evaluation", ["ltd2", "playout"])
@pytest.mark.parametrize("gap", [40, 175])
def test_alpha_beta_finds_the_minimax_value(evaluation, gap):
    ours = [("vulture", 300, 300, 25)]
    field = Field(ours, [("marine", 300 + gap, 300, 30), ("zergling", 300, 370, 15)])
    box, stack = field.searcher.box, new_stack()
    field.searcher.search("abcd", evaluation, 0, 0)  # only plants the root
    box.queries[0].work_limit = 10**9
    for depth in range(1, 5):
        assert call(SEARCH, box, stack, box.battles, stack.moves, depth)
        expected = minimax(box, stack, box.battles[1:2].copy(), depth)
        assert stack.plies[0].value == pytest.approx(expected, abs=1e-7)
