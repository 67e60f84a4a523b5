"""Joins basins into regions, until every border that is left is a real narrowing."""

import heapq
import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from warhost.terrain.basins import Basins

WIDEST_CHOKEPOINT_M = 24
NARROWING = 0.7  # a chokepoint is at most this share as wide as the lesser side is at its widest
SMALLEST_ROOM, DOOR = 48, 0.3  # a small patch still counts behind a way in that is this narrow
COMPACT = 8  # area over clearance squared of a room twice as long as wide; a crevice has more
MOST_SHARED = 0.3  # share of a region's girth that may open onto one neighbour
MOST_OPEN = 0.5  # share of a region's edge that may be open at all


@dataclass
class _Border:
    length: float
    clearance: float  # at its widest


@dataclass
class _Patch:
    area: float
    clearance: float
    walled: float  # metres of its edge
    open: float = 0
    borders: dict[int, _Border] = field(default_factory=dict)


def border_cells(labels: NDArray[np.int32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Flat indexes of the two cells on either side of each change of label."""
    flat, width = labels.ravel(), labels.shape[1]
    befores = [np.flatnonzero(flat[:-step] != flat[step:]) for step in (1, width)]
    return np.concatenate(befores), np.concatenate([befores[0] + 1, befores[1] + width])


def merge_basins(basins: Basins, smallest_area: float) -> NDArray[np.int32]:
    """For each basin, the label of the one that it has become part of."""
    patches = _survey(basins)
    merged_into = np.arange(len(patches), dtype=np.int32)
    # The most open borders go first, so that a weak narrowing is judged between whole rooms.
    # A merge changes what its neighbours are up against, hence the further passes.
    while queue := [
        (-border.clearance, one, other)
        for one, patch in enumerate(patches)
        for other, border in patch.borders.items()
        if one < other and not _is_narrowing(patch, patches[other], border, smallest_area)
    ]:
        heapq.heapify(queue)
        while queue:
            _, *ends = heapq.heappop(queue)
            one, other = (_survivor(merged_into, end) for end in ends)
            if one == other:
                continue
            if len(patches[one].borders) < len(patches[other].borders):
                one, other = other, one
            border = patches[one].borders[other]
            if not _is_narrowing(patches[one], patches[other], border, smallest_area):
                _absorb(patches, one, other)
                merged_into[other] = one
    return np.array([_survivor(merged_into, label) for label in range(len(patches))], np.int32)


def _is_narrowing(one: _Patch, other: _Patch, border: _Border, smallest_area: float) -> bool:
    lesser = one if one.area < other.area else other
    is_room = (
        SMALLEST_ROOM <= lesser.area <= COMPACT * lesser.clearance**2
        and border.clearance <= DOOR * lesser.clearance
    )
    return (
        (lesser.area >= smallest_area or is_room)
        and 2 * border.clearance <= WIDEST_CHOKEPOINT_M
        and border.clearance <= NARROWING * min(one.clearance, other.clearance)
        and border.length <= MOST_SHARED * 2 * math.sqrt(math.pi * lesser.area)
        and lesser.open <= MOST_OPEN * (lesser.open + lesser.walled)
    )


def _survivor(merged_into: NDArray[np.int32], label: int) -> int:
    while (following := int(merged_into[label])) != label:
        merged_into[label] = merged_into[following]
        label = following
    return label


def _absorb(patches: list[_Patch], keeper: int, absorbed: int) -> None:
    kept, gone = patches[keeper], patches[absorbed]
    del gone.borders[keeper]
    kept.open += gone.open - 2 * kept.borders.pop(absorbed).length
    kept.area, kept.walled = kept.area + gone.area, kept.walled + gone.walled
    kept.clearance = max(kept.clearance, gone.clearance)
    for neighbour, border in gone.borders.items():
        del patches[neighbour].borders[absorbed]
        joint = patches[neighbour].borders[keeper] = kept.borders.setdefault(
            neighbour, _Border(0, 0)
        )
        joint.length += border.length
        joint.clearance = max(joint.clearance, border.clearance)
    gone.borders = {}


def _survey(basins: Basins) -> list[_Patch]:
    labels, clearance = basins.labels.ravel(), basins.clearance.ravel()
    count = int(labels.max()) + 1
    widest = np.zeros(count)
    np.maximum.at(widest, labels, clearance)
    before, after = border_cells(basins.labels)
    low, high = np.minimum(labels[before], labels[after]), np.maximum(labels[before], labels[after])
    walled = np.bincount(high[low == 0], minlength=count)
    patches = [
        _Patch(*each) for each in np.stack([np.bincount(labels), widest, walled], 1).tolist()
    ]

    between = low > 0
    keys = low[between].astype(np.int64) * count + high[between]
    pairs, pair_of, lengths = np.unique(keys, return_inverse=True, return_counts=True)
    gaps = np.zeros(len(pairs))
    np.maximum.at(gaps, pair_of, np.minimum(clearance[before], clearance[after])[between])
    for pair, length, gap in zip(pairs.tolist(), lengths.tolist(), gaps.tolist(), strict=True):
        one, other = divmod(pair, count)
        patches[one].borders[other] = patches[other].borders[one] = _Border(length, gap)
        patches[one].open += length
        patches[other].open += length
    return patches
