"""Brains, as kernels read them."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import Ints, record

ORDERS_INTENT = -1


class Verb(IntEnum):
    STAND = 0
    WANDER = 1
    ATTACK = 2
    HEAL = 3
    FLEE = 4
    FALL_BACK = 5
    OBEY = 6
    CLIMB = 7
    TAKE_COVER = 8


BRAIN = record(
    think_ticks=np.int32,
    calm_ticks=np.int32,  # without sight of an enemy, after which the engagement is over
    nerve_ticks=np.int32,  # 0 draws once an engagement
    targets=np.int32,  # this and the next two are programs
    patients=np.int32,
    actions=np.int32,
    first_action=np.int32,
)
ACTION = record(
    name=np.int32,
    verb=np.int32,
    intent=np.int32,  # or ORDERS_INTENT
    pace=np.float32,
    radius=np.float32,
    potential=np.int32,  # a program
    retreats=np.bool_,
    strikes=np.bool_,
)
NATURE = record(brain=np.int32, sight=np.float32)  # by archetype

Brain = Annotated[Any, BRAIN]
Brains = Annotated[NDArray[Any], BRAIN]
Action = Annotated[Any, ACTION]
Actions = Annotated[NDArray[Any], ACTION]
Natures = Annotated[NDArray[Any], NATURE]


class BrainTables(NamedTuple):
    brains: Brains
    actions: Actions
    natures: Natures
    order_intents: Ints
