"""Squads and their tactics, as a world file writes them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warhost.core.errors import MistakesError
from warhost.core.schema import Label, Metres, Number, Seconds, Several, Share, Spec, names_a
from warhost.rules.schema import MOST_OPTIONS, Choice, Option, RuleSet
from warhost.tactics.facts import Fact
from warhost.tactics.squads import MOST_MEMBERS
from warhost.world.arms_schema import Sight
from warhost.world.schema import PlaceName, Roster, SpawnSpec


class ScreenSpec(Spec):
    share: Share
    distance: Sight
    standoff: Sight


class FlankSpec(Spec):
    share: Share
    width: Sight
    depth: Sight


class PlaySpec(Option):
    screen: ScreenSpec | None = None
    flank: FlankSpec | None = None
    leave: Literal["onward", "home"] | None = None


class MarchSpec(Spec):
    pace: Share
    spacing: Sight
    wait_beyond: Metres
    waiting_pace: Share
    arrive_within: Annotated[Metres, Field(ge=1)]


class TacticsSpec(RuleSet, Choice):
    FACTS = Fact

    think: Seconds
    calm_after: Seconds
    earshot: Metres
    march: MarchSpec
    plays: Annotated[dict[Label, PlaySpec], Field(max_length=MOST_OPTIONS)] = Field({})


class TroopSpec(Spec):
    """An archetype's share of this tier."""

    role: Literal["front", "support", "ward"]
    rank: Number = 0


class SquadSpawnSpec(SpawnSpec):
    squad: Roster | None = None
    tactics: Annotated[str, names_a("tactics")]
    patrol: Several[PlaceName] = Field([])
    garrison: bool = False

    @property
    def roster(self) -> dict[str, int]:
        return self.squad or super().roster

    @model_validator(mode="after")
    def _is_one_kind_of_group(self) -> Self:
        if (self.squad is None) == (self.units is None):
            raise ValueError("a spawn needs either `squad` or `units`, such as {soldier: 6}")
        if self.squad is None and (self.patrol or self.garrison):
            key = "patrol" if self.patrol else "garrison"
            raise MistakesError({key: f"`{key}` needs a `squad`; `units` act each alone"})
        if self.squad is not None and not 1 <= sum(self.squad.values()) <= MOST_MEMBERS:
            raise MistakesError({"squad": f"a squad has 1 to {MOST_MEMBERS} members; make several"})
        return self
