"""What a goal's tasks would do, if some facts were otherwise."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from warhost.core.records import Floats
from warhost.rules.facts import Facts
from warhost.rules.program import Rulebook
from warhost.rules.weighing import weigh
from warhost.strategy.doctrine import TaskRule
from warhost.strategy.facts.tasks import TaskView

Supposed = dict[str, float]  # by fact; any other is as it really is


class Supposer:
    """Each question is asked of several suppositions at once, which costs little more than one."""

    def __init__(self, book: Rulebook, view: TaskView) -> None:
        self._book, self._view = book, view

    def weigh(self, program: int, states: Sequence[Supposed]) -> Floats:
        """As [option, state]."""
        words = {word for state in states for word in state}

        def look_up(fact: Facts, argument: int) -> Any:
            real = self._view.look_up(fact, argument)
            if fact.word not in words:
                return real
            otherwise = np.asarray(real).item()
            return [state.get(fact.word, otherwise) for state in states]

        book = self._book
        return weigh(book, book.programs[program], TaskView.FACTS, look_up, len(states))

    def lacks_squads(self, task: TaskRule, state: Supposed) -> bool:
        return task.spec.marches and not state.get("manned", self._view.manned())

    def achieved(self, task: TaskRule, states: Sequence[Supposed]) -> list[bool]:
        assert task.forecast is not None
        return list(map(bool, self.weigh(task.forecast, states)[0].tolist()))

    def after(
        self, task: TaskRule, states: Sequence[Supposed]
    ) -> list[tuple[float, Supposed] | None]:
        """A primitive task's cost and outcome from each state, or None where it is not allowed."""
        assert task.forecast is not None
        enlists = {"manned": 1.0} if task.spec.do == "enlist" else {}
        forecasts = zip(states, self.weigh(task.forecast, states).T.tolist(), strict=True)
        return [
            (max(cost, 0), state | dict(zip(task.spec.effects, effects, strict=True)) | enlists)
            if allowed and not self.lacks_squads(task, state)
            else None
            for state, (allowed, cost, *effects) in forecasts
        ]
