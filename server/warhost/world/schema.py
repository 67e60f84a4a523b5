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
    """Its full health, in points."""
    speed: Annotated[float, Field(ge=0, le=FASTEST)]
    """In m/s. With 0 it cannot move."""
    abilities: Annotated[Several[AbilityName], Field(max_length=MOST_ABILITIES)] = Field([])
    """It uses the first that is ready, in range, in sight and not special."""
    recovery: Share
    """The share of its health that it regains a second, after `physics.recover_after`."""
    traits: Several[Label] = Field([])
    """For `has_trait`."""
    stats: dict[Label, Number] = Field({})
    """Numbers of your own, for `stat`."""
    varies: dict[Label, Amount] = Field({})
    """Each NPC's stat is moved by up to so much, either way."""
    shield: Annotated[float, Field(ge=0, le=2)] = 0
    """The width of its shield, which covers allies behind it and bars an enemy's way."""
    energy: Amount
    """Its full energy, which abilities `cost`."""
    energy_regen: Amount
    """Energy regained a second."""
    immune_to: Several[EffectName] = Field([])
    """Effects that never take hold."""


class FactionSpec(ShownSpec):
    hostile_to: Several[FactionName] = Field([])
    """Its enemies. It is mutual."""
    allied_with: Several[FactionName] = Field([])
    """Its allies, who share what they see. It is mutual."""
    base: PlaceName | None = None
    """Where its members fall back to and are bravest. It is always a site."""
    traits: Several[Label] = Field([])
    """For `has_trait`, of the faction and of all its members."""


class SpawnSpec(Spec):
    faction: FactionName
    """Their side."""
    at: PlaceName
    """Their home. Each copy gets a random spot of it."""
    units: Roster | None = None
    """Archetypes with their numbers, who act each alone. A spawn needs this or `squad`."""
    count: Annotated[Count, Field(le=MOST_NPCS)] = 1
    """How many copies there are."""
    spread: Annotated[float, Field(ge=0, le=200)]
    """How far members appear from their spot. A group of over 64 takes the room it needs."""
    respawn: Annotated[Seconds | None, none_if("never")] = None
    """How long the dead stay so. A squad's return when it is home and at peace, or wiped out."""
    reserve: Label | None = None
    """A name. The spawn then waits until a hook calls it up, and never respawns."""

    @property
    def roster(self) -> dict[str, int]:
        return self.units or {}


class PlayersSpec(Spec):
    """Those who join over the game socket."""

    faction: FactionName
    """Their side."""
    archetype: ArchetypeName
    """The body of one who names no class."""
    classes: dict[Label, ArchetypeName] = Field({})
    """The body of each class."""
    start: PlaceName
    """Where they appear."""
    spread: Annotated[float, Field(ge=0, le=200)]
    """How far from that spot they may."""
    respawn: Seconds
    """How long they stay dead."""
    linger: Seconds
    """How long a player stays in the world after its socket drops, to be resumed."""
    view: Sight
    """How far they see."""
    limit: Annotated[Count, Field(le=MOST_PLAYERS)]
    """The most in one shard."""


class PhysicsSpec(Spec):
    """Rules that hold for everyone."""

    spacing: Annotated[float, Field(ge=0, le=10)]
    """Bodies closer than this push each other apart."""
    push: Annotated[float, Field(ge=0, le=100)]
    """How hard: in m/s at one metre, and more as they close."""
    global_cooldown: Seconds
    """The least time between two abilities of one body."""
    recover_after: Seconds
    """Unhit for this long, a body regains health."""
    corpses_last: Seconds
    """How long the dead can be seen."""
    from_behind: Factor
    """A factor on a blow at one who is fighting someone on its other side."""
    from_behind_applies: EffectName | None = None
    """The effect that such a blow leaves."""
    barred_pace: Share
    """The share of its speed at which a body edges round an enemy's shield."""
    healing_threat: Factor
    """The threat of each point healed, split among the NPCs that fight the patient."""
    threat_range: Sight
    """Further off, an enemy drops from a threat table."""
    difficulty: Annotated[float, Field(ge=0.1, le=10)]
    """How quickly NPCs steady their aim and see through a trick."""
    tricks_last: Seconds
    """How long they remember a player's special abilities."""
    search_budget: Annotated[Count, Field(le=10_000_000)]
    """Unit actions a tick, for all searching squads together."""
    far_turns: Annotated[Count, Field(ge=1, le=8)]
    """An NPC or a squad that is far from any player thinks on only one of its turns in so many."""
    path_budget: Annotated[Count, Field(ge=100, le=1_000_000)]
    """Cells searched for paths in a tick. Beyond 5,000 bodies it grows with their square root."""


class LayerSpec(Spec):
    """A layer of the influence maps, from a `source` or a `formula`."""

    source: Literal["strength", "threat", "presence", "movement", "deaths", "ground"] | None = None
    """What each zone gets."""
    formula: ZoneFormula | None = None
    """Over other layers and the map's shape. It neither spreads nor fades."""
    trait: Annotated[str, names_a("trait")] | None = None
    """Only bodies that have it count."""
    grounds: dict[Annotated[str, names_a("ground")], Amount] = Field({})
    """For `source: ground`: what each kind is worth, such as `{field: 1}`."""
    half_life: Annotated[Seconds, Field(le=7 * 86400)]  # beyond, a float32 could not fade
    """How slowly it fades, and for all but `deaths`, rises."""
    spread: Annotated[Metres, Field(le=200)]
    """The walk over which a value falls to nothing."""
    always: bool = False
    """It is kept though no rule reads it, to be looked at."""

    @model_validator(mode="after")
    def _comes_from_one_thing(self) -> Self:
        if (self.source is None) == (self.formula is None):
            raise ValueError("a layer needs either a `source` or a `formula`")
        if (self.source == "ground") != bool(self.grounds):
            raise ValueError("`source: ground` and `grounds`, such as {field: 1}, go together")
        return self
