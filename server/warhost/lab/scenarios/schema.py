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
    """How far into the run the step is taken."""
    every: Annotated[Seconds, Field(gt=0)] | None = None
    """It is taken again this often."""
    until: Seconds | None = None
    """It is repeated no later than this."""
    pick: Literal["nearest", "weakest"] = "nearest"
    """Which member `use` takes: the nearest, or the worst hurt."""
    move: PlaceName | None = None
    """Walks there."""
    use: Annotated[str, names_a("group")] | None = None
    """Strikes or heals one member, then the next, until the following step."""
    ability: AbilityName | None = None
    """The ability to `use`. A special one is used once, and ends no earlier `use`."""
    stop: bool = False
    """Stops walking and drops the target."""
    accept: Annotated[str, names_a("quest")] | None = None
    """Takes the latest offer of this quest."""
    invite: Annotated[str, names_a("player")] | None = None
    """Invites this player to a party."""
    join: Annotated[str, names_a("player")] | None = None
    """Joins this player's party."""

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
    """Where they join."""
    player_class: Annotated[str, names_a("class")] | None = Field(None, alias="class")
    """Their class, of those in `players.classes`."""
    script: list[Step] = Field([])
    """What they do. Each step does one thing."""


class Expectation(Spec):
    that: Expression
    """What is expected. Looked at five times a second; as seldom as once in a run of over 250 s."""
    holds: Literal["at_end", "always", "ever"] = "at_end"
    """When it must be true, between `after` and `until`."""
    then: bool = False
    """Its times count from when the expectation before it was first true."""
    after: Seconds = 0
    """When the looking begins."""
    until: Seconds | None = None
    """When it ends. Else with the run."""
    in_runs: Annotated[Share, BeforeValidator(_percent)] = 1
    """The share of runs in which it must hold, such as `80%`."""
    says: str | None = None
    """What the report calls it."""


class ScenarioSpec(RuleSet):
    """A test of the world, which `warhost test` plays on many seeds."""

    FACTS = Fact

    lasts: Annotated[Seconds, Field(gt=0, le=86400)]
    """The length of each run."""
    runs: Annotated[Count, Field(ge=1, le=10_000)]
    """How many seeds it is played on."""
    players: dict[Label, Actor] = Field({})
    """Scripted players."""
    expect: Annotated[list[Expectation], Field(min_length=1)]
    """What should happen."""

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
