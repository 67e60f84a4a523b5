"""Lessons, and what has been learnt so far, as kernels read them."""

import math
from collections.abc import Iterable
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.agents.facts import Fact
from warhost.agents.learning.schema import LessonSpec
from warhost.core.records import Floats, record, table
from warhost.core.schema import Names, ticks
from warhost.rules.compiler import RuleCompiler
from warhost.world.qualities import MOST_LEARNT

TRIES_KEPT = 8
MOVES_KEPT = 48  # of each player
EACH_SHOT = 0
DOUBT = 1.5  # as if so many repeats had gone another way; three in a row then give two in three


class Side(IntEnum):
    FRONT = 0
    LEFT = 1
    RIGHT = 2
    BEHIND = 3


# By archetype. One that learns nothing has a count of 0.
LESSON = record(
    count=np.int32,
    stats=(np.int32, MOST_LEARNT),
    least=(np.float32, MOST_LEARNT),
    most=(np.float32, MOST_LEARNT),
    steps=(np.float32, MOST_LEARNT),
    program=np.int32,  # it gives the error, what it wants, and what it got
    every_ticks=np.int32,  # or EACH_SHOT
    enough=np.float32,
    patience=np.int32,
    remembers=np.bool_,
)
# By row.
CLIMB = record(
    body=np.int64,  # the id it belongs to
    target=np.int64,  # this and the next four are as the present try began
    began_tick=np.int64,
    health=np.float32,
    target_health=np.float32,
    loosed=np.int32,
    wanted=np.float32,
    last_error=np.float32,
    before=np.float32,  # the value that it last stepped from
    best_error=np.float32,  # since it last set out, and where that was
    best=(np.float32, MOST_LEARNT),
    refuge_error=np.float32,  # likewise, before the venture that it is on; infinite with none
    refuge=(np.float32, MOST_LEARNT),
    letdowns=np.int32,  # ventures that found nothing better
    steps=(np.float32, MOST_LEARNT),
    axis=np.int32,  # the stat that it is varying
    run=np.int32,  # tries since it last set out
    stale=np.int32,  # and since it last did better than ever
    tries=np.int32,
    restarts=np.int32,
    tried=(np.float32, MOST_LEARNT * TRIES_KEPT),
    results=(np.float32, TRIES_KEPT),
)
# By player.
HABIT = record(
    body=np.int64,
    count=np.int64,  # of all the moves that have been seen
    moves=(np.int32, MOVES_KEPT),  # a ring of abilities, and when each was used
    move_ticks=(np.int64, MOVES_KEPT),
    next_move=np.int32,
    chance=np.float32,
    due_tick=np.int64,
    sides=(np.float32, len(Side)),  # blows from each, the latest counting most
    blow_tick=np.int64,
)

Lesson = Annotated[Any, LESSON]
Lessons = Annotated[NDArray[Any], LESSON]
Climb = Annotated[Any, CLIMB]
Habit = Annotated[Any, HABIT]


class Learning(NamedTuple):
    """Either kind of state is empty if nothing in the world has a use for it."""

    lessons: Lessons
    climbs: Annotated[NDArray[Any], CLIMB]
    habits: Annotated[NDArray[Any], HABIT]
    harms: Floats  # by ability: its usual damage
    difficulty: float
    remembered_ticks: int


def compile_lessons(
    specs: Iterable[LessonSpec | None], rules: RuleCompiler, names: Names
) -> Lessons:
    def lesson(spec: LessonSpec) -> dict[str, Any]:
        spare, reaches = [0] * (MOST_LEARNT - len(spec.stats)), spec.stats.values()
        return {
            "count": len(spec.stats),
            "stats": [names.index("stat", it) for it in spec.stats] + spare,
            "least": [it.least for it in reaches] + spare,
            "most": [it.most for it in reaches] + spare,
            "steps": [it.step for it in reaches] + spare,
            "program": rules.add_values(Fact, {}, [spec.error, spec.wants or 0, spec.gets or 0]),
            "every_ticks": EACH_SHOT if spec.every is None else ticks(spec.every),
            "enough": -math.inf if spec.enough is None else spec.enough,
            "patience": spec.patience,
            "remembers": spec.gets is not None,
        }

    return table(LESSON, (lesson(it) if it else {} for it in specs))
