"""Hooks, as kernels read them."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import ByteTable, Ints, record

ANYTHING = -1
NO_HOOK = -1


class Doing(IntEnum):
    SPAWN = 0
    DISMISS = 1
    NEWS = 2
    # From here on a deed is done to each of its recipients.
    SET = 3
    CLEAR = 4
    MORALE = 5
    HEALTH = 6
    APPLY = 7
    BARK = 8
    SAY = 9


class To(IntEnum):
    SELF = 0
    TARGET = 1
    SQUAD = 2
    ALLIES = 3
    ENEMIES = 4
    WORLD = 5


HOOK = record(
    what=np.int32,  # the event's, or ANYTHING
    when=np.int32,  # a program, or NO_PROGRAM for always
    first_deed=np.int32,
    deed_count=np.int32,
    cooldown_ticks=np.int64,
)
DEED = record(
    doing=np.int32,
    what=np.int32,  # a reserve, flag, effect, occasion or line; or the program of an amount
    to=np.int32,
    within_m=np.float32,
    here=np.bool_,
)
# One copy of a spawn that waits for a hook.
RESERVE = record(
    name=np.int32, first=np.int32, stop=np.int32, x=np.float32, y=np.float32, spread=np.float32
)

Deed = Annotated[Any, DEED]
Reserves = Annotated[NDArray[Any], RESERVE]


class HookTables(NamedTuple):
    starts: Ints  # events of kind k have the hooks from starts[k] to starts[k + 1]
    hooks: Annotated[NDArray[Any], HOOK]
    deeds: Annotated[NDArray[Any], DEED]
    archetypes: ByteTable  # [hook, archetype]: whom it is about, along with
    factions: ByteTable  # [hook, faction]
