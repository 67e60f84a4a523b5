"""Where each body is trying to go. Brains and players set it; the world carries it out."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined
from warhost.core.records import record
from warhost.core.schema import TICK_S

FASTEST = 19  # m/s: under a cell a tick, so that no step can leap a wall


class Mode(IntEnum):
    HALT = 0
    GO = 1  # to the goal
    CHASE = 2  # the quarry
    FLEE = 3  # from the goal
    STEER = 4  # the goal is a direction, of length one, and no way is sought


MOTOR = record(
    quarry=np.int64,
    goal_x=np.float32,
    goal_y=np.float32,
    stop_m=np.float32,
    pace=np.float32,  # share of full speed
    way_x=np.float32,  # the next waypoint, while on a route
    way_y=np.float32,
    step_x=np.float32,  # this tick's movement
    step_y=np.float32,
    mode=np.uint8,
    haste=np.int8,  # from effects and casting, in percent: -100 cannot move
    fresh=np.bool_,  # a player has just set it, and would feel the wait for a beat
    on_route=np.bool_,
    wants_route=np.bool_,
    queued=np.bool_,  # has a place in a search queue, wanted or not
    quarry_hidden=np.bool_,  # so being within `stop_m` of it is not enough
    no_way=np.bool_,  # the goal is out of reach, or flight is cornered
)

Motor = Annotated[Any, MOTOR]
Motors = Annotated[NDArray[Any], MOTOR]


@inlined
def stride_of(motor: Motor, speed: float) -> float:
    """The furthest that a body can move in this tick."""
    return float(min(speed * (1 + motor.haste / 100), FASTEST) * TICK_S)


@inlined
def drive(motor: Motor, mode: int, x: float, y: float, stop_m: float, pace: float) -> None:
    if motor.mode != mode:
        motor.on_route = motor.wants_route = motor.quarry_hidden = motor.no_way = False
    motor.mode, motor.goal_x, motor.goal_y, motor.stop_m, motor.pace = mode, x, y, stop_m, pace


@inlined
def halt(motor: Motor) -> None:
    drive(motor, Mode.HALT, 0.0, 0.0, 0.0, 0.0)


@inlined
def chase(motor: Motor, quarry: int, reach_m: float, pace: float) -> None:
    drive(motor, Mode.CHASE, 0.0, 0.0, reach_m, pace)
    motor.quarry = quarry
