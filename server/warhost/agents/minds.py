"""What each NPC knows and intends. These arrays share the rows of the world's bodies."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import Floats, Indexes, Ints, record

NO_ACTION = -1
MOST_CANDIDATES = 12  # of each kind, nearest first, that one NPC weighs as a target


class Ordered(IntEnum):
    NOTHING = 0
    MARCH = 1
    HOLD = 2
    ENGAGE = 3
    SCREEN = 4
    SHELTER = 5
    FLANK = 6
    WITHDRAW = 7


# What clients are shown of an NPC that is carrying out each order.
ORDER_INTENTS = {
    Ordered.NOTHING: "idle",
    Ordered.MARCH: "marching",
    Ordered.HOLD: "holding",
    Ordered.ENGAGE: "advancing",
    Ordered.SCREEN: "screening",
    Ordered.SHELTER: "sheltering",
    Ordered.FLANK: "flanking",
    Ordered.WITHDRAW: "withdrawing",
}

MIND = record(
    body=np.int64,  # the id it belongs to: a respawned NPC starts with a blank mind
    target=np.int64,
    enemy_seen_tick=np.int64,
    action_tick=np.int64,
    stroll_until=np.int64,  # the tick when it gives up on the spot it is wandering to
    action=np.int32,
    engagements=np.int32,
)
SENSES = record(
    allies=np.int32,  # itself included, as in the strengths
    enemies=np.int32,
    ally_strength=np.float32,
    enemy_strength=np.float32,
    fleeing_ally_strength=np.float32,
    fleeing_enemy_strength=np.float32,
    enemy_x=np.float32,  # the middle of the enemies last seen
    enemy_y=np.float32,
)
# Written by tactics. The NPC still decides whether to obey.
ORDER = record(
    leader=np.int64,
    target=np.int64,
    x=np.float32,
    y=np.float32,
    pace=np.float32,
    kind=np.int32,
)

Mind = Annotated[Any, MIND]
Minds = Annotated[NDArray[Any], MIND]
Senses = Annotated[NDArray[Any], SENSES]
Order = Annotated[Any, ORDER]
Orders = Annotated[NDArray[Any], ORDER]


class Thinkers(NamedTuple):
    """Rows, grouped by brain."""

    starts: Indexes
    rows: Indexes


class Shortlist(NamedTuple):
    """The candidates of this tick's thinkers, as (thinker, candidate) pairs of rows."""

    starts: Indexes  # by position among the thinkers
    thinkers: Indexes
    candidates: Ints
    weights: Floats
    chosen: Ints  # by position among the thinkers: a row, or NO_ROW


def new_shortlist(thinkers: int) -> Shortlist:
    pairs = thinkers * MOST_CANDIDATES
    return Shortlist(
        np.zeros(thinkers + 1, np.uint32),
        np.zeros(pairs, np.uint32),
        np.zeros(pairs, np.int32),
        np.zeros(pairs, np.float32),
        np.zeros(thinkers, np.int32),
    )
