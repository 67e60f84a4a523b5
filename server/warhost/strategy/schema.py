"""Strategies, as a world file writes them."""

from typing import Annotated, Literal

from pydantic import Field

from warhost.core.schema import Label, Metres, Seconds, Several, Spec, names_a
from warhost.rules.schema import MOST_OPTIONS, Choice, Option, RuleSet
from warhost.strategy.facts import Fact


class GoalSpec(Option):
    do: Literal["hold", "attack", "protect", "ambush", "withdraw"]


class StrategySpec(RuleSet, Choice):
    FACTS = Fact

    think: Seconds
    watches: Several[Annotated[str, names_a("layer")]] = Field([])
    site_size: Annotated[Metres, Field(ge=1)]
    goals: Annotated[dict[Label, GoalSpec], Field(max_length=MOST_OPTIONS)] = Field({})


class CommandSpec(Spec):
    """A faction's share of this tier."""

    strategy: Annotated[str, names_a("strategy")] | None = None
