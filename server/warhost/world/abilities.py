"""Abilities and timed effects, as the tables that kernels read."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import record

MOST_APPLIED = 4  # effects, by one ability
NO_ABILITY = -1
NO_EFFECT = -1
NO_STAT = -1


class Aim(IntEnum):
    ENEMY = 0
    ALLY = 1
    SELF = 2


ABILITY = record(
    amount=np.float32,  # of damage, or of healing if it is not aimed at an enemy
    formula=np.int32,  # a program that gives the amount instead, or NO_PROGRAM
    range=np.float32,
    cost=np.float32,
    threat=np.float32,
    cooldown_ticks=np.int32,
    busy_ticks=np.int32,  # before any other ability can follow it
    cast_ticks=np.int32,
    pushback_ticks=np.int32,  # by which each blow taken sets its cast back
    taunt_ticks=np.int32,
    flight_speed=np.float32,  # 0 if it lands at once
    radius=np.float32,  # 0 if it has no area
    cone=np.float32,  # the cosine of half the area's arc; below -1 for a full circle
    lobs=np.int32,  # the stat that says how far it is thrown, or NO_STAT
    least_miss=np.float32,
    first_miss=np.float32,  # beyond that
    miss_kept=np.float32,  # of which, from one shot to the next
    effect_count=np.int32,
    effects=(np.int32, MOST_APPLIED),
    aim=np.uint8,
    strays=np.bool_,  # it is lobbed, or it misses
    around_self=np.bool_,
    interrupts=np.bool_,
    blockable=np.bool_,  # by a shield
    quick=np.bool_,  # it waits for no other ability, and none waits for it
    special=np.bool_,  # used only when asked for
)
EFFECT = record(
    lasts_ticks=np.int64,
    damage=np.float32,  # this and the next are a second
    heal=np.float32,
    shield=np.float32,
    speed=np.float32,  # this and the next two are factors
    dealt=np.float32,
    taken=np.float32,
    stuns=np.bool_,
    immune=np.bool_,
)

Ability = Annotated[Any, ABILITY]
Abilities = Annotated[NDArray[Any], ABILITY]
Effects = Annotated[NDArray[Any], EFFECT]
