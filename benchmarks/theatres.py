"""Worlds for the strategy benchmarks, laid out on any map by rule."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from warhost.terrain.features import walking_distances
from warhost.terrain.formats import read_map
from warhost.terrain.ground import build_terrain, mainland
from warhost.terrain.zones import build_zones

ROOM = 5  # cells around a site
FRONT_M = 280  # the walk between two capitals, where the map allows
OUTPOSTS_M = 50, 100  # from their capital
WARBAND = {"captain": 1, "soldier": 4, "archer": 2, "healer": 1}
SCOUTS = {"squad": {"scout": 1}, "tactics": "scouts", "most": 2, "cost": {"gold": 15}, "takes": 10}
NEAR_THE_ARMY = "4 / (1 + army_distance / 100) / (1 + enemy_support / army_power)"
# It sees everything, spends only on warbands, and sends them all at whatever is nearest.
NEAREST: dict[str, Any] = {
    "strategies": {
        "nearest": {
            "urgency": 1,
            "crews": {"all": {"weight": "1 / (1 + distance)"}},
            "goals": {
                at: {"by": "war", "at": at, "allow": allow, "task": "rush", "crew": "all"}
                | {"weight": "1 / (10 + distance)", "needs": "army_power / 4", "wants": 1e12}
                for at, allow in (("enemy_sites", "is_theirs"), ("enemies", "enemies > 0"))
            },
        }
    },
    "tasks": {
        "rush": {"methods": {"only": {"steps": ["muster", "rush_in"]}}},
        "rush_in": {"do": "attack", "reinforce": True, "until": False},
    },
}

Point = list[float]


class Ground:
    def __init__(self, path: Path) -> None:
        terrain = build_terrain(read_map(path), {})
        self._zones = zones = build_zones(terrain)
        ys, xs = (zones.spots[axis].astype(int) for axis in "yx")
        self.open = np.flatnonzero(mainland(zones.spots["island"]) & (terrain.room[ys, xs] >= ROOM))

    def walks(self, *origins: int) -> np.ndarray[Any, Any]:
        """To each open zone."""
        return walking_distances(self._zones, list(origins))[self.open]

    def point(self, zone: int) -> Point:
        return list(self._zones.spots.item(zone)[:2])

    def spread_out(self, count: int, taken: list[int], allowed: Any = True) -> list[int]:
        """Each as far as can be from those before."""
        chosen: list[int] = []
        for _ in range(count):
            chosen.append(int(self.open[np.argmax(self.walks(*taken, *chosen) * allowed)]))
        return chosen


def _economy(most: int, start: int) -> dict[str, Any]:
    warband = {"squad": WARBAND, "most": most, "start": start, "cost": {"gold": 120}, "takes": 20}
    return {"recruits": {"warband": warband | {"weight": 4}}}


def duel(path: Path, seed: int) -> dict[str, Any]:
    """Three sites and three warbands a side. Two seeds in a row share a layout, and swap ends."""
    ground, dice = Ground(path), np.random.default_rng(seed // 2)
    first = int(dice.choice(ground.open))
    capitals = [first, int(ground.open[np.abs(ground.walks(first) - FRONT_M).argmin()])]
    landmarks, sites, taken = {}, {}, list(capitals)
    for side, capital in zip(("ours", "theirs")[:: 1 if seed % 2 else -1], capitals, strict=True):
        near = (ground.walks(capital) - np.mean(OUTPOSTS_M)) ** 2 <= (np.ptp(OUTPOSTS_M) / 2) ** 2
        outposts = ground.spread_out(2, taken, near)
        taken += outposts
        for number, zone in enumerate([capital, *outposts]):
            landmarks[f"{side} {number}"] = {"at": ground.point(zone)}
            sites[f"{side} {number}"] = {"owner": side, "can_fall": True, "yields": {"gold": 40}}
    return NEAREST | {
        "map": str(path),
        "landmarks": landmarks,
        "sites": sites,
        "economies": {
            "theirs": _economy(10, 3),
            "ours": {
                "extends": "theirs",
                "recruits": {"scouts": SCOUTS | {"most": 1}, "warband": {"weight": NEAR_THE_ARMY}},
            },
        },
        "factions": {
            "ours": {
                "base": "ours 0",
                "strategy": "conquerors",
                "economy": "ours",
                "hostile_to": "theirs",
            },
            "theirs": {"base": "theirs 0", "strategy": "nearest", "economy": "theirs"}
            | {"cheats": {"sight": True}},
        },
    }


def great_war(path: Path, seed: int, factions: int, squads: int) -> dict[str, Any]:
    """All against all, with the standard buildings and research, three sites each and some free."""
    ground, names = Ground(path), [f"faction_{number}" for number in range(factions)]
    capitals = ground.spread_out(factions, [int(np.random.default_rng(seed).choice(ground.open))])
    zones = capitals + ground.spread_out(3 * factions, capitals)
    walks = np.array([ground.walks(it) for it in capitals])[:, ground.open.searchsorted(zones)]
    owners = [names[it] for it in walks.argmin(axis=0)[: 3 * factions]] + [None] * factions
    each = -(-squads // factions) - SCOUTS["most"]  # type: ignore[operator]
    settlers = {"squad": {"settler": 3, "soldier": 3}, "allow": "wanted(settlers)"}
    recruits = _economy(each, each)["recruits"] | {
        "scouts": SCOUTS | {"start": 2},
        "settlers": settlers,
    }
    return {
        "map": str(path),
        "landmarks": {f"site {n}": {"at": ground.point(zone)} for n, zone in enumerate(zones)},
        "sites": {
            f"site {n}": {"owner": owner, "radius": 24, "yields": {"gold": 400, "timber": 40}}
            for n, owner in enumerate(owners)
        },
        "economies": {"all": {"extends": "outposts", "recruits": recruits}},
        "factions": {
            name: {"base": f"site {n}", "hostile_to": names[:n], "strategy": "warlords"}
            | {"economy": "all"}
            for n, name in enumerate(names)
        },
    }


def write(world: dict[str, Any], folder: Path) -> Path:
    (folder / "world.yaml").write_text(json.dumps(world))
    return folder
