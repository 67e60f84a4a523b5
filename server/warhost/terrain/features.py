"""What the map's analysis says of each zone."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from warhost.core.records import record
from warhost.terrain.regions import Analysis
from warhost.terrain.zones import Zones

FEATURE = record(chokepoint_m=np.float32, dead_end=np.bool_)

Features = Annotated[NDArray[Any], FEATURE]


def walking_distances(zones: Zones, origins: list[int]) -> NDArray[np.float64]:
    """Metres to each zone from the nearest of `origins`; infinite where there is no way."""
    count, links = len(zones.spots), zones.links
    graph = csr_array((links["metres"], links["zone"], zones.link_starts), shape=(count, count))
    return dijkstra(graph, indices=origins, min_only=True) if origins else np.full(count, np.inf)


def regions_of(zones: Zones, analysis: Analysis) -> NDArray[np.int32]:
    ys, xs = (zones.spots[axis].astype(int) for axis in "yx")
    return np.asarray(analysis.region_at[ys, xs])


def build_features(zones: Zones, analysis: Analysis) -> Features:
    features = np.zeros(len(zones.spots), FEATURE)
    origins = [int(zones.zone_at[int(it.y), int(it.x)]) for it in analysis.chokepoints]
    features["chokepoint_m"] = walking_distances(zones, origins)
    dead_ends = np.array([*(region.dead_end for region in analysis.regions), False])
    features["dead_end"] = dead_ends[regions_of(zones, analysis)]  # NO_REGION takes the last
    return features
