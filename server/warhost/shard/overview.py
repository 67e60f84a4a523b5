"""The whole world as a designer sees it, which is more than any player may."""

import base64
import secrets
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json

from warhost.core.errors import UserError, unknown_name
from warhost.core.schema import TICKS_PER_S
from warhost.shard.post import RECENT
from warhost.shard.shard import Shard
from warhost.tactics.squads import NO_GOAL, NO_PLAY
from warhost.terrain.places import landmarks_among
from warhost.terrain.zones import BLOCK
from warhost.world.abilities import Aim
from warhost.world.bodies import State

MOST_STRIKES = 2000
MOST_SQUADS = 2000
RUN = secrets.token_hex(8)


def _run(shard: Shard) -> str:
    """It changes with a restart or an edit, so that a page knows when its atlas is stale."""
    return f"{RUN} {shard.simulation.content.definition.fingerprint}"


def _column(values: NDArray[Any], dtype: str) -> str:
    """Fifty thousand numbers are quick to send as base64, and slow as JSON."""
    return base64.b64encode(values.astype(dtype).tobytes()).decode()


def atlas(shard: Shard) -> dict[str, Any]:
    """What only an edit changes."""
    content = shard.simulation.content
    geography, tables = content.definition.geography, content.world
    source, known = geography.source, shard.board.scenery.catalogue.entries
    cells = source.ground.astype("<u2") * 2 + source.blocked
    layers = zip(tables.names.of("layer"), tables.layers["slot"], strict=True)
    return {
        "world": known["world"],
        "tick_rate": TICKS_PER_S,
        "intents": known["intents"],
        "archetypes": tables.names.of("archetype"),
        "factions": tables.names.of("faction"),
        "allies": [it["name"] for it in known["factions"] if it["stance"] == "ally"],
        "enemies": [it["name"] for it in known["factions"] if it["stance"] == "enemy"],
        "run": _run(shard),
        "shard": shard.name,
        "grounds": [ground.name for ground in source.grounds],
        "cells": base64.b64encode(zlib.compress(cells.astype("<u2").tobytes(), 1)).decode(),
        "landmarks": [
            {
                "name": place.name,
                "shape": place.shape,
                "points": place.points,
                "centre": place.centre,
            }
            for place in landmarks_among(geography.places.values())
        ],
        "roles": [spec.role for spec in content.definition.archetypes.values()],
        "heals": (tables.abilities["aim"] != Aim.ENEMY.value).tolist(),
        "layers": [name for name, slot in layers if slot >= 0],
        "zones": {axis: _column(tables.zones.spots[axis], "<f4") for axis in "xy"},
        "zone_size": BLOCK,
    }


def scene(shard: Shard, after_tick: int, after_news: int) -> dict[str, Any]:
    """Everyone as they are now, with the strikes and news since the caller last asked."""
    world, simulation = shard.world, shard.simulation
    states = world.bodies["state"]
    bodies = world.bodies[(states == State.ALIVE.value) | (states == State.CORPSE.value)]
    health = bodies["health"] / world.tables.kinds["max_health"][bodies["archetype"]]
    published = shard.post.published
    _, news = shard.post.page(min(max(after_news, published - RECENT, 0), published), RECENT)
    recent = [strikes for tick, strikes in shard.recent_strikes if tick > after_tick]
    strikes = np.concatenate([world.strikes[:0], *recent])[-MOST_STRIKES:]
    return {
        "run": _run(shard),
        "tick": world.tick,
        "entities": {
            "id": _column(bodies["id"], "<f8"),
            "health": _column(health, "<f4"),
            **{name: _column(bodies[name], "<f4") for name in ("x", "y")},
            **{name: _column(bodies[name], "<i2") for name in ("archetype", "faction", "intent")},
            "squad": _column(bodies["squad"], "<i4"),
            "retreating": _column(bodies["retreating"], "u1"),
        },
        "strikes": {
            **{
                end: _column(world.bodies["id"][strikes[end]], "<f8")
                for end in ("source", "target")
            },
            "ability": _column(strikes["ability"], "<i2"),
        },
        "squads": _squads(shard),
        "players": [
            {"id": player, "name": name} for player, name in simulation.players.names.items()
        ],
        "news": list(map(from_json, news)),
    }


def _squads(shard: Shard) -> list[dict[str, Any]]:
    names, squads = shard.world.tables.names, shard.simulation.tactics.squads
    goals, plays = names.of("goal"), names.of("play")
    play_names = [plays[name] for name in shard.simulation.content.tactics.plays["name"]]
    fields = ["faction", "alive", "x", "y", "goal_x", "goal_y", "goal", "play", "routed"]
    described = []
    for index, values in enumerate(squads[fields][:MOST_SQUADS].tolist()):
        squad = dict(zip(fields, values, strict=True), id=index)
        squad["goal"] = None if squad["goal"] == NO_GOAL else goals[squad["goal"]]
        squad["play"] = None if squad["play"] == NO_PLAY else play_names[squad["play"]]
        described.append(squad)
    return [squad for squad in described if squad["alive"]]


def influence(shard: Shard, layer: str) -> dict[str, Any]:
    """A layer's value in each zone, for each faction that has any."""
    world, names = shard.world, shard.world.tables.names
    slots = dict(zip(names.of("layer"), world.tables.layers["slot"], strict=True))
    if slots.get(layer, -1) < 0:
        raise UserError(
            unknown_name("layer", layer, [name for name, slot in slots.items() if slot >= 0])
        )
    maps = zip(names.of("faction"), world.influence.maps[slots[layer]].clip(min=0), strict=True)
    return {
        "tick": world.tick,
        "factions": {name: _column(values, "<f4") for name, values in maps if values.any()},
    }
