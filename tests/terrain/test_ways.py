from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from warhost.terrain import vicinities
from warhost.terrain.ground import build_terrain
from warhost.terrain.mapfile import MapFile
from warhost.terrain.ways import Wayfinder, trace
from warhost.terrain.zones import build_zones


def random_zones(dice, side=24, share_blocked=0.35):
    blocked = dice.random((side, side)).repeat(5, axis=0).repeat(5, axis=1) < share_blocked
    return build_zones(build_terrain(MapFile(blocked, np.zeros(blocked.shape, np.uint8)), {}))


def walks_from(zones, origin):
    graph = csr_array((zones.links["metres"], zones.links["zone"], zones.link_starts))
    return dijkstra(graph, indices=origin)


@pytest.mark.parametrize("kept", [10**6, 1])
def test_a_vicinity_is_the_same_whatever_was_asked_before_or_forgotten(monkeypatch, kept):
    monkeypatch.setattr(vicinities, "MOST_KEPT", kept)
    known = vicinities.new_vicinities(zones := random_zones(dice := np.random.default_rng(1)))
    for origin, within_m in zip(dice.integers(60, 70, 80), dice.uniform(0, 90, 80), strict=True):
        exact = walks_from(zones, origin)
        listed = known.listed[: vicinities.list_around(known, int(origin), within_m)]
        near, metres = listed["zone"], listed["metres"]
        assert near.tolist() == np.flatnonzero(exact <= within_m).tolist()
        assert metres == pytest.approx(exact[near], rel=1e-4)


def test_a_way_across_a_vast_map_is_found_in_haste_and_is_nearly_the_best():
    zones = random_zones(np.random.default_rng(1), 200, 0.2)
    tolls = np.ones(count := len(zones.spots), np.float32)
    tolls[0] = 0.3  # so that no estimate is any good
    exact = walks_from(zones, origin := count // 2)
    start = np.where(np.isfinite(exact), exact, 0).argmax()
    ways = Wayfinder(zones).ways_to(origin, tolls, np.array([start], np.int32))
    assert trace(ways, start)[-1] == origin
    assert ways.costs[start] < 1.15 * exact[start]
    assert np.isfinite(ways.costs).mean() < 0.8


@pytest.mark.parametrize("seed", range(5))
def test_ways_cost_what_dijkstra_says(seed):
    zones = random_zones(dice := np.random.default_rng(seed))
    count, links = len(zones.spots), zones.links
    tolls = dice.uniform(0.5, 9, count).astype(np.float32)
    sources = np.repeat(np.arange(count), np.diff(zones.link_starts))
    steps = links["metres"] * (tolls[sources] + tolls[links["zone"]]) / 2
    graph = csr_array((steps, links["zone"], zones.link_starts), shape=(count, count))
    origin, starts = count // 2, dice.choice(count, 4).astype(np.int32)
    exact, finder = dijkstra(graph, indices=origin), Wayfinder(zones)

    assert finder.ways_to(origin, tolls).costs == pytest.approx(exact, rel=1e-4)
    ways = finder.ways_to(origin, tolls, starts)
    for start in starts[np.isfinite(exact[starts])].tolist():
        walked = sum(graph[one, other] for one, other in pairwise(trace(ways, start)))
        assert walked == pytest.approx(exact[start], rel=1e-4)
