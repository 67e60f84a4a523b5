"""Greenvale laid side by side with itself, as many times as it takes to fill a zone."""

import base64
import json
import math
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from ruamel.yaml import YAML

from benchmarks.theatres import WARBAND
from warhost.content.reading import BUNDLED
from warhost.terrain.formats import read_map
from warhost.terrain.ground import build_terrain
from warhost.terrain.mapfile import MapFile, MapObject

GREENVALE = BUNDLED / "greenvale"
SIDE, MOST_ACROSS = 256, 8
PROVINCE = 4  # vales across, which share their three factions with a strategy
WARRING = "townsfolk", "wardens", "orcs"
FRONTS = 3  # more fights like that at the bridge, to keep a fifth of the NPCs in combat
NPCS_A_VALE = 312  # alive, with its spawns at their own size
APPROACH_M, CLEAR_OF_TOWN_M = 26, 55
SLOW_THINKERS = "grazer", "herd_animal", "turret", "sentinel"  # in the standard library
NEVER_OFFERED = {it: {"allow": False} for it in ("truce", "tribute")}
PLACE_KEYS = "at", "patrol", "protect"

Entry = dict[str, Any]


def _read(name: str) -> Entry:
    return dict(YAML(typ="safe").load(GREENVALE / name))


class _Vale:
    def __init__(self, number: int, across: int) -> None:
        self.number, (self.line, self.column) = number, divmod(number, across)
        self.province = 2 * (self.line // PROVINCE) + self.column // PROVINCE

    def own(self, name: str) -> str:
        return f"{name} {self.number}" if self.number else name

    def faction(self, name: str) -> str:
        return f"{name}_{self.province}" if name in WARRING else name

    def settled(self, entry: Entry) -> Entry:
        """With its places and factions made this vale's."""
        places = {key: self.own(entry[key]) for key in PLACE_KEYS if key in entry}
        sides = {key: self.faction(entry[key]) for key in ("faction", "owner") if key in entry}
        return entry | places | sides

    def drawn(self, thing: MapObject) -> Entry:
        points = [{"x": x, "y": y} for x, y in thing.points]
        corner = {"x": SIDE * self.column, "y": SIDE * self.line}
        if thing.shape == "point":
            shape: Entry = {axis: corner[axis] + points[0][axis] for axis in "xy"} | {"point": True}
        else:
            shape = corner | {"polygon" if thing.shape == "area" else "polyline": points}
        return {"name": self.own(thing.name)} | shape


def _tiled(source: MapFile, across: int, objects: list[Entry]) -> Entry:
    cells = np.tile(2 * source.ground.astype("<u4") + source.blocked + 1, (across, across))
    tiles = [
        {"terrain": ground.name, "blocked": blocked}
        for ground in source.grounds
        for blocked in (False, True)
    ]
    properties = ([{"name": key, "value": it} for key, it in tile.items() if it] for tile in tiles)
    tileset = {"firstgid": 1, "name": "vale", "tilecount": len(tiles)}
    size = {"width": len(cells), "height": len(cells)}
    data = base64.b64encode(zlib.compress(cells.astype("<u4").tobytes())).decode()
    ground = {"type": "tilelayer", "encoding": "base64", "compression": "zlib", "data": data}
    return size | {
        "orientation": "orthogonal",
        "tilewidth": 1,
        "tileheight": 1,
        "tilesets": [
            tileset | {"tiles": [{"id": n, "properties": it} for n, it in enumerate(properties)]}
        ],
        "layers": [
            {"name": "Ground"} | size | ground,
            {"type": "objectgroup", "name": "Places", "objects": objects},
        ],
    }


def _point(name: str, x: float, y: float) -> MapObject:
    return MapObject(name, "", "", "point", ((float(x), float(y)),))


def _fronts(source: MapFile, dice: np.random.Generator) -> Iterator[MapObject]:
    """Pickets anywhere in the open outside the town, each with a camp of orcs a walk away."""
    room = build_terrain(source, {}).room
    town = np.mean(next(it for it in source.objects if it.name == "Millbrook").points, axis=0)
    for front in range(FRONTS):
        while True:
            picket, angle = dice.uniform(8, SIDE - 8, 2), dice.uniform(0, math.tau)
            camp = picket + APPROACH_M * np.array([math.cos(angle), math.sin(angle)])
            if all(
                it.min() >= 0
                and it.max() < SIDE
                and room[int(it[1]), int(it[0])] >= 3
                and math.dist(it, town) > CLEAR_OF_TOWN_M
                for it in (picket, camp)
            ):
                break
        yield _point(f"Picket {front} of", *picket)
        yield _point(f"Approach {front} of", *camp)


def _spawns(originals: list[Entry]) -> list[Entry]:
    def at_front(spawn: Entry, front: int) -> Entry:
        names = {"Bridge Picket": f"Picket {front} of", "Bridge Approach": f"Approach {front} of"}
        return spawn | {key: names[spawn[key]] for key in PLACE_KEYS if key in spawn}

    bridge = [it for it in originals if it.get("expendable")]
    return originals + [at_front(it, front) for front in range(FRONTS) for it in bridge]


def _factions(originals: Entry, vales: list[_Vale]) -> Entry:
    firsts = list({it.province: it for it in reversed(vales)}.values())
    factions = {}
    for name, spec in originals.items():
        for vale in firsts if name in WARRING else vales[:1]:
            factions[vale.faction(name)] = own = {"called": name} | spec
            for key in {"hostile_to", "allied_with"} & spec.keys():
                others = np.atleast_1d(spec[key]).tolist()
                own[key] = sorted({each.faction(it) for it in others for each in firsts})
            if "base" in spec:
                own["base"] = vale.own(spec["base"])
    return factions


def _sites(originals: Entry, vale: _Vale) -> Entry:
    """Four of a vale's seven, which at 64 vales is as many as a world may have."""
    owners = {"Skull Rock": {"owner": "orcs"}, "Fort Harrow": {"owner": "wardens"}}
    kept = [*owners, "Raider Hollow", "Stone Circle" if vale.column % 2 else "West Market"]
    return {vale.own(it): vale.settled(originals[it] | owners.get(it, {})) for it in kept}


def write_zone(folder: Path, npcs: int, seed: int, across: int = MOST_ACROSS) -> Entry:
    """Write its map, and return its world."""
    count = across**2
    crowding, dice = npcs / (count * NPCS_A_VALE), np.random.default_rng(seed)
    vales = [_Vale(number, across) for number in range(count)]
    world, war, dragon = map(_read, ("world.yaml", "war.yaml", "dragon.yaml"))
    source = read_map(GREENVALE / world["map"])
    marks = world["landmarks"]
    places = [*source.objects, *(_point(k, *it.pop("at")) for k, it in marks.items() if "at" in it)]
    objects = [it.drawn(thing) for it in vales for thing in (*places, *_fronts(source, dice))]
    (folder / "map.tmj").write_text(json.dumps(_tiled(source, across, objects)))

    def multiplied(spawn: Entry) -> Entry:
        return spawn | {"count": int(spawn.get("count", 1) * crowding + dice.random())}

    for economy in war["economies"].values():
        for recruit in economy["recruits"].values():
            for key in {"most", "start"} & recruit.keys():
                recruit[key] *= min(count, PROVINCE**2)
    spawns = _spawns(world["spawns"] + dragon["spawns"])
    zone = dragon | world
    del zone["include"]
    return zone | {
        "id": "zone",
        "map": "map.tmj",
        "archetypes": dragon["archetypes"] | war["archetypes"] | world["archetypes"],
        "brains": dragon.get("brains", {}) | {it: {"think": "200ms"} for it in SLOW_THINKERS},
        "economies": war["economies"],
        # A truce would end a whole province's fighting for minutes.
        "strategies": {it: {"deals": NEVER_OFFERED} for it in ("conquerors", "warlords")},
        "factions": _factions(dragon["factions"] | world["factions"], vales),
        "landmarks": {it.own(name): mark for it in vales for name, mark in marks.items()},
        "sites": {name: site for it in vales for name, site in _sites(war["sites"], it).items()},
        "spawns": [multiplied(it.settled(spawn)) for it in vales for spawn in spawns],
        "givers": {
            it.own(name): it.settled(giver)
            for it in vales
            for name, giver in world["givers"].items()
        },
    }


def melee(npcs: int) -> Entry:
    """Two hosts of warbands, mingled in one field, with rows to spare for the dead."""
    side = math.isqrt(4 * npcs)
    field = [[20, 20], [20 + side, 20], [20 + side, 20 + side], [20, 20 + side]]
    each = {"at": "Field", "squad": WARBAND, "count": npcs // 6, "respawn": 1}
    return {
        "map": {"width": side + 40, "height": side + 40},
        "landmarks": {"Field": {"area": field}},
        "factions": {"orcs": {"hostile_to": "wardens"}, "wardens": {}},
        "spawns": [each | {"faction": it} for it in ("orcs", "wardens")],
    }
