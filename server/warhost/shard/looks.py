"""All that a player may know of a body, as it is sent. It is worked out once for all who see it."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined
from warhost.core.records import record
from warhost.world.bodies import NO_ROW, living_row
from warhost.world.motors import Mode
from warhost.world.population import Population
from warhost_protocol.layout import FULL_HEALTH, FULL_TURN, UNITS_PER_M

LEAST_TURN = 4  # of FULL_TURN: jostling would otherwise turn everyone on every tick

LOOK = record(
    id=np.int64,
    x=np.uint16,
    y=np.uint16,
    intent=np.uint16,
    health=np.uint8,
    facing=np.uint8,
    tick=np.uint32,
    revision=np.uint8,  # of its cast and effects
)

Look = Annotated[Any, LOOK]
Looks = Annotated[NDArray[Any], LOOK]


@inlined
def _heading(people: Population, row: int) -> tuple[float, float]:
    """Along its cast, toward its target, or the way that it is going."""
    body, fighter, motor = people.bodies[row], people.fighters[row], people.motors[row]
    if fighter.casting:
        return float(people.casts[row].facing_x), float(people.casts[row].facing_y)
    other = living_row(people.bodies, fighter.target)
    if other != NO_ROW and other != row:
        return float(people.bodies[other].x - body.x), float(people.bodies[other].y - body.y)
    return (0.0, 0.0) if motor.mode == Mode.HALT else (float(motor.step_x), float(motor.step_y))


@inlined
def _turns(dx: float, dy: float) -> float:
    """atan2 as a share of a circle, to a quarter of a degree, and much quicker."""
    slope = min(abs(dx), abs(dy)) / max(abs(dx), abs(dy))
    angle = slope * (0.125 + 0.0435 * (1 - slope))
    angle = 0.25 - angle if abs(dy) > abs(dx) else angle
    return math.copysign(0.5 - angle if dx < 0 else angle, dy)


@inlined
def refresh(look: Look, people: Population, row: int, tick: int) -> None:
    body = people.bodies[row]
    health = math.ceil(body.health / people.kinds[body.archetype].max_health * FULL_HEALTH)
    look.x, look.y = int(body.x * UNITS_PER_M), int(body.y * UNITS_PER_M)
    look.id, look.intent, look.health = body.id, body.intent, min(health, FULL_HEALTH)
    look.tick, look.revision = tick, people.afflictions.revisions[row]
    dx, dy = _heading(people, row)
    if dx != 0 or dy != 0:
        facing = int(_turns(dx, dy) * FULL_TURN + FULL_TURN + 0.5) & (FULL_TURN - 1)
        turn = (facing - int(look.facing)) & (FULL_TURN - 1)
        if LEAST_TURN <= turn <= FULL_TURN - LEAST_TURN or people.fighters[row].casting:
            look.facing = facing
