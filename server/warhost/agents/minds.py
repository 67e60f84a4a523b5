"""What each NPC knows and intends. These arrays share the rows of the world's bodies."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.agents.tables import Brain
from warhost.core.kernels import inlined
from warhost.core.records import Floats, Indexes, Ints, record
from warhost.terrain.lines import length

NO_ACTION = -1
POSSESSED = -2  # as a decision: an admin moves it
MOST_CANDIDATES = 12  # of each kind, nearest first, that one NPC weighs as a target
MOST_RECALLED = 7  # further enemies whom it has reason to think of
MOST_LISTED = MOST_CANDIDATES + MOST_RECALLED
FREE, KEEP_MOVING = 1e6, -1e6  # as an order's slack: it may go anywhere to fight, or nowhere


class Clue(IntEnum):
    NOTHING = 0
    SIGHTING = 1  # where it last saw its target, or where a blow came from
    CALL = 2
    NOISE = 3


class Ordered(IntEnum):
    NOTHING = 0
    MARCH = 1
    HOLD = 2
    ENGAGE = 3
    SCREEN = 4
    SHELTER = 5
    FLANK = 6
    WITHDRAW = 7
    PATROL = 8
    ROUT = 9
    AID = 10
    FORM = 11
    PULL_BACK = 12
    COVER = 13
    BOUND = 14
    AMBUSH = 15
    EVADE = 16
    RAID = 17


# What clients are shown of an NPC that is carrying out each order.
ORDER_INTENTS = {
    Ordered.NOTHING: "idle",
    Ordered.MARCH: "marching",
    Ordered.HOLD: "holding",
    Ordered.ENGAGE: "advancing",
    Ordered.SCREEN: "guarding",
    Ordered.SHELTER: "sheltering",
    Ordered.FLANK: "flanking",
    Ordered.WITHDRAW: "withdrawing",
    Ordered.PATROL: "patrolling",
    Ordered.ROUT: "routed",
    Ordered.AID: "relieving",
    Ordered.FORM: "in_formation",
    Ordered.PULL_BACK: "pulling_back",
    Ordered.COVER: "covering",
    Ordered.BOUND: "bounding",
    Ordered.AMBUSH: "lurking",
    Ordered.EVADE: "evading",
    Ordered.RAID: "raiding",
}

MIND = record(
    body=np.int64,  # the id it belongs to: a respawned NPC starts with a blank mind
    target=np.int64,
    enemy_seen_tick=np.int64,
    action_tick=np.int64,
    stroll_until=np.int64,  # the tick when it gives up on the spot it is wandering to
    step_tick=np.int64,
    busy_tick=np.int64,  # when it last had a target, or heard a call
    action=np.int32,
    step=np.int32,
    weight=np.float32,  # that another action must exceed to break into this one
    engagements=np.int32,
    fighting=np.bool_,
)
# Kept apart from the mind, which a simple brain can then read without it.
MEMORY = record(
    clue_of=np.int64,  # an enemy, or NOBODY
    clue_tick=np.int64,
    call_tick=np.int64,  # when its call goes out, or NEVER
    shock_tick=np.int64,
    phase_tick=np.int64,
    fight_tick=np.int64,
    stance_tick=np.int64,
    bark_tick=np.int64,
    clue_x=np.float32,
    clue_y=np.float32,
    call_x=np.float32,
    call_y=np.float32,
    call_m=np.float32,
    shock=np.float32,  # the shift in its morale, as of `shock_tick`
    phase=np.int32,
    clue=np.uint8,
    has_called=np.bool_,
    summoned=np.bool_,
    no_cover=np.bool_,
    no_help=np.bool_,
)
SENSES = record(
    allies=np.int32,  # itself included, as in the strengths
    enemies=np.int32,
    fighting_allies=np.int32,
    fighting_enemies=np.int32,
    ally_strength=np.float32,
    enemy_strength=np.float32,
    fleeing_ally_strength=np.float32,
    fleeing_enemy_strength=np.float32,
    enemy_x=np.float32,  # the middle of the enemies last seen
    enemy_y=np.float32,
    unseen_count=np.int32,
    unseen=(np.int32, MOST_RECALLED),  # the rows on its shortlist that it cannot see
)
# Written by tactics. The NPC still decides whether to obey.
ORDER = record(
    leader=np.int64,
    target=np.int64,
    x=np.float32,
    y=np.float32,
    pace=np.float32,
    slack_m=np.float32,  # how far from that spot it may go to fight
    kind=np.int32,
    bark=np.int32,  # something to shout, once
)

DECISION = record(action=np.int32, weight=np.float32, held=np.bool_)  # held: by an earlier choice

Mind = Annotated[Any, MIND]
Minds = Annotated[NDArray[Any], MIND]
Memory = Annotated[Any, MEMORY]
Memories = Annotated[NDArray[Any], MEMORY]
Decisions = Annotated[NDArray[Any], DECISION]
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


class Batch(NamedTuple):
    """Scratch space: thinkers who are judged together."""

    positions: Indexes  # among the thinkers
    rows: Indexes
    targets: Ints


def new_batch(columns: int) -> Batch:
    positions, rows = np.zeros((2, columns), np.uint32)
    return Batch(positions, rows, np.zeros(columns, np.int32))


def new_shortlist(thinkers: int) -> Shortlist:
    pairs = thinkers * MOST_LISTED
    return Shortlist(
        np.zeros(thinkers + 1, np.uint32),
        np.zeros(pairs, np.uint32),
        np.zeros(pairs, np.int32),
        np.zeros(pairs, np.float32),
        np.zeros(thinkers, np.int32),
    )


@inlined
def meet_enemy(mind: Mind, brain: Brain, tick: int) -> None:
    """After a calm, this begins a new engagement, with fresh draws."""
    mind.engagements += tick - mind.enemy_seen_tick > brain.calm_ticks + brain.think_ticks
    mind.enemy_seen_tick = tick


@inlined
def take_clue(memory: Memory, kind: int, enemy: int, x: float, y: float, tick: int) -> None:
    memory.clue, memory.clue_of, memory.clue_tick = kind, enemy, tick
    memory.clue_x, memory.clue_y = x, y


@inlined
def morale_shift(memory: Memory, half_life_ticks: int, tick: int) -> float:
    if memory.shock == 0:
        return 0.0
    return float(memory.shock * 0.5 ** ((tick - memory.shock_tick) / half_life_ticks))


@inlined
def is_in_bounds(order: Order, reach_m: float, x: float, y: float) -> bool:
    """Whether an enemy at a spot can be struck without going further than an order allows."""
    free = order.kind == Ordered.NOTHING
    return bool(free or length(x - order.x, y - order.y) <= reach_m + order.slack_m)
