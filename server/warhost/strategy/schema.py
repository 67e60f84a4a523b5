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
    """The manager that opens it."""
    at: str
    """The kind of spot that it is weighed at: `places`, `peaks`, or one of its manager's own."""
    of: ZoneFormula | None = None
    """The formula whose highest zones are the `peaks`."""
    places: Several[PlaceName] = Field([])
    """The spots for `at: places`."""
    task: TaskName
    """How it is carried out."""
    crew: Label
    """The rule in `crews` that chooses its squads."""
    think: Period | None = None
    """How often it is weighed. Else the strategy's."""
    needs: Expression = 0
    """The power without which it gets no squad."""
    wants: Expression = 0
    """The power up to which it then gets more."""
    most: Expression = 1
    """How many may be open at once, up to 100. At that, a better spot displaces the worst."""
    per_spot: Annotated[Count, Field(ge=1, le=MOST_GOALS)] = 1
    """How many may be open within `site_size` of each other."""
    earns: Goods = Field({})
    """Resources for achieving it."""
    because: Annotated[str, Field(max_length=200)] | None = None
    """The reason that explanations give for it."""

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
    """When this ceases to hold, the squad is spent and goes home."""


class TemperamentSpec(Option):
    aims: dict[Manager, Expression] = Field({})
    """Factors on each manager's goals, which are also its share of the army. Else 1."""
    spending: dict[Spending, Expression] = Field({})
    """Each kind's share of what is spent. Else 1."""


class PostureSpec(RuleSet, Option):
    FACTS = RivalView.FACTS


class DealSpec(RuleSet, Option):
    FACTS = RivalView.FACTS

    makes: Literal["truce", "alliance", "war"] | None = None
    """The stance that it brings. With none, it is tribute alone."""
    lasts: Period
    """After this the two return to the stance that the world declares."""
    pays: Share = 0
    """The share of its own stock that it gives."""
    demands: Share = 0
    """The share of the other's stock that it takes."""
    accepts: Expression = False
    """Whether it agrees when another offers a deal of this name."""

    @model_validator(mode="after")
    def _is_something_to_agree_on(self) -> Self:
        if not (self.makes or self.pays or self.demands):
            raise ValueError("a deal needs `makes`, `pays` or `demands`")
        if self.makes == "war" and (self.pays or self.demands):
            raise MistakesError({"makes": "war is declared, and so has no tribute"})
        return self


class ResentmentSpec(Spec):
    death: Amount
    """For each of its own who is killed."""
    site: Amount
    """For a site that is taken from it."""
    refusal: Amount
    """For a deal that is refused."""
    betrayal: Amount
    """For a treaty that is broken."""


class StrategySpec(RuleSet):
    """What a faction wants, and how it shares out its squads."""

    FACTS = SpotView.FACTS

    think: Period
    """How often its managers take a turn."""
    site_size: Annotated[Metres, Field(ge=1)]
    """The radius of a goal's spot."""
    memory: Period
    """The half-life of a sighting."""
    hindsight: Period
    """How long defeats and failures are remembered."""
    forgives: Period
    """The half-life of a grudge."""
    resents: ResentmentSpec
    """What each wrong adds to a grudge, which stops at 10."""
    steadiness: Seconds
    """The least time between two changes of temperament."""
    urgency: Annotated[float, Field(ge=1, le=1e9)]
    """A goal may take the squads of one that it outweighs by this factor."""
    refuge: Expression = 1
    """Ranks its camps, for a recruited squad that has no goal."""
    foresight: ForesightSpec
    """A search of how the war would go, which shares out the army."""
    goals: Options[GoalSpec] = Field({})
    """What its managers may set out to do."""
    crews: Options[CrewSpec] = Field({})
    """Rules that allow and rank squads for a goal."""
    temperaments: Options[TemperamentSpec] = Field({})
    """Its moods, of which one is picked by weight, with one draw for each leader."""
    postures: Options[PostureSpec] = Field({})
    """Its guesses at another's strategy. Rules read the heaviest with `enemy_is`."""
    deals: Options[DealSpec] = Field({})
    """What it offers to other factions, and accepts from them."""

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
    """A place that can be owned, under that place's name."""

    owner: FactionName | None = None
    """Who holds it at the start. With none, it waits for settlers."""
    can_fall: bool | None = None
    """Whether it can be taken. Else any can but a faction's base."""
    radius: Annotated[Metres, Field(ge=1, le=200)]
    """Strength within this counts toward taking it. A larger place has its own size."""
    overrun: Amount
    """How many times the defenders' strength the enemy must have there."""
    falls_after: Seconds
    """How long they must have that."""
    worth: Amount
    """How much goals should want it, as the fact `worth`."""
    yields: dict[Label, Amount] = Field({})
    """Resources a minute, for an owner with an economy."""


class ExpendableSpec(Spec):
    """A spawn's share of this tier."""

    expendable: bool = False
    """Its deaths are kept out of its faction's grudges, fortune and relief."""


class CheatsSpec(Spec):
    sight: bool = False
    """It sees everything."""
    income: Annotated[float, Field(ge=0, le=1000)] = 1
    """A factor on its income."""


class CommandSpec(Spec):
    """A faction's share of this tier."""

    strategy: Annotated[str, names_a("strategy")] | None = None
    """What commands those of its squads that have no goal or habitat."""
    economy: Annotated[str, names_a("economy")] | None = None
    """What it gathers and spends by. It needs a `strategy` and a `base`."""
    leader: ArchetypeName | None = None
    """When a body of this archetype dies, its temperament is drawn again."""
    range: Metres | None = None
    """Its goals and ways keep within this walk of its `base`. A chase may lead beyond."""
    most_strength: Amount | None = None
    """It recruits no squad that would take its army, when whole, above this."""
    cheats: CheatsSpec | None = None
    """Unfair advantages."""

    @model_validator(mode="after")
    def _has_a_strategy_to_use_them(self) -> Self:
        for key in CommandSpec.model_fields if self.strategy is None else ():
            if getattr(self, key) is not None:
                raise MistakesError({key: "this does nothing without a `strategy`"})
        return self
