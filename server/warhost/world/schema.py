"""The parts of a world file that describe bodies, factions and where they start."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warhost.core.schema import (
    Amount,
    Count,
    Label,
    Metres,
    Number,
    Seconds,
    Several,
    Share,
    ShownSpec,
    Spec,
    names_a,
    none_if,
)
from warhost.rules.parser import Source
from warhost.rules.schema import formula_over
from warhost.world.arms_schema import AbilityName, EffectName, Factor, Sight
from warhost.world.kinds import MOST_ABILITIES
from warhost.world.land import ZoneFact
from warhost.world.motors import FASTEST

MOST_NPCS = 500_000
MOST_PLAYERS = 10_000
ANYWHERE = "anywhere"

ArchetypeName = Annotated[str, names_a("archetype")]
FactionName = Annotated[str, names_a("faction")]
PlaceName = Annotated[str, names_a("place")]
Roster = Annotated[dict[ArchetypeName, Annotated[Count, Field(le=MOST_NPCS)]], Field(min_length=1)]
ZoneFormula = Annotated[Source, formula_over(ZoneFact)]


class BodySpec(ShownSpec):
    health: Annotated[float, Field(ge=0.001, le=1e9)]
    speed: Annotated[float, Field(ge=0, le=FASTEST)]
    abilities: Annotated[Several[AbilityName], Field(max_length=MOST_ABILITIES)] = Field([])
    recovery: Share
    traits: Several[Label] = Field([])
    stats: dict[Label, Number] = Field({})
    varies: dict[Label, Amount] = Field({})
    shield: Annotated[float, Field(ge=0, le=2)] = 0
    energy: Amount
    energy_regen: Amount
    immune_to: Several[EffectName] = Field([])


class FactionSpec(ShownSpec):
    hostile_to: Several[FactionName] = Field([])
    allied_with: Several[FactionName] = Field([])
    base: PlaceName | None = None
    traits: Several[Label] = Field([])


class SpawnSpec(Spec):
    faction: FactionName
    at: PlaceName
    units: Roster | None = None
    count: Annotated[Count, Field(le=MOST_NPCS)] = 1
    spread: Annotated[float, Field(ge=0, le=200)]
    respawn: Annotated[Seconds | None, none_if("never")] = None
    reserve: Label | None = None

    @property
    def roster(self) -> dict[str, int]:
        return self.units or {}


class PlayersSpec(Spec):
    faction: FactionName
    archetype: ArchetypeName
    classes: dict[Label, ArchetypeName] = Field({})
    start: PlaceName
    spread: Annotated[float, Field(ge=0, le=200)]
    respawn: Seconds
    linger: Seconds
    view: Sight
    limit: Annotated[Count, Field(le=MOST_PLAYERS)]


class PhysicsSpec(Spec):
    spacing: Annotated[float, Field(ge=0, le=10)]
    push: Annotated[float, Field(ge=0, le=100)]
    global_cooldown: Seconds
    recover_after: Seconds
    corpses_last: Seconds
    from_behind: Factor
    from_behind_applies: EffectName | None = None
    barred_pace: Share
    healing_threat: Factor
    threat_range: Sight
    difficulty: Annotated[float, Field(ge=0.1, le=10)]
    tricks_last: Seconds
    search_budget: Annotated[Count, Field(le=10_000_000)]
    path_budget: Annotated[Count, Field(ge=100, le=1_000_000)]


class LayerSpec(Spec):
    source: Literal["strength", "threat", "presence", "movement", "deaths", "ground"] | None = None
    formula: ZoneFormula | None = None
    trait: Annotated[str, names_a("trait")] | None = None
    grounds: dict[Annotated[str, names_a("ground")], Amount] = Field({})
    half_life: Annotated[Seconds, Field(le=7 * 86400)]  # beyond, a float32 could not fade
    spread: Annotated[Metres, Field(le=200)]
    always: bool = False  # kept though no rule reads it, to be looked at

    @model_validator(mode="after")
    def _comes_from_one_thing(self) -> Self:
        if (self.source is None) == (self.formula is None):
            raise ValueError("a layer needs either a `source` or a `formula`")
        if (self.source == "ground") != bool(self.grounds):
            raise ValueError("`source: ground` and `grounds`, such as {field: 1}, go together")
        return self
