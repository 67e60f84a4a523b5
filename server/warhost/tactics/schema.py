"""Squads and their tactics, as a world file writes them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warhost.agents.schema import BarkName
from warhost.core.errors import MistakesError
from warhost.core.schema import Count, Label, Metres, Number, Seconds, Several, Share, Spec, names_a
from warhost.rules.parser import Source
from warhost.rules.schema import MOST_OPTIONS, Choice, Expression, Option, RuleSet, formula_over
from warhost.search.controllers import ControllerName, EvaluationName, ScriptName
from warhost.tactics.facts import Fact
from warhost.tactics.focusing import MarkFact
from warhost.tactics.lore.schema import LoreSpec
from warhost.tactics.squads import MOST_MEMBERS
from warhost.world.arms_schema import Sight
from warhost.world.schema import ArchetypeName, PlaceName, Roster, SpawnSpec

GOAL_KEYS = ("patrol", "garrison", "hold", "protect", "attack", "ambush", "withdraw", "escort")

Formation = Literal["line", "wedge", "column", "ring"]
Moment = Annotated[Seconds, Field(gt=0)]


class FormationSpec(Spec):
    shape: Formation
    """How it is drawn up."""
    pace: Annotated[float, Field(ge=-1, le=1)] = 0
    """It advances at this share of full speed, stands at 0, and pulls back homeward below 0."""
    slack: Sight = 0
    """How far members go from their slots to fight."""


class ScreenSpec(Spec):
    share: Share
    """The share of the front line that screens."""
    distance: Sight
    """How far from the ward or the place they stand."""
    standoff: Sight
    """The ward keeps from harm within this of the squad."""
    intercept: Sight = 0
    """How far they step out to fight."""


class FlankSpec(Spec):
    share: Share
    """The share of the front line that goes."""
    width: Annotated[float, Field(ge=1, le=30)]
    """How far they keep clear of the enemy."""
    angle: Annotated[float, Field(gt=0, le=170)]
    """Where they end, in degrees off those who pin the enemy."""
    head_start: Seconds = 0
    """An advancing formation times itself to close this long after they arrive."""
    pincer: bool = False
    """They go round both sides."""


class ReliefSpec(Spec):
    attackers: Annotated[Count, Field(ge=1, le=MOST_MEMBERS)]
    """How many swords must be after them. One is enough for a shooter."""
    health: Share
    """Below this share of health, one is enough for anyone."""
    within: Sight
    """How near the squad they keep."""


class AmbushSpec(Spec):
    distance: Sight
    """How far from it they stand."""
    slack: Sight
    """How far they go from their posts to fight. With 0 they lie still."""


class ShareSpec(Spec):
    share: Share
    """The share of them that does so."""


class LeapfrogSpec(Spec):
    bound: Moment
    """The length of a turn."""


class FocusSpec(Spec):
    detour: Moment
    """A mark's worth halves at this much extra walking. It also falls with each body in the way."""


class PlaySpec(Option):
    formation: FormationSpec | None = None
    """It faces the enemy with supports behind, and narrows where the ground does."""
    screen: ScreenSpec | None = None
    """Front-liners stand between the ward, or the protected place, and each threat to it."""
    flank: FlankSpec | None = None
    """Front-liners go round the enemy."""
    relieve: ReliefSpec | None = None
    """Whoever is hard pressed runs round the squad."""
    raid: ShareSpec | None = None
    """Front-liners go for the best mark among shooters and healers with one guard at most."""
    cover: ShareSpec | None = None
    """Supports use specials, such as `pinning_shot`, on whoever most hinders those on the move."""
    leapfrog: LeapfrogSpec | None = None
    """Halves take turns: one covers while the other runs."""
    focus: FocusSpec | None = None
    """Each strikes the best of the `marks` that is not already doomed."""
    ambush: AmbushSpec | None = None
    """Posts round the way out of its chokepoint."""
    leave: Literal["onward", "home"] | None = None
    """The squad breaks off toward its goal, or is routed. No other part then applies."""
    asks_aid: Sight = 0
    """Calls friendly squads within this distance."""
    bark: BarkName | None = None
    """The occasion that the leader shouts for as it begins."""
    fails: Expression = False
    """When it is dropped. A squad remembers its last four failures."""
    retry_after: Seconds | None = None
    """How long it is then left alone. Else the tactics' own."""
    studied: bool = False
    """If its tactics `learns`, it may stand in for another studied play, or give way to one."""


class MarchSpec(Spec):
    formation: Formation
    """Its shape on the road."""
    pace: Share
    """Its share of full speed."""
    spacing: Sight
    """The distance between members."""
    wait_beyond: Metres
    """It slows while anyone is this far behind."""
    waiting_pace: Share
    """Its pace then."""
    arrive_within: Annotated[Metres, Field(ge=1)]
    """How near a stop counts as there."""


