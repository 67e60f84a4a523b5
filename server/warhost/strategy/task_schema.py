"""Task networks, as a world file writes them."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from warhost.core.errors import MistakesError, unknown_name
from warhost.core.schema import Label, Metres, Several
from warhost.rules.schema import Expression, Option, RuleSet
from warhost.strategy.facts.tasks import TaskView
from warhost.strategy.schema import Options, Period, TaskName
from warhost.world.schema import ZoneFormula

MOST_STEPS = 32


def _can_be_supposed(word: str) -> str:
    plain = [it.word for it in TaskView.FACTS if not it.takes]
    if word not in plain:
        raise ValueError(unknown_name("fact", word, plain))
    return word


class MethodSpec(Option):
    steps: Annotated[Several[TaskName], Field(max_length=MOST_STEPS)]


class TaskSpec(RuleSet):
    """Compound, with `methods`; or primitive, with `do`."""

    FACTS = TaskView.FACTS

    methods: Options[MethodSpec] = Field({})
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
    to: Literal["spot", "home", "middle"] = "spot"
    short_by: Metres = 0
    avoids: ZoneFormula | None = None
    rethink: Period | None = None
    quarters: bool = False
    reinforce: bool = False
    shows: Label | None = None

    @property
    def marches(self) -> bool:
        return self.do not in (None, "recruit", "enlist", "wait")

    @model_validator(mode="after")
    def _is_one_kind_of_task(self) -> Self:
        if bool(self.methods) == bool(self.do):
            raise ValueError("a task needs either `methods` or `do`")
        for key in sorted(self.model_fields_set - {"methods", "values"}) if self.methods else ():
            raise MistakesError({key: "only a task with `do` takes this"})
        if self.marches and "until" not in self.model_fields_set:
            raise ValueError(f"`do: {self.do}` needs an `until`, such as arrived == 1")
        return self
