"""Two squads fight it out in the live world, until one holds the field."""

import json
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from warhost.content.compiled import Content, load_content
from warhost.core.schema import TICKS_PER_S
from warhost.simulation import Simulation
from warhost.world.bodies import State

SIDES = ("west", "east")
LONGEST_S = 120
LOOK_TICKS = 10
BEATEN_AFTER_S = 4  # with nobody left who is not retreating
WIDTH, HEIGHT, APART_M = 160, 80, 40
CLASSIC, UNMANAGED = "classic", "unmanaged"

Yaml = dict[str, Any]


def load_yaml(world: Yaml, *includes: str) -> Content:
    """A world given as data, laid over these files."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.yaml")
        path.write_text(json.dumps({"id": "duel", "include": list(includes), **world}), "utf-8")
        return load_content(path)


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
    first: str, second: str, roster: Mapping[str, int], *includes: str
) -> list[Content]:
    """With `first` in the west, and then in the east. Each is `classic`, `unmanaged` or a tactics."""
    twins = {f"classic_{name}": {"extends": name, "brain": CLASSIC} for name in roster}

    def side(name: str) -> Yaml:
        if name == CLASSIC:
            return {"squad": dict(zip(twins, roster.values(), strict=True)), "tactics": "mob"}
        return {"squad": dict(roster), "tactics": "mob" if name == UNMANAGED else name}

    return [
        load_yaml(field_of_battle(side(west), side(east)) | {"archetypes": twins}, *includes)
        for west, east in ((first, second), (second, first))
    ]


def fight(content: Content, seed: int, watch: Callable[[Simulation], None] | None = None) -> float:
    """1 if the west holds the field, and 0 if the east does.

    If neither has by the time limit, it goes to the side with more left by LTD2.
    """
    simulation = Simulation(content, seed)
    bodies, kinds = simulation.world.bodies, content.world.kinds
    sides = [bodies["faction"] == content.world.names.index("faction", side) for side in SIDES]
    stood_tick = [0, 0]
    for tick in range(1, LONGEST_S * TICKS_PER_S + 1):
        simulation.step()
        if watch:
            watch(simulation)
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
