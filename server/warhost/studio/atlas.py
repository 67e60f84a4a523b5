"""What only an edit changes: the names of things, and the map."""

import zlib
from functools import lru_cache

from warhost.content.compiled import Content
from warhost.core.schema import TICKS_PER_S
from warhost.shard.catalogue import scenery_of
from warhost.studio.sight import Answer, column
from warhost.terrain.zones import BLOCK
from warhost.world.abilities import Aim
from warhost.world.bodies import Stance
from warhost.world.layers import UNREAD


def names(content: Content) -> Answer:
    defined, tables, scenery = content.definition, content.world, scenery_of(content)
    of, factions = tables.names.of, tables.names.of("faction")
    height, width = tables.terrain.cost.shape
    led = {name: spec.strategy for name, spec in defined.factions.items() if spec.strategy}
    stances = zip(factions, tables.stances[tables.players_faction].tolist(), strict=True)
    # Those who wage the war get the first pick of the colours.
    ranked = sorted(stances, key=lambda it: it[0] not in led)
    return {
        "world": {"name": defined.header.name, "width": width, "height": height},
        "tick_rate": TICKS_PER_S,
        "view": tables.players.view,
        "intents": content.intents,
        "archetypes": of("archetype"),
        "roles": [spec.role for spec in defined.archetypes.values()],
        "brain_of": [spec.brain for spec in defined.archetypes.values()],
        "brains": {name: list(spec.actions) for name, spec in content.brains_in_use.items()},
        "personalities": of("personality"),
        "tactics": {name: list(spec.plays) for name, spec in defined.tactics.items()},
        "goals": of("goal"),
        "plays": [of("play")[it] for it in content.tactics.plays["name"].tolist()],
        "factions": factions,
        "allies": [name for name, stance in ranked if stance == Stance.ALLY],
        "enemies": [name for name, stance in ranked if stance == Stance.ENEMY],
        "doctrines": {name: list(defined.strategies[it].goals) for name, it in led.items()},
        "heals": (tables.abilities["aim"] != Aim.ENEMY.value).tolist(),
        "layers": [
            name
            for name, slot in zip(of("layer"), tables.layers["slot"], strict=True)
            if slot != UNREAD
        ],
        "landmarks": scenery["landmarks"],
        "walls": scenery["walls"],
    }


def map_key(content: Content) -> str:
    atlas = content.definition.geography.atlas
    return f"{atlas.digest} {_checksum(atlas.picture, *(it.name for it in atlas.source.grounds))}"


@lru_cache(2)
def _checksum(*texts: str | None) -> int:
    return zlib.crc32(repr(texts).encode())


def ground(content: Content) -> Answer:
    scenery, spots = scenery_of(content), content.world.zones.spots
    return {
        "map": map_key(content),
        **{key: scenery[key] for key in ("grounds", "cells")},
        "zones": {axis: column(spots[axis], "<f4") for axis in "xy"},
        "zone_size": BLOCK,
    }
