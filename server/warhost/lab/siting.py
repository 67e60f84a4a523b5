"""Chooses where on a map a new world's settlements go, and the road between them."""

from typing import NamedTuple

import numpy as np

from warhost.terrain.features import regions_of, walking_distances
from warhost.terrain.ground import Terrain, mainland
from warhost.terrain.mapfile import Point
from warhost.terrain.pathfinder import Pathfinder
from warhost.terrain.regions import Analysis
from warhost.terrain.zones import Zones

LONGEST_SPOKE_M = 90  # from the crossroads: close enough that the factions meet within seconds
ROOMY = 5  # cells of clear ground all round, beyond which more is no better
OWN_REGION, DEAD_END = 1.4, 1.3  # how much better a site is for having these
ROAD_STEP = 10  # cells between the points of the road


class Sites(NamedTuple):
    crossroads: Point
    camp: Point
    town: Point
    market: Point


def choose_sites(terrain: Terrain, zones: Zones, analysis: Analysis) -> Sites:
    """A crossroads amid the largest region, and three settlements around it.

    They stand on open ground and far apart, each behind a chokepoint of its own where it can be.
    """
    spots, regions = zones.spots, regions_of(zones, analysis)
    xs, ys = spots["x"].astype(int), spots["y"].astype(int)
    on_mainland = mainland(terrain.island)[ys, xs]
    openness = np.sqrt(terrain.room[ys, xs].clip(max=ROOMY) / ROOMY) * on_mainland
    heartland = on_mainland & (regions == regions[on_mainland & (regions >= 0)].min())
    off_centre = np.hypot(xs - xs[heartland].mean(), ys - ys[heartland].mean())
    chosen = [int((openness * heartland / (off_centre + 3 * ROOMY)).argmax())]

    dead_ends = [number for number, region in enumerate(analysis.regions) if region.dead_end]
    nearest = walking_distances(zones, chosen)
    appeal = (
        openness * (nearest <= LONGEST_SPOKE_M) * np.where(np.isin(regions, dead_ends), DEAD_END, 1)
    )
    for _ in Sites._fields[1:]:
        unclaimed = np.where(np.isin(regions, regions[chosen]), 1, OWN_REGION)
        chosen.append(
            int((appeal * unclaimed * (np.nan_to_num(nearest, posinf=0) + 0.01)).argmax())
        )
        nearest = walking_distances(zones, chosen)
    return Sites(*((float(spots[zone].x), float(spots[zone].y)) for zone in chosen))


def lay_road(terrain: Terrain, sites: Sites) -> list[Point]:
    """From the town, by the crossroads, to the market."""
    finder, road = Pathfinder(terrain), []
    for start, goal in ((sites.town, sites.crossroads), (sites.crossroads, sites.market)):
        path = finder.cheapest((int(start[0]), int(start[1])), (int(goal[0]), int(goal[1])))
        assert path is not None, "the sites are all on the mainland"
        road += [(x + 0.5, y + 0.5) for x, y in path.cells[:-1:ROAD_STEP].tolist()]
    return [*road, sites.market] if road else [sites.town, sites.market]
