"""How far a path can run from each cell before it may have to turn.

A shortest path turns only beside a corner or where the ground's cost changes, so a search can
jump between such cells (jump point search, with the jumps worked out in advance).
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import ByteTable
from warhost.terrain.ground import SOLID

# Clockwise from east. Even directions are straight, and each odd one lies between two of them.
STEP_X = (1, 1, 0, -1, -1, -1, 0, 1)
STEP_Y = (0, 1, 1, 1, 0, -1, -1, -1)
SKEW = 21  # spare columns, or the lines of a map 2048 wide would all compete for one place in cache

# [y, x, direction]: steps to the next turning cell or, negated, steps until a wall.
Jumps = Annotated[NDArray[np.int16], 3]


def build_jumps(cost: ByteTable) -> Jumps:
    height, width = cost.shape
    jumps = np.zeros((height, width + SKEW, 8), np.int16)
    seams = np.zeros_like(cost)
    _mark_seams(cost, seams)
    for direction in (0, 2, 4, 6, 1, 3, 5, 7):  # diagonals build on the straights
        _measure_jumps(cost, seams, direction, jumps)
    return jumps


@inlined
def is_open(cost: ByteTable, x: int, y: int) -> bool:
    height, width = cost.shape
    return 0 <= x < width and 0 <= y < height and cost[y, x] != SOLID


@inlined
def is_seam(cost: ByteTable, x: int, y: int) -> bool:
    """Whether ground of another cost touches this cell."""
    height, width = cost.shape
    for line in range(max(y - 1, 0), min(y + 2, height)):
        for column in range(max(x - 1, 0), min(x + 2, width)):
            if cost[line, column] != cost[y, x] and cost[line, column] != SOLID:
                return True
    return False


@inlined
def opens_beside(cost: ByteTable, x: int, y: int, heading: int, side: int) -> bool:
    """Whether a straight run that reaches this cell has just passed a corner on `side`."""
    beside_x, beside_y = x + STEP_X[side], y + STEP_Y[side]
    return is_open(cost, beside_x, beside_y) and not is_open(
        cost, beside_x - STEP_X[heading], beside_y - STEP_Y[heading]
    )


@kernel
def _mark_seams(cost: ByteTable, seams: ByteTable) -> None:
    height, width = cost.shape
    for y in range(height):
        for x in range(width):
            seams[y, x] = cost[y, x] != SOLID and is_seam(cost, x, y)


@kernel
def _measure_jumps(cost: ByteTable, seams: ByteTable, direction: int, jumps: Jumps) -> None:
    height, width = cost.shape
    dx, dy = STEP_X[direction], STEP_Y[direction]
    # Sweep against the direction, so that the cell ahead is always measured already.
    for line in range(height):
        y = height - 1 - line if dy > 0 else line
        for column in range(width):
            x = width - 1 - column if dx > 0 else column
            next_x, next_y = x + dx, y + dy
            if cost[y, x] == SOLID or not is_open(cost, next_x, next_y):
                continue
            if cost[y, next_x] == SOLID or cost[next_y, x] == SOLID:
                continue  # no cutting of corners
            if direction & 1:
                turns = (
                    jumps[next_y, next_x, direction - 1] > 0
                    or jumps[next_y, next_x, (direction + 1) & 7] > 0
                )
            else:
                turns = opens_beside(
                    cost, next_x, next_y, direction, (direction + 2) & 7
                ) or opens_beside(cost, next_x, next_y, direction, (direction + 6) & 7)
            ahead = jumps[next_y, next_x, direction]
            if turns or seams[next_y, next_x]:
                jumps[y, x, direction] = 1
            else:
                jumps[y, x, direction] = ahead + 1 if ahead > 0 else ahead - 1
