"""Tactics, as kernels read them."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import record

SHOOTER_REACH_M = 4.0  # any further, and a weapon counts as ranged


class Role(IntEnum):
    FRONT = 0
    SUPPORT = 1
    WARD = 2


class Leave(IntEnum):
    STAY = 0
    ONWARD = 1
    HOME = 2


class Shape(IntEnum):
    LOOSE = 0
    LINE = 1
    WEDGE = 2
    COLUMN = 3
    RING = 4


DRILL = record(
    think_ticks=np.int32,
    calm_ticks=np.int32,
    vacancy_ticks=np.int32,
    plays=np.int32,  # this and the next three are programs
    failures=np.int32,
    marks=np.int32,
    questions=np.int32,  # about the enemy, if it learns
    first_play=np.int32,
    earshot_m=np.float32,
    merge_below=np.float32,
    answers=np.bool_,
    formation=np.int32,  # from here on, of the march
    pace=np.float32,
    spacing_m=np.float32,
    wait_beyond_m=np.float32,
    waiting_pace=np.float32,
    arrive_m=np.float32,
    flank_m=np.float32,  # of its widest flank, which `flank_room` tests for
    detour_m=np.float32,
    ambush_m=np.float32,  # how far from a chokepoint it waits
)
PLAY = record(
    name=np.int32,
    leave=np.int32,
    bark=np.int32,
    retry_ticks=np.int64,
    aid_m=np.float32,
    formation=np.int32,
    pace=np.float32,  # of the formation: below 0 it pulls back
    slack_m=np.float32,
    screen_share=np.float32,
    screen_m=np.float32,
    standoff_m=np.float32,
    intercept_m=np.float32,
    flank_share=np.float32,
    flank_m=np.float32,
    flank_angle=np.float32,  # radians off the pinning line
    head_start_s=np.float32,
    wings=np.int32,
    relief_hunters=np.int32,
    relief_health=np.float32,
    relief_m=np.float32,
    raid_share=np.float32,
    cover_share=np.float32,
    bound_ticks=np.int32,  # of a leapfrog
    detour_s=np.float32,  # of focus fire; 0 for none
    trap_m=np.float32,
    trap_slack_m=np.float32,
    lies_in_wait=np.bool_,
    studied=np.bool_,
)
# By archetype.
TROOP = record(role=np.int32, rank=np.float32, sight=np.float32, cover_m=np.float32)
WAYPOINT = record(x=np.float32, y=np.float32)

Drill = Annotated[Any, DRILL]
Drills = Annotated[NDArray[Any], DRILL]
Play = Annotated[Any, PLAY]
Plays = Annotated[NDArray[Any], PLAY]
Troops = Annotated[NDArray[Any], TROOP]
Waypoints = Annotated[NDArray[Any], WAYPOINT]
