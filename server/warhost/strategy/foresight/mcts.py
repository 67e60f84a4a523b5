"""Monte Carlo tree search over which detachment serves which goal. Each level settles one."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, kernel
from warhost.core.records import ByteTable, Ints, record
from warhost.rules.dice import Purpose, draw
from warhost.search.evaluation import lanchester_power
from warhost.strategy.foresight.board import MOST_DETACHMENTS, MOST_ORDERS, Board
from warhost.strategy.foresight.playing import play_out

MOST_NODES = 4096
ROOT, UNTRIED = 0, 0
EXPLORATION = 0.5
# Of the detachments that a playout settles: those that follow the last, and those that carry on.
FOLLOW, CARRY_ON = 0.55, 0.3

NODE = record(total=np.float64, visits=np.int32, children=(np.int32, MOST_ORDERS))


class Tree(NamedTuple):
    nodes: Annotated[NDArray[Any], NODE]
    path: Ints  # the nodes of this descent
    tried: Ints  # by detachment, as is the next: a choice
    best: Ints


def new_tree() -> Tree:
    lines = (np.zeros(MOST_DETACHMENTS + 1, np.int32) for _ in range(3))
    return Tree(np.zeros(MOST_NODES, NODE), *lines)


@helper
def _value(board: Board, choices: Ints, present: Ints) -> float:
    """Of the future in which each detachment takes its choice. The last choice is to be idle."""
    terms = board.terms[0]
    board.positions[1] = board.positions[0]
    position, idle, bonus = board.positions[1], terms.choices - 1, 0.0
    for choice in range(idle):
        heads, strength = 0.0, 0.0
        for index in range(terms.detachments):
            if choices[index] == choice:
                army = position.armies[index]
                heads, strength = heads + army.heads, strength + army.heads * army.quality
        if heads > 0 and lanchester_power(heads, strength) < board.moves[choice].needs:
            for index in range(terms.detachments):
                choices[index] = idle if choices[index] == choice else choices[index]
    for index in range(terms.detachments):
        army, choice = position.armies[index], choices[index]
        army.order, position.moves[choice] = choice, choice
        stays = choice == present[index] and choice != idle
        bonus += army.heads * army.quality * (board.moves[choice].favour + terms.inertia * stays)
    return play_out(board, position) + bonus


@inlined
def _most_promising(tree: Tree, node: int, allowed: ByteTable, level: int, spread: float) -> int:
    """`spread` is that of the values seen."""
    parent, best, highest = tree.nodes[node], 0, -math.inf
    doubt = EXPLORATION * spread * math.sqrt(math.log(parent.visits + 1))
    for choice in range(allowed.shape[1]):
        if not allowed[level, choice]:
            continue
        if parent.children[choice] == UNTRIED:
            return choice
        child = tree.nodes[parent.children[choice]]
        promise = child.total / child.visits + doubt / math.sqrt(child.visits)
        if promise > highest:
            best, highest = choice, promise
    return best


@inlined
def _sprout(tree: Tree, index: int) -> None:
    node = tree.nodes[index]
    node.total = node.visits = 0
    for choice in range(MOST_ORDERS):
        node.children[choice] = UNTRIED


@kernel
def search(
    board: Board, tree: Tree, allowed: ByteTable, present: Ints, seed: int, chooser: int
) -> float:
    """Leaves the best allotment in `tree.best`, and its future in the board's second position.

    `allowed` is as [detachment, choice]. Returns what it gains over carrying on as at present.
    """
    terms, tried, best = board.terms[0], tree.tried, tree.best
    count, used, draws, outcomes = terms.detachments, 1, 0, 1
    for level in range(count):
        best[level] = present[level]
        options = 0
        for choice in range(terms.choices):
            options += allowed[level, choice]
        outcomes = min(outcomes * options, MOST_NODES)
    unchanged = highest = lowest = _value(board, best, present)
    _sprout(tree, ROOT)
    # With few outcomes, a few descents for each will have met them all.
    while terms.work_left > 0 and used < MOST_NODES and terms.futures < 3 * outcomes:
        node, depth, is_new = ROOT, 0, False
        while depth < count and not is_new:
            tried[depth] = choice = _most_promising(tree, node, allowed, depth, highest - lowest)
            is_new = tree.nodes[node].children[choice] == UNTRIED
            if is_new:
                _sprout(tree, used)
                tree.nodes[node].children[choice], used = used, used + 1
            node = tree.nodes[node].children[choice]
            tree.path[depth], depth = node, depth + 1
        # The first descents send everyone to one goal, which chance would seldom do.
        together = terms.futures <= terms.choices
        for level in range(depth, count):
            roll, draws = draw(seed, chooser, Purpose.FORESIGHT, draws), draws + 1
            choice = int(roll * MOST_NODES) % terms.choices
            choice = best[level] if roll < FOLLOW + CARRY_ON else choice
            choice = tried[level - 1] if roll < FOLLOW or together else choice
            tried[level] = choice if allowed[level, choice] else best[level]
        value = _value(board, tried, present)
        tree.path[depth] = ROOT
        for index in tree.path[: depth + 1]:
            tree.nodes[index].total += value
            tree.nodes[index].visits += 1
        for level in range(count if value > highest else 0):
            best[level] = tried[level]
        lowest, highest = min(lowest, value), max(highest, value)
    return _value(board, best, present) - unchanged
