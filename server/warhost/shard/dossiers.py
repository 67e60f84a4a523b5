"""A shard, and its NPCs and players one by one, in words, for an admin."""

from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.errors import UserError, unknown_name
from warhost.shard.shard import Shard
from warhost.simulation import Simulation
from warhost.world.afflictions import MOST_HELD
from warhost.world.bodies import State
from warhost.world.events import Happened

Dossier = dict[str, Any]


def in_brief(simulation: Simulation, rows: list[int]) -> list[Dossier]:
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


def matching(
    simulation: Simulation,
    faction: str | None,
    archetype: str | None,
    intent: str | None,
    retreating: bool | None,
) -> NDArray[np.intp]:
    """The rows of the living NPCs that are all of these."""
    world = simulation.world
    bodies, of = world.bodies[: world.first_player], world.tables.names.of
    wanted = bodies["state"] == State.ALIVE.value
    for kind, name, known in (
        ("faction", faction, of("faction")),
        ("archetype", archetype, of("archetype")),
        ("intent", intent, simulation.content.intents),
    ):
        if name is not None and name not in known:
            raise UserError(unknown_name(kind, name, known))
        wanted &= name is None or bodies[kind] == known.index(name)
    return np.flatnonzero(wanted & (retreating is None or bodies["retreating"] == retreating))


def status(shard: Shard) -> Dossier:
    world = shard.world
    states = world.bodies["state"][: world.first_player]
    return {
        "world": shard.simulation.content.definition.header.id,
        "shard": shard.name,
        "content": shard.edition.digest,
        "tick": world.tick,
        "paused": shard.tempo.setting.paused,
        "speed": shard.tempo.setting.speed,
        "npcs": world.npcs,
        "npcs_alive": int(np.count_nonzero(states == State.ALIVE.value)),
        "players": len(shard.simulation.players.names),
        "shedding": world.shedding,
        "deaths": int(world.log.totals[Happened.DIED]),
    }


def players(shard: Shard, most: int | None = None) -> list[Dossier]:
    avatars = list(islice(shard.roster.by_id.values(), most))
    return [
        body | {"name": it.name, "account": it.account, "connected": it.session is not None}
        for it, body in zip(
            avatars, in_brief(shard.simulation, [it.row for it in avatars]), strict=True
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
    return in_brief(simulation, [row])[0] | {
        "name": simulation.players.names.get(entity),
        "retreating": bool(world.bodies[row].retreating),
        "target": world.fighters["target"].item(row) or None,
        "personality": None if personality < 0 else names.name("personality", personality),
        "effects": [names.name("effect", it) for it in held.tolist()],
        "flags": [names.name("flag", it) for it in np.flatnonzero(qualities.flags[row]).tolist()],
    }
