"""Alpha-Beta Considering Durations, deepened a ply at a time until the work runs out."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import ByteTable, record
from warhost.search.battle import MOST_UNITS, Battle, copy_battle, is_over
from warhost.search.evaluation import DEEPEST, Sandbox, has_work_left, open_query
from warhost.search.tree import (
    MOST_MOVES,
    adopt_move,
    chooser_of,
    leaf_value,
    list_moves,
    make_move,
    plant,
)

TABLE_ENTRIES = 100_000
HASH_FACTOR = 0x5851F42D4C957F2D
HEALTH_STEPS = 1024  # to a point, in a hash

# A node on the path being searched. Values are the searcher's, whichever side is choosing.
PLY = record(
    key=np.int64,
    alpha=np.float64,  # this and the next are the window that it was opened with
    beta=np.float64,
    value=np.float64,  # the chooser's best so far
    moves=np.int32,
    tried=np.int32,
    first=np.int32,  # the move to try first: the best of a shallower search
    trying=np.int32,
    best=np.int32,
    ours=np.bool_,
)
ENTRY = record(
    key=np.int64,
    search=np.int64,  # entries of earlier searches count as empty, so none needs clearing
    at_least=np.float64,
    at_most=np.float64,
    depth=np.int32,
    best=np.int32,
)

Ply = Annotated[Any, PLY]


class Stack(NamedTuple):
    plies: Annotated[NDArray[Any], PLY]
    moves: ByteTable  # MOST_MOVES lines for each ply
    table: Annotated[NDArray[Any], ENTRY]  # of transpositions
    searches: NDArray[np.int64]  # one count


def new_stack() -> Stack:
    moves = np.zeros((DEEPEST * MOST_MOVES, MOST_UNITS), np.uint8)
    table = np.zeros(TABLE_ENTRIES, ENTRY)
    return Stack(np.zeros(DEEPEST, PLY), moves, table, np.zeros(1, np.int64))


@inlined
def _key_of(battle: Battle) -> int:
    key, now = np.uint64(chooser_of(battle) + 1), battle.now
    for side in range(2):
        for index in range(battle.counts[side]):
            unit = battle.units[side, index]
            who = (side * MOST_UNITS + unit.place) << 2 | unit.did
            clocks = (unit.free_at - now) << 32 | max(unit.ready_at - now, 0)
            for part in (who, unit.x << 32 | unit.y, int(unit.health * HEALTH_STEPS), clocks):
                key = (key ^ np.uint64(part)) * np.uint64(HASH_FACTOR)
                key ^= key >> np.uint64(32)
    return int(np.int64(key >> np.uint64(1)))


@inlined
def _window(ply: Ply) -> tuple[float, float]:
    if ply.ours:
        return max(ply.alpha, ply.value), ply.beta
    return ply.alpha, min(ply.beta, ply.value)


@helper
def _open(box: Sandbox, stack: Stack, level: int, depth: int, alpha: float, beta: float) -> None:
    """Begin on a node with `depth` plies to go. One whose value is known is given no moves."""
    battle, ply, query = box.battles[level + 1], stack.plies[level], box.queries[0]
    ply.alpha, ply.beta, ply.ours = alpha, beta, chooser_of(battle) == query.side
    ply.value = -math.inf if ply.ours else math.inf
    ply.moves = ply.tried = ply.first = ply.best = 0
    ply.key = 0 if battle.holding else _key_of(battle)  # no key covers a move that is held back
    entry = stack.table[ply.key % TABLE_ENTRIES]
    known = ply.key != 0 and entry.key == ply.key and entry.search == stack.searches[0]
    settled = entry.at_least >= beta or entry.at_most <= alpha or entry.at_least == entry.at_most
    if known and settled and entry.depth >= depth and level > 0:
        ply.value = entry.at_least if entry.at_least >= beta else entry.at_most
        return
    ply.moves = list_moves(box.model, battle, query, stack.moves[level * MOST_MOVES :])
    if known and entry.best < ply.moves:
        ply.first = entry.best


@inlined
def _remember(stack: Stack, ply: Ply, depth: int) -> None:
    if ply.key != 0 and ply.moves > 0:
        entry = stack.table[ply.key % TABLE_ENTRIES]
        entry.key, entry.search = ply.key, stack.searches[0]
        entry.depth, entry.best = depth, ply.best
        entry.at_least = ply.value if ply.value > ply.alpha else -math.inf
        entry.at_most = ply.value if ply.value < ply.beta else math.inf


@inlined
def _back_up(ply: Ply, value: float) -> None:
    if value > ply.value if ply.ours else value < ply.value:
        ply.value, ply.best = value, ply.trying


@helper
def _search_to(box: Sandbox, stack: Stack, depth: int) -> bool:
    """Leave the best move in the first ply. False if the work ran out."""
    query, level = box.queries[0], 0
    _open(box, stack, 0, depth, -math.inf, math.inf)
    while True:
        ply = stack.plies[level]
        alpha, beta = _window(ply)
        if ply.tried == ply.moves or alpha >= beta:
            _remember(stack, ply, depth - level)
            if level == 0:
                return True
            level -= 1
            _back_up(stack.plies[level], ply.value)
            continue
        if not has_work_left(query):
            return False
        ply.trying = ply.first if ply.tried == 0 else ply.tried - (ply.tried <= ply.first)
        ply.tried += 1
        child = box.battles[level + 2]
        copy_battle(box.battles[level + 1], child)
        make_move(box.model, child, query, stack.moves[level * MOST_MOVES + ply.trying])
        if level + 1 == depth or is_over(child):
            _back_up(ply, leaf_value(box.model, child, query))
        else:
            level += 1
            _open(box, stack, level, depth - level, alpha, beta)


@routine
def search(box: Sandbox, stack: Stack, side: int, evaluation: int, work_limit: int) -> int:
    query, best = open_query(box, side, evaluation, work_limit), 0
    stack.searches[0] += 1
    plant(box.battles[0], box.battles[1], side)
    for depth in range(1, DEEPEST + 1):
        finished = _search_to(box, stack, depth)
        if finished or depth == 1:  # where NOK-AV's move comes first, so any gain is a real one
            best = stack.plies[0].best
        if not finished or stack.plies[0].moves == 1:
            break
    adopt_move(box.battles[0], side, stack.moves[best])
    return int(query.work)
