"""Worlds made in code, for fights on open ground."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from warhost.content.compiled import Content, compile_content
from warhost.content.definition import Definition, read_definition
from warhost.content.geography import Geography
from warhost.terrain.mapfile import Point

SIDES = ("west", "east")
WIDTH, HEIGHT, APART_M = 160, 80, 40

Yaml = dict[str, Any]


def load_yaml(world: Yaml) -> Content:
    return compile_content(defined_by(world))


def defined_by(world: Yaml) -> Definition:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.yaml")
        path.write_text(json.dumps({"id": "duel", **world}, ensure_ascii=False), "utf-8")
        return read_definition(path)


def open_ground(width: int, height: int, spots: Mapping[str, Point], home: Definition) -> Geography:
    """With these landmarks, and with all the places of `home` swept into a corner."""
    landmarks = {name: {"at": list(it), "radius": 0} for name, it in spots.items()}
    corner = {"corner": {"at": [1, 1]}}
    ground = defined_by(
        {"map": {"width": width, "height": height}, "landmarks": landmarks | corner}
    ).geography
    places = dict.fromkeys(home.geography.places, ground.places["corner"]) | ground.places
    return replace(ground, places=places)


def field_of_battle(west: Yaml, east: Yaml) -> Yaml:
    """Open ground, with two spawns that each attack the other's starting place."""
    spots = [[(WIDTH + sign * APART_M) / 2, HEIGHT / 2] for sign in (-1, 1)]
    spawns = [
        {"faction": side, "at": side, "attack": other, "respawn": "never", **spawn}
        for side, other, spawn in zip(SIDES, reversed(SIDES), (west, east), strict=True)
    ]
    return {
        "map": {"width": WIDTH, "height": HEIGHT},
        "landmarks": {side: {"at": spot} for side, spot in zip(SIDES, spots, strict=True)},
        "factions": {"west": {"hostile_to": "east"}, "east": {}},
        "spawns": spawns,
    }
