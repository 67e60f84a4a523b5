"""Chooses where on a map a new world's settlements go."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from warhost.terrain.ground import Terrain, mainland
from warhost.terrain.mapfile import Point
from warhost.terrain.zones import Zones

LONGEST_SPOKE_M = 70  # from the crossroads: close enough that the factions meet within seconds
ROOMY = 5  # cells of clear ground all round, beyond which more is no better


class Sites(NamedTuple):
    crossroads: Point
    town: Point
    market: Point
    camp: Point


def choose_sites(terrain: Terrain, zones: Zones) -> Sites:
    """Three settlements around a crossroads, on open ground and far from each other."""
    spots, links = zones.spots, zones.links
    graph = csr_array((links["metres"], links["zone"], zones.link_starts), shape=(len(spots),) * 2)
    xs, ys = spots["x"].astype(int), spots["y"].astype(int)
    openness = terrain.room[ys, xs].clip(max=ROOMY) / ROOMY * mainland(terrain.island)[ys, xs]

    def walk_from(zone: int) -> NDArray[np.float64]:
        return np.nan_to_num(dijkstra(graph, indices=[zone], min_only=True), posinf=0)

    # The middle of the land is halfway along its longest walk.
    from_one_end = walk_from(int(walk_from(int(openness.argmax())).argmax()))
    from_other_end = walk_from(int(from_one_end.argmax()))
    remoteness = np.maximum(from_one_end, from_other_end)
    chosen = [int((np.sqrt(openness) / (remoteness + 1)).argmax())]

    nearest = walk_from(chosen[0])
    within_reach = nearest <= LONGEST_SPOKE_M
    for _ in Sites._fields[1:]:
        chosen.append(int(((nearest + 0.01) * np.sqrt(openness) * within_reach).argmax()))
        nearest = np.minimum(nearest, walk_from(chosen[-1]))
    crossroads, town, camp, market = (
        (float(spots[zone].x), float(spots[zone].y)) for zone in chosen
    )
    return Sites(crossroads, town, market, camp)
