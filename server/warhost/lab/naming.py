"""Names for what the analysis finds, so that a map with none still has landmarks for its news."""

import math
from collections.abc import Iterator, Sequence

from warhost.story.bearings import bearing_of
from warhost.terrain.mapfile import MapFile, Point
from warhost.terrain.regions import Analysis, Chokepoint

MOST_NAMES = 12
APART_M = 15  # any closer to a named place, a second name would only confuse
NARROW_M = 6
QUARTERS = (
    "North",
    "North-east",
    "East",
    "South-east",
    "South",
    "South-west",
    "West",
    "North-west",
)


def name_landmarks(
    source: MapFile, analysis: Analysis, hub: Point, named: Sequence[Point]
) -> dict[str, Point]:
    """The features nearest the hub, each called after its kind and its bearing from there."""
    taken = {thing.name for thing in source.objects}
    landmarks: dict[str, Point] = {}
    for kind, spot in sorted(_features(source, analysis), key=lambda it: math.dist(it[1], hub)):
        name = f"{QUARTERS[bearing_of(hub, spot)]} {kind}"
        crowded = any(math.dist(spot, other) < APART_M for other in (*named, *landmarks.values()))
        if not crowded and name not in taken and name not in landmarks:
            landmarks[name] = spot
        if len(landmarks) == MOST_NAMES:
            break
    return landmarks


def _features(source: MapFile, analysis: Analysis) -> Iterator[tuple[str, Point]]:
    for chokepoint in analysis.chokepoints:
        kind = "Narrows" if chokepoint.width < NARROW_M else "Pass"
        yield "Crossing" if _spans_water(source, chokepoint) else kind, (chokepoint.x, chokepoint.y)
    for region in analysis.regions[1:]:
        if region.chokepoints:
            yield "Hollow" if region.dead_end else "Reach", (region.x, region.y)


def _spans_water(source: MapFile, chokepoint: Chokepoint) -> bool:
    height, width = source.blocked.shape
    return all(
        0 <= x < width
        and 0 <= y < height
        and source.grounds[source.ground[int(y), int(x)]].name == "water"
        for x, y in chokepoint.ends
    )
