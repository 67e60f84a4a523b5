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


class Purchase(Unlockable):
    cost: Goods = Field({})
    takes: Seconds = 0


class RecruitSpec(Purchase):
    squad: Roster
    tactics: TacticsName | None = None
    called: Label | None = None
    most: Copies = 1
    start: Copies = 0

    @model_validator(mode="after")
    def _is_a_squad_that_fits(self) -> Self:
        if not 1 <= sum(self.squad.values()) <= MOST_MEMBERS:
            raise MistakesError({"squad": f"a squad has 1 to {MOST_MEMBERS} members"})
        if self.start > self.most:
            raise MistakesError({"start": f"this is more than `most`, which is {self.most}"})
        return self


class BuildingSpec(Purchase):
    unit: ArchetypeName
    most: Copies = 1
    within: Metres
    where: Ranking
    yields: dict[Label, Amount] = Field({})


class ResearchSpec(Purchase):
    income: Goods = Field({})  # factors


class PolicySpec(Unlockable):
    income: Goods = Field({})


class EconomySpec(RuleSet, Choice):
    FACTS = CampView.FACTS

    start: dict[Label, Amount] = Field({})
    stores: Amount
    tactics: TacticsName
    spread: Annotated[float, Field(ge=0, le=200)]
    policies_last: Seconds
    recruits: Options[RecruitSpec] = Field({})
    buildings: Options[BuildingSpec] = Field({})
    research: Options[ResearchSpec] = Field({})
    policies: Options[PolicySpec] = Field({})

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
