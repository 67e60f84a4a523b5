"""A squad's state, and its drill as kernels read it."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import record

MOST_MEMBERS = 64
NO_PLAY = -1
NO_GOAL = -1


class Task(IntEnum):
    HOLD = 0  # go to the goal and stand there
    PATROL = 1  # walk the route, there and back
    WITHDRAW = 2  # go to the goal, avoiding battle


class Role(IntEnum):
    FRONT = 0
    SUPPORT = 1
    WARD = 2


class Leave(IntEnum):
    STAY = 0
    ONWARD = 1
    HOME = 2


SQUAD = record(
    faction=np.int32,
    drill=np.int32,
    headcount=np.int32,
    members=(np.int32, MOST_MEMBERS),
    full_strength=np.float32,
    home_x=np.float32,
    home_y=np.float32,
    reserve=np.bool_,
    # Written by strategy.
    task=np.int32,
    goal=np.int32,  # its name, or NO_GOAL
    goal_x=np.float32,
    goal_y=np.float32,
    goal_tick=np.int64,
    arrived=np.bool_,
    route_start=np.int32,
    route_count=np.int32,
    route_at=np.int32,
    route_step=np.int32,
    # The situation. The company is those within earshot of the leader.
    leader=np.int32,  # this and the ward are rows, or NO_ROW
    ward=np.int32,
    alive=np.int32,
    company=np.int32,
    front=np.int32,
    retreating=np.int32,
    x=np.float32,
    y=np.float32,
    heading_x=np.float32,
    heading_y=np.float32,
    strength=np.float32,
    condition=np.float32,  # as a share of full strength
    slowest=np.float32,
    straggling_m=np.float32,
    ally_strength=np.float32,
    enemy_strength=np.float32,
    enemies=np.int32,
    enemy_faction=np.int32,
    enemy_x=np.float32,
    enemy_y=np.float32,
    contact_tick=np.int64,
    # The engagement.
    engaged=np.bool_,
    routed=np.bool_,  # until it gets home
    has_flanked=np.bool_,
    engaged_tick=np.int64,
    engaged_x=np.float32,
    engaged_y=np.float32,
    play=np.int32,
    play_tick=np.int64,
    axis_x=np.float32,  # toward the enemy, as the play began
    axis_y=np.float32,
    flank_side=np.int32,  # 1 is to the right of the axis, -1 to the left
)
DRILL = record(
    think_ticks=np.int32,
    calm_ticks=np.int32,
    plays=np.int32,  # a program
    first_play=np.int32,
    earshot_m=np.float32,
    pace=np.float32,
    spacing_m=np.float32,
    wait_beyond_m=np.float32,
    waiting_pace=np.float32,
    arrive_m=np.float32,
    flank_m=np.float32,  # of its widest flank, which `flank_room` tests for
    depth_m=np.float32,
)
PLAY = record(
    name=np.int32,
    leave=np.int32,
    screen_share=np.float32,
    screen_m=np.float32,
    standoff_m=np.float32,
    flank_share=np.float32,
    flank_m=np.float32,  # out to the side of the enemy's middle
    depth_m=np.float32,  # and past it
)
TROOP = record(role=np.int32, rank=np.float32)  # by archetype
WAYPOINT = record(x=np.float32, y=np.float32)

Squad = Annotated[Any, SQUAD]
Squads = Annotated[NDArray[Any], SQUAD]
Drill = Annotated[Any, DRILL]
Drills = Annotated[NDArray[Any], DRILL]
Play = Annotated[Any, PLAY]
Plays = Annotated[NDArray[Any], PLAY]
Troops = Annotated[NDArray[Any], TROOP]
Waypoints = Annotated[NDArray[Any], WAYPOINT]
