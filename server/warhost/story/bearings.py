"""Where a spot is, in terms of the landmarks that people know."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from warhost.terrain.mapfile import Point
from warhost.terrain.places import Place

COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
SIZE_HANDICAP = 0.5  # a small landmark close by says more than a vast one all around
AT_M = 8  # from a landmark's middle; any nearer, and a bearing would say nothing


@dataclass(frozen=True)
class Fix:
    """A spot as seen from one landmark: from its middle, or from a long thing's nearest part."""

    landmark: Place
    bearing: int | None  # clockwise from north, in eighths of a circle; None if right there
    gap_m: float  # from its edge; 0 within it


class Gazetteer:
    """Finds the landmarks for a spot. A map may have thousands, so boxes rule most out first."""

    def __init__(self, landmarks: Sequence[Place]) -> None:
        """`landmarks` must hold at least one that is not a line."""
        self._landmarks, self._names = landmarks, np.array([it.name for it in landmarks])
        self._is_line = np.array([place.shape == "line" for place in landmarks])
        self._handicaps = SIZE_HANDICAP * np.array([it.extent for it in landmarks]) * ~self._is_line
        self._lows = np.array([np.min(it.points, axis=0) - it.radius for it in landmarks])
        self._highs = np.array([np.max(it.points, axis=0) + it.radius for it in landmarks])

    def _best(self, x: float, y: float, among: NDArray[np.bool_], within: float) -> Fix | None:
        """From the landmark with the least gap plus handicap."""
        outside = np.maximum(self._lows - (x, y), (x, y) - self._highs).clip(min=0)
        at_least = np.where(among, np.hypot(*outside.T) + self._handicaps, np.inf)
        best, best_gap = None, math.inf
        for index in np.argsort(at_least, kind="stable").tolist():
            if at_least[index] >= within:
                break
            gap = self._landmarks[index].gap(x, y)
            if gap + self._handicaps[index] < within:
                best, best_gap, within = self._landmarks[index], gap, gap + self._handicaps[index]
        if best is None:
            return None
        origin = best.nearest_point(x, y) if best.shape == "line" else best.centre
        there = best_gap == 0 and (best.shape != "area" or math.dist(origin, (x, y)) < AT_M)
        return Fix(best, None if there else bearing_of(origin, (x, y)), best_gap)

    def locate(self, x: float, y: float, near_m: float) -> list[Fix]:
        """The best landmark; then a road or river within `near_m`, or failing that a second."""
        first = self._best(x, y, ~self._is_line, math.inf)
        assert first is not None
        if first.bearing is None:
            return [first]
        second = self._best(x, y, self._is_line, near_m)
        if second is None and first.gap_m > near_m:
            others = ~self._is_line & (self._names != first.landmark.name)
            second = self._best(x, y, others, 3 * first.gap_m)
        return [first, second] if second else [first]


def bearing_of(origin: Point, spot: Point) -> int:
    east, north = spot[0] - origin[0], origin[1] - spot[1]
    return round(math.atan2(east, north) / math.tau * len(COMPASS)) % len(COMPASS)
