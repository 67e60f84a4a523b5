"""Economies, as a world file writes them."""

from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Self

from pydantic import Field, model_validator

from warhost.core.errors import MistakesError, unknown_name
from warhost.core.schema import Amount, Count, Label, Metres, Seconds, Several, names_a
from warhost.rules.schema import Choice, Option, Ranking, RuleSet
from warhost.strategy.facts.camps import CampView
from warhost.strategy.schema import Goods, Options
from warhost.tactics.squads import MOST_MEMBERS
from warhost.world.schema import ArchetypeName, Roster

MOST_COPIES = 1000

TacticsName = Annotated[str, names_a("tactics")]
Copies = Annotated[Count, Field(le=MOST_COPIES)]


class Unlockable(Option):
    needs: Several[Label] = Field([])
    """The research that must be finished first."""


class Purchase(Unlockable):
    cost: Goods = Field({})
    """Its price."""
    takes: Seconds = 0
    """How long it takes to make."""


class RecruitSpec(Purchase):
    squad: Roster
    """Archetypes with their numbers, 64 members at most."""
    tactics: TacticsName | None = None
    """In place of the economy's."""
    called: Label | None = None
    """What givers call it."""
    most: Copies = 1
    """How many such squads may be alive at once."""
    start: Copies = 0
    """How many there are at the start."""

    @model_validator(mode="after")
    def _is_a_squad_that_fits(self) -> Self:
        if not 1 <= sum(self.squad.values()) <= MOST_MEMBERS:
            raise MistakesError({"squad": f"a squad has 1 to {MOST_MEMBERS} members"})
        if self.start > self.most:
            raise MistakesError({"start": f"this is more than `most`, which is {self.most}"})
        return self


class BuildingSpec(Purchase):
    unit: ArchetypeName
    """Its body, which must have `speed: 0`."""
    most: Copies = 1
    """How many may stand at once."""
    within: Metres
    """The longest walk from the camp to its plot."""
    where: Ranking
    """One option, weighed for each plot."""
    yields: dict[Label, Amount] = Field({})
    """Resources a minute."""


class ResearchSpec(Purchase):
    income: Goods = Field({})
    """Factors on income, once it is finished."""


class PolicySpec(Unlockable):
    income: Goods = Field({})
    """Factors on income, while it is in force."""


class EconomySpec(RuleSet, Choice):
    """What a faction gathers, and what it spends that on."""

    FACTS = CampView.FACTS

    start: dict[Label, Amount] = Field({})
    """Its stock at the start."""
    stores: Amount
    """The most that it can hold of each resource."""
    tactics: TacticsName
    """What its recruits fight by."""
    spread: Annotated[float, Field(ge=0, le=200)]
    """How far from their spot a recruit's members appear."""
    policies_last: Seconds
    """How long a policy stands before it is looked at again."""
    recruits: Options[RecruitSpec] = Field({})
    """Squads to raise. Their weights are shares of the army."""
    buildings: Options[BuildingSpec] = Field({})
    """Bodies to put up around its camps."""
    research: Options[ResearchSpec] = Field({})
    """What it can learn, one piece at a time."""
    policies: Options[PolicySpec] = Field({})
    """Options, of which one is in force."""

    @model_validator(mode="after")
    def _can_unlock_and_afford_everything(self) -> Self:
        for key in ("recruits", "buildings", "research", "policies"):
            for name, entry in getattr(self, key).items():
                for need in sorted({*entry.needs} - self.research.keys()):
                    raise MistakesError(
                        {key: f"{name}: {unknown_name('research', need, self.research)}"}
                    )
                if (
                    isinstance(entry, Purchase)
                    and max(entry.cost.values(), default=0) > self.stores
                ):
                    raise MistakesError({key: f"{name} costs more than `stores` can hold"})
        if max(self.start.values(), default=0) > self.stores:
            raise MistakesError({"start": "this is more than `stores` can hold"})
        try:
            TopologicalSorter({name: it.needs for name, it in self.research.items()}).prepare()
        except CycleError as error:
            circle = ", ".join(sorted({*error.args[1]}))
            raise MistakesError(
                {"research": f"these need each other in a circle: {circle}"}
            ) from None
        return self
