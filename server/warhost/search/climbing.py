"""The improvement pass of the greedy searches: try each option for each group, and keep gains.

A climb knows nothing of battles. It offers a plan, is told that plan's value, and offers the next.
"""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import kernel
from warhost.core.records import record
from warhost.search.battle import MOST_UNITS

EVERYONE = -1  # stands before the first group, for trying an option on all of them at once

CLIMB = record(
    best_value=np.float64,
    groups=np.int32,
    options=np.int32,
    group=np.int32,  # this and the next are the change on trial
    option=np.int32,
    stop=np.int32,  # the group before which the pass ends
    start=np.int32,  # the option of every group that the pass has not yet reached
    plan=(np.uint8, MOST_UNITS),  # on trial: an option for each group
    best=(np.uint8, MOST_UNITS),
    group_of=(np.uint8, MOST_UNITS),  # by unit
)

Climb = Annotated[Any, CLIMB]
Climbs = Annotated[NDArray[Any], CLIMB]


def new_climbs() -> Climbs:
    """One for each side."""
    return np.zeros(2, CLIMB)


@kernel
def begin_climb(climb: Climb, start: int, first: int, stop: int) -> None:
    """Begin a pass over the groups from `first` to `stop`. Its first plan is `start` for all."""
    climb.start, climb.group, climb.stop = start, first, stop
    climb.option, climb.best_value = -1, -math.inf
    for group in range(climb.groups):
        climb.plan[group] = climb.best[group] = start


@kernel
def climb_on(climb: Climb, value: float) -> bool:
    """Take the value of the plan on trial, and offer another. False when the pass is over."""
    gained = value > climb.best_value
    climb.best_value = max(value, climb.best_value)
    for group in range(climb.groups):
        climb.plan[group] = climb.best[group] = climb.plan[group] if gained else climb.best[group]
    while climb.group < climb.stop:
        climb.option += 1
        if climb.option == climb.options:
            if climb.group == EVERYONE:
                climb.start = climb.best[0]
            climb.group, climb.option = climb.group + 1, -1
        elif climb.option != climb.start:  # whose value is known already
            for group in range(climb.groups):
                if climb.group == group or climb.group == EVERYONE:
                    climb.plan[group] = climb.option
            return True
    return False
