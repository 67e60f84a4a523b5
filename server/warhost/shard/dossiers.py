"""NPCs and players one by one, in words, for an admin."""

from typing import Any

import numpy as np

from warhost.core.errors import UserError, unknown_name
from warhost.shard.shard import Shard
from warhost.simulation import Simulation
from warhost.world.afflictions import MOST_HELD
from warhost.world.bodies import GENERATION, State

Dossier = dict[str, Any]


def _in_brief(simulation: Simulation, rows: list[int]) -> list[Dossier]:
    tables = simulation.world.tables
    names, full_healths = tables.names, tables.kinds["max_health"].tolist()
    fields = ["id", "archetype", "faction", "x", "y", "health", "intent", "squad"]
    return [
        {
            "id": entity,
            "archetype": names.name("archetype", archetype),
            "faction": names.name("faction", faction),
            "x": round(x, 2),
            "y": round(y, 2),
            "health": round(health / full_healths[archetype], 4),
            "intent": simulation.content.intents[intent],
            "squad": None if squad < 0 else squad,
        }
        for entity, archetype, faction, x, y, health, intent, squad in simulation.world.bodies[
            rows
        ][fields].tolist()
    ]


def npcs(
    simulation: Simulation, faction: str | None, archetype: str | None, after: int, limit: int
) -> list[Dossier]:
    world = simulation.world
    bodies, known = world.bodies[: world.first_player], world.tables.names.known
    wanted = bodies["state"] == State.ALIVE.value
    wanted[: after % GENERATION + bool(after)] = False
    for kind, name in (("faction", faction), ("archetype", archetype)):
        if name is not None and name not in known[kind]:
            raise UserError(unknown_name(kind, name, known[kind]))
        wanted &= name is None or bodies[kind] == known[kind][name]
    return _in_brief(simulation, np.flatnonzero(wanted)[:limit].tolist())


def players(shard: Shard) -> list[Dossier]:
    avatars = list(shard.roster.by_id.values())
    return [
        body | {"name": it.name, "account": it.account, "connected": it.session is not None}
        for it, body in zip(
            avatars, _in_brief(shard.simulation, [it.row for it in avatars]), strict=True
        )
    ]


def in_full(simulation: Simulation, entity: int) -> Dossier:
    world, row = simulation.world, simulation.editor.row_of(entity)
    names, afflictions, qualities = (
        world.tables.names,
        world.people.afflictions,
        world.people.qualities,
    )
    held = afflictions.held["effect"][row * MOST_HELD :][: afflictions.counts[row]]
    personality = qualities.personalities.item(row)
    return _in_brief(simulation, [row])[0] | {
        "name": simulation.players.names.get(entity),
        "retreating": bool(world.bodies[row].retreating),
        "target": world.fighters["target"].item(row) or None,
        "personality": None if personality < 0 else names.name("personality", personality),
        "effects": [names.name("effect", it) for it in held.tolist()],
        "flags": [names.name("flag", it) for it in np.flatnonzero(qualities.flags[row]).tolist()],
    }
