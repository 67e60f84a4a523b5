"""What any player may know of a world, and the names that snapshots refer to by number."""

import hashlib
from typing import Any

from pydantic_core import to_json

from warhost.content.compiled import Content
from warhost.simulation import Simulation
from warhost.terrain.ground import SOLID
from warhost.terrain.places import landmarks_among
from warhost.world.arms_schema import AbilitySpec, EffectSpec
from warhost.world.bodies import Stance
from warhost.world.schema import BodySpec
from warhost.world.walls.layout import Layout
from warhost_protocol.grid import bands
from warhost_protocol.parts import split


class Catalogue:
    def __init__(self, simulation: Simulation) -> None:
        self.entries = _entries(simulation)
        tables = simulation.content.world
        cells = {"grid": tables.terrain.cost == SOLID, "safe": tables.sanctuary > 0}
        grid = [to_json(band) for kind, it in cells.items() if it.size for band in bands(kind, it)]
        self.scenery = list(split(to_json({"type": "scenery", **scenery_of(simulation.content)})))
        whole = b"".join([to_json(self.entries), *grid, *self.scenery])
        self.digest = hashlib.sha256(whole).hexdigest()[:16]
        message = {"type": "catalogue", "digest": self.digest, **self.entries}
        self.frames = [*split(to_json(message)), *grid]


def scenery_of(content: Content) -> dict[str, Any]:
    geography, (xs, ys) = content.definition.geography, content.world.start
    landmarks = landmarks_among(geography.places.values())
    return {
        "grounds": [it.name for it in geography.source.grounds],
        "cells": geography.atlas.picture,
        "landmarks": [
            {"name": it.name, "shape": it.shape, "points": it.points, "centre": it.centre}
            for it in landmarks
        ],
        "walls": _sections(content.world.walls) if content.world.walls else [],
        "start": {"x": xs.item(len(xs) // 2), "y": ys.item(len(ys) // 2)},
    }


def _sections(layout: Layout) -> list[dict[str, Any]]:
    specs, sections = list(layout.specs.values()), layout.sections[["wall", "x", "y", "is_gate"]]
    return [
        {"archetype": specs[wall].gate if is_gate else specs[wall].section, "x": x, "y": y}
        | {"is_gate": is_gate, "ends": layout.ends_of(index)}
        for index, (wall, x, y, is_gate) in enumerate(sections.tolist())
    ]


def _entries(simulation: Simulation) -> dict[str, Any]:
    content, defined = simulation.content, simulation.content.definition
    height, width = content.world.terrain.cost.shape
    stances = content.world.stances[content.world.players_faction]
    return {
        "world": {
            "id": defined.header.id,
            "name": defined.header.name,
            "width": width,
            "height": height,
            "units": "metres",
            "axes": {"x": "east", "y": "south"},
            "view": defined.players.view,
            "linger": defined.players.linger,
            "global_cooldown": content.world.physics.global_cooldown,
        },
        "archetypes": [_archetype(*it) for it in defined.archetypes.items()],
        "abilities": [_ability(*it) for it in defined.abilities.items()],
        "effects": [_effect(*it) for it in defined.effects.items()],
        "factions": [
            {"name": name, "stance": Stance(stance).name.lower(), "client": spec.client}
            for (name, spec), stance in zip(defined.factions.items(), stances, strict=True)
        ],
        "intents": content.intents,
        "classes": defined.players.classes,
        "givers": simulation.story.givers(),
    }


def _archetype(name: str, spec: BodySpec) -> dict[str, Any]:
    public = "health", "energy", "speed", "abilities", "client"
    return {"name": name, **{key: getattr(spec, key) for key in public}}


def _ability(name: str, spec: AbilitySpec) -> dict[str, Any]:
    public = "range", "cooldown", "cast", "cost", "projectile", "applies", "interrupts", "client"
    area = spec.area
    return {
        "name": name,
        "aim": spec.aimed_at,
        "special": spec.is_special,
        "heals": bool(spec.heal),
        "taunts": bool(spec.taunts),
        "area": area and {"radius": area.radius, "arc": area.arc or 360, "around": area.around},
        **{key: getattr(spec, key) for key in public},
    }


def _effect(name: str, spec: EffectSpec) -> dict[str, Any]:
    return {"name": name, "speed": spec.speed, "stun": spec.stun, "client": spec.client}
