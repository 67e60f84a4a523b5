"""The war at a coarse grain: a few armies that walk the zone graph between a few places."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import FloatTable, IntTable, record
from warhost.terrain.zones import Zones

US, THEM, NOBODY = 0, 1, -1
NO_ARMY = NO_PLACE = NO_MOVE = NO_WAY = -1
FREE = -1  # an army with no order, which does what seems obvious

BOARD_GOALS, BOARD_SITES = 8, 12
MOST_DETACHMENTS, MOST_HOSTS, MOST_GARRISONS = BOARD_GOALS + 2, 6, 4
MOST_ARMIES = MOST_DETACHMENTS + MOST_HOSTS + 1 + MOST_GARRISONS  # one is the enemy unseen
MOST_ORDERS = BOARD_GOALS + 1
MOST_LEGS, MOST_WAYS = 6, 3  # in a move; of doing one task
MOST_REPLIES = 64
DEEPEST = 6  # plies

ARMY = record(
    x=np.float32,
    y=np.float32,
    zone=np.int32,
    heads=np.float32,
    quality=np.float32,  # the strength of each
    speed=np.float32,
    side=np.int8,
    order=np.int8,  # or FREE
    bound_for=np.int8,  # a place, while it is free
    quarry=np.int8,  # or else an army
    pinned=np.bool_,
    marching=np.bool_,  # it is ours, and is on the move or was when it was pinned
    own_heads=np.float32,  # with the friends around it, as is the next
    own_strength=np.float32,
    loss=np.float32,  # the share of it that falls in this step
)
# Sites come first, in the order of their holdings.
PLACE = record(
    x=np.float32,
    y=np.float32,
    zone=np.int32,
    way=np.int32,  # that of the nearest site, or NO_WAY
    quarry=np.int32,  # an army that it moves with, or NO_ARMY
    worth=np.float32,
    falls_after_s=np.float32,
)


class Leg(IntEnum):
    APPROACH = 0  # to `short_by` metres from the place
    GATHER = 1


class Suits(IntEnum):
    """When a side might choose a move, further on in a search."""

    NEVER = 0
    OWN_SITE = 1
    ENEMY_SITE = 2
    ENEMY_ARMY = 3
    ALWAYS = 4


# One way of doing a task at one place. With no legs, it is to stand still.
MOVE = record(
    place=np.int32,
    suits=np.int32,
    leg_count=np.int32,
    legs=(np.int32, MOST_LEGS),
    short_by=(np.float32, MOST_LEGS),
    needs=np.float32,  # power
    favour=np.float32,  # for the goal's own weight, which the model cannot see
    inertia=np.float32,  # more favour, for a detachment that is serving it already
)
POSITION = record(
    armies=(ARMY, MOST_ARMIES),
    owners=(np.int8, BOARD_SITES),
    siege_s=(np.float32, BOARD_SITES),
    moves=(np.int16, MOST_ORDERS),  # by order, as are the next two; or NO_MOVE once it has lapsed
    legs_done=(np.int8, MOST_ORDERS),
    until_s=(np.float32, MOST_ORDERS),  # it stands at least so long
    time_s=np.float32,
    lead=np.float32,  # ours, in the worth of sites
    held=np.float32,  # that lead, summed over time
    is_enemy_bold=np.bool_,
)
TERMS = record(
    armies=np.int64,
    detachments=np.int64,  # the first armies, which the search directs
    sites=np.int64,
    choices=np.int64,  # the first moves, which are those of the open goals
    move_count=np.int64,
    horizon_s=np.float64,
    caution=np.float64,  # times weaker that ours are if marching
    site_worth=np.float64,  # in strength
    division=np.float64,  # what each unit of strength apart from the main body costs
    work_left=np.int64,
    futures=np.int64,  # played out so far
)

Army = Annotated[Any, ARMY]
Place = Annotated[Any, PLACE]
Position = Annotated[Any, POSITION]


class Board(NamedTuple):
    zones: Zones
    walks: FloatTable  # [site of the world, zone], as is the next
    onward: IntTable
    places: Annotated[NDArray[Any], PLACE]
    moves: Annotated[NDArray[Any], MOVE]
    terms: Annotated[NDArray[Any], TERMS]  # just one
    positions: Annotated[NDArray[Any], POSITION]  # how things stand, and then a search's copies


def new_board(zones: Zones, walks: FloatTable, onward: IntTable) -> Board:
    return Board(
        zones,
        walks,
        onward,
        np.zeros(BOARD_SITES + BOARD_GOALS + 2, PLACE),
        np.zeros(BOARD_GOALS * MOST_WAYS + 1 + MOST_REPLIES, MOVE),
        np.zeros(1, TERMS),
        np.zeros(DEEPEST + 1, POSITION),
    )
