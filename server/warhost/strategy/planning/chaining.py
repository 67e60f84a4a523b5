"""Goal-oriented action planning: the cheapest chain of primitive tasks that achieves an end."""

import math
from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

from warhost.strategy.doctrine import TaskRule
from warhost.strategy.planning.supposing import Supposed, Supposer

LONGEST_CHAIN = 8
WIDEST = 16  # chains of one length that are carried further


class Chain(NamedTuple):
    cost: float
    steps: list[str]
    supposed: Supposed


def cheapest_chain(
    task: TaskRule, tasks: Mapping[str, TaskRule], supposer: Supposer, start: Supposed
) -> Chain | None:
    """All chains of one length grow together. Of two that cost the same, the shorter is taken."""
    chains, best = [Chain(0, [], start)], None
    least_costs = {frozenset(start.items()): 0.0}
    for length in range(LONGEST_CHAIN + 1):
        achieved = supposer.achieved(task, [it.supposed for it in chains])
        best = next((it for it, done in zip(chains, achieved, strict=True) if done), best)
        limit = best.cost if best else math.inf
        chains = [it for it in chains if it.cost < limit]
        if not chains or length == LONGEST_CHAIN:
            break
        longer = {}
        for name in task.spec.using:
            outcomes = supposer.after(tasks[name], [it.supposed for it in chains])
            for chain, outcome in zip(chains, outcomes, strict=True):
                if outcome is None:
                    continue
                cost, key = chain.cost + outcome[0], frozenset(outcome[1].items())
                if cost < min(least_costs.get(key, math.inf), limit):
                    least_costs[key] = cost
                    longer[key] = Chain(cost, [*chain.steps, name], outcome[1])
        if not (chains := sorted(longer.values(), key=attrgetter("cost"))[:WIDEST]):
            break
    return best
