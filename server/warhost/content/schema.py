"""A world file's sections, each put together from the shares that the tiers declare."""

from typing import Annotated, NamedTuple

from pydantic import Field

from warhost.agents.schema import BrainSpec, MindSpec, PersonalitySpec
from warhost.core.schema import Label, Spec
from warhost.hooks.schema import HookSpec
from warhost.story.schema import CalledSpec, GiverSpec, VoiceSpec
from warhost.strategy.schema import CommandSpec, StrategySpec
from warhost.tactics.schema import SquadSpawnSpec, TacticsSpec, TroopSpec
from warhost.terrain.ground import GroundSpec
from warhost.terrain.schema import LandmarkSpec
from warhost.world.arms_schema import AbilitySpec, EffectSpec
from warhost.world.schema import BodySpec, FactionSpec, LayerSpec


class Header(Spec):
    id: Annotated[str, Field(pattern=r"^\w[\w.-]{0,63}$")]
    name: Label


class Archetype(BodySpec, MindSpec, TroopSpec):
    pass


class Faction(FactionSpec, CommandSpec, CalledSpec):
    pass


class Spawn(SquadSpawnSpec, CalledSpec):
    pass


class Section(NamedTuple):
    kind: str  # what one of its entries is called
    spec: type[Spec]


# Sections of named entries, any of which may extend another.
NAMED = {
    "abilities": Section("ability", AbilitySpec),
    "archetypes": Section("archetype", Archetype),
    "brains": Section("brain", BrainSpec),
    "effects": Section("effect", EffectSpec),
    "factions": Section("faction", Faction),
    "givers": Section("giver", GiverSpec),
    "grounds": Section("ground", GroundSpec),
    "hooks": Section("hook", HookSpec),
    "influence": Section("layer", LayerSpec),
    "landmarks": Section("landmark", LandmarkSpec),
    "personalities": Section("personality", PersonalitySpec),
    "strategies": Section("strategy", StrategySpec),
    "tactics": Section("tactics", TacticsSpec),
    "voices": Section("voice", VoiceSpec),
}
OTHERS = (
    "id",
    "name",
    "map",
    "include",
    "params",
    "defaults",
    "traits",
    "flags",
    "spawns",
    "players",
    "physics",
    "scenario",
)
MOST_ENTRIES = 2000  # in one named section
MOST_FACTIONS = 250
MOST_FLAGS = 1000