class TacticsSpec(RuleSet, Choice):
    """How a squad marches and fights."""

    FACTS = Fact

    think: Seconds
    """How often it reads the enemy and picks a play."""
    calm_after: Seconds
    """How long without an enemy ends a fight."""
    earshot: Annotated[Sight, Field(gt=0)]
    """Members further from the leader are not at hand. It plans against enemies within as far."""
    retry_after: Seconds
    """How long a play that has failed is left alone."""
    longest_flank: Metres
    """Where the ground is not open, flankers take another way of up to this length."""
    ambush_distance: Sight
    """How far to each side of its chokepoint a squad with an `ambush` goal hides."""
    merge_below: Share
    """Two like squads that are idle, each with less than this share alive, join on meeting."""
    longest_vacancy: Seconds
    """After this long, one who has fallen is replaced though the squad is not home."""
    gives_aid: bool
    """Whether it answers calls, if at half strength or more."""
    marks: Annotated[Source, formula_over(MarkFact)]
    """How much it wants each enemy dead."""
    control: ControllerName | None = None
    """A script or search that does its fighting."""
    evaluation: EvaluationName
    """How that search judges a position."""
    work: Annotated[Count, Field(ge=1, le=10_000_000)] | None = None
    """Unit actions for one decision of that search. Else its usual limit."""
    fallback: ScriptName
    """The script for when it cannot search."""
    network: Annotated[str, names_a("network")] | None = None
    """A trained network that corrects its `power`."""
    march: MarchSpec
    """How it travels."""
    plays: Annotated[dict[Label, PlaySpec], Field(max_length=MOST_OPTIONS)] = Field({})
    """The options, of which it runs one in a fight."""
    learns: LoreSpec | None = None
    """Its faction learns which `studied` play does best against which kind of party."""

    @model_validator(mode="after")
    def _has_plays_to_compare(self) -> Self:
        if self.learns and sum(it.studied for it in self.plays.values()) < 2:
            raise MistakesError({"learns": "this needs two or more plays with `studied: true`"})
        return self


class TroopSpec(Spec):
    """An archetype's share of this tier."""

    role: Literal["front", "support", "ward"]
    """Its place in a squad: in the line, behind it, or guarded by it."""
    rank: Number = 0
    """The highest in a squad leads."""


class SquadSpawnSpec(SpawnSpec):
    squad: Roster | None = None
    """Archetypes with their numbers, who have a leader and tactics. 64 members at most."""
    tactics: Annotated[str, names_a("tactics")]
    """How the squad marches and fights."""
    control: ControllerName | None = None
    """A script or search that does its fighting, in place of its tactics' own."""
    patrol: Several[PlaceName] = Field([])
    """A goal: it walks a line or several places there and back, or one area round."""
    garrison: bool = False
    """A goal: it stays at home."""
    hold: PlaceName | None = None
    """A goal: it goes there and stands."""
    protect: PlaceName | None = None
    """A goal: it rings the place, and screens it from whoever comes."""
    attack: PlaceName | None = None
    """A goal: it goes there, and follows a chase further than with any other."""
    ambush: PlaceName | None = None
    """A goal: it hides at the nearest chokepoint, or with none within 40 m, holds the place."""
    withdraw: PlaceName | None = None
    """A goal: it goes there in haste, breaking off fights."""
    escort: ArchetypeName | None = None
    """A goal: it keeps with the nearest such within 60 m who is no enemy, as its ward."""

    @property
    def roster(self) -> dict[str, int]:
        return self.squad or super().roster

    @property
    def goal_key(self) -> str | None:
        """None for a squad that obeys its faction's strategy."""
        return next((key for key in GOAL_KEYS if getattr(self, key)), None)

    @property
    def stops(self) -> list[str]:
        """The places that its goal names."""
        site = self.hold or self.protect or self.attack or self.ambush or self.withdraw
        return [site] if site else self.patrol

    @model_validator(mode="after")
    def _is_one_kind_of_group(self) -> Self:
        if (self.squad is None) == (self.units is None):
            raise ValueError("a spawn needs either `squad` or `units`, such as {soldier: 6}")
        goals = [key for key in GOAL_KEYS if getattr(self, key)]
        if self.squad is None and (goals or self.control):
            key = goals[0] if goals else "control"
            raise MistakesError({key: f"`{key}` needs a `squad`; `units` act each alone"})
        if len(goals) > 1:
            raise MistakesError({goals[1]: f"a squad has one goal, and this has `{goals[0]}`"})
        if self.squad is not None and not 1 <= sum(self.squad.values()) <= MOST_MEMBERS:
            raise MistakesError({"squad": f"a squad has 1 to {MOST_MEMBERS} members; make several"})
        return self
