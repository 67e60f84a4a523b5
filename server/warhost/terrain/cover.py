"""The nearest place to hide."""

import math

import numpy as np

from warhost.core.kernels import kernel
from warhost.core.records import IntTable
from warhost.terrain.ground import Terrain
from warhost.terrain.jumps import STEP_X, STEP_Y, is_open
from warhost.terrain.lines import mean_along

FARTHEST_COVER = 16  # cells along either axis
SIDE = 2 * FARTHEST_COVER + 1


def new_cover_scratch() -> IntTable:
    return np.zeros((2, SIDE * SIDE), np.int32)


@kernel
def nearest_cover(
    terrain: Terrain, x: float, y: float, threat_x: float, threat_y: float, scratch: IntTable
) -> tuple[bool, float, float]:
    """Whether a spot that the threat cannot see is a short walk away, and the nearest if so."""
    if mean_along(terrain.cover, threat_x, threat_y, x, y) == math.inf:
        return True, x, y
    if terrain.room[int(y), int(x)] > FARTHEST_COVER + 1:
        return False, x, y
    left, top = int(x) - FARTHEST_COVER, int(y) - FARTHEST_COVER
    queue, queued = scratch[0], scratch[1]
    for cell in range(SIDE * SIDE):
        queued[cell] = 0
    queue[0], done, count = SIDE * SIDE // 2, 0, 1
    queued[queue[0]] = 1
    while done < count:
        column, line = queue[done] % SIDE, queue[done] // SIDE
        done += 1
        spot_x, spot_y = left + column + 0.5, top + line + 0.5
        # Only a spot against something will still hide it when the threat takes a step.
        hugs = terrain.room[top + line, left + column] == 1
        if hugs and mean_along(terrain.cover, threat_x, threat_y, spot_x, spot_y) == math.inf:
            return True, spot_x, spot_y
        for direction in range(0, 8, 2):
            next_column, next_line = column + STEP_X[direction], line + STEP_Y[direction]
            cell = next_line * SIDE + next_column
            unseen = 0 <= next_column < SIDE and 0 <= next_line < SIDE and not queued[cell]
            if unseen and is_open(terrain.cost, left + next_column, top + next_line):
                queue[count], queued[cell] = cell, 1
                count += 1
    return False, x, y
