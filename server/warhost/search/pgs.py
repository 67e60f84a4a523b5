"""Portfolio Greedy Search: the best script for each unit in turn, against a fixed enemy plan."""

from warhost.core.kernels import routine
from warhost.search.battle import FOREVER
from warhost.search.climbing import Climbs
from warhost.search.evaluation import Sandbox, open_query
from warhost.search.portfolio import PLAN_ROUNDS, adopt_best, improve, seed_both_sides


@routine
def search(box: Sandbox, climbs: Climbs, side: int, evaluation: int, work_limit: int) -> int:
    query = open_query(box, side, evaluation, work_limit)
    seed_both_sides(box, climbs)
    improve(box, climbs, side, FOREVER, PLAN_ROUNDS)
    adopt_best(climbs[side], box.battles[0], side)
    return int(query.work)
