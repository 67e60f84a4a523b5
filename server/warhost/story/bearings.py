"""Where a spot is, in terms of the landmarks that people know."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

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


class Gazetteer:
    """Finds the landmark for a spot. A map may have thousands, so boxes rule most out first."""

    def __init__(self, landmarks: Sequence[Place]) -> None:
        """`landmarks` must hold at least one that is not a line."""
        self._landmarks = landmarks
        self._is_line = np.array([place.shape == "line" for place in landmarks])
        self._handicaps = SIZE_HANDICAP * np.array([it.extent for it in landmarks]) * ~self._is_line
        self._lows = np.array([np.min(it.points, axis=0) - it.radius for it in landmarks])
        self._highs = np.array([np.max(it.points, axis=0) + it.radius for it in landmarks])

    def _best(self, x: float, y: float, lines: bool, within: float) -> tuple[Place | None, float]:
        """The line or other landmark with the least gap plus handicap, and that gap."""
        outside = np.maximum(self._lows - (x, y), (x, y) - self._highs).clip(min=0)
        at_least = np.where(self._is_line == lines, np.hypot(*outside.T) + self._handicaps, np.inf)
        best, best_gap = None, math.inf
        for index in np.argsort(at_least, kind="stable").tolist():
            if at_least[index] >= within:
                break
            gap = self._landmarks[index].gap(x, y)
            if gap + self._handicaps[index] < within:
                best, best_gap, within = self._landmarks[index], gap, gap + self._handicaps[index]
        return best, best_gap

    def locate(self, x: float, y: float, near_m: float) -> Whereabouts:
        (landmark, gap), (line, line_gap) = (
            self._best(x, y, False, math.inf),
            self._best(x, y, True, near_m),
        )
        assert landmark is not None
        bearing, distance = bearing_of(landmark.centre, (x, y)), math.dist(landmark.centre, (x, y))
        return Whereabouts(landmark, bearing, distance, gap == 0, line, line_gap == 0)


def bearing_of(origin: Point, spot: Point) -> int:
    """Clockwise from north, in eighths of a circle."""
    east, north = spot[0] - origin[0], origin[1] - spot[1]
    return round(math.atan2(east, north) / math.tau * COMPASS_POINTS) % COMPASS_POINTS
