"""Straight lines over the grid, for sight and for walking. Both ends must be on the map."""

import math

from warhost.core.kernels import inlined, kernel
from warhost.core.records import ByteTable
from warhost.terrain.ground import SOLID

CORNER = 1e-9


@inlined
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)  # `hypot` guards against overflow, and is far slower


@kernel
def mean_along(cells: ByteTable, x0: float, y0: float, x1: float, y1: float) -> float:
    """The mean of the cells that a line crosses, or infinity if one is SOLID."""
    x, y, last_x, last_y = int(x0), int(y0), int(x1), int(y1)
    step_x, step_y = (1 if x1 > x0 else -1), (1 if y1 > y0 else -1)
    # How far along the line, from 0 to 1, one cell is and the next border lies.
    cell_x, cell_y = 1 / max(abs(x1 - x0), 1e-12), 1 / max(abs(y1 - y0), 1e-12)
    border_x = (x + 1 - x0 if step_x > 0 else x0 - x) * cell_x
    border_y = (y + 1 - y0 if step_y > 0 else y0 - y) * cell_y
    total, count = 0.0, 0
    while cells[y, x] != SOLID:
        total += int(cells[y, x])
        count += 1
        if x == last_x and y == last_y:
            return total / count
        if y == last_y or (x != last_x and border_x <= border_y + CORNER):
            through_corner = y != last_y and border_y <= border_x + CORNER
            if through_corner and cells[y + step_y, x] == SOLID:
                break
            x += step_x
            border_x += cell_x
        else:
            y += step_y
            border_y += cell_y
    return math.inf


@inlined
def is_clear(cells: ByteTable, room: ByteTable, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a line crosses nothing SOLID: pass `cost` for walking and `cover` for sight."""
    if max(abs(x1 - x0), abs(y1 - y0)) <= room[int(y0), int(x0)] - 1.0:
        return True
    return mean_along(cells, x0, y0, x1, y1) < math.inf


@inlined
def is_walkable(cost: ByteTable, x: float, y: float) -> bool:
    """Whether a point is on the map and not blocked."""
    height, width = cost.shape
    return 0 <= x < width and 0 <= y < height and cost[int(y), int(x)] != SOLID
