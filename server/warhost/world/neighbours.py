"""Who is near whom: a grid of cells, sorted afresh each tick."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import Floats, Indexes, record
from warhost.world.bodies import Bodies, State

SMALLEST_CELL_M = 8.0

ENTRY = record(x=np.float32, y=np.float32, row=np.uint32)


class Grid(NamedTuple):
    starts: Indexes  # cell c holds entries[starts[c] : starts[c + 1]]
    entries: Annotated[NDArray[Any], ENTRY]
    cell_of: Indexes
    omitted: Indexes  # rows that are nobody's neighbours
    columns: int
    lines: int
    cells_per_m: float


class Found(NamedTuple):
    """Scratch space for the answer to one query."""

    rows: Indexes
    squared_m: Floats


def new_grid(width: int, height: int, capacity: int, omitted: ArrayLike = ()) -> Grid:
    # On a large, thinly peopled map, clearing small cells would cost more than they save.
    cell_m = max(SMALLEST_CELL_M, math.sqrt(width * height / (2 * capacity)))
    columns, lines = int(width / cell_m) + 1, int(height / cell_m) + 1
    starts = np.zeros(columns * lines + 2, np.uint32)  # the last cell is for those left out
    entries, cell_of = np.zeros(capacity, ENTRY), np.zeros(capacity, np.uint32)
    return Grid(starts, entries, cell_of, np.array(omitted, np.uint32), columns, lines, 1 / cell_m)


def new_found(capacity: int) -> Found:
    return Found(np.zeros(capacity + 1, np.uint32), np.zeros(capacity + 1, np.float32))


@kernel
def rebuild(grid: Grid, bodies: Bodies, with_corpses: bool) -> None:
    starts, left_out = grid.starts, grid.columns * grid.lines
    for cell in range(len(starts)):
        starts[cell] = 0
    for row in range(len(bodies)):
        body = bodies[row]
        cell = int(body.y * grid.cells_per_m) * grid.columns + int(body.x * grid.cells_per_m)
        shown = (body.state == State.ALIVE) | (with_corpses & (body.state == State.CORPSE))
        grid.cell_of[row] = cell = cell if shown else left_out
        starts[cell] += 1
    for row in grid.omitted:
        starts[grid.cell_of[row]] -= 1
        starts[left_out] += 1
        grid.cell_of[row] = left_out
    total = 0
    for cell in range(len(starts)):
        total += starts[cell]
        starts[cell] = total
    for row in range(len(bodies) - 1, -1, -1):
        starts[grid.cell_of[row]] -= 1
        entry = grid.entries[starts[grid.cell_of[row]]]
        entry.x, entry.y, entry.row = bodies[row].x, bodies[row].y, row


@inlined
def cells_about(grid: Grid, x: float, y: float, radius: float) -> tuple[int, int, int, int]:
    """The first and last column, and the first and last line, that a circle may touch."""
    scale = grid.cells_per_m
    left, top = max(int((x - radius) * scale), 0), max(int((y - radius) * scale), 0)
    right = min(int((x + radius) * scale), grid.columns - 1)
    return left, right, top, min(int((y + radius) * scale), grid.lines - 1)


@inlined
def gather(grid: Grid, x: float, y: float, radius: float, found: Found) -> int:
    """Put everyone within `radius` of a point into `found`, and return how many they are."""
    (left, right, top, bottom), count = cells_about(grid, x, y, radius), np.uint64(0)
    centre_x, centre_y, limit = np.float32(x), np.float32(y), np.float32(radius * radius)
    for line in range(top, bottom + 1):
        first = line * grid.columns
        for index in range(grid.starts[first + left], grid.starts[first + right + 1]):
            entry = grid.entries[index]
            dx, dy = entry.x - centre_x, entry.y - centre_y
            # Write first and count after: a branch here would be mispredicted half the time.
            found.rows[count], found.squared_m[count] = entry.row, dx * dx + dy * dy
            count += np.uint64(dx * dx + dy * dy <= limit)
    return int(count)


@kernel
def _count_within(grid: Grid, x: float, y: float, radius: float, found: Found) -> int:
    return gather(grid, x, y, radius, found)


def gather_rows(grid: Grid, x: float, y: float, radius: float, found: Found) -> Indexes:
    """For plain Python. The answer is good until `found` is next used."""
    return found.rows[: _count_within(grid, x, y, radius, found)]


@inlined
def keep_nearest(found: Found, count: int, most: int) -> int:
    """Move the `most` nearest of those found to the front, and return how many that is."""
    rows, squared = found.rows, found.squared_m
    low, high = 0, count - 1
    while count > most and low < high:  # Hoare's selection
        pivot, up, down = squared[(low + high) >> 1], low, high
        while up <= down:
            while squared[up] < pivot:
                up += 1
            while squared[down] > pivot:
                down -= 1
            if up <= down:
                rows[up], rows[down] = rows[down], rows[up]
                squared[up], squared[down] = squared[down], squared[up]
                up, down = up + 1, down - 1
        if most <= down:
            high = down
        elif most >= up:
            low = up
        else:
            break
    return min(count, most)
