"""Mistakes that show only when entries are put side by side."""

import json
import re
from collections.abc import Iterable, Mapping

from warhost.content.document import Fields, entries, origin_at
from warhost.content.geography import Geography
from warhost.content.mistakes import Mistakes, Origin
from warhost.content.schema import MOST_FACTIONS, MOST_FLAGS, NAMED, Archetype, Faction, Spawn
from warhost.core.errors import unknown_name
from warhost.core.schema import Names, listed
from warhost.strategy.economy_schema import EconomySpec
from warhost.strategy.schema import MOST_SITES, SiteSpec, StrategySpec
from warhost.strategy.task_schema import TaskSpec
from warhost.world.schema import MOST_NPCS


def check_size(
    document: Fields,
    spawns: Mapping[int, Spawn],
    economies: Iterable[EconomySpec],
    names: Names,
    mistakes: Mistakes,
) -> None:
    total = sum(spawn.count * max(sum(spawn.roster.values()), 1) for spawn in spawns.values())
    for economy in economies:
        total += sum(it.most * sum(it.squad.values()) for it in economy.recruits.values())
        total += sum(it.most for it in economy.buildings.values())
    if total > MOST_NPCS:
        mistakes.add(
            document.origins["spawns"],
            f"{total:,} NPCs are more than the {MOST_NPCS:,} a world may have",
        )
    if len(document["factions"]) > MOST_FACTIONS:
        mistakes.add(document.origins["factions"], f"a world may have {MOST_FACTIONS} factions")
    if len(document["sites"]) > MOST_SITES:
        mistakes.add(document.origins["sites"], f"a world may have {MOST_SITES} sites")
    if len(names.known["flag"]) > MOST_FLAGS:
        mistakes.add(document.origins["flags"], f"a world may have {MOST_FLAGS:,} flags")


def check_factions(document: Fields, factions: Mapping[str, Faction], mistakes: Mistakes) -> None:
    allies = {frozenset((name, other)) for name, it in factions.items() for other in it.allied_with}
    for name, faction in factions.items():
        origin = origin_at(document, document.origin, ["factions", name, "hostile_to"])
        for other in faction.hostile_to:
            if other == name:
                mistakes.add(origin, f"hostile_to: {name} cannot be its own enemy")
            elif frozenset((name, other)) in allies:
                mistakes.add(origin, f"hostile_to: {name} and {other} are also declared allies")


def check_tasks(document: Fields, tasks: Mapping[str, TaskSpec], mistakes: Mistakes) -> None:
    for name, task in tasks.items():
        for means in (it for it in task.using if it in tasks and not tasks[it].do):
            origin = origin_at(document, document.origin, ["tasks", name, "using"])
            mistakes.add(origin, f"using: {means!r} is not a primitive task, with `do`")


def check_economies(
    document: Fields,
    factions: Mapping[str, Faction],
    sites: Mapping[str, SiteSpec],
    economies: Mapping[str, EconomySpec],
    archetypes: Mapping[str, Archetype],
    mistakes: Mistakes,
) -> None:
    def add(path: list[str], message: str) -> None:
        mistakes.add(origin_at(document, document.origin, path), f"{path[-1]}: {message}")

    first_owners = {it.base: name for name, it in reversed(list(factions.items()))}
    first_owners |= {name: it.owner for name, it in sites.items() if it.owner}
    for name, faction in factions.items():
        if faction.economy and (owner := first_owners[faction.base]) != name:
            add(
                ["factions", name, "base"],
                f"an economy needs a base of its own, and this is the site of {owner!r}",
            )
    for name, economy in economies.items():
        for key, building in economy.buildings.items():
            if building.unit in archetypes and archetypes[building.unit].speed > 0:
                add(
                    ["economies", name, "buildings", key, "unit"],
                    f"a building needs `speed: 0`, which {building.unit!r} has not",
                )


def check_ground(
    document: Fields,
    geography: Geography,
    spawns: Mapping[int, Spawn],
    strategies: Mapping[str, StrategySpec],
    mistakes: Mistakes,
    warnings: Mistakes,
) -> None:
    """Every place in use needs ground to stand on, and every patrol a way along its route."""
    known: dict[str, list[int]] = {}

    def islands_at(name: object, *path: object) -> list[int]:
        """One for each object of that name, the first object's first."""
        if not isinstance(name, str) or name not in geography.places:
            return []
        if name not in known:
            place, terrain = geography.places[name], geography.terrain
            footings = (each.footing(terrain) for each in (place, *place.namesakes))
            known[name] = [int(terrain.island[ys[0], xs[0]]) for xs, ys in footings if len(xs)]
        if not known[name]:
            mistakes.add(where(*path), f"{path[-1]}: {name!r} has no walkable ground in or near it")
        return known[name]

    def where(*path: object) -> Origin:
        return origin_at(document, document.origin, path)

    def check_reach(name: str, islands: Iterable[int], *path: object) -> None:
        if start and {*islands} - {*start}:
            warnings.add(where(*path), f"players cannot walk to {name!r} from where they start")

    start = islands_at(document["players"].get("start"), "players", "start")[:1]
    for section, key in (("factions", "base"), ("givers", "at")):
        for name, entry in document[section].items():
            islands_at(entry.get(key) if isinstance(entry, dict) else None, section, name, key)
    for name in document["sites"]:
        if name not in geography.places and name not in document["landmarks"]:
            mistakes.add(
                where("sites", name), f"sites: {unknown_name('place', name, geography.places)}"
            )
        check_reach(name, islands_at(name, "sites", name)[:1], "sites", name)
    for name, strategy in strategies.items():
        for key, goal in strategy.goals.items():
            for place in goal.places:
                islands_at(place, "strategies", name, "goals", key, "places")
    for index, spawn in spawns.items():
        islands = set(islands_at(spawn.at, "spawns", index, "at"))
        check_reach(spawn.at, islands, "spawns", index, "at")
        for stop in spawn.stops:
            there = islands_at(stop, "spawns", index, spawn.goal_key)[:1]
            if there and islands - {*there}:
                mistakes.add(
                    where("spawns", index, spawn.goal_key),
                    f"{spawn.goal_key}: there is no way from {spawn.at!r} to {stop!r}",
                )


def warn_of_traits(document: Fields, declared: list[str], warnings: Mistakes) -> None:
    """A trait needs no declaring, so a misspelt one would silently do nothing."""
    rules = [document[name] for name in NAMED.keys() - {"archetypes", "factions"}]
    known = {*declared, *re.findall(r"\w+", json.dumps(rules, ensure_ascii=False))}
    for section in ("archetypes", "factions"):
        for _, entry, origin in entries(document[section]):
            traits = listed(entry.get("traits")) if isinstance(entry, dict) else None
            for trait in traits if isinstance(traits, list) else ():
                if isinstance(trait, str) and trait not in known:
                    complaint = unknown_name("trait", trait, declared)
                    warnings.add(
                        origin_at(entry, origin, ["traits"]), f"no rule tests for the {complaint}"
                    )
