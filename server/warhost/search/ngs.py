"""Nested Greedy Search: as PGS, but a plan is worth what is left after the enemy's best reply."""

from warhost.core.kernels import kernel, routine
from warhost.search.battle import FOREVER
from warhost.search.climbing import Climb, Climbs, begin_climb, climb_on
from warhost.search.evaluation import Sandbox, has_work_left, open_query
from warhost.search.portfolio import PLAN_ROUNDS, adopt_best, seed_both_sides, try_plans


@kernel
def nest_on(ours: Climb, theirs: Climb, lead: float) -> bool:
    """As `climb_on`, with a whole pass of the enemy's for each plan of ours."""
    if climb_on(theirs, -lead):
        return True
    more = climb_on(ours, -theirs.best_value)
    begin_climb(theirs, theirs.start, 0, theirs.groups)
    return more


@routine
def search(box: Sandbox, climbs: Climbs, side: int, evaluation: int, work_limit: int) -> int:
    query, more = open_query(box, side, evaluation, work_limit), True
    seed_both_sides(box, climbs)
    while more and has_work_left(query):
        more = nest_on(climbs[side], climbs[1 - side], try_plans(box, climbs, FOREVER, PLAN_ROUNDS))
    adopt_best(climbs[side], box.battles[0], side)
    return int(query.work)
