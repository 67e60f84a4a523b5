"""A checked world, compiled into each tier's tables."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from warhost.agents.compiler import asks_of_allies, compile_brains, intent_names
from warhost.agents.facts import HABIT_FACTS
from warhost.agents.learning.tables import compile_lessons
from warhost.agents.personalities import personality_odds
from warhost.agents.schema import BrainSpec
from warhost.agents.tables import VOICE, AgentTables, Characters
from warhost.content.definition import Definition, read_definition
from warhost.content.networks import archetype_stamp
from warhost.content.realms import compile_strategy, levy_spawns
from warhost.content.schema import Spawn
from warhost.content.stories import compile_story, giver_spawns
from warhost.content.walls import wall_spawns
from warhost.core.files import source
from warhost.core.records import Floats, IntTable, table
from warhost.core.schema import ticks
from warhost.hooks.compiler import Hookbook, compile_hooks
from warhost.rules.compiler import RuleCompiler
from warhost.rules.program import Rulebook
from warhost.search.model import SearchTables, compile_search
from warhost.story.tables import StoryTables
from warhost.strategy.strategy import StrategyTables
from warhost.tactics.compiler import TacticsTables, compile_tactics, compile_troops
from warhost.tactics.odds.tables import Odds
from warhost.tactics.tables import Troops
from warhost.terrain.features import FEATURE
from warhost.terrain.mapfile import Point
from warhost.world.areas import build_areas, build_sanctuary
from warhost.world.arming import (
    compile_abilities,
    compile_effects,
    compile_kinds,
    membership,
    name_table,
    usual_amount,
)
from warhost.world.factions import compile_bases, compile_stances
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
    agents: AgentTables
    tactics: TacticsTables
    search: SearchTables | None  # if any squad has a controller
    strategy: StrategyTables
    story: StoryTables
    hooks: Hookbook
    odds: Odds | None  # if any squad has a network
    read_from: frozenset[Path]  # if a `reading_from` block noted them


def load_content(world: str | Path, params: Mapping[str, float] | None = None) -> Content:
    return compile_content(read_definition(world, params))


def compile_content(defined: Definition) -> Content:
    """Only the rules that something in the world uses are compiled, so the rest cost nothing."""
    names, places, terrain = defined.names, defined.geography.places, defined.geography.terrain
    rules = RuleCompiler(names)
    levies = levy_spawns(defined)
    walls = wall_spawns(defined.walls, defined.players.faction) if defined.walls else {}
    spawns = [*defined.spawns, *giver_spawns(defined), *walls.values(), *levies.values()]
    labels = [f"at {it.at}" for it in defined.spawns] + [f"giver {it}" for it in defined.givers]
    labels += [f"wall {it}" for it in walls]
    labels += [f"{kind} {name}" for _, kind, name in levies]
    fielded = [defined.archetypes[name] for name in {it for spawn in spawns for it in spawn.roster}]
    playable = [
        defined.archetypes[it]
        for it in (defined.players.archetype, *defined.players.classes.values())
    ]
    thinking = {it.brain for it in fielded}
    brains = {name: spec for name, spec in defined.brains.items() if name in thinking}
    drilled = {spawn.tactics for spawn in spawns if spawn.squad}
    drills = {name: spec for name, spec in defined.tactics.items() if name in drilled}
    archetypes = defined.archetypes.values()
    intents = intent_names(brains.values())

    brain_tables = compile_brains(brains, archetypes, intents, rules, names)
    after_brains = rules.programs
    spawned = {it for spawn in spawns for it in spawn.roster}
    learning = (it.learns if name in spawned else None for name, it in defined.archetypes.items())
    lessons = compile_lessons(learning, rules, names)
    strategy = compile_strategy(defined, spawns, levies, rules)
    tactics = compile_tactics(
        drills,
        _troops(defined),
        spawns,
        places,
        terrain,
        _ambush_sites(defined, strategy),
        rules,
        names,
    )
    actions = {name for brain in brains.values() for name in brain.actions}
    voiced = any(it.voice or it.personalities for it in [*fielded, *playable])
    hooks = compile_hooks(defined.hooks, actions, voiced, rules, names)
    story = compile_story(defined, spawns, hooks, rules)
    # A hook, a lesson or a squad may ask it of anyone.
    brain_tables.brains["counts_allies"] |= asks_of_allies(rules, after_brains)
    layers = compile_layers(defined.layers, rules, names)
    remembers = any(brain.memory for brain in brains.values())
    world = _world_tables(defined, spawns, labels, layers, hooks.places, remembers, rules)
    agents = AgentTables(
        brain_tables,
        _characters(defined, world),
        "target_crowd" in rules.named("fact"),
        lessons,
        _harms(defined) if rules.named("fact") & HABIT_FACTS else np.zeros(0, np.float32),
    )
    book = rules.book()
    search = compile_search(world, book) if tactics.controllers else None
    odds = _odds(defined, tactics)
    return Content(
        defined,
        book,
        intents,
        world,
        brains,
        agents,
        tactics,
        search,
        strategy,
        story,
        hooks,
        odds,
        frozenset(source().read),
    )


def _odds(defined: Definition, tactics: TacticsTables) -> Odds | None:
    asked = [it.network for it in tactics.specs.values()]
    if not any(asked):
        return None
    stamps = [archetype_stamp(defined.document, it) for it in defined.archetypes]
    return Odds(asked, {it: defined.networks[it] for it in asked if it}, stamps)


def _spawn_keys(spawns: list[Spawn], labels: list[str]) -> list[str]:
    """A spawn is the same one after an edit if it has the same key."""
    keys, seen = [], Counter[str]()
    for spawn, label in zip(spawns, labels, strict=True):
        said = [spawn.faction, label, spawn.roster, bool(spawn.squad), spawn.reserve]
        seen[key := json.dumps(said, ensure_ascii=False)] += 1
        keys.append(f"{key} {seen[key]}")
    return keys


def _characters(defined: Definition, world: WorldTables) -> Characters:
    names, personalities, voices = defined.names, defined.personalities, defined.voices.values()
    pauses = (
        {"pause_ticks": ticks(it.bark_pause), "gap_ticks": ticks(it.bark_gap)} for it in voices
    )
    return Characters(
        *personality_odds(personalities, list(defined.archetypes.values()), world),
        flags=membership((it.flags for it in personalities.values()), "flag", names),
        voice_of=np.array(
            [names.index("voice", it.voice) for it in personalities.values()], np.int32
        ),
        voices=table(VOICE, pauses),
        barks=membership((it.barks for it in voices), "bark", names),
    )


def _harms(defined: Definition) -> Floats:
    player = defined.archetypes[defined.players.archetype]
    abilities = defined.abilities.values()
    usual = [usual_amount(it, player, defined.names) if it.damage else 0 for it in abilities]
    return np.array(usual, np.float32)


def _learnable(defined: Definition) -> IntTable:
    lines = (it.learns.stats if it.learns else () for it in defined.archetypes.values())
    columns = ({stat: 1 + column for column, stat in enumerate(it)} for it in lines)
    return np.asarray(name_table(columns, "stat", defined.names) - 1, np.int32)


def _troops(defined: Definition) -> Troops:
    def furthest(abilities: list[str]) -> float:
        own = map(defined.abilities.__getitem__, abilities)
        return max((it.range for it in own if it.aimed_at == "enemy"), default=0)

    return compile_troops(
        (it, it.sight, furthest(it.abilities)) for it in defined.archetypes.values()
    )


def _ambush_sites(defined: Definition, strategy: StrategyTables) -> list[Point]:
    if strategy.charters or any(spawn.ambush for spawn in defined.spawns):
        return [(it.x, it.y) for it in defined.geography.atlas.analysis.chokepoints]
    return []


def _world_tables(
    defined: Definition,
    spawns: list[Spawn],
    labels: list[str],
    layers: Layers,
    watched_places: set[str],
    remembers: bool,
    rules: RuleCompiler,
) -> WorldTables:
    names, places, terrain = defined.names, defined.geography.places, defined.geography.terrain
    archetypes, factions = defined.archetypes.values(), defined.factions.values()
    atlas, portals = defined.geography.atlas, defined.geography.portals
    zones = atlas.zones
    safe = [places[name] for name in defined.geography.safe_places]
    reads_shape = rules.named("fact") & SHAPE_FACTS or any(it.strategy for it in factions)
    return WorldTables(
        names=names,
        atlas=atlas,
        terrain=terrain,
        zones=zones,
        features=atlas.features if reads_shape else np.zeros(0, FEATURE),
        places=places,
        abilities=compile_abilities(defined.abilities.values(), defined.physics, rules, names),
        effects=compile_effects(defined.effects.values()),
        kinds=compile_kinds(archetypes, defined.abilities, defined.effects, names),
        immunities=membership((each.immune_to for each in archetypes), "effect", names),
        traits=membership((each.traits for each in archetypes), "trait", names),
        stats=name_table((each.stats for each in archetypes), "stat", names),
        spreads=name_table((each.varies for each in archetypes), "stat", names),
        learnable=_learnable(defined),
        leanings=name_table((each.stats for each in defined.personalities.values()), "stat", names),
        faction_traits=membership((each.traits for each in factions), "trait", names),
        areas=build_areas(watched_places | rules.named("place"), places, terrain.cost.shape, names),
        stances=compile_stances(defined.factions, names),
        sanctuary=build_sanctuary(safe, terrain.cost.shape),
        bases=compile_bases(defined.factions, places, terrain),
        layers=layers,
        ground_deposits={
            index: ground_deposits(spec, atlas.source, zones)
            for index, spec in enumerate(defined.layers.values())
            if spec.grounds and layers[index].slot != UNREAD
        },
        portals=build_areas(portals, places, terrain.cost.shape, names),
        start=np.array(places[defined.players.start].footing(terrain), np.int16),
        spawns=spawns,
        spawn_keys=_spawn_keys(spawns, labels),
        players=defined.players,
        physics=defined.physics,
        keeps_threat=remembers,
        walls=defined.walls,
    )
