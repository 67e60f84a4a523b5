"""The cheapest path between two cells: A* over jumps, which can stop and carry on later."""

import math
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, kernel
from warhost.core.records import ByteTable, IntTable, record
from warhost.terrain.jumps import SKEW, STEP_X, STEP_Y, Jumps, is_seam, opens_beside

DIAGONAL = math.sqrt(2)
EVERY_WAY = 8  # the heading of the start, which came from nowhere
OFF_THE_HEAP = -1
# Of equally promising cells, take the one nearest the goal. Too small to change a path's cost.
TIE_BREAK = 1 + 1e-9


class Outcome(IntEnum):
    SEARCHING = 0
    FOUND = 1
    NO_PATH = 2


PROGRESS = record(
    start_x=np.int32,
    start_y=np.int32,
    goal_x=np.int32,
    goal_y=np.int32,
    estimate=np.int64,  # cost of a metre still to go. The path is the cheapest if none costs less
    expanded=np.int64,
    node_count=np.int32,
    heap_size=np.int32,
)
NODE = record(
    spent=np.float64,  # from the start, in cost bytes times metres
    parent=np.int32,
    heap_index=np.int32,
    x=np.int16,
    y=np.int16,
    heading=np.int16,
)
WAITING = record(promise=np.float64, node=np.int32)

Nodes = Annotated[NDArray[Any], NODE]
Heap = Annotated[NDArray[Any], WAITING]


class Search(NamedTuple):
    progress: Annotated[NDArray[Any], PROGRESS]  # one row
    nodes: Nodes
    heap: Heap
    node_at: IntTable  # never cleared: an entry counts only if its node points back


def new_search(jumps: Jumps) -> Search:
    """Scratch space. The system commits only the pages that searches come to touch."""
    height, width, _ = jumps.shape
    cells = max(height * width, 1)
    return Search(
        np.zeros(1, PROGRESS),
        np.zeros(cells, NODE),
        np.zeros(cells, WAITING),
        np.zeros((height, width + SKEW), np.int32),
    )


@kernel
def begin(
    search: Search, start_x: int, start_y: int, goal_x: int, goal_y: int, estimate: int
) -> None:
    progress, first = search.progress[0], search.nodes[0]
    progress.start_x, progress.start_y = start_x, start_y
    progress.goal_x, progress.goal_y = goal_x, goal_y
    progress.estimate = estimate
    progress.expanded, progress.node_count, progress.heap_size = 0, 1, 1
    first.x, first.y, first.heading = start_x, start_y, EVERY_WAY
    first.spent, first.parent, first.heap_index = 0, -1, 0
    search.heap[0].node = 0
    search.node_at[start_y, start_x] = 0


@inlined
def _rise(heap: Heap, nodes: Nodes, index: int, node: int, promise: float) -> None:
    while index > 0 and heap[(index - 1) >> 1].promise > promise:
        above = heap[(index - 1) >> 1]
        heap[index].promise, heap[index].node = above.promise, above.node
        nodes[above.node].heap_index = index
        index = (index - 1) >> 1
    heap[index].promise, heap[index].node = promise, node
    nodes[node].heap_index = index


@inlined
def _drop_top(heap: Heap, nodes: Nodes, size_after: int) -> None:
    nodes[heap[0].node].heap_index = OFF_THE_HEAP
    index = 0
    while 2 * index + 1 < size_after:
        child = 2 * index + 1
        child += heap[child + 1].promise < heap[child].promise and child + 1 < size_after
        heap[index].promise, heap[index].node = heap[child].promise, heap[child].node
        nodes[heap[index].node].heap_index = index
        index = child
    if size_after > 0:
        _rise(heap, nodes, index, heap[size_after].node, heap[size_after].promise)


@helper
def _ways_on(cost: ByteTable, x: int, y: int, heading: int) -> int:
    """A bit for each direction in which a cheapest path may leave this cell."""
    if heading == EVERY_WAY or is_seam(cost, x, y):
        return 0xFF
    ways = 1 << heading
    for turn in (1, 7):
        slight, side = (heading + turn) & 7, (heading + 2 * turn) & 7
        if heading & 1:
            ways |= 1 << slight
        elif opens_beside(cost, x, y, heading, side):
            ways |= 1 << slight | 1 << side
    return ways


@inlined
def _steps_to_take(jump: int, direction: int, to_goal_x: int, to_goal_y: int) -> int:
    """The jump, cut short where it draws level with the goal; 0 if it leads nowhere."""
    ahead_x, ahead_y = to_goal_x * STEP_X[direction], to_goal_y * STEP_Y[direction]
    if direction & 1:
        level = min(ahead_x, ahead_y)
    else:
        in_line = (to_goal_y if STEP_X[direction] else to_goal_x) == 0
        level = ahead_x + ahead_y if in_line else 0
    return level if 0 < level <= abs(jump) else max(jump, 0)


@kernel
def advance(search: Search, cost: ByteTable, jumps: Jumps, allowance: int) -> int:
    """Expand up to `allowance` cells, and return the Outcome. A FOUND goal tops the heap."""
    progress, nodes, heap, node_at = search.progress[0], search.nodes, search.heap, search.node_at
    goal_x, goal_y = progress.goal_x, progress.goal_y
    for _ in range(allowance):
        if progress.heap_size == 0:
            return Outcome.NO_PATH
        current = heap[0].node
        x, y, spent_here = nodes[current].x, nodes[current].y, nodes[current].spent
        if x == goal_x and y == goal_y:
            return Outcome.FOUND
        progress.expanded += 1
        progress.heap_size -= 1
        _drop_top(heap, nodes, progress.heap_size)
        ways = _ways_on(cost, x, y, nodes[current].heading)
        for direction in range(8):
            if not ways >> direction & 1:
                continue
            steps = _steps_to_take(jumps[y, x, direction], direction, goal_x - x, goal_y - y)
            if steps == 0:
                continue
            to_x, to_y = x + steps * STEP_X[direction], y + steps * STEP_Y[direction]
            metres = steps * DIAGONAL if direction & 1 else steps * 1.0
            spent = spent_here + metres * (float(cost[y, x]) + float(cost[to_y, to_x])) / 2
            index = node_at[to_y, to_x]
            if index >= progress.node_count or nodes[index].x != to_x or nodes[index].y != to_y:
                index = node_at[to_y, to_x] = progress.node_count
                progress.node_count += 1
                nodes[index].x, nodes[index].y = to_x, to_y
                nodes[index].heap_index = progress.heap_size
                progress.heap_size += 1
            elif nodes[index].heap_index == OFF_THE_HEAP or spent >= nodes[index].spent - 1e-9:
                continue
            reached = nodes[index]
            reached.spent, reached.parent, reached.heading = spent, current, direction
            far_x, far_y = abs(goal_x - to_x), abs(goal_y - to_y)
            at_least = (max(far_x, far_y) + (DIAGONAL - 1) * min(far_x, far_y)) * progress.estimate
            _rise(heap, nodes, reached.heap_index, index, spent + at_least * TIE_BREAK)
    return Outcome.SEARCHING


@inlined
def turn_around(search: Search) -> None:
    """Make each `parent` of a found path point toward the goal, so that it reads from node 0."""
    nodes, node, following = search.nodes, search.heap[0].node, -1
    while node >= 0:
        before = nodes[node].parent
        nodes[node].parent = following
        following, node = node, before
