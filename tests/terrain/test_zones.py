import numpy as np
import pytest
from numba import njit

from warhost.terrain.ground import build_terrain
from warhost.terrain.mapfile import MapFile
from warhost.terrain.zones import SPLIT, build_zones, zone_under


@njit
def zones_under(zones, xs, ys):
    return [zone_under(zones, xs[index], ys[index]) for index in range(len(xs))]


@pytest.mark.parametrize("shape", [(64, 64), (45, 83)])
def test_the_quick_way_to_a_spots_zone_agrees_with_the_map_of_zones(shape):
    blocked = np.random.default_rng(1).random(shape) < 0.25
    blocked[:8, :16] = blocked[16:24, 24:32] = True  # blocks with no zone at all
    zones = build_zones(build_terrain(MapFile(blocked, np.zeros(shape, np.uint8)), {}))
    ys, xs = np.nonzero(~blocked)
    assert 0.2 < (zones.sole == SPLIT).mean() < 0.8
    assert zones_under(zones, xs + 0.99, ys + 0.01) == zones.zone_at[ys, xs].tolist()
