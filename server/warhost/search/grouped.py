"""The grouped search: what each group should do for the next moment, if NOK-AV takes over then."""

from warhost.core.kernels import routine
from warhost.search.climbing import EVERYONE, Climbs, begin_climb
from warhost.search.evaluation import PLAYOUT_ROUNDS, Sandbox, open_query
from warhost.search.grouping import group_alike, group_singly
from warhost.search.portfolio import PORTFOLIO, adopt_best, improve

FOLLOW_TICKS = 6


@routine
def search(box: Sandbox, climbs: Climbs, side: int, evaluation: int, work_limit: int) -> int:
    query = open_query(box, side, evaluation, work_limit)
    battle, ours, theirs = box.battles[0], climbs[side], climbs[1 - side]
    group_singly(battle, 1 - side, theirs)
    begin_climb(theirs, 0, 0, 0)
    group_alike(box.model, battle, side, ours)
    ours.options = len(PORTFOLIO)
    begin_climb(ours, 0, EVERYONE, ours.groups if ours.groups > 1 else 0)
    improve(box, climbs, side, FOLLOW_TICKS, PLAYOUT_ROUNDS)
    adopt_best(ours, battle, side)
    return int(query.work)
