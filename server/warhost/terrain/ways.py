"""Ways across the map, zone by zone, over whatever tolls the traveller sets on them."""

from typing import NamedTuple

import numpy as np

from warhost.core.kernels import inlined, kernel
from warhost.core.records import Floats, Ints
from warhost.terrain.ground import PLAIN_COST, Terrain
from warhost.terrain.lines import length
from warhost.terrain.zones import Zones

NO_ZONE = -1
EXACT_ZONES, HASTE = 4096, 3  # a search that passes so many makes for its goal, by a good way
EVERYWHERE = np.zeros(0, np.int32)


class Ways(NamedTuple):
    """From each zone to one origin."""

    costs: Floats  # metres times tolls; infinite where no way was found
    onward: Ints  # the next zone, or NO_ZONE


class Queue(NamedTuple):
    keys: Floats
    zones: Ints
    marks: Ints  # by zone; all UNMARKED between uses
    settled: Ints


UNMARKED, WANTED, SETTLED = 0, 1, 2


def new_queue(zones: Zones) -> Queue:
    entries, (marks, settled) = len(zones.links) + 1, np.zeros((2, len(zones.spots)), np.int32)
    return Queue(np.zeros(entries, np.float32), np.zeros(entries, np.int32), marks, settled)


def no_ways(zones: int) -> Ways:
    return Ways(np.full(zones, np.inf, np.float32), np.full(zones, NO_ZONE, np.int32))


class Wayfinder:
    def __init__(self, zones: Zones) -> None:
        self._zones, self._queue = zones, new_queue(zones)
        self._even = np.ones(len(zones.spots), np.float32)

    def ways_to(self, origin: int, tolls: Floats | None = None, starts: Ints = EVERYWHERE) -> Ways:
        """With `starts`, only the ways from those are sure to be found."""
        tolls, ways = self._even if tolls is None else tolls, no_ways(len(self._even))
        flood(self._zones, tolls, float(tolls.min()), origin, starts, np.inf, self._queue, ways)
        return ways


def trace(ways: Ways, zone: int) -> list[int]:
    """The zones from this one to the origin, or only this one if there is no way."""
    passed = [zone]
    while (zone := ways.onward.item(zone)) != NO_ZONE:
        passed.append(zone)
    return passed


def ground_tolls(terrain: Terrain, zones: Zones) -> Floats:
    """Each zone's cheapest ground, so that a way keeps to a road narrower than a zone."""
    walkable, tolls = zones.zone_at >= 0, np.full(len(zones.spots), 255, np.uint8)
    np.minimum.at(tolls, zones.zone_at[walkable], terrain.cost[walkable])
    return (tolls / PLAIN_COST).astype(np.float32)


@inlined
def _push(queue: Queue, count: int, key: float, zone: int) -> None:
    while count > 0 and queue.keys[(count - 1) >> 1] > key:
        parent = (count - 1) >> 1
        queue.keys[count], queue.zones[count] = queue.keys[parent], queue.zones[parent]
        count = parent
    queue.keys[count], queue.zones[count] = key, zone


@inlined
def _pop(queue: Queue, count: int) -> int:
    """Take the least of `count` entries."""
    least, key, zone, at = queue.zones[0], queue.keys[count - 1], queue.zones[count - 1], 0
    while 2 * at + 1 < count - 1:
        child = 2 * at + 1
        child += child + 1 < count - 1 and queue.keys[child + 1] < queue.keys[child]
        if queue.keys[child] >= key:
            break
        queue.keys[at], queue.zones[at], at = queue.keys[child], queue.zones[child], child
    queue.keys[at], queue.zones[at] = key, zone
    return int(least)


@kernel
def flood(
    zones: Zones,
    tolls: Floats,
    cheapest: float,
    origin: int,
    starts: Ints,
    limit: float,
    queue: Queue,
    ways: Ways,
) -> int:
    """A* outward from the origin, toward the box that holds the starts. Count the settled."""
    settled, wanted, left, top, right, bottom = 0, 0, np.inf, np.inf, -np.inf, -np.inf
    for zone in starts:
        spot = zones.spots[zone]
        wanted += queue.marks[zone] == UNMARKED and spot.island == zones.spots[origin].island
        queue.marks[zone] = WANTED
        left, right = min(left, spot.x), max(right, spot.x)
        top, bottom = min(top, spot.y), max(bottom, spot.y)
    ways.costs[origin], count = 0, 1
    _push(queue, 0, 0.0, origin)
    while count > 0 and (wanted > 0 or len(starts) == 0):
        zone, count = _pop(queue, count), count - 1
        if queue.marks[zone] == SETTLED:
            continue
        wanted -= queue.marks[zone] == WANTED
        queue.marks[zone], queue.settled[settled], settled = SETTLED, zone, settled + 1
        for index in range(zones.link_starts[zone], zones.link_starts[zone + 1]):
            link = zones.links[index]
            cost = ways.costs[zone] + link.metres * (tolls[zone] + tolls[link.zone]) / 2
            if (
                cost < ways.costs[link.zone]
                and np.float32(cost) <= limit
                and queue.marks[link.zone] != SETTLED
            ):
                ways.costs[link.zone], ways.onward[link.zone] = cost, zone
                x, y = zones.spots[link.zone].x, zones.spots[link.zone].y
                to_box = length(max(left - x, x - right, 0.0), max(top - y, y - bottom, 0.0))
                still = cheapest * to_box * (1 if settled < EXACT_ZONES else HASTE)
                _push(queue, count, cost + (still if len(starts) else 0.0), link.zone)
                count += 1
    for zone in starts:
        queue.marks[zone] = UNMARKED
    for zone in queue.settled[:settled]:
        queue.marks[zone] = UNMARKED
    return settled
