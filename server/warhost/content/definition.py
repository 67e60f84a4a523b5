"""A world read, filled in and checked: everything that compiling it needs."""

import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from warhost.agents.schema import ActionSpec, BrainSpec, PersonalitySpec
from warhost.content.advice import advise_on_brains
from warhost.content.document import Fields, entries, merged
from warhost.content.geography import Geography, load_geography
from warhost.content.inheritance import fill_in, section
from warhost.content.markers import Marker
from warhost.content.mistakes import ContentError, Mistake, Mistakes
from warhost.content.naming import defined_names
from warhost.content.networks import fighters_of, warn_of_stale_networks
from warhost.content.oversights import warn_of_blind_conquerors, warn_of_oversights
from warhost.content.params import with_params
from warhost.content.reading import find_world, read_alone, read_world
from warhost.content.review import (
    check_economies,
    check_factions,
    check_ground,
    check_size,
    check_tasks,
    warn_of_traits,
)
from warhost.content.schema import ID, Archetype, Faction, Header, Spawn
from warhost.content.validation import Validator
from warhost.content.walls import check_walls
from warhost.core.schema import Names
from warhost.hooks.schema import HookSpec
from warhost.story.quest_schema import QuestSpec
from warhost.story.schema import GiverSpec, VoiceSpec
from warhost.strategy.economy_schema import EconomySpec
from warhost.strategy.schema import SiteSpec, StrategySpec
from warhost.strategy.task_schema import TaskSpec
from warhost.strategy.wildlife import HabitatSpec
from warhost.tactics.odds.schema import NetworkSpec
from warhost.tactics.schema import TacticsSpec
from warhost.world.arming import compile_kinds
from warhost.world.arms_schema import AbilitySpec, EffectSpec
from warhost.world.schema import LayerSpec, PhysicsSpec, PlayersSpec
from warhost.world.walls.layout import Layout
from warhost.world.walls.schema import WallSpec


@dataclass(frozen=True)
class Definition:
    document: Fields
    header: Header
    fingerprint: str  # of all that it says, comments and layout aside
    cautions: list[Mistake]  # the warnings that checking came upon
    declared_traits: list[str]
    names: Names
    geography: Geography
    abilities: dict[str, AbilitySpec]
    archetypes: dict[str, Archetype]
    brains: dict[str, BrainSpec]
    economies: dict[str, EconomySpec]
    effects: dict[str, EffectSpec]
    factions: dict[str, Faction]
    givers: dict[str, GiverSpec]
    habitats: dict[str, HabitatSpec]
    hooks: dict[str, HookSpec]
    layers: dict[str, LayerSpec]
    networks: dict[str, NetworkSpec]
    personalities: dict[str, PersonalitySpec]
    quests: dict[str, QuestSpec]
    sites: dict[str, SiteSpec]
    strategies: dict[str, StrategySpec]
    tactics: dict[str, TacticsSpec]
    tasks: dict[str, TaskSpec]
    voices: dict[str, VoiceSpec]
    walls: Layout | None
    spawns: list[Spawn]
    players: PlayersSpec
    physics: PhysicsSpec
    usual_site: SiteSpec  # for a base that `sites` does not list

    @cached_property
    def warnings(self) -> list[Mistake]:
        """Looking for them takes as long as checking, and few callers want them."""
        document, archetypes, found = self.document, self.archetypes, Mistakes()
        spawns = dict(enumerate(self.spawns))
        advise_on_brains(document, self.brains, self.names, found)
        warn_of_traits(document, self.declared_traits, found)
        warn_of_oversights(document, archetypes, self.abilities, self.effects, spawns, found)
        warn_of_blind_conquerors(
            document, self.factions, self.strategies, self.economies, archetypes, spawns, found
        )
        return sorted([*self.cautions, *found.listed()])


