"""The zones within a short walk of a zone. Each is worked out when first asked for, and kept."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, kernel
from warhost.core.records import Floats, Ints, record
from warhost.terrain.ways import Queue, Ways, flood, new_queue, no_ways
from warhost.terrain.zones import LINK, Zones

MOST_KEPT = 6_000_000  # walks. When there is no room for more, all are forgotten

SPAN = record(start=np.int32, count=np.int32, reach_m=np.float32)


class Vicinities(NamedTuple):
    zones: Zones
    spans: Annotated[NDArray[Any], SPAN]  # by zone
    walks: Annotated[NDArray[Any], LINK]  # each span's are nearest first
    used: Ints  # one number
    even_tolls: Floats
    queue: Queue
    ways: Ways
    listed: Annotated[NDArray[Any], LINK]  # the answer of `list_around`


def new_vicinities(zones: Zones) -> Vicinities:
    count = len(zones.spots)
    return Vicinities(
        zones,
        np.zeros(count, SPAN),
        np.zeros(max(min(count * count, MOST_KEPT), count), LINK),
        np.zeros(1, np.int32),
        np.ones(count, np.float32),
        new_queue(zones),
        no_ways(count),
        np.zeros(count, LINK),
    )


@helper
def _explore(known: Vicinities, zone: int, reach_m: float) -> None:
    queue, ways, span = known.queue, known.ways, known.spans[zone]
    count = flood(known.zones, known.even_tolls, 1.0, zone, queue.zones[:0], reach_m, queue, ways)
    if known.used[0] + count > len(known.walks):
        known.used[0] = 0
        for each in known.spans:
            each.count = 0
    span.start, span.count, span.reach_m = known.used[0], count, reach_m
    known.used[0] += count
    for index in range(count):
        walk, other = known.walks[span.start + index], queue.settled[index]
        walk.zone, walk.metres, ways.costs[other] = other, ways.costs[other], np.inf


@helper
def walks_from(known: Vicinities, zone: int, reach_m: float) -> tuple[int, int]:
    """Where they start and stop until the next call. Some further ones may come last."""
    span = known.spans[zone]
    if span.count == 0 or span.reach_m < np.float32(reach_m):
        _explore(known, zone, float(np.float32(reach_m)))
    return int(span.start), int(span.start + span.count)


@kernel
def list_around(known: Vicinities, zone: int, within_m: float) -> int:
    """Put them in `listed` by number, since equal walks come in no set order. Count them."""
    start, stop = walks_from(known, zone, within_m)
    metres, first, last, count = known.ways.costs, zone, zone, 0
    for walk in known.walks[start:stop]:
        if walk.metres > np.float32(within_m):
            break
        metres[walk.zone], first, last = walk.metres, min(first, walk.zone), max(last, walk.zone)
    for other in range(first, last + 1):
        if metres[other] < np.inf:
            known.listed[count].zone, known.listed[count].metres = other, metres[other]
            metres[other], count = np.inf, count + 1
    return count
