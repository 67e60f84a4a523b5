"""A map as a player sees it: regions, joined by chokepoints, some of them dead ends."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from warhost.terrain.basins import find_basins
from warhost.terrain.mapfile import Point
from warhost.terrain.merging import border_cells, merge_basins

NO_REGION = -1
REGION_SHARE = 1 / 200  # of the walkable cells: anything smaller is a nook of its neighbour
SMALLEST_REGION, LARGEST_NOOK = 16, 600  # cells
CLUTTER_SHARE = 1 / 4  # of the smallest region: a lesser obstacle is walked round unthinkingly
EVERY_NEIGHBOUR = np.ones((3, 3), bool)


@dataclass(frozen=True)
class Chokepoint:
    x: float
    y: float
    width: float
    ends: tuple[Point, Point]  # from wall to wall
    regions: tuple[int, int]


@dataclass(frozen=True)
class Region:
    x: float  # its most open spot
    y: float
    area: int
    clearance: float  # metres from that spot to a wall
    chokepoints: list[int]
    dead_end: bool  # there is one way in


@dataclass(frozen=True)
class Analysis:
    region_at: NDArray[np.int32]  # [y, x]; NO_REGION where blocked, and on tiny islands
    regions: list[Region]  # largest first
    chokepoints: list[Chokepoint]


def analyse(blocked: NDArray[np.bool_]) -> Analysis:
    walkable = np.count_nonzero(~blocked)
    smallest = min(max(walkable * REGION_SHARE, SMALLEST_REGION), LARGEST_NOOK)
    basins = find_basins(_without_clutter(blocked, smallest * CLUTTER_SHARE))
    labels = merge_basins(basins, smallest)[basins.labels]

    real = np.pad(~blocked, 1)
    areas = np.bincount(labels[real], minlength=labels.max() + 1)
    kept = [it for it in np.argsort(-areas, kind="stable").tolist() if areas[it] >= SMALLEST_REGION]
    numbers = np.full(len(areas), NO_REGION, np.int32)
    numbers[kept] = np.arange(len(kept))
    region_at = numbers[labels]
    chokepoints = _chokepoints(region_at, basins.clearance, real)
    region_at[~real] = NO_REGION
    regions = _regions(region_at, basins.clearance, areas[kept].tolist(), chokepoints)
    return Analysis(np.ascontiguousarray(region_at[1:-1, 1:-1]), regions, chokepoints)


def _without_clutter(blocked: NDArray[np.bool_], largest: float) -> NDArray[np.bool_]:
    """Open ground, counting lone trees and rocks as open. What touches the edge is never lone."""
    obstacles = np.zeros(np.add(blocked.shape, 2), np.int32)
    ndimage.label(np.pad(blocked, 1, constant_values=True), EVERY_NEIGHBOUR, output=obstacles)
    clutter = np.bincount(obstacles.ravel()) <= largest
    for label, (ys, xs) in enumerate(ndimage.find_objects(obstacles), start=1):
        # A fence has few cells, and is still in the way.
        clutter[label] &= max(ys.stop - ys.start, xs.stop - xs.start) <= math.sqrt(largest)
    clutter[0], clutter[obstacles[0, 0]] = True, False
    return np.asarray(clutter[obstacles[1:-1, 1:-1]])


def _chokepoints(
    region_at: NDArray[np.int32], clearance: NDArray[np.float64], real: NDArray[np.bool_]
) -> list[Chokepoint]:
    """One for each unbroken stretch of border between two regions."""
    flat, width = region_at.ravel(), region_at.shape[1]
    before, after = border_cells(region_at)
    between = (flat[before] != NO_REGION) & (flat[after] != NO_REGION)
    before, after = before[between], after[between]
    on_border = np.zeros(region_at.shape, bool)
    on_border.flat[before] = on_border.flat[after] = True
    stretches = np.zeros(region_at.shape, np.int32)
    ndimage.label(on_border, output=stretches)
    sides = np.sort([flat[before], flat[after]], axis=0)
    keys = np.stack([*sides, stretches.flat[before]], axis=1)
    widest_first = np.argsort(-clearance.flat[before] * real.flat[before], kind="stable")
    distinct, firsts = np.unique(keys[widest_first], axis=0, return_index=True)
    return [
        _across(clearance, cell % width, cell // width, (one, other))
        for (one, other, _), cell in zip(
            distinct.tolist(), before[widest_first[firsts]].tolist(), strict=True
        )
        if real.flat[cell]
    ]


def _across(clearance: NDArray[np.float64], x: int, y: int, regions: tuple[int, int]) -> Chokepoint:
    """The span from the wall nearest a cell to the nearest on the cell's other side."""
    reach = 2 * math.ceil(clearance[y, x]) + 2
    while True:
        left, top = max(x - reach, 0), max(y - reach, 0)
        walls = np.argwhere(clearance[top : y + reach + 1, left : x + reach + 1] == 0)[:, ::-1]
        offsets = walls + np.array([left - x, top - y])
        metres = np.hypot(*offsets.T)
        near = offsets[metres.argmin()]
        opposite = offsets @ near < -0.5 * metres * metres.min()
        if opposite.any():
            break
        reach *= 2  # the map's border is wall, so this ends
    far = offsets[opposite][metres[opposite].argmin()]
    # Less the added border, plus half a cell.
    one, other = ((float(x + dx) - 0.5, float(y + dy) - 0.5) for dx, dy in (near, far))
    return Chokepoint(x - 0.5, y - 0.5, round(math.dist(one, other) - 1, 1), (one, other), regions)


def _regions(
    region_at: NDArray[np.int32],
    clearance: NDArray[np.float64],
    areas: list[int],
    chokepoints: list[Chokepoint],
) -> list[Region]:
    widest = np.zeros(len(areas) + 1)  # NO_REGION takes the spare last place
    np.maximum.at(widest, region_at.ravel(), clearance.ravel())
    summits = np.flatnonzero((clearance == widest[region_at]) & (region_at != NO_REGION))
    _, firsts = np.unique(region_at.flat[summits], return_index=True)
    ways: list[list[int]] = [[] for _ in areas]
    for index, chokepoint in enumerate(chokepoints):
        for region in chokepoint.regions:
            ways[region].append(index)
    regions = []
    for index, summit in enumerate(summits[firsts].tolist()):
        y, x = divmod(summit, region_at.shape[1])
        dead_end = len(ways[index]) == 1 and _is_cul_de_sac(
            index, chokepoints[ways[index][0]], ways
        )
        regions.append(
            Region(
                x - 0.5,
                y - 0.5,
                areas[index],
                round(float(widest[index]), 1),
                ways[index],
                dead_end,
            )
        )
    return regions


def _is_cul_de_sac(region: int, way_in: Chokepoint, ways: list[list[int]]) -> bool:
    """The largest region is no dead end, nor the larger of two that have only each other."""
    neighbour = sum(way_in.regions) - region
    return neighbour < region or (region > 0 and len(ways[neighbour]) > 1)
