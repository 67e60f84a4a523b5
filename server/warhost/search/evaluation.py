"""What a battle is worth to one side, and the question that every search is asked."""

import math
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined
from warhost.core.records import record
from warhost.search.battle import BATTLE, Battle, Battles
from warhost.search.model import Model

LANCHESTER_ORDER = 1.7  # 1 is a series of duels, and 2 is everyone firing at once
PLAYOUT_ROUNDS = 200
DEEPEST = 50  # plies of a tree search
WIPE_OUT = 2.0  # more than any other lead, which is a share of both sides' worth at the start
STEP_COST = 1e-10  # of two equal lines, the one with less walking wins
EVEN = 1e-6  # a lead smaller than this is only a difference in walking


class Evaluation(IntEnum):
    PLAYOUT = 0  # by NOK-AV, and then LTD2
    LTD = 1
    LTD2 = 2
    LANCHESTER = 3


QUERY = record(
    side=np.int64,
    evaluation=np.int64,
    work_limit=np.int64,
    work=np.int64,  # so far
    scale=np.float64,  # both sides' worth when the search began
)

Query = Annotated[Any, QUERY]


class Sandbox(NamedTuple):
    model: Model
    battles: Battles  # the first is the one to decide, and the rest are a search's copies
    queries: Annotated[NDArray[Any], QUERY]  # just one


def new_sandbox(model: Model) -> Sandbox:
    return Sandbox(model, np.zeros(DEEPEST + 2, BATTLE), np.zeros(1, QUERY))


@inlined
def lanchester_power(count: float, total_strength: float) -> float:
    """Of so many bodies, each as strong as its health times its damage rate. The larger wins."""
    return math.pow(count, LANCHESTER_ORDER - 1) * total_strength


@helper
def worth(model: Model, battle: Battle, side: int, evaluation: int) -> float:
    total, by_root = 0.0, evaluation == Evaluation.LTD2 or evaluation == Evaluation.PLAYOUT
    for index in range(battle.counts[side]):
        unit = battle.units[side, index]
        life = math.sqrt(unit.health) if by_root else unit.health
        total += life * model.types[unit.archetype].damage_per_tick
    if evaluation == Evaluation.LANCHESTER:
        return lanchester_power(battle.counts[side], total)
    return total


@inlined
def open_query(box: Sandbox, side: int, evaluation: int, work_limit: int) -> Query:
    query, battle = box.queries[0], box.battles[0]
    query.side, query.evaluation, query.work_limit, query.work = side, evaluation, work_limit, 0
    query.scale = worth(box.model, battle, 0, evaluation) + worth(box.model, battle, 1, evaluation)
    return query


@inlined
def has_work_left(query: Query) -> bool:
    return bool(query.work < query.work_limit)


@helper
def value_of(model: Model, battle: Battle, query: Query) -> float:
    """The searching side's lead, as things stand."""
    us, them = query.side, 1 - query.side
    query.work += 1 + (battle.counts[us] + battle.counts[them]) // 4  # copying and summing them
    lead = worth(model, battle, us, query.evaluation) - worth(model, battle, them, query.evaluation)
    wiped_out = int(battle.counts[them] == 0) - int(battle.counts[us] == 0)
    return float(lead / query.scale + WIPE_OUT * wiped_out - STEP_COST * battle.steps[us])
