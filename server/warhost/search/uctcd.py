"""UCT Considering Durations: a tree grown towards the moves that win most playouts."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, routine
from warhost.core.records import ByteTable, record
from warhost.search.battle import MOST_UNITS, is_over
from warhost.search.evaluation import EVEN, Sandbox, has_work_left, open_query
from warhost.search.tree import (
    MOST_MOVES,
    adopt_move,
    chooser_of,
    leaf_value,
    list_moves,
    make_move,
    plant,
)

EXPLORATION = 1.6
MOST_TRAVERSALS = 5000
MOST_NODES = 1 + MOST_TRAVERSALS * MOST_MOVES  # a traversal expands one node at most
ROOT = 0

NODE = record(
    wins=np.float64,  # the searcher's, with a draw as half
    leads=np.float64,  # the sum of the values behind those
    visits=np.int32,
    parent=np.int32,
    first_child=np.int32,
    children=np.int32,
)

Nodes = Annotated[NDArray[Any], NODE]


class Tree(NamedTuple):
    nodes: Nodes
    moves: ByteTable  # the one that leads to each node


def new_tree() -> Tree:
    return Tree(np.zeros(MOST_NODES, NODE), np.zeros((MOST_NODES, MOST_UNITS), np.uint8))


@inlined
def _sprout(nodes: Nodes, first: int, count: int, parent: int) -> None:
    for index in range(first, first + count):
        node = nodes[index]
        node.wins = node.leads = node.visits = node.children = 0
        node.parent = parent


@inlined
def _most_promising(nodes: Nodes, parent: int, ours: bool) -> int:
    node = nodes[parent]
    best, highest, spread = 0, -math.inf, math.log(max(node.visits, 1))
    for index in range(node.first_child, node.first_child + node.children):
        child = nodes[index]
        if child.visits == 0:
            return index
        mean = child.wins / child.visits
        promise = (mean if ours else -mean) + EXPLORATION * math.sqrt(spread / child.visits)
        if promise > highest:
            best, highest = index, promise
    return best


@inlined
def _most_visited(nodes: Nodes) -> int:
    """A small budget leaves many level, and of those the one with the widest lead is taken."""
    best = first = nodes[ROOT].first_child
    for index in range(first + 1, first + nodes[ROOT].children):
        if (nodes[index].visits, nodes[index].leads) > (nodes[best].visits, nodes[best].leads):
            best = index
    return int(best)


@inlined
def _back_up(nodes: Nodes, leaf: int, lead: float) -> None:
    index, wins = leaf, 0.5 if abs(lead) < EVEN else 1.0 if lead > 0 else 0.0
    while index >= ROOT:
        node = nodes[index]
        node.visits, node.wins, node.leads = node.visits + 1, node.wins + wins, node.leads + lead
        index = node.parent


@routine
def search(box: Sandbox, tree: Tree, side: int, evaluation: int, work_limit: int) -> int:
    query, battle = open_query(box, side, evaluation, work_limit), box.battles[1]
    nodes, used = tree.nodes, 1
    _sprout(nodes, ROOT, 1, ROOT - 1)
    for _ in range(MOST_TRAVERSALS):
        plant(box.battles[0], battle, side)
        index = ROOT
        while index == ROOT or (nodes[index].visits > 0 and not is_over(battle)):
            node = nodes[index]
            if node.children == 0:
                node.first_child = used
                node.children = list_moves(box.model, battle, query, tree.moves[used:])
                _sprout(nodes, used, node.children, index)
                used += node.children
            index = _most_promising(nodes, index, chooser_of(battle) == side)
            make_move(box.model, battle, query, tree.moves[index])
        _back_up(nodes, index, leaf_value(box.model, battle, query))
        if not has_work_left(query):
            break
    adopt_move(box.battles[0], side, tree.moves[_most_visited(nodes)])
    return int(query.work)