def read_definition(world: str | Path, params: Mapping[str, float] | None = None) -> Definition:
    """Raises ContentError with every mistake that the world has."""
    path, mistakes, warnings = find_world(world), Mistakes(), Mistakes()
    document = read_world(path, mistakes)
    fill_in(document, mistakes)
    for name in ("traits", "flags", "players", "physics"):
        section(document, name, Fields, mistakes)
    # Before nulls are dropped, so that rules may still ask about a play or action that was removed.
    defined, declared_traits = defined_names(document), list(document["traits"])
    document = with_params(document, params or {}, mistakes)

    geography = load_geography(document, Validator(Names({}), mistakes))
    places = [*(geography.places if geography else ()), *document["landmarks"]]
    grounds = [it.name for it in geography.source.grounds if it.name] if geography else []
    from_map = {"place": places, "ground": defined["ground"] + grounds}
    names = Names(defined | from_map, () if geography else from_map)
    check = Validator(names, mistakes)
    header = check.entry(Header, _header(document, path), document.origin, "world")
    players = check.entry(PlayersSpec, document["players"], document.origins["players"], "players")
    physics = check.entry(PhysicsSpec, document["physics"], document.origins["physics"], "physics")
    abilities = check.section(AbilitySpec, document["abilities"])
    archetypes = check.section(Archetype, document["archetypes"])
    brains = check.section(BrainSpec, document["brains"])
    _share_inherited_actions(brains, document["brains"])
    economies = check.section(EconomySpec, document["economies"])
    effects = check.section(EffectSpec, document["effects"])
    habitats = check.section(HabitatSpec, document["habitats"])
    hooks = check.section(HookSpec, document["hooks"])
    personalities = check.section(PersonalitySpec, document["personalities"])
    factions = check.section(Faction, document["factions"])
    givers = check.section(GiverSpec, document["givers"])
    layers = check.section(LayerSpec, document["influence"])
    networks = check.section(NetworkSpec, document["networks"])
    quests = check.section(QuestSpec, document["quests"])
    sites = check.section(SiteSpec, document["sites"])
    strategies = check.section(StrategySpec, document["strategies"])
    tactics = check.section(TacticsSpec, document["tactics"])
    tasks = check.section(TaskSpec, document["tasks"])
    voices = check.section(VoiceSpec, document["voices"])
    walls = check.section(WallSpec, document["walls"])
    usual_site = check.entry(SiteSpec, document["defaults"]["sites"], document.origin, "defaults")
    spawns = _spawns(document, geography.markers if geography else [], check)

    check_size(
        document,
        spawns,
        [economies[it.economy] for it in factions.values() if it.economy in economies],
        names,
        mistakes,
    )
    check_factions(document, factions, mistakes)
    check_tasks(document, tasks, mistakes)
    check_economies(document, factions, sites, economies, archetypes, mistakes)
    layout = None
    if geography is not None:
        check_ground(document, geography, spawns, strategies, mistakes, warnings)
        layout = check_walls(document, walls, geography, archetypes, effects, names, mistakes)
    mistakes.raise_any()
    if networks:
        kinds = compile_kinds(archetypes.values(), abilities, effects, names)
        fighters = fighters_of(spawns.values(), factions, economies, archetypes, kinds)
        warn_of_stale_networks(document, networks, tactics, fighters, warnings)
    assert header and geography and players and physics and usual_site
    return Definition(
        document=document,
        header=header,
        fingerprint=_fingerprint(document, geography),
        cautions=warnings.listed(),
        declared_traits=declared_traits,
        names=names,
        geography=geography,
        abilities=abilities,
        archetypes=archetypes,
        brains=brains,
        economies=economies,
        effects=effects,
        factions=factions,
        givers=givers,
        habitats=habitats,
        hooks=hooks,
        layers=layers,
        networks=networks,
        personalities=personalities,
        quests=quests,
        sites=sites,
        strategies=strategies,
        tactics=tactics,
        tasks=tasks,
        voices=voices,
        walls=layout,
        spawns=list(spawns.values()),
        players=players,
        physics=physics,
        usual_site=usual_site,
    )


def read_geography(world: str | Path, params: Mapping[str, float] | None = None) -> Geography:
    """Its map and places alone, which spares checking its rules."""
    document = read_world(find_world(world), mistakes := Mistakes())
    fill_in(document, mistakes)
    document = with_params(document, params or {}, mistakes)
    geography = load_geography(document, Validator(Names({}), mistakes))
    mistakes.raise_any()
    assert geography
    return geography


def _spawns(document: Fields, markers: list[Marker], check: Validator) -> dict[int, Spawn]:
    """The valid ones by their position, with the map's own added after the world file's."""
    written = document["spawns"]
    checked = [check.entry(Spawn, spawn, origin, "spawn") for _, spawn, origin in entries(written)]
    for marker in markers:
        written.put(merged(document["defaults"]["spawns"], marker.spawn), marker.spawn.origin)
        with check.mistakes.about(f"map object {marker.place!r}"):
            checked.append(check.entry(Spawn, written[-1], marker.spawn.origin, "spawn"))
    return {index: spawn for index, spawn in enumerate(checked) if spawn is not None}


def id_from(name: str) -> str:
    return re.sub(r"\W+", "_", name).strip("_").lower()[:64] or "world"


def id_of(world: str | Path) -> str:
    """As well as it can be told of a world that may have mistakes."""
    path = find_world(world)
    for read in (read_world, read_alone):
        with suppress(ContentError):
            if re.fullmatch(ID, found := str(_header(read(path, Mistakes()), path)["id"])):
                return found
    return id_from(path.resolve().parent.name)


def _header(document: Fields, path: Path) -> Fields:
    header = Fields(document.origin)
    header.origins = document.origins
    header["id"] = document.get("id", id_from(path.resolve().parent.name))
    header["name"] = document.get("name", header["id"])
    return header


def _share_inherited_actions(brains: Mapping[str, BrainSpec], written: Fields) -> None:
    """Or with hundreds of brains, each full collection of garbage would stall a shard's tick."""
    firsts: dict[int, ActionSpec] = {}
    for name, brain in brains.items():
        for key, action in brain.actions.items():
            brain.actions[key] = firsts.setdefault(id(written[name]["actions"][key]), action)


def _fingerprint(document: Fields, geography: Geography) -> str:
    unplaced = {key: value for key, value in document.items() if key not in ("id", "name", "map")}
    hasher = hashlib.sha256(json.dumps([unplaced, repr(geography.places)]).encode())
    hasher.update(geography.atlas.digest.encode())
    return hasher.hexdigest()[:16]
