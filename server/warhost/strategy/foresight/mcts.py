"""Monte Carlo tree search over which detachment serves which goal. Each level settles one."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, kernel
from warhost.core.records import ByteTable, Floats, Ints, record
from warhost.rules.dice import Purpose, draw
from warhost.search.evaluation import lanchester_power
from warhost.strategy.foresight.board import MOST_DETACHMENTS, MOST_ORDERS, THEM, Board
from warhost.strategy.foresight.playing import play_out

MOST_NODES = 4096
ROOT = UNTRIED = 0
EXPLORATION = 0.5
# Of the detachments that a playout settles: those that follow the last, and those as in the best.
FOLLOW, AS_BEST = 0.55, 0.3
# Against one guess at the enemy, a search finds tricks that only that enemy falls for.
GUESSES = 8
MISJUDGED = 0.3  # the share by which a guess may be out, in an army's strength and speed

NODE = record(total=np.float64, visits=np.int32, children=(np.int32, MOST_ORDERS))


class Tree(NamedTuple):
    nodes: Annotated[NDArray[Any], NODE]
    path: Ints  # the nodes of this descent
    tried: Ints  # by detachment, as is the next: a choice
    best: Ints
    tried_values: Floats  # by guess, as is the next
    best_values: Floats


def new_tree() -> Tree:
    lines = (np.zeros(MOST_DETACHMENTS + 1, np.int32) for _ in range(3))
    values = (np.zeros(GUESSES, np.float32) for _ in range(2))
    return Tree(np.zeros(MOST_NODES, NODE), *lines, *values)  # type: ignore[arg-type]


@inlined
def _idle_the_too_few(board: Board, choices: Ints) -> None:
    """A goal gets all that it needs, or nobody. The last choice is to be idle."""
    terms = board.terms[0]
    for choice in range(terms.choices - 1):
        heads, strength = 0.0, 0.0
        for index in range(terms.detachments):
            if choices[index] == choice:
                army = board.positions[0].armies[index]
                heads, strength = heads + army.heads, strength + army.heads * army.quality
        if heads > 0 and lanchester_power(heads, strength) < board.moves[choice].needs:
            for index in range(terms.detachments):
                choices[index] = terms.choices - 1 if choices[index] == choice else choices[index]


@inlined
def _strength_apart(board: Board, choices: Ints) -> float:
    """Of all but those who serve the best-manned goal."""
    terms, whole, most = board.terms[0], 0.0, 0.0
    for choice in range(terms.choices):
        strength = 0.0
        for index in range(terms.detachments):
            army = board.positions[0].armies[index]
            strength += army.heads * army.quality * (choices[index] == choice)
        whole, most = whole + strength, max(most, strength)
    return whole - most


@helper
def _value(board: Board, choices: Ints, present: Ints, guess: int) -> float:
    """Of the future in which each detachment takes its choice. Guess 0 is what it believes.

    The guesses are the same at each question, so that only news can change the answer.
    """
    board.positions[1] = board.positions[0]
    position, terms, bonus = board.positions[1], board.terms[0], 0.0
    position.is_enemy_bold = guess % 2 == 1
    for army in position.armies[: terms.armies if guess else 0]:
        if army.side == THEM:
            army.quality *= 1 + MISJUDGED * (2 * draw(0, guess, Purpose.FORESIGHT, 0) - 1)
            army.speed *= 1 + MISJUDGED * (2 * draw(0, guess, Purpose.FORESIGHT, 1) - 1)
    for index in range(terms.detachments):
        army, choice = position.armies[index], choices[index]
        army.order, position.moves[choice] = choice, choice
        move, stays = board.moves[choice], choice == present[index]
        bonus += army.heads * army.quality * (move.favour + move.inertia * stays)
    bonus -= terms.division * _strength_apart(board, choices)
    return float(play_out(board, position) + bonus)


@helper
def _race(board: Board, tree: Tree, present: Ints, first: int, at_least: int) -> float:
    """Try one guess after another, for as long as it is ahead of the best. Returns its mean lead.

    If it is ahead over them all, it is the new best.
    """
    lead = 0.0
    for count in range(1, GUESSES + 1):
        guess = (first + count) % GUESSES
        tree.tried_values[guess] = _value(board, tree.tried, present, guess)
        lead += tree.tried_values[guess] - tree.best_values[guess]
        if lead <= 0 and count >= at_least:
            return float(lead / count)
    for guess in range(GUESSES):
        tree.best_values[guess] = tree.tried_values[guess]
    for level in range(board.terms[0].detachments):
        tree.best[level] = tree.tried[level]
    return lead / GUESSES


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
) -> None:
    """Leaves the best allotment in `tree.best`, and its future in the board's second position.

    `allowed` is as [detachment, choice].
    """
    terms, tried, best = board.terms[0], tree.tried, tree.best
    count, used, draws, descents, outcomes = terms.detachments, 1, 0, 0, 1
    for level in range(count):
        best[level] = present[level]
        options = 0
        for choice in range(terms.choices):
            options += allowed[level, choice]
        outcomes = min(outcomes * options, MOST_NODES)
    for guess in range(GUESSES):
        tree.best_values[guess] = _value(board, best, present, guess)
    gain = lowest = 0.0
    _sprout(tree, ROOT)
    # With few outcomes, a few descents for each will have met them all.
    while terms.work_left > 0 and used < MOST_NODES and descents < 4 * (outcomes - 1):
        node, depth, is_new, descents = ROOT, 0, False, descents + 1
        while depth < count and not is_new:
            tried[depth] = choice = _most_promising(tree, node, allowed, depth, gain - lowest)
            is_new = tree.nodes[node].children[choice] == UNTRIED
            if is_new:
                _sprout(tree, used)
                tree.nodes[node].children[choice], used = used, used + 1
            node = tree.nodes[node].children[choice]
            tree.path[depth], depth = node, depth + 1
        # The first descents send everyone to one goal, which chance would seldom do.
        together = depth == 1 and is_new
        for level in range(depth, count):
            roll, draws = draw(seed, chooser, Purpose.FORESIGHT, draws), draws + 1
            choice = int(roll * MOST_NODES) % terms.choices
            choice = best[level] if roll < FOLLOW + AS_BEST else choice
            choice = tried[level - 1] if roll < FOLLOW or together else choice
            tried[level] = choice if allowed[level, choice] else best[level]
        _idle_the_too_few(board, tried)
        lead = _race(board, tree, present, descents, GUESSES // 2 if together else 1)
        tree.path[depth] = ROOT
        for index in tree.path[: depth + 1]:
            tree.nodes[index].total += gain + lead
            tree.nodes[index].visits += 1
        lowest, gain = min(lowest, gain + lead), max(gain, gain + lead)
    _value(board, best, present, 0)
