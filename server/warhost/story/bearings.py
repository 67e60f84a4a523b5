"""Where a spot is, in terms of the landmarks that people know."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from warhost.terrain.mapfile import Point
from warhost.terrain.places import Place

COMPASS_POINTS = 8
SIZE_HANDICAP = 0.5  # a small landmark close by says more than a vast one all around


@dataclass(frozen=True)
class Whereabouts:
    landmark: Place
    bearing: int  # from the landmark's middle
    distance_m: float  # from its middle too
    inside: bool
    line: Place | None  # the nearest road or river, if it is close
    on_line: bool


def locate(landmarks: Sequence[Place], x: float, y: float, near_m: float) -> Whereabouts:
    """`landmarks` must hold at least one that is not a line."""
    gaps = [(place.gap(x, y), place) for place in landmarks]
    gap, landmark = min(
        (each for each in gaps if each[1].shape != "line"),
        key=lambda each: each[0] + SIZE_HANDICAP * each[1].extent,
    )
    lines = [each for each in gaps if each[1].shape == "line" and each[0] <= near_m]
    line_gap, line = min(lines, key=lambda each: each[0], default=(math.inf, None))
    bearing, distance = bearing_of(landmark.centre, (x, y)), math.dist(landmark.centre, (x, y))
    return Whereabouts(landmark, bearing, distance, gap == 0, line, line_gap == 0)


def bearing_of(origin: Point, spot: Point) -> int:
    """Clockwise from north, in eighths of a circle."""
    east, north = spot[0] - origin[0], origin[1] - spot[1]
    return round(math.atan2(east, north) / math.tau * COMPASS_POINTS) % COMPASS_POINTS
