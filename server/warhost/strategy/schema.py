"""Strategies and sites, as a world file writes them."""

from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import Field, model_validator

from warhost.core.errors import MistakesError, unknown_name
from warhost.core.schema import Amount, Count, Label, Metres, Seconds, Several, Share, Spec, names_a
from warhost.rules.schema import MOST_OPTIONS, Choice, Expression, Option, RuleSet
from warhost.strategy.facts.crews import CrewView
from warhost.strategy.facts.rivals import RivalView
from warhost.strategy.facts.spots import SpotView
from warhost.strategy.foresight.schema import ForesightSpec
from warhost.world.schema import ArchetypeName, FactionName, PlaceName, ZoneFormula

MOST_SITES = 256
MOST_GOALS = 100  # that a faction has open under one name

Manager = Literal["war", "defence", "expansion", "scouting", "trade"]
Spending = Literal["recruits", "buildings", "research"]
MANAGERS, SPENDINGS = get_args(Manager), get_args(Spending)
# The spots that each manager looks at, beside `peaks` and `places`.
SPOTS = {
    "war": ("enemy_sites", "enemies", "escape_routes"),
    "defence": ("own_sites", "chokepoints", "beaten"),
    "expansion": ("free_sites",),
    "scouting": ("unseen", "enemy_sites"),
    "trade": ("own_sites",),
}

Entry = TypeVar("Entry")
Options = Annotated[dict[Label, Entry], Field(max_length=MOST_OPTIONS)]
Period = Annotated[Seconds, Field(ge=1)]
Goods = dict[Annotated[str, names_a("resource")], Amount]
TaskName = Annotated[str, names_a("task")]


class GoalSpec(Option, Choice):
    by: Manager
    at: str
    of: ZoneFormula | None = None
    places: Several[PlaceName] = Field([])
    task: TaskName
    crew: Label
    think: Period | None = None
    needs: Expression = 0
    wants: Expression = 0
    most: Expression = 1
    per_spot: Annotated[Count, Field(ge=1, le=MOST_GOALS)] = 1
    earns: Goods = Field({})
    because: Annotated[str, Field(max_length=200)] | None = None

    @model_validator(mode="after")
    def _looks_where_its_manager_can(self) -> Self:
        offered = (*SPOTS[self.by], "peaks", "places")
        if self.at not in offered:
            raise MistakesError(
                {"at": f"for `by: {self.by}`, {unknown_name('choice', self.at, offered)}"}
            )
        if self.at == "peaks" and self.of is None:
            raise MistakesError({"at": "`peaks` needs `of`, a formula over the influence maps"})
        if self.at == "places" and not self.places:
            raise MistakesError({"at": "`places` needs `places`, a list of them"})
        return self


class CrewSpec(RuleSet, Option):
    FACTS = CrewView.FACTS

    keeps: Expression = True


class TemperamentSpec(Option):
    aims: dict[Manager, Expression] = Field({})
    spending: dict[Spending, Expression] = Field({})


class PostureSpec(RuleSet, Option):
    FACTS = RivalView.FACTS


class DealSpec(RuleSet, Option):
    FACTS = RivalView.FACTS

    makes: Literal["truce", "alliance", "war"] | None = None
    lasts: Period
    pays: Share = 0
    demands: Share = 0
    accepts: Expression = False

    @model_validator(mode="after")
    def _is_something_to_agree_on(self) -> Self:
        if not (self.makes or self.pays or self.demands):
            raise ValueError("a deal needs `makes`, `pays` or `demands`")
        if self.makes == "war" and (self.pays or self.demands):
            raise MistakesError({"makes": "war is declared, and so has no tribute"})
        return self


class ResentmentSpec(Spec):
    death: Amount
    site: Amount
    refusal: Amount
    betrayal: Amount


class StrategySpec(RuleSet):
    FACTS = SpotView.FACTS

    think: Period
    site_size: Annotated[Metres, Field(ge=1)]
    memory: Period
    hindsight: Period
    forgives: Period
    resents: ResentmentSpec
    steadiness: Seconds
    urgency: Annotated[float, Field(ge=1, le=1e9)]
    refuge: Expression = 1
    foresight: ForesightSpec
    goals: Options[GoalSpec] = Field({})
    crews: Options[CrewSpec] = Field({})
    temperaments: Options[TemperamentSpec] = Field({})
    postures: Options[PostureSpec] = Field({})
    deals: Options[DealSpec] = Field({})

    @model_validator(mode="after")
    def _has_the_crews_that_it_names(self) -> Self:
        for name, goal in self.goals.items():
            if goal.crew not in self.crews:
                complaint = unknown_name("crew", goal.crew, self.crews)
                raise MistakesError({"goals": f"{name}: {complaint}"})
        return self

    @model_validator(mode="after")
    def _has_the_goals_that_it_directs(self) -> Self:
        for name in (it for it in self.foresight.directs if it not in self.goals):
            raise MistakesError({"foresight": unknown_name("goal", name, self.goals)})
        return self


class SiteSpec(Spec):
    owner: FactionName | None = None
    can_fall: bool | None = None  # if not said, any but a faction's base
    radius: Annotated[Metres, Field(ge=1, le=200)]
    overrun: Amount
    falls_after: Seconds
    worth: Amount
    yields: dict[Label, Amount] = Field({})


class ExpendableSpec(Spec):
    """A spawn's share of this tier."""

    expendable: bool = False


class CheatsSpec(Spec):
    sight: bool = False
    income: Annotated[float, Field(ge=0, le=1000)] = 1


class CommandSpec(Spec):
    """A faction's share of this tier."""

    strategy: Annotated[str, names_a("strategy")] | None = None
    economy: Annotated[str, names_a("economy")] | None = None
    leader: ArchetypeName | None = None
    range: Metres | None = None
    most_strength: Amount | None = None
    cheats: CheatsSpec | None = None

    @model_validator(mode="after")
    def _has_a_strategy_to_use_them(self) -> Self:
        for key in CommandSpec.model_fields if self.strategy is None else ():
            if getattr(self, key) is not None:
                raise MistakesError({key: "this does nothing without a `strategy`"})
        return self
