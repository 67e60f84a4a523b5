"""A checked world, compiled into each tier's tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from warhost.agents.compiler import compile_brains, intent_names
from warhost.agents.schema import BrainSpec
from warhost.agents.tables import BrainTables
from warhost.content.definition import Definition, read_definition
from warhost.content.schema import Spawn
from warhost.rules.compiler import RuleCompiler
from warhost.rules.program import Rulebook
from warhost.story.news import Giver, StoryTables
from warhost.strategy.manager import Doctrine, compile_doctrines
from warhost.tactics.compiler import TacticsTables, compile_tactics
from warhost.terrain.features import FEATURE, build_features
from warhost.terrain.regions import analyse
from warhost.terrain.zones import build_zones
from warhost.world.factions import compile_bases, compile_stances
from warhost.world.kinds import compile_abilities, compile_kinds, name_table
from warhost.world.land import SHAPE_FACTS
from warhost.world.layering import compile_layers, ground_deposits
from warhost.world.layers import UNREAD, Layers
from warhost.world.tables import WorldTables


@dataclass(frozen=True)
class Content:
    definition: Definition
    book: Rulebook
    intents: list[str]
    world: WorldTables
    brains_in_use: dict[str, BrainSpec]  # in the order of their tables
    brains: BrainTables
    tactics: TacticsTables
    doctrines: list[Doctrine]
    story: StoryTables


def load_content(world: str | Path, params: Mapping[str, float] | None = None) -> Content:
    return compile_content(read_definition(world, params))


def compile_content(defined: Definition) -> Content:
    """Only the rules that something in the world uses are compiled, so the rest cost nothing."""
    names, places, terrain = defined.names, defined.geography.places, defined.geography.terrain
    rules = RuleCompiler(names)
    spawns = [*defined.spawns, *_giver_spawns(defined)]
    thinking = {defined.archetypes[name].brain for spawn in spawns for name in spawn.roster}
    brains = {name: spec for name, spec in defined.brains.items() if name in thinking}
    drilled = {spawn.tactics for spawn in spawns if spawn.squad}
    drills = {name: spec for name, spec in defined.tactics.items() if name in drilled}
    archetypes = defined.archetypes.values()
    intents = intent_names(brains.values())

    brain_tables = compile_brains(brains, archetypes, intents, rules, names)
    tactics = compile_tactics(drills, archetypes, spawns, places, terrain, rules, names)
    doctrines = compile_doctrines(defined.factions, defined.strategies, rules, names)
    story = _story_tables(defined, spawns, rules)
    watched = {layer for each in doctrines for layer in each.spec.watches}
    layers = compile_layers(defined.layers, watched, rules, names)
    world = _world_tables(defined, spawns, layers, bool(rules.named("fact") & SHAPE_FACTS))
    return Content(
        defined, rules.book(), intents, world, brains, brain_tables, tactics, doctrines, story
    )


def _giver_spawns(defined: Definition) -> list[Spawn]:
    return [
        Spawn.model_construct(
            faction=giver.faction,
            at=giver.at,
            units={giver.archetype: 1},
            spread=0,
            respawn=giver.respawn,
            tactics="",
        )
        for giver in defined.givers.values()
    ]


def _story_tables(defined: Definition, spawns: list[Spawn], rules: RuleCompiler) -> StoryTables:
    voices = {giver.voice: defined.voices[giver.voice] for giver in defined.givers.values()}
    programs = {
        name: rules.add(voice, voice.stories.values(), voice) for name, voice in voices.items()
    }
    givers = [
        Giver(name, spawn, voices[giver.voice], programs[giver.voice])
        for spawn, (name, giver) in enumerate(defined.givers.items(), start=len(defined.spawns))
    ]
    factions = [spec.called or name.replace("_", " ") for name, spec in defined.factions.items()]
    return StoryTables(givers, factions, [spawn.called for spawn in spawns])


def _world_tables(
    defined: Definition, spawns: list[Spawn], layers: Layers, reads_shape: bool
) -> WorldTables:
    names, places, terrain = defined.names, defined.geography.places, defined.geography.terrain
    archetypes, factions = defined.archetypes.values(), defined.factions.values()
    source, zones = defined.geography.source, build_zones(terrain)
    features = (
        build_features(zones, analyse(source.blocked)) if reads_shape else np.zeros(0, FEATURE)
    )
    return WorldTables(
        names=names,
        terrain=terrain,
        zones=zones,
        features=features,
        places=places,
        abilities=compile_abilities(defined.abilities.values(), defined.physics),
        kinds=compile_kinds(archetypes, defined.abilities, names),
        traits=name_table((dict.fromkeys(each.traits, 1) for each in archetypes), "trait", names),
        stats=name_table((each.stats for each in archetypes), "stat", names),
        faction_traits=name_table(
            (dict.fromkeys(each.traits, 1) for each in factions), "trait", names
        ),
        stances=compile_stances(defined.factions, names),
        bases=compile_bases(defined.factions, places, terrain),
        layers=layers,
        ground_deposits={
            index: ground_deposits(spec, source, zones)
            for index, spec in enumerate(defined.layers.values())
            if spec.grounds and layers[index].slot != UNREAD
        },
        spawns=spawns,
        players=defined.players,
        physics=defined.physics,
    )
