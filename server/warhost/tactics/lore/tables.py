"""The fights that a faction remembers, and those that its squads are in."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import record
from warhost.tactics.lore.schema import MOST_QUESTIONS
from warhost.tactics.squads import MOST_FOES, NO_PLAY

AS_USUAL = NO_PLAY  # as a favourite: the plays' own weights decide


class Answer(IntEnum):
    UNASKED = 0  # as of a question that was written after the fight
    YES = 1
    NO = -1


FIGHT = record(
    answers=(np.int8, MOST_QUESTIONS),
    play=np.int32,  # the favourite
    score=np.float32,  # from -1 to 1
)
# By squad: a fight under way. Its favourite is the squad's.
TRIAL = record(
    is_open=np.bool_,
    began_tick=np.int64,
    answers=(np.int8, MOST_QUESTIONS),
    strength=np.float32,  # this and the next two are as it began
    foes=(np.int64, MOST_FOES),
    healths=(np.float32, MOST_FOES),
    # The rest is kept to explain the choice, since the tree may change before the fight ends.
    path=(np.int8, MOST_QUESTIONS),  # the answers that the tree asked for
    explores=np.bool_,
    precedents=np.int32,
    expected=np.float32,
)

Fights = Annotated[NDArray[Any], FIGHT]
Trial = Annotated[Any, TRIAL]
