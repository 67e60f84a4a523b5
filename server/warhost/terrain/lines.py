"""Straight lines over the grid, for sight and for walking. Both ends must be on the map."""

import math

import numpy as np

from warhost.core.kernels import helper, inlined, kernel
from warhost.core.records import ByteTable
from warhost.terrain.ground import SOLID

FINE = 1 << 24  # parts of a cell. In whole numbers a line is the same from either end
CORNER = 4  # parts, within which a line passes through one


@inlined
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)  # `hypot` guards against overflow, and is far slower


@inlined
def _walk_along(start: float, end: float) -> tuple[int, int, int, int, int]:
    """On one axis: the first and last cell, the step, and the parts to the end and to a border."""
    first, last = int(start * FINE) | 1, int(end * FINE) | 1  # odd, so that neither is on a border
    border = (-first if last > first else first) % FINE
    return first // FINE, last // FINE, 1 if last > first else -1, abs(last - first), border


@inlined
def _mean_unless(
    barrier: int, cells: ByteTable, x0: float, y0: float, x1: float, y1: float
) -> float:
    """The mean of the cells that a line crosses, or infinity if one is a barrier."""
    x, last_x, step_x, span_x, border_x = _walk_along(x0, x1)
    y, last_y, step_y, span_y, border_y = _walk_along(y0, y1)
    # Below zero while the next border across x comes before the next across y.
    lead, corner = border_x * span_y - border_y * span_x, CORNER * (span_x + span_y)
    steps, total = abs(last_x - x) + abs(last_y - y), np.int64(cells[y, x])
    if total == barrier:
        return math.inf
    for _ in range(steps):
        at_corner = abs(lead) <= corner and x != last_x and y != last_y
        if at_corner and barrier in (cells[y + step_y, x], cells[y, x + step_x]):
            return math.inf
        # By masks, since the turns come in no order that a branch could learn.
        in_x = (lead - 1) >> 63
        x, y = x + (step_x & in_x), y + (step_y & ~in_x)
        lead += (((span_x + span_y) * FINE) & in_x) - span_x * FINE
        cell = cells[np.uint64(y), np.uint64(x)]
        if cell == barrier:
            return math.inf
        total += cell
    return float(total / (steps + 1))


@kernel
def mean_along(cost: ByteTable, x0: float, y0: float, x1: float, y1: float) -> float:
    """Infinite if the line crosses anything SOLID."""
    return _mean_unless(SOLID, cost, x0, y0, x1, y1)


@helper
def _has_room_along(room: ByteTable, x0: float, y0: float, x1: float, y1: float) -> bool:
    return _mean_unless(0, room, x0, y0, x1, y1) < math.inf


@inlined
def is_clear(room: ByteTable, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a line crosses no obstacle: pass `room` for walking and `sight_room` for sight."""
    span = max(abs(x1 - x0), abs(y1 - y0))
    first_m, last_m = int(room[int(y0), int(x0)]) - 1.0, int(room[int(y1), int(x1)]) - 1.0
    if span < first_m + last_m:
        return True
    middle_m = int(room[int((y0 + y1) / 2), int((x0 + x1) / 2)]) - 1.0
    is_roomy = span / 2 < min(first_m, last_m) + middle_m
    return is_roomy or _has_room_along(room, x0, y0, x1, y1)


@inlined
def is_walkable(room: ByteTable, x: float, y: float) -> bool:
    """Whether a point is on the map and not blocked."""
    height, width = room.shape
    return 0 <= x < width and 0 <= y < height and room[int(y), int(x)] > 0
