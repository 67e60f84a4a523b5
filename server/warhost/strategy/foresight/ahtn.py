"""Adversarial task networks: minimax, in which a side takes up a new task as its last ends."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, kernel
from warhost.core.records import Bytes, record
from warhost.strategy.foresight.board import (
    DEEPEST,
    NO_MOVE,
    THEM,
    US,
    Board,
    Position,
    Suits,
)
from warhost.strategy.foresight.playing import DWELL_S, play_out, step

PLY = record(
    side=np.int64,
    move=np.int64,  # being tried
    best_move=np.int64,
    reply=np.int64,  # to the best
    best=np.float64,
    alpha=np.float64,
    beta=np.float64,
)

Plies = Annotated[NDArray[Any], PLY]


def new_plies() -> Plies:
    return np.zeros(DEEPEST + 1, PLY)


@inlined
def _is_open(board: Board, allowed: Bytes, depth: int, side: int, index: int) -> bool:
    move, position = board.moves[index], board.positions[depth]
    if depth == 0:
        return bool(allowed[index])
    if move.suits == Suits.ENEMY_ARMY:
        quarry = position.armies[board.places[move.place].quarry]
        return bool(quarry.side != side and quarry.heads > 0)
    if move.suits == Suits.ENEMY_SITE:
        can_fall = board.places[move.place].falls_after_s < math.inf
        return bool(position.owners[move.place] == 1 - side and can_fall)
    if move.suits == Suits.OWN_SITE:
        return bool(position.owners[move.place] == side)
    return bool(move.suits == Suits.ALWAYS)


@helper
def _take_up(board: Board, position: Position, side: int, move: int) -> int:
    """Play on until a side needs a task, and say which; or NO_MOVE at the horizon."""
    position.moves[side], position.legs_done[side] = move, 0
    position.until_s[side] = position.time_s + DWELL_S
    while position.time_s < board.terms[0].horizon_s:
        for idle in (THEM, US):
            if position.moves[idle] == NO_MOVE and _has_army(board, position, idle):
                return idle
        step(board, position)
    return NO_MOVE


@inlined
def _has_army(board: Board, position: Position, side: int) -> bool:
    found = False
    for army in position.armies[: board.terms[0].armies]:
        found |= army.order == side and army.heads > 0
    return found


@inlined
def _open(plies: Plies, depth: int, side: int, alpha: float, beta: float) -> None:
    ply = plies[depth]
    ply.side, ply.move, ply.best_move, ply.reply = side, NO_MOVE, NO_MOVE, NO_MOVE
    ply.best, ply.alpha, ply.beta = -math.inf if side == US else math.inf, alpha, beta


@inlined
def _note(plies: Plies, depth: int, value: float, reply: int) -> None:
    ply = plies[depth]
    if (ply.side == US and value > ply.best) or (ply.side == THEM and value < ply.best):
        ply.best, ply.best_move, ply.reply = value, ply.move, reply
        if ply.side == US:
            ply.alpha = max(ply.alpha, value)
        else:
            ply.beta = min(ply.beta, value)


@helper
def _minimax(board: Board, plies: Plies, allowed: Bytes, deepest: int, must_end: bool) -> bool:
    """Alpha-beta, on a stack of its own. False if the work ran out first."""
    terms, depth = board.terms[0], 0
    _open(plies, 0, US, -math.inf, math.inf)
    while must_end or terms.work_left > 0:
        ply, position = plies[depth], board.positions[depth]
        ply.move += 1
        if ply.move == (terms.move_count if depth else terms.choices) or ply.alpha >= ply.beta:
            if depth == 0:
                return True
            depth -= 1
            favour = 0.0 if depth else board.moves[plies[0].move].favour
            _note(plies, depth, ply.best + favour, ply.best_move if ply.side == THEM else NO_MOVE)
        elif _is_open(board, allowed, depth, ply.side, ply.move):
            favour = 0.0 if depth else board.moves[ply.move].favour
            board.positions[depth + 1] = position
            after = board.positions[depth + 1]
            chooser = _take_up(board, after, ply.side, ply.move)
            if chooser == NO_MOVE or depth + 1 == deepest:
                _note(plies, depth, play_out(board, after) + favour, NO_MOVE)
            else:
                depth += 1
                _open(plies, depth, chooser, ply.alpha - favour, ply.beta - favour)
    return False


@kernel
def search(board: Board, plies: Plies, allowed: Bytes) -> tuple[int, int, int]:
    """Our best choice, the reply that it expects, and how many plies it saw ahead.

    Each side's armies have its number as their order. The future that follows from those two
    moves is left in the board's second position.
    """
    choice, reply, seen = NO_MOVE, NO_MOVE, 0
    for deepest in range(1, DEEPEST + 1):
        futures = board.terms[0].futures
        if not _minimax(board, plies, allowed, deepest, deepest == 1):
            break
        choice, reply, seen = plies[0].best_move, plies[0].reply, deepest
        if board.terms[0].futures - futures <= 1:
            break
    board.positions[1] = board.positions[0]
    if _take_up(board, board.positions[1], US, choice) == THEM and reply != NO_MOVE:
        _take_up(board, board.positions[1], THEM, reply)
    play_out(board, board.positions[1])
    return choice, reply, seen
