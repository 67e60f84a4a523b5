"""Outlines of plane shapes, and the cells that they cover."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from warhost.terrain.mapfile import Point

ELLIPSE_VERTICES = 32


def rectangle(left: float, top: float, width: float, height: float) -> tuple[Point, ...]:
    right, bottom = left + width, top + height
    return (left, top), (right, top), (right, bottom), (left, bottom)


def ellipse(width: float, height: float) -> tuple[Point, ...]:
    """The ellipse that fills a box whose top left is the origin."""
    angles = (math.tau * step / ELLIPSE_VERTICES for step in range(ELLIPSE_VERTICES))
    return tuple(((1 + math.cos(a)) * width / 2, (1 + math.sin(a)) * height / 2) for a in angles)


def shifted(points: Sequence[Point], by: Point) -> tuple[Point, ...]:
    return tuple((x + by[0], y + by[1]) for x, y in points)


def rotated(point: Point, degrees: float) -> Point:
    """Turn `point` about the origin, clockwise when y grows downward."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def fill(cells: NDArray[np.bool_], outline: Sequence[Point]) -> bool:
    """Set the cells whose centres are inside `outline`, by the even-odd rule. False if none is."""
    xs, ys = zip(*outline, strict=True)
    height, width = cells.shape
    left, right = _next_centre(min(xs), width), _next_centre(max(xs), width)
    top, bottom = _next_centre(min(ys), height), _next_centre(max(ys), height)
    # Each edge flips inside and outside for everything to its right.
    flips = np.zeros((bottom - top, right - left + 1), np.bool_)
    for (x0, y0), (x1, y1) in zip(outline, [*outline[1:], outline[0]], strict=True):
        rows = np.arange(_next_centre(min(y0, y1), height), _next_centre(max(y0, y1), height))
        if len(rows):
            crossings = x0 + (rows + 0.5 - y0) / (y1 - y0) * (x1 - x0)
            columns = np.ceil(crossings - 0.5).clip(left, right).astype(np.intp)
            flips[rows - top, columns - left] ^= True
    inside = np.logical_xor.accumulate(flips, axis=1)[:, :-1]
    cells[top:bottom, left:right] |= inside
    return bool(inside.any())


def _next_centre(position: float, cells: int) -> int:
    """The first of `cells` in a line whose centre is at or past `position`."""
    return min(max(math.ceil(position - 0.5), 0), cells)
