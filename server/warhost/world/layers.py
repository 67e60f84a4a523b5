"""Influence layers, as kernels read them."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import record
from warhost.core.schema import TICKS_PER_S

REFRESH_TICKS = TICKS_PER_S  # each map is refreshed this often, a few of them each tick
ANYONE = -1
UNREAD = -1


class Source(IntEnum):
    STRENGTH = 0
    THREAT = 1
    PRESENCE = 2
    MOVEMENT = 3
    DEATHS = 4
    GROUND = 5  # the same for everyone, and kept in the first faction's map
    FORMULA = 6  # each faction's map is its own view


LAYER = record(
    source=np.int32,
    trait=np.int32,  # or ANYONE
    kept=np.float64,  # share that survives one refresh
    spread_m=np.float32,
    formula=np.int32,  # a program
    slot=np.int32,  # among the maps; UNREAD if no rule in use reads this layer
    on_demand=np.bool_,  # a formula that only the studio shows. These have the last slots
)

Layer = Annotated[Any, LAYER]
Layers = Annotated[NDArray[Any], LAYER]
Maps = Annotated[NDArray[np.float32], 3]  # [layer's slot, faction, zone]
