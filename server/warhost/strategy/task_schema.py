"""Task networks, as a world file writes them."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from warhost.core.errors import MistakesError, unknown_name
from warhost.core.schema import Label, Metres, Several
from warhost.rules.schema import Expression, Option, RuleSet
from warhost.strategy.facts.tasks import TaskView
from warhost.strategy.schema import Options, Period, TaskName
from warhost.strategy.sieges.schema import SiegeSpec
from warhost.world.schema import ZoneFormula

MOST_STEPS = 32
MOST_MEANS = 16  # that one task is `using`
COMPOUND_KEYS = {"methods", "achieves", "using"}


def _can_be_supposed(word: str) -> str:
    plain = [it.word for it in TaskView.FACTS if not it.takes]
    if word not in plain:
        raise ValueError(unknown_name("fact", word, plain))
    return word


class MethodSpec(Option):
    steps: Annotated[Several[TaskName], Field(max_length=MOST_STEPS)]
    """The tasks to plan, in order."""


class TaskSpec(RuleSet):
    """Part of a plan: compound, with `methods` or what it `achieves`; or primitive, with `do`."""

    FACTS = TaskView.FACTS

    methods: Options[MethodSpec] = Field({})
    """Ways to do it, tried from the heaviest. The first that can be planned is used."""
    achieves: Expression | None = None
    """An end, for the planner to reach by the cheapest chain of tasks."""
    using: Annotated[Several[TaskName], Field(max_length=MOST_MEANS)] = Field([])
    """The primitive tasks that such a chain is made of."""
    do: (
        Literal[
            "recruit", "enlist", "wait", "hold", "attack", "protect", "ambush", "withdraw", "settle"
        ]
        | None
    ) = None
    """What a primitive task does."""
    allow: Expression = True
    """The precondition. If it ceases to hold, the goal is planned again."""
    until: Expression = True
    """When the step is done. One that marches must say."""
    fails: Expression = False
    """When the goal has failed, as it also has if all its squads are lost."""
    effects: dict[Annotated[str, AfterValidator(_can_be_supposed)], Expression] = Field({})
    """Facts that the planner supposes for later steps. They change nothing real."""
    cost: Expression = 1
    """What it adds to the cost of a chain."""
    to: Literal["spot", "home", "middle"] = "spot"
    """Where it goes: the goal's spot, the squads' home, or their middle."""
    short_by: Metres = 0
    """It goes to a rally point this far short of the spot."""
    avoids: ZoneFormula | None = None
    """Each zone costs 1 plus this, 100 at most, times as much to cross."""
    rethink: Period | None = None
    """How often the way is chosen again."""
    quarters: bool = False
    """Recruits make their home in the camp at the spot."""
    reinforce: bool = False
    """The pool may add squads during this step."""
    shows: Label | None = None
    """What the goal is said to be doing."""
    siege: SiegeSpec | None = None
    """With `do: attack`: how a spot behind a wall is taken by lanes."""

    @property
    def marches(self) -> bool:
        return self.do not in (None, "recruit", "enlist", "wait")

    @property
    def subtasks(self) -> list[str]:
        return [*(step for method in self.methods.values() for step in method.steps), *self.using]

    @model_validator(mode="after")
    def _is_one_kind_of_task(self) -> Self:
        if bool(self.methods or self.achieves is not None or self.using) == bool(self.do):
            raise ValueError("a task needs either `do`, or else `methods` or `achieves`")
        if (self.achieves is None) == bool(self.using):
            raise ValueError("`achieves` and `using` go together: an end, and the tasks for it")
        for key in () if self.do else sorted(self.model_fields_set - COMPOUND_KEYS - {"values"}):
            raise MistakesError({key: "only a task with `do` takes this"})
        if self.marches and "until" not in self.model_fields_set:
            raise ValueError(f"`do: {self.do}` needs an `until`, such as arrived == 1")
        if self.siege and (self.do != "attack" or self.to != "spot" or self.short_by):
            raise MistakesError({"siege": "this needs `do: attack`, all the way to the spot"})
        return self
