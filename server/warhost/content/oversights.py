"""Warnings about content that is valid, and can have no effect."""

import json
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from warhost.content.document import Fields, Items, entries, origin_at
from warhost.content.mistakes import Mistakes
from warhost.content.schema import NAMED, Archetype, Faction, Spawn
from warhost.core.schema import listed
from warhost.strategy.economy_schema import EconomySpec
from warhost.strategy.schema import StrategySpec
from warhost.world.arms_schema import AbilitySpec, EffectSpec

# Names that need no declaring: where they are given, and how content asks for one.
UNDECLARED = {
    "stat": (
        [("archetypes", "stats"), ("archetypes", "varies"), ("personalities", "stats")],
        r'(?:stat\(\W*|"lobs": ")(\w+)',
    ),
    "flag": ([("personalities", "flags")], r'(?:flag\(\W*|"flag": ")(\w+)'),
    "bark": ([("voices", "barks")], r'"bark": "(\w+)'),
}

Oversight = tuple[list[Any], str]  # where, and what


def warn_of_oversights(
    document: Fields,
    archetypes: Mapping[str, Archetype],
    abilities: Mapping[str, AbilitySpec],
    effects: Mapping[str, EffectSpec],
    spawns: Mapping[int, Spawn],
    warnings: Mistakes,
) -> None:
    text = json.dumps([document[name] for name in NAMED], ensure_ascii=False)
    found = [
        *_misspelt(document, text),
        *_misspelt_values(document),
        *_unaffordable(archetypes, abilities),
    ]
    found += [
        (["effects", name, "lasts"], f"{name!r} harms or heals once a second, and lasts less")
        for name, it in effects.items()
        if (it.damage or it.heal) and it.lasts < 1
    ]
    found += [
        (["archetypes", name, "learns"], f"{name!r} learns from each shot, and has none to watch")
        for name, it in archetypes.items()
        if it.learns and it.learns.every is None
        if not any(abilities[own].lobs or abilities[own].misses for own in it.abilities)
    ]
    found += [
        (["archetypes", name], f"{name!r} has no stat {stat!r}, so {own!r} falls at its own feet")
        for name, it in archetypes.items()
        for own in it.abilities
        if (stat := abilities[own].lobs) and stat not in it.stats and not it.personalities
        if not (it.learns and stat in it.learns.stats)
    ]
    found += [
        (["spawns", index, "reserve"], f"no hook spawns the reserve {it.reserve!r}")
        for index, it in spawns.items()
        if it.reserve and f'"spawn": {json.dumps(it.reserve, ensure_ascii=False)}' not in text
    ]
    for path, message in found:
        warnings.add(origin_at(document, document.origin, path), message)


def warn_of_blind_conquerors(
    document: Fields,
    factions: Mapping[str, Faction],
    strategies: Mapping[str, StrategySpec],
    economies: Mapping[str, EconomySpec],
    archetypes: Mapping[str, Archetype],
    spawns: Mapping[int, Spawn],
    warnings: Mistakes,
) -> None:
    """The standard conquerors fear a site that they have not seen, and send only scouts to look."""
    for name, faction in factions.items():
        goals = strategies[faction.strategy].goals.values() if faction.strategy else ()
        spies = any(it.at == "enemy_sites" and it.crew == "scouts" for it in goals)
        if not spies or (faction.cheats and faction.cheats.sight):
            continue
        recruits = economies[faction.economy].recruits.values() if faction.economy else ()
        rosters = [it.squad for it in recruits]
        rosters += [it.squad or {} for it in spawns.values() if it.faction == name]
        if not any("scout" in archetypes[member].traits for it in rosters for member in it):
            warnings.add(
                origin_at(document, document.origin, ["factions", name, "strategy"]),
                f"{name!r} has no scout, and will attack no site that it has not seen. "
                "Give it a spawn with `squad: {scout: 1}, tactics: scouts`",
            )


def _misspelt(document: Fields, text: str) -> Iterator[Oversight]:
    """One that nothing asks for may be there for later, unless it is very like one that is."""
    for kind, (sources, pattern) in UNDECLARED.items():
        asked = set(re.findall(pattern, text))
        for section, key in sources:
            for name, entry in document[section].items():
                for given in set(listed(entry.get(key, []))) - asked:  # type: ignore[call-overload]
                    if close := get_close_matches(given, asked, n=1, cutoff=0.75):
                        message = (
                            f"nothing asks for the {kind} {given!r}; did you mean {close[0]!r}?"
                        )
                        yield [section, name, key, given], message


def _misspelt_values(document: Fields) -> Iterator[Oversight]:
    """It was meant to replace an inherited one, and instead nothing reads it."""
    for section in NAMED:
        valued = {name: it for name, it in document[section].items() if it.get("values")}
        reads = {name: _values_read_in(it) for name, it in valued.items()}
        # One that extends another may be the only one to read what that one defines.
        in_use = {(valued[name]["values"].origins[it], it) for name in reads for it in reads[name]}
        for name, entry in valued.items():
            for given, _, origin in entries(entry["values"]):
                if (origin, given) in in_use:
                    continue
                if close := get_close_matches(given, reads[name], n=1, cutoff=0.85):
                    message = f"nothing reads the value {given!r}; did you mean {close[0]!r}?"
                    yield [section, name, "values", given], message


def _values_read_in(entry: Fields) -> list[str]:
    words = {word for text in _texts_in(entry) for word in re.findall(r"\w+", text)}
    return [it for it in entry["values"] if it in words]


def _texts_in(node: object) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node, Fields | Items):
        yield from (text for _, value, _ in entries(node) for text in _texts_in(value))


def _unaffordable(
    archetypes: Mapping[str, Archetype], abilities: Mapping[str, AbilitySpec]
) -> Iterator[Oversight]:
    for name, archetype in archetypes.items():
        for ability in archetype.abilities:
            if abilities[ability].cost > archetype.energy:
                message = f"{name!r} has too little energy ever to use {ability!r}"
                yield ["archetypes", name], message
