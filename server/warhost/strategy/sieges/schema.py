"""A task's `siege`, as a world file writes it, and compiled."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from warhost.core.schema import Count, Metres, Seconds, Share
from warhost.rules.compiler import RuleCompiler
from warhost.rules.schema import Choice, Expression, Option, RuleSet
from warhost.strategy.schema import Options
from warhost.strategy.sieges.facts import LaneView, StreetView

MOST_LANES = 32

StandOff = Annotated[Metres, Field(ge=1, le=200)]


class LaneTacticSpec(Option):
    climbs: bool = False
    """Its squads climb that section and its two neighbours, instead of battering it."""
    most: Annotated[Count, Field(le=MOST_LANES)] = 1
    """Its lanes at one time."""
    share: Annotated[float, Field(gt=0, le=1000)] = 1
    """Its part of the heads, beyond one squad for each lane."""
    stand_off: StandOff | None = None
    """In place of the siege's."""
    goes: Expression = True
    """When its lane attacks, once the forming up is over."""
    opens: Expression = False
    """When its lane counts as an entry, though the section stands."""
    fails: Expression = False
    """When its lane is given up, and its squads join the reserve."""


class InsideSpec(RuleSet, Option):
    FACTS = StreetView.FACTS


class SiegeSpec(RuleSet):
    FACTS = LaneView.FACTS

    lanes: Annotated[Count, Field(ge=1, le=MOST_LANES)]
    """How many it opens at first."""
    most_lanes: Annotated[Count, Field(ge=1, le=MOST_LANES)]
    """How many it may open in all."""
    reserve: Share = 0
    """The share of its squads that is held back for an entry."""
    stand_off: StandOff
    """How far out the lanes form up."""
    waits: Seconds
    """The longest that it waits for all to form up."""
    tactics: Annotated[Options[LaneTacticSpec], Field(min_length=1)]
    """Ways to get in, each weighed at each section."""
    entry: Option
    """One option, weighed for each way in, to say where the reserve goes."""
    inside: InsideSpec
    """One option, weighed for each zone behind the wall, to say where a squad goes."""


@dataclass(frozen=True)
class SiegeRule:
    spec: SiegeSpec
    tactics: int  # each one's weight
    verdicts: dict[str, int]  # by tactic: goes, opens and fails
    entry: int
    inside: int


def compile_siege(spec: SiegeSpec, rules: RuleCompiler) -> SiegeRule:
    best = Choice.model_construct()
    return SiegeRule(
        spec,
        rules.add(spec, spec.tactics.values(), best),
        {
            name: rules.add_values(spec.FACTS, spec.values, [it.goes, it.opens, it.fails])
            for name, it in spec.tactics.items()
        },
        rules.add(spec, [spec.entry], best),
        rules.add(spec.inside, [spec.inside], best),
    )
