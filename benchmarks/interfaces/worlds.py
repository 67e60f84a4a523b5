"""The inputs. Each has a war, squads with captains, and a giver, so that any route can be asked."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml

from benchmarks.paths import MAPS
from benchmarks.reload import vast_world
from benchmarks.theatres import WARBAND, great_war
from warhost.content.reading import BUNDLED, WORLD_FILE
from warhost.core.errors import UserError

LARGE_MAPS = "AR0011SR.map", "Aftershock.map", "icecrown.map", "brc202d.map"
ARCHETYPES, FACTIONS, FIGHTERS = 200, 50, 5000
PARENTS = "soldier", "archer", "healer", "javelineer"

Document = dict[str, Any]


class World(NamedTuple):
    folder: Path
    map: Path
    seed: int
    is_small: bool

    @property
    def data(self) -> Path:
        return self.folder / "data"


def _war(folder: Path, seed: int, factions: int, squads: int) -> Document:
    """On one of the reference maps, which the seed picks."""
    if not (path := MAPS / LARGE_MAPS[seed % len(LARGE_MAPS)]).exists():
        raise UserError(f"this benchmark needs the Moving AI maps in {MAPS}")
    world = great_war(Path(shutil.copy(path, folder)), seed, factions, squads)
    world["factions"]["faction_1"]["hostile_to"].append("players")
    giver = {"faction": "faction_0", "at": "site 0", "quests": ["keep_clear", "scout_camp"]}
    return world | {"map": path.name, "givers": {"Crier": giver}, "players": {"start": "site 0"}}


def _archetypes(folder: Path, seed: int) -> Document:
    """Each has a brain and a blow of its own, and is in the field."""
    dice, names = np.random.default_rng(seed), [f"kind_{it}" for it in range(ARCHETYPES)]
    world: Document = _war(folder, seed, 2, 12) | {"archetypes": {}, "brains": {}, "abilities": {}}
    for number, name in enumerate(names):
        mid, urgency = dice.uniform(0.3, 0.8, 2).round(3).tolist()
        parent = PARENTS[number % len(PARENTS)]
        world["abilities"][name] = {"extends": "sword", "damage": int(dice.integers(8, 20))}
        world["archetypes"][name] = {"extends": parent, "brain": name, "abilities": [name, "bow"]}
        world["brains"][name] = {
            "extends": "healer" if parent == "healer" else "soldier",
            "values": {"vigour": f"logistic(health, mid={mid})", "urgency": urgency},
        }
    world["spawns"] = [
        {"faction": f"faction_{number % 2}", "at": "anywhere", "count": 2, "squad": {name: 5}}
        for number, name in enumerate(names)
    ]
    return world


def _factions(folder: Path, seed: int) -> Document:
    """Each has a strategy of its own."""
    world: Document = _war(folder, seed, FACTIONS, 6 * FACTIONS) | {"strategies": {}}
    for number, (name, faction) in enumerate(world["factions"].items()):
        parent = ("warlords", "conquerors", "raiders")[number % 3]
        world["strategies"][name] = {"extends": parent, "values": {"margin": 1 + number / 100}}
        faction["strategy"] = name
    return world


def _battle(folder: Path, seed: int) -> Document:
    world, squads = _war(folder, seed, 2, 12), FIGHTERS // 2 // sum(WARBAND.values())
    melee = {"at": "site 2", "spread": 45, "count": squads, "squad": WARBAND, "respawn": 5}
    return world | {"spawns": [melee | {"faction": it} for it in world["factions"]]}


def _vast(folder: Path, seed: int) -> Document:
    """Ten times `skirmish`."""
    world = vast_world(folder, seed)
    for spawn in world["spawns"]:
        spawn["count"] *= 2
    return world


WORLDS: dict[str, Callable[[Path, int], Document] | None] = {
    "small": None,
    "archetypes": _archetypes,
    "factions": _factions,
    "battle": _battle,
    "vast": _vast,
}


def write_world(name: str, folder: Path, seed: int) -> World:
    if (make := WORLDS[name]) is None:
        shutil.copytree(BUNDLED / "greenvale", folder)
        return World(folder, folder / "greenvale.tmx", seed, True)
    folder.mkdir()
    document = json.loads(json.dumps(make(folder, seed)))  # or what is shared becomes an alias
    document["influence"] = {"strength": {"always": True}}  # for the studio to show
    text = yaml.safe_dump(document, sort_keys=False, default_flow_style=None)
    (folder / WORLD_FILE).write_text(text)
    return World(folder, folder / document["map"], seed, False)
