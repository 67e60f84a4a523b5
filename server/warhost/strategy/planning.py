"""Hierarchical task networks: from a goal's task to the primitive steps that would achieve it."""

from collections.abc import Mapping

import numpy as np

from warhost.rules.program import Rulebook
from warhost.strategy.doctrine import TaskRule
from warhost.strategy.facts.tasks import TaskView

MOST_EXPANSIONS = 100  # which also ends a network that recurses for ever


class Planner:
    """Depth first. Each primitive task's effects are supposed for the tasks after it."""

    def __init__(self, tasks: Mapping[str, TaskRule], book: Rulebook, view: TaskView) -> None:
        self._tasks, self._book, self._view = tasks, book, view
        self._expansions, self._furthest = 0, -1
        self.obstacle = ""  # what ended its best try

    def plan(self, task: str) -> list[str] | None:
        steps = self._expand([task], [], {})
        self._view.supposed = {}
        return steps

    def _expand(
        self, agenda: list[str], steps: list[str], supposed: dict[str, float]
    ) -> list[str] | None:
        if not agenda:
            return steps
        name, *rest = agenda
        task, self._view.supposed = self._tasks[name], supposed
        self._expansions += 1
        unmanned = task.spec.marches and not supposed.get("manned", self._view.manned())
        if len(steps) >= self._furthest:
            cause = "has no step before it to enlist squads" if unmanned else "is not possible"
            self._furthest, self.obstacle = len(steps), f"{name!r} {cause}"
        if unmanned or self._expansions > MOST_EXPANSIONS:
            return None
        weights = self._view.weigh(self._book, task.program)[:, 0]
        if task.spec.do:
            if not weights[0]:
                return None
            effects = task.effects.items()
            changed = {word: self._view.weigh(self._book, it).item() for word, it in effects}
            changed |= {"manned": True} if task.spec.do == "enlist" else {}
            return self._expand(rest, [*steps, name], supposed | changed)
        methods = list(task.spec.methods.values())
        for index in np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]:
            if (found := self._expand(methods[index].steps + rest, steps, supposed)) is not None:
                return found
        return None
