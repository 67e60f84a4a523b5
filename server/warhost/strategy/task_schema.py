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


class TaskSpec(RuleSet):
    """Compound, with `methods` or what it `achieves`; or primitive, with `do`."""

    FACTS = TaskView.FACTS

    methods: Options[MethodSpec] = Field({})
    achieves: Expression | None = None
    using: Annotated[Several[TaskName], Field(max_length=MOST_MEANS)] = Field([])
    do: (
        Literal[
            "recruit", "enlist", "wait", "hold", "attack", "protect", "ambush", "withdraw", "settle"
        ]
        | None
    ) = None
    allow: Expression = True
    until: Expression = True
    fails: Expression = False
    effects: dict[Annotated[str, AfterValidator(_can_be_supposed)], Expression] = Field({})
    cost: Expression = 1
    to: Literal["spot", "home", "middle"] = "spot"
    short_by: Metres = 0
    avoids: ZoneFormula | None = None
    rethink: Period | None = None
    quarters: bool = False
    reinforce: bool = False
    shows: Label | None = None
    siege: SiegeSpec | None = None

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
