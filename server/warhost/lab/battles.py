"""Two squads fight it out in the live world, until one holds the field."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from warhost.content.compiled import Content, compile_content
from warhost.content.definition import Definition, read_definition
from warhost.content.geography import Geography
from warhost.content.reading import find_world
from warhost.core.schema import TICKS_PER_S
from warhost.search.controllers import CONTROLLERS
from warhost.simulation import Simulation
from warhost.terrain.mapfile import Point
from warhost.world.bodies import State
from warhost.world.schema import ANYWHERE

SIDES = ("west", "east")
LONGEST_S = 120
LOOK_TICKS = 10
BEATEN_AFTER_S = 4  # with nobody left who is not retreating
WIDTH, HEIGHT, APART_M = 160, 80, 40
CLASSIC, UNMANAGED = "classic", "unmanaged"

Yaml = dict[str, Any]


def load_yaml(world: Yaml) -> Content:
    return compile_content(_defined(world))


def _defined(world: Yaml) -> Definition:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.yaml")
        path.write_text(json.dumps({"id": "duel", **world}, ensure_ascii=False), "utf-8")
        return read_definition(path)


def open_ground(width: int, height: int, spots: Mapping[str, Point], home: Definition) -> Geography:
    """With these landmarks, and with all the places of `home` swept into a corner."""
    landmarks = {name: {"at": list(it), "radius": 0} for name, it in spots.items()}
    corner = {"corner": {"at": [1, 1]}}
    ground = _defined(
        {"map": {"width": width, "height": height}, "landmarks": landmarks | corner}
    ).geography
    places = dict.fromkeys(home.geography.places, ground.places["corner"]) | ground.places
    return replace(ground, places=places)


def _transplanted(battle: Yaml, home: str) -> Content:
    """A battle fought with another world's content, but on its own ground and with nobody else."""
    corner = {"corner": {"at": [1, 1]}}
    ground = _defined({"map": battle["map"], "landmarks": battle["landmarks"] | corner}).geography
    spawns = [it | {"at": ANYWHERE, "attack": ANYWHERE} for it in battle["spawns"]]
    added = {key: battle[key] for key in ("factions", "archetypes")} | {"spawns": spawns}
    defined = _defined({"include": str(find_world(home).resolve()), **added})
    sides = {it.faction: it for it in defined.spawns if it.faction in SIDES}
    placed = [
        sides[side].model_copy(update={"at": side, "attack": other})
        for side, other in zip(SIDES, reversed(SIDES), strict=True)
    ]
    places = dict.fromkeys(defined.geography.places, ground.places["corner"]) | ground.places
    geography = replace(ground, places=places)
    return compile_content(
        replace(defined, geography=geography, spawns=placed, givers={}, walls=None)
    )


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


def duel_worlds(
    first: str, second: str, roster: Mapping[str, int], home: str | None = None
) -> list[Content]:
    """With `first` in the west, and then in the east.

    Each is `classic`, `unmanaged`, a script, a search, or the name of a tactics. Those and the
    archetypes come from the world `home`, or else from the standard library.
    """
    twins = {f"classic_{name}": {"extends": name, "brain": CLASSIC} for name in roster}

    def side(name: str) -> Yaml:
        if name == CLASSIC:
            return {"squad": dict(zip(twins, roster.values(), strict=True)), "tactics": "mob"}
        if name in CONTROLLERS:
            return {"squad": dict(roster), "tactics": "mob", "control": name}
        return {"squad": dict(roster), "tactics": "mob" if name == UNMANAGED else name}

    battles = [
        field_of_battle(side(west), side(east)) | {"archetypes": twins}
        for west, east in ((first, second), (second, first))
    ]
    return [_transplanted(it, home) if home else load_yaml(it) for it in battles]


def fight(content: Content, seed: int) -> float:
    """1 if the west holds the field, and 0 if the east does.

    If neither has by the time limit, it goes to the side with more left by LTD2.
    """
    simulation = Simulation(content, seed)
    bodies, kinds = simulation.world.bodies, content.world.kinds
    sides = [bodies["faction"] == content.world.names.index("faction", side) for side in SIDES]
    stood_tick = [0, 0]
    for tick in range(1, LONGEST_S * TICKS_PER_S + 1):
        simulation.step()
        if tick % LOOK_TICKS:
            continue
        alive = bodies["state"] == State.ALIVE.value
        routed = simulation.tactics.squads["routed"][bodies["squad"]] & (bodies["squad"] >= 0)
        standing = alive & ~bodies["retreating"] & ~routed
        for index, side in enumerate(sides):
            stood_tick[index] = tick if (standing & side).any() else stood_tick[index]
        beaten = [
            not (alive & side).any() or tick - stood > BEATEN_AFTER_S * TICKS_PER_S
            for side, stood in zip(sides, stood_tick, strict=True)
        ]
        if any(beaten):
            return 0.5 if all(beaten) else float(beaten[1])
    worth = np.sqrt(bodies["health"]) * (kinds["dps"] + kinds["healing"])[bodies["archetype"]]
    return float(np.sign(worth[sides[0]].sum() - worth[sides[1]].sum()) + 1) / 2
