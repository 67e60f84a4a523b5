"""What anyone nearby can see of an NPC or a player. Other per-entity arrays share its rows."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import record

# An id is a row plus a generation, so a stale id never names the row's next occupant.
GENERATION = 1 << 20
NOBODY = 0  # generations start at 1, so no body has this id
NO_ROW = -1
NEVER = 1 << 60  # this and the next are ticks
LONG_AGO = -(1 << 40)
BEAT_TICKS = 4


class State(IntEnum):
    FREE = 0
    ALIVE = 1
    CORPSE = 2
    GONE = 3  # dead and out of sight


class Stance(IntEnum):
    NEUTRAL = 0
    ALLY = 1
    ENEMY = 2


class Intent(IntEnum):
    """The public intents that the world sets itself. Brains and squads add theirs after these."""

    IDLE = 0
    DEAD = 1
    WALKING = 2
    FIGHTING = 3
    HEALING = 4


BODY = record(
    id=np.int64,
    x=np.float32,
    y=np.float32,
    health=np.float32,
    squad=np.int32,  # written by tactics; -1 for none
    archetype=np.uint16,
    intent=np.int16,
    faction=np.uint8,
    state=np.uint8,
    retreating=np.bool_,
    surrendered=np.bool_,
)

Body = Annotated[Any, BODY]
Bodies = Annotated[NDArray[Any], BODY]


@inlined
def row_of(entity: int) -> int:
    return entity & (GENERATION - 1)


@inlined
def held_row(bodies: Bodies, entity: int) -> int:
    """The row of an id, dead or alive, or NO_ROW once another has taken it."""
    return row_of(entity) if bodies[row_of(entity)].id == entity else NO_ROW


@inlined
def living_row(bodies: Bodies, entity: int) -> int:
    """The row of an id that was once real, or NO_ROW if it has since died or left."""
    row = row_of(entity)
    return row if bodies[row].id == entity and bodies[row].state == State.ALIVE else NO_ROW


@kernel
def find_living(bodies: Bodies, entity: int) -> int:
    """As `living_row`, for an id from outside, which may be anything."""
    return living_row(bodies, entity) if row_of(entity) < len(bodies) else NO_ROW


@inlined
def on_beat(row: int, tick: int) -> bool:
    """Slow-changing work visits a row every few ticks. Runs of 8 keep it in cache."""
    return ((row >> 3) + tick) & (BEAT_TICKS - 1) == 0
