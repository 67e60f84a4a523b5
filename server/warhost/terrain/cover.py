"""The nearest place to hide."""

from typing import NamedTuple

import numpy as np

from warhost.core.kernels import helper
from warhost.core.records import ByteTable, Floats, Ints
from warhost.terrain.ground import Terrain
from warhost.terrain.jumps import STEP_X, STEP_Y, is_open
from warhost.terrain.lines import is_clear

FARTHEST_COVER = 16  # cells along either axis
SIDE = 2 * FARTHEST_COVER + 1


class Hiding(NamedTuple):
    """Scratch space. The caller fills in where the threats are."""

    threat_xs: Floats
    threat_ys: Floats
    queue: Ints
    queued: Ints


def new_hiding(most_threats: int) -> Hiding:
    (xs, ys), (queue, queued) = (
        np.zeros((2, most_threats), np.float32),
        np.zeros((2, SIDE * SIDE), np.int32),
    )
    return Hiding(xs, ys, queue, queued)


@helper
def is_hidden(sight_room: ByteTable, x: float, y: float, hiding: Hiding, threats: int) -> bool:
    for index in range(threats):
        if is_clear(sight_room, hiding.threat_xs[index], hiding.threat_ys[index], x, y):
            return False
    return True


@helper
def nearest_cover(
    terrain: Terrain, x: float, y: float, hiding: Hiding, threats: int
) -> tuple[bool, float, float]:
    """Whether a spot that no threat can see is a short walk away, and the nearest if so."""
    if is_hidden(terrain.sight_room, x, y, hiding, threats):
        return True, x, y
    if terrain.room[int(y), int(x)] > FARTHEST_COVER + 1:
        return False, x, y
    left, top = int(x) - FARTHEST_COVER, int(y) - FARTHEST_COVER
    queue, queued = hiding.queue, hiding.queued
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
        if hugs and is_hidden(terrain.sight_room, spot_x, spot_y, hiding, threats):
            return True, spot_x, spot_y
        for direction in range(0, 8, 2):
            next_column, next_line = column + STEP_X[direction], line + STEP_Y[direction]
            cell = next_line * SIDE + next_column
            unseen = 0 <= next_column < SIDE and 0 <= next_line < SIDE and not queued[cell]
            if unseen and is_open(terrain.cost, left + next_column, top + next_line):
                queue[count], queued[cell] = cell, 1
                count += 1
    return False, x, y
