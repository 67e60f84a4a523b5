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
    most: Annotated[Count, Field(le=MOST_LANES)] = 1
    share: Annotated[float, Field(gt=0, le=1000)] = 1
    stand_off: StandOff | None = None
    goes: Expression = True
    opens: Expression = False
    fails: Expression = False


class InsideSpec(RuleSet, Option):
    FACTS = StreetView.FACTS


class SiegeSpec(RuleSet):
    FACTS = LaneView.FACTS

    lanes: Annotated[Count, Field(ge=1, le=MOST_LANES)]
    most_lanes: Annotated[Count, Field(ge=1, le=MOST_LANES)]
    reserve: Share = 0
    stand_off: StandOff
    waits: Seconds
    tactics: Annotated[Options[LaneTacticSpec], Field(min_length=1)]
    entry: Option
    inside: InsideSpec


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
