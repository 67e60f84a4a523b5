import math

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from warhost.terrain.ground import SOLID, build_terrain
from warhost.terrain.jumps import STEP_X, STEP_Y, build_jumps
from warhost.terrain.mapfile import Ground, MapFile
from warhost.terrain.search import Outcome, advance, begin, new_search

GROUNDS = (Ground(), Ground("road", 0.5), Ground("bog", 3))


def cost_of_path(terrain, jumps, search, start, goal, estimate):
    begin(search, *start, *goal, estimate)
    while (outcome := advance(search, terrain.cost, jumps, 7)) == Outcome.SEARCHING:
        pass
    return search.nodes[search.heap[0].node].spent if outcome == Outcome.FOUND else math.inf


def plain_dijkstra(cost, start):
    height, width = cost.shape
    padded = np.pad(cost.astype(float), 1, constant_values=SOLID)
    ys, xs = np.nonzero(cost != SOLID)
    edges = []
    for dx, dy in zip(STEP_X, STEP_Y, strict=True):
        corners = [padded[ys + 1 + y, xs + 1 + x] for x, y in ((dx, dy), (dx, 0), (0, dy))]
        legal = np.max(corners, axis=0) != SOLID
        step = math.hypot(dx, dy) * (cost[ys, xs] + corners[0]) / 2
        edges.append(np.stack([step, ys * width + xs, (ys + dy) * width + xs + dx])[:, legal])
    steps, sources, targets = np.concatenate(edges, axis=1)
    graph = coo_array((steps, (sources.astype(int), targets.astype(int))), (cost.size,) * 2)
    return dijkstra(graph, indices=start[1] * width + start[0]).reshape(height, width)


@pytest.mark.parametrize("seed", range(30))
def test_paths_cost_the_same_as_a_plain_search_over_mixed_ground(seed):
    random = np.random.default_rng(seed)
    blocked = random.random((30, 40)) < random.choice([0.01, 0.1, 0.3])
    ground = np.zeros(blocked.shape, np.uint8)
    for x, y, wide, tall, kind in random.integers(
        [0, 0, 1, 1, 1], [40, 30, 20, 12, 3], (seed % 6, 5)
    ):
        ground[y : y + tall, x : x + wide] = kind
    terrain = build_terrain(MapFile(blocked, ground, GROUNDS), {})
    jumps = build_jumps(terrain.cost)
    search = new_search(jumps)
    start, *goals = random.permutation(np.argwhere(~blocked))[:150, ::-1].tolist()
    expected = plain_dijkstra(terrain.cost, start)
    for goal in goals:
        found = cost_of_path(terrain, jumps, search, start, goal, terrain.cheapest)
        assert found == pytest.approx(expected[goal[1], goal[0]])
        hurried = cost_of_path(terrain, jumps, search, start, goal, terrain.dear)
        assert found - 1e-6 <= hurried <= found * terrain.dear / terrain.cheapest + 1e-6
