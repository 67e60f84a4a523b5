"""Brains and personalities, as kernels read them."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.agents.learning.tables import Lessons
from warhost.core.records import Floats, FloatTable, Ints, IntTable, record

ORDERS_INTENT = -1
ANY_SPECIAL = -2  # in place of an ability
NO_VOICE = NO_BARK = -1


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
    KEEP_DISTANCE = 9
    INVESTIGATE = 10
    AVOID = 11
    SEEK_HELP = 12
    GO_HOME = 13
    RESET = 14


BRAIN = record(
    think_ticks=np.int32,
    calm_ticks=np.int32,  # without sight of an enemy, after which the engagement is over
    memory_ticks=np.int32,  # 0 knows only what it sees
    targets=np.int32,  # this and the next four are programs
    patients=np.int32,
    actions=np.int32,
    calm_actions=np.int32,  # the same, for one who is calm
    phases=np.int32,
    first_action=np.int32,
    first_phase=np.int32,
    calls=np.bool_,  # one of its actions does
    counts_allies=np.bool_,  # some rule asks about them, so it looks round even with no enemy near
)
ACTION = record(
    name=np.int32,
    first_step=np.int32,
    step_count=np.int32,
    bark=np.int32,
    under=np.int32,  # an effect
    call_m=np.float32,  # 0 calls nobody
    call_ticks=np.int32,
    commits=np.bool_,  # it has steps, an ability or a time to see through
    retreats=np.bool_,
    surrenders=np.bool_,
)
STEP = record(
    verb=np.int32,
    intent=np.int32,  # or ORDERS_INTENT
    pace=np.float32,
    radius=np.float32,
    distance=np.float32,  # below 0, its reach
    potential=np.int32,  # a program
    ability=np.int32,
    lasts_ticks=np.int32,
    strikes=np.bool_,
    heals=np.bool_,
)
PHASE = record(name=np.int32, then=np.int32)
# By archetype.
NATURE = record(
    brain=np.int32,
    sight=np.float32,
    hearing=np.float32,
    voice=np.int32,
    nerve_ticks=np.int32,  # 0 draws once an engagement
    composure_ticks=np.int32,  # in which a shift of morale halves
)
VOICE = record(pause_ticks=np.int32, gap_ticks=np.int32)

Brain = Annotated[Any, BRAIN]
Brains = Annotated[NDArray[Any], BRAIN]
Action = Annotated[Any, ACTION]
Actions = Annotated[NDArray[Any], ACTION]
Step = Annotated[Any, STEP]
Steps = Annotated[NDArray[Any], STEP]
Phases = Annotated[NDArray[Any], PHASE]
Natures = Annotated[NDArray[Any], NATURE]


class BrainTables(NamedTuple):
    brains: Brains
    actions: Actions
    steps: Steps
    phases: Phases
    natures: Natures
    order_intents: Ints


class Characters(NamedTuple):
    odds: FloatTable  # [line, personality]
    lines: IntTable  # [archetype, faction]
    flags: FloatTable  # [personality, flag]
    voice_of: Ints  # by personality
    voices: Annotated[NDArray[Any], VOICE]
    barks: FloatTable  # [voice, occasion]: whether it has anything to say


class AgentTables(NamedTuple):
    brains: BrainTables
    characters: Characters
    counts_crowds: bool  # some rule in use asks for `target_crowd`
    lessons: Lessons
    harms: Floats  # by ability; empty unless some rule in use asks about players' habits
