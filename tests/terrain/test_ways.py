from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from warhost.terrain.ground import build_terrain
from warhost.terrain.mapfile import MapFile
from warhost.terrain.ways import Wayfinder, trace
from warhost.terrain.zones import build_zones


@pytest.mark.parametrize("seed", range(5))
def test_ways_cost_what_dijkstra_says(seed):
    dice = np.random.default_rng(seed)
    blocked = dice.random((24, 24)).repeat(5, axis=0).repeat(5, axis=1) < 0.35
    zones = build_zones(build_terrain(MapFile(blocked, np.zeros(blocked.shape, np.uint8)), {}))
    count, links = len(zones.spots), zones.links
    tolls = dice.uniform(0.5, 9, count).astype(np.float32)
    sources = np.repeat(np.arange(count), np.diff(zones.link_starts))
    steps = links["metres"] * (tolls[sources] + tolls[links["zone"]]) / 2
    graph = csr_array((steps, links["zone"], zones.link_starts), shape=(count, count))
    origin, starts = count // 2, dice.choice(count, 4).astype(np.int32)
    exact, finder = dijkstra(graph, indices=origin), Wayfinder(zones)

    assert finder.ways_to(origin, tolls).costs == pytest.approx(exact, rel=1e-4)
    assert (np.isfinite(finder.ways_to(origin, tolls, limit=150).costs) == (exact <= 150)).all()
    ways = finder.ways_to(origin, tolls, starts)
    for start in starts[np.isfinite(exact[starts])].tolist():
        walked = sum(graph[one, other] for one, other in pairwise(trace(ways, start)))
        assert walked == pytest.approx(exact[start], rel=1e-4)
