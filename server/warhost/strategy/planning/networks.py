"""Hierarchical task networks: from a goal's task to the primitive steps that would achieve it."""

from collections.abc import Iterator, Mapping

import numpy as np

from warhost.strategy.doctrine import TaskRule
from warhost.strategy.planning.chaining import cheapest_chain
from warhost.strategy.planning.supposing import Supposed, Supposer

MOST_EXPANSIONS = 100  # which also ends a network that recurses for ever
CHAIN_EXPANSIONS = 30  # that a search for a chain counts as


class Planner:
    """Depth first. Each primitive task's effects are supposed for the tasks after it."""

    def __init__(self, tasks: Mapping[str, TaskRule], supposer: Supposer) -> None:
        self._tasks, self._supposer = tasks, supposer
        self._expansions, self._furthest = 0, -1
        self.obstacle = ""  # what ended its best try

    def plans(self, task: str) -> Iterator[list[str]]:
        """Those of the heaviest methods first."""
        return self._expand([task], [], {})

    def _expand(
        self, agenda: list[str], steps: list[str], supposed: Supposed
    ) -> Iterator[list[str]]:
        if not agenda:
            yield steps
            return
        name, *rest = agenda
        task, supposer = self._tasks[name], self._supposer
        self._expansions += 1
        if len(steps) >= self._furthest:
            self._furthest, self.obstacle = len(steps), f"{name!r} {self._why_not(task, supposed)}"
        if self._expansions > MOST_EXPANSIONS:
            return
        if task.spec.do and (outcome := supposer.after(task, [supposed])[0]):
            yield from self._expand(rest, [*steps, name], outcome[1])
        if methods := list(task.spec.methods.values()):
            weights = supposer.weigh(task.program, [supposed])[:, 0]
            for index in np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]:
                yield from self._expand(methods[index].steps + rest, steps, supposed)
        if task.spec.using and self._expansions <= MOST_EXPANSIONS:
            self._expansions += CHAIN_EXPANSIONS
            if chain := cheapest_chain(task, self._tasks, supposer, supposed):
                yield from self._expand(rest, steps + chain.steps, chain.supposed)

    def _why_not(self, task: TaskRule, supposed: Supposed) -> str:
        if self._supposer.lacks_squads(task, supposed):
            return "has no step before it to enlist squads"
        return "is achieved by no chain of its tasks" if task.spec.using else "is not possible"
