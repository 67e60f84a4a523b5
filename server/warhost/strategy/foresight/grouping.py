"""Many squads or bodies, as a few armies."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

ONE_ARMY_M = 25.0
KINDS_APART_M = 1e6

Members = NDArray[np.intp]


def groups_of(xs: NDArray[Any], ys: NDArray[Any], kinds: NDArray[Any], most: int) -> list[Members]:
    """Each new group forms around whoever is furthest from the others. Kinds are parted first."""
    gaps, labels = np.full(len(xs), np.inf), np.zeros(len(xs), np.intp)
    count = 0
    while count < most and gaps.max(initial=0) > ONE_ARMY_M:
        seed = gaps.argmax()
        from_seed = np.hypot(xs - xs[seed], ys - ys[seed]) + KINDS_APART_M * (kinds != kinds[seed])
        labels[from_seed < gaps], gaps, count = count, np.minimum(gaps, from_seed), count + 1
    return [np.flatnonzero(labels == label) for label in range(count)]


def divided(groups: list[Members], most: int) -> list[Members]:
    """The largest are halved, so that a search may send part of an army elsewhere."""
    groups = sorted(groups, key=len)
    while len(groups) < most and len(groups[-1]) > 1:
        *rest, largest = groups
        half = len(largest) // 2
        groups = sorted([*rest, largest[:half], largest[half:]], key=len)
    return groups[::-1]


def middle_of(group: Members, xs: NDArray[Any], ys: NDArray[Any]) -> int:
    """The member nearest the centre, which may itself be inside a wall."""
    if len(group) < 3:
        return int(group[0])
    xs, ys = xs[group], ys[group]
    return int(group[np.hypot(xs - xs.sum() / len(xs), ys - ys.sum() / len(ys)).argmin()])
