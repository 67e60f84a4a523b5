"""The `scenario` section of a world file."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from warhost.core.schema import Count, Label, Seconds, Share, Spec, names_a
from warhost.lab.scenarios.facts import Fact
from warhost.rules.schema import Expression, RuleSet
from warhost.world.arms_schema import AbilityName
from warhost.world.schema import PlaceName


def _percent(value: object) -> object:
    if not isinstance(value, str):
        return value
    try:
        return float(value.removesuffix("%")) / (100 if value.endswith("%") else 1)
    except ValueError:
        raise ValueError(f"{value!r} is not a share; write it like 80% or 0.8") from None


class Step(Spec):
    when: Seconds = 0
    every: Annotated[Seconds, Field(gt=0)] | None = None
    until: Seconds | None = None
    pick: Literal["nearest", "weakest"] = "nearest"
    move: PlaceName | None = None
    use: Annotated[str, names_a("group")] | None = None
    ability: AbilityName | None = None
    stop: bool = False
    accept: Annotated[str, names_a("quest")] | None = None
    invite: Annotated[str, names_a("player")] | None = None
    join: Annotated[str, names_a("player")] | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        deeds = self.move, self.use, self.stop, self.accept, self.invite, self.join
        if sum(map(bool, deeds)) != 1 or (self.ability and not self.use):
            raise ValueError(
                "a step is one of `move`, `use` (with an `ability` or not), `stop`, `accept`, "
                "`invite` and `join`"
            )
        return self


class Actor(Spec):
    at: PlaceName
    player_class: Annotated[str, names_a("class")] | None = Field(None, alias="class")
    script: list[Step] = Field([])


class Expectation(Spec):
    that: Expression
    holds: Literal["at_end", "always", "ever"] = "at_end"
    then: bool = False  # its times count from when the one before it was first true
    after: Seconds = 0
    until: Seconds | None = None
    in_runs: Annotated[Share, BeforeValidator(_percent)] = 1
    says: str | None = None


class ScenarioSpec(RuleSet):
    FACTS = Fact

    lasts: Annotated[Seconds, Field(gt=0, le=86400)]
    runs: Annotated[Count, Field(ge=1, le=10_000)]
    players: dict[Label, Actor] = Field({})
    expect: Annotated[list[Expectation], Field(min_length=1)]

    @model_validator(mode="after")
    def _looks_within_the_run(self) -> Self:
        if self.expect[0].then:
            raise ValueError("the first expectation has nothing before it for `then` to follow")
        for each in self.expect:
            until = self.lasts if each.until is None else each.until
            if not each.after <= until <= self.lasts:
                raise ValueError(
                    f"`after` and `until` of {each.that!r} must be in order, within `lasts`"
                )
        return self
