"""A world file's sections, each put together from the shares that the tiers declare."""

from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from warhost.agents.schema import BrainSpec, MindSpec, PersonalitySpec
from warhost.core.errors import MistakesError
from warhost.core.schema import Label, Spec
from warhost.hooks.schema import HookSpec
from warhost.story.quest_schema import QuestSpec
from warhost.story.schema import CalledSpec, GiverSpec, VoiceSpec
from warhost.strategy.economy_schema import EconomySpec
from warhost.strategy.schema import CommandSpec, ExpendableSpec, SiteSpec, StrategySpec
from warhost.strategy.task_schema import TaskSpec
from warhost.strategy.wildlife import HabitatSpec, RoamingSpec
from warhost.tactics.odds.schema import NetworkSpec
from warhost.tactics.schema import SquadSpawnSpec, TacticsSpec, TroopSpec
from warhost.terrain.ground import GroundSpec
from warhost.terrain.schema import LandmarkSpec
from warhost.world.arms_schema import AbilitySpec, EffectSpec
from warhost.world.schema import BodySpec, FactionSpec, LayerSpec
from warhost.world.walls.schema import WallSpec

ID = r"^\w[\w.-]{0,63}$"


class Header(Spec):
    id: Annotated[str, Field(pattern=ID)]
    name: Label


class Archetype(BodySpec, MindSpec, TroopSpec, CalledSpec):
    """A kind of body, for NPCs or players."""


class Faction(FactionSpec, CommandSpec, CalledSpec):
    """A side."""

    @model_validator(mode="after")
    def _has_a_base_to_work_from(self) -> Self:
        for key in ("economy", "range"):
            if getattr(self, key) is not None and self.base is None:
                raise MistakesError({key: "this needs a `base`"})
        if self.most_strength is not None and self.economy is None:
            raise MistakesError(
                {"most_strength": "this caps recruiting, and so needs an `economy`"}
            )
        return self


class Spawn(SquadSpawnSpec, RoamingSpec, ExpendableSpec, CalledSpec):
    """NPCs, and where they live. The lists of all a world's files add up."""

    @model_validator(mode="after")
    def _goes_one_way(self) -> Self:
        if self.habitat and (key := self.goal_key or (self.reserve and "reserve")):
            raise MistakesError({"habitat": f"a spawn with `{key}` cannot also roam"})
        return self


class Section(NamedTuple):
    kind: str  # what one of its entries is called
    spec: type[Spec]


# Sections of named entries, any of which may extend another.
NAMED = {
    "abilities": Section("ability", AbilitySpec),
    "archetypes": Section("archetype", Archetype),
    "brains": Section("brain", BrainSpec),
    "economies": Section("economy", EconomySpec),
    "effects": Section("effect", EffectSpec),
    "factions": Section("faction", Faction),
    "givers": Section("giver", GiverSpec),
    "grounds": Section("ground", GroundSpec),
    "habitats": Section("habitat", HabitatSpec),
    "hooks": Section("hook", HookSpec),
    "influence": Section("layer", LayerSpec),
    "landmarks": Section("landmark", LandmarkSpec),
    "networks": Section("network", NetworkSpec),
    "personalities": Section("personality", PersonalitySpec),
    "quests": Section("quest", QuestSpec),
    "sites": Section("site", SiteSpec),
    "strategies": Section("strategy", StrategySpec),
    "tactics": Section("tactics", TacticsSpec),
    "tasks": Section("task", TaskSpec),
    "voices": Section("voice", VoiceSpec),
    "walls": Section("wall", WallSpec),
}
# The keys at the top of a world file that have no spec to say what they mean.
PLAIN = {
    "id": "What its shards and saves are kept under. Else the folder's name.",
    "name": "What players see it called. Else its `id`.",
    "include": "Files, or bundled worlds, that this file is laid over, in order.",
    "params": "Numbers or expressions, from which any value written `$(npcs / 8)` is worked out.",
    "defaults": "By section: what each of its entries starts from, `spawns` included.",
    "traits": "Names with their meanings. Rules may test for one before anyone has it.",
    "flags": "Names with their meanings, as for `traits`.",
}
OTHERS = (*PLAIN, "map", "spawns", "players", "physics", "scenario")
MOST_ENTRIES = 2000  # in one named section
MOST_FACTIONS = 250
MOST_FLAGS = 1000
