"""Whole paths at once, for tools. The world spreads its own searches over ticks."""

from typing import NamedTuple

import numpy as np

from warhost.core.kernels import kernel
from warhost.core.records import ByteTable, IntTable
from warhost.terrain.ground import Terrain
from warhost.terrain.jumps import STEP_X, STEP_Y, Jumps, build_jumps
from warhost.terrain.search import DIAGONAL, Search, advance, begin, new_search

Cell = tuple[int, int]


class Path(NamedTuple):
    cells: IntTable  # x and y of each, from start to goal
    metres: float


class Pathfinder:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain, self._jumps = terrain, build_jumps(terrain.cost)
        self._search = new_search(self._jumps)
        self._cells = np.zeros((terrain.cost.size, 2), np.int32)

    def cheapest(self, start: Cell, goal: Cell) -> Path | None:
        """None if there is no way, which takes no search to know. Both cells must be on the map."""
        terrain = self._terrain
        if not 0 < terrain.island[start[1], start[0]] == terrain.island[goal[1], goal[0]]:
            return None
        count, metres = _trace(
            self._search, terrain.cost, self._jumps, terrain.cheapest, *start, *goal, self._cells
        )
        return Path(self._cells[:count][::-1].copy(), metres)


@kernel
def _trace(
    search: Search,
    cost: ByteTable,
    jumps: Jumps,
    cheapest: int,
    start_x: int,
    start_y: int,
    goal_x: int,
    goal_y: int,
    cells: IntTable,
) -> tuple[int, float]:
    """Write the path's cells from goal back to start, and return their count and its length."""
    begin(search, start_x, start_y, goal_x, goal_y, cheapest)
    advance(search, cost, jumps, cost.size + 1)
    node, x, y, count, metres = search.nodes[search.heap[0].node], goal_x, goal_y, 0, 0.0
    while True:
        cells[count, 0], cells[count, 1] = x, y
        count += 1
        if node.parent < 0:
            return count, metres
        x, y = x - STEP_X[node.heading], y - STEP_Y[node.heading]
        metres += DIAGONAL if node.heading & 1 else 1.0
        if x == search.nodes[node.parent].x and y == search.nodes[node.parent].y:
            node = search.nodes[node.parent]
