"""Cuts open ground into basins: one around each spot that is locally furthest from any wall."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from warhost.core.kernels import inlined, kernel
from warhost.core.records import Ints

STEPS_PER_M = 8  # clearance is ranked in these, so that it sorts by radix
RIPPLE_M = 1.0  # a dip in clearance this small is the roughness of a wall, not a narrowing

Levels = Annotated[NDArray[np.uint16], 1]


class Basins(NamedTuple):
    """Both tables are [y, x], with a blocked border of one cell added all round."""

    labels: NDArray[np.int32]  # from 1; 0 where blocked
    clearance: NDArray[np.float64]  # metres to the nearest wall


def find_basins(open_ground: NDArray[np.bool_]) -> Basins:
    clearance = np.asarray(ndimage.distance_transform_edt(np.pad(open_ground, 1)))
    levels = (clearance * STEPS_PER_M).astype(np.uint16).ravel()
    highest_first = np.argsort(~levels, kind="stable")[: np.count_nonzero(levels)].astype(np.int32)
    summits = np.zeros(len(levels), np.int32)
    _flood(highest_first, levels, clearance.shape[1], summits)
    is_summit = np.zeros(len(levels), np.int32)
    is_summit[summits] = 1
    is_summit[0] = 0  # where blocked cells point
    labels = np.cumsum(is_summit, dtype=np.int32)[summits]
    return Basins(labels.reshape(clearance.shape), clearance)


@inlined
def _summit(summits: Ints, cell: int) -> int:
    while summits[cell] != cell:
        summits[cell] = summits[summits[cell]]
        cell = summits[cell]
    return cell


@kernel
def _flood(highest_first: Ints, levels: Levels, width: int, summits: Ints) -> None:
    """Each cell joins its highest neighbour's basin, and basins a mere ripple apart become one."""
    for cell in highest_first:
        uphill = cell
        for beside in (cell - 1, cell + 1, cell - width, cell + width):
            if summits[beside] and (uphill == cell or levels[beside] > levels[uphill]):
                uphill = beside
        summits[cell] = uphill
        for beside in (cell - 1, cell + 1, cell - width, cell + width):
            if summits[beside]:
                ours, theirs = _summit(summits, cell), _summit(summits, beside)
                low, high = (ours, theirs) if levels[ours] < levels[theirs] else (theirs, ours)
                if levels[low] - levels[cell] < RIPPLE_M * STEPS_PER_M:
                    summits[low] = high
    for cell in highest_first:
        summits[cell] = _summit(summits, cell)
