"""Whether a trained network still speaks for the world that includes it."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from warhost.content.document import Fields, origin_at
from warhost.content.mistakes import Mistakes
from warhost.content.schema import Faction, Spawn
from warhost.core.schema import listed
from warhost.strategy.economy_schema import EconomySpec
from warhost.tactics.odds.schema import NetworkSpec
from warhost.tactics.schema import PlaySpec, TacticsSpec
from warhost.world.kinds import Kinds

FOR_SHOW = {"client", "called", "voice", "bark"}
MOST_NAMED = 8


def _stamp(said: object) -> str:
    def essence(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: essence(it) for key, it in value.items() if key not in FOR_SHOW}
        if isinstance(value, list):
            return list(map(essence, value))
        return float(value) if isinstance(value, int) else value

    return hashlib.sha256(json.dumps(essence(said), sort_keys=True).encode()).hexdigest()[:12]


def _named(document: Fields, section: str, holders: Iterable[Fields], key: str) -> list[Fields]:
    names: list[Any] = [listed(it.get(key, [])) for it in holders]
    return [document[section][it] for it in sorted({name for each in names for name in each})]


def archetype_stamp(document: Fields, name: str) -> str:
    """Of what is written and not of the schema, so that a new key in the schema changes none."""
    archetype = document["archetypes"][name]
    abilities = _named(document, "abilities", [archetype], "abilities")
    return _stamp([archetype, abilities, _named(document, "effects", abilities, "applies")])


def gives_ground(play: PlaySpec) -> bool:
    return bool(play.leave or (play.formation and play.formation.pace < 0))


def rules_stamp(document: Fields, tactics: str, spec: TacticsSpec, fighters: Iterable[str]) -> str:
    """Of the rules that fights are trained by, which leave out the plays that give ground."""
    archetypes, written = [document["archetypes"][it] for it in fighters], document["tactics"]
    plays = [written[tactics]["plays"][it] for it in spec.plays if not gives_ground(spec.plays[it])]
    brains = _named(document, "brains", archetypes, "brain")
    personalities = _named(document, "personalities", archetypes, "personalities")
    drill = written[tactics] | {"plays": plays, "network": None}
    return _stamp([drill, brains, personalities, document["physics"]])


def fighters_of(
    spawns: Iterable[Spawn],
    factions: Mapping[str, Faction],
    economies: Mapping[str, EconomySpec],
    archetypes: Iterable[str],
    kinds: Kinds,
) -> list[str]:
    """The archetypes that the world fields, and that can walk to a fight and harm or heal in it."""
    rosters = [it.roster for it in spawns]
    for economy in (economies[it.economy] for it in factions.values() if it.economy):
        rosters += [it.squad for it in economy.recruits.values()]
    fielded = {name for it in rosters for name, count in it.items() if count}
    can_fight = (kinds["speed"] > 0) & (kinds["output"] > 0)
    return [
        name for name, can in zip(archetypes, can_fight, strict=True) if can and name in fielded
    ]


def warn_of_stale_networks(
    document: Fields,
    networks: Mapping[str, NetworkSpec],
    tactics: Mapping[str, TacticsSpec],
    fighters: Collection[str],
    warnings: Mistakes,
) -> None:
    for name, network in networks.items():
        origin = origin_at(document, document.origin, ["networks", name])
        if all(it.network != name for it in tactics.values()):
            warnings.add(origin, f"no tactics has `network: {name}`, so no squad asks it")
            continue
        known = {it.stamp for it in network.archetypes.values()}
        trained = [it for it in document["archetypes"] if archetype_stamp(document, it) in known]
        drill = tactics.get(network.tactics)
        if strangers := [it for it in fighters if it not in trained]:
            more = len(strangers) - MOST_NAMED
            some = ", ".join(strangers[:MOST_NAMED]) + f" and {more} more" * (more > 0)
            warnings.add(
                origin,
                f"network {name!r} does not know these as they now are: {some}. "
                "Their fights go by Lanchester's law until you run `warhost train` again",
            )
        elif not drill or rules_stamp(document, network.tactics, drill, trained) != network.stamp:
            warnings.add(
                origin,
                f"network {name!r} may misjudge until you run `warhost train` again: its fighters' "
                f"brains or personalities, the physics or {network.tactics!r} have changed",
            )
