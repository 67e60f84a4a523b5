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
from warhost.tactics.squads import MOST_MEMBERS
from warhost.world.arms_schema import Sight
from warhost.world.schema import ArchetypeName, PlaceName, Roster, SpawnSpec

GOAL_KEYS = ("patrol", "garrison", "hold", "protect", "attack", "ambush", "withdraw", "escort")

Formation = Literal["line", "wedge", "column", "ring"]
Moment = Annotated[Seconds, Field(gt=0)]


class FormationSpec(Spec):
    shape: Formation
    pace: Annotated[float, Field(ge=-1, le=1)] = 0
    slack: Sight = 0


class ScreenSpec(Spec):
    share: Share
    distance: Sight
    standoff: Sight
    intercept: Sight = 0


class FlankSpec(Spec):
    share: Share
    width: Annotated[float, Field(ge=1, le=30)]
    angle: Annotated[float, Field(gt=0, le=170)]
    head_start: Seconds = 0
    pincer: bool = False


class ReliefSpec(Spec):
    attackers: Annotated[Count, Field(ge=1, le=MOST_MEMBERS)]
    health: Share
    within: Sight


class AmbushSpec(Spec):
    distance: Sight
    slack: Sight


class ShareSpec(Spec):
    share: Share


class LeapfrogSpec(Spec):
    bound: Moment


class FocusSpec(Spec):
    detour: Moment


class PlaySpec(Option):
    formation: FormationSpec | None = None
    screen: ScreenSpec | None = None
    flank: FlankSpec | None = None
    relieve: ReliefSpec | None = None
    raid: ShareSpec | None = None
    cover: ShareSpec | None = None
    leapfrog: LeapfrogSpec | None = None
    focus: FocusSpec | None = None
    ambush: AmbushSpec | None = None
    leave: Literal["onward", "home"] | None = None
    asks_aid: Sight = 0
    bark: BarkName | None = None
    fails: Expression = False
    retry_after: Seconds | None = None


class MarchSpec(Spec):
    formation: Formation
    pace: Share
    spacing: Sight
    wait_beyond: Metres
    waiting_pace: Share
    arrive_within: Annotated[Metres, Field(ge=1)]


class TacticsSpec(RuleSet, Choice):
    FACTS = Fact

    think: Seconds
    calm_after: Seconds
    earshot: Annotated[Sight, Field(gt=0)]
    retry_after: Seconds
    longest_flank: Metres
    ambush_distance: Sight
    merge_below: Share
    longest_vacancy: Seconds
    gives_aid: bool
    marks: Annotated[Source, formula_over(MarkFact)]
    control: ControllerName | None = None
    evaluation: EvaluationName
    work: Annotated[Count, Field(ge=1, le=10_000_000)] | None = None
    fallback: ScriptName
    network: Annotated[str, names_a("network")] | None = None
    march: MarchSpec
    plays: Annotated[dict[Label, PlaySpec], Field(max_length=MOST_OPTIONS)] = Field({})


class TroopSpec(Spec):
    """An archetype's share of this tier."""

    role: Literal["front", "support", "ward"]
    rank: Number = 0


class SquadSpawnSpec(SpawnSpec):
    squad: Roster | None = None
    tactics: Annotated[str, names_a("tactics")]
    control: ControllerName | None = None
    patrol: Several[PlaceName] = Field([])
    garrison: bool = False
    hold: PlaceName | None = None
    protect: PlaceName | None = None
    attack: PlaceName | None = None
    ambush: PlaceName | None = None
    withdraw: PlaceName | None = None
    escort: ArchetypeName | None = None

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
