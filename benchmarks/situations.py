"""For each play, a fight of the kind that it is for, as a world."""

import copy
from typing import Any

from warhost.content.compiled import Content
from warhost.content.definition import read_definition
from warhost.lab.grounds import HEIGHT, WIDTH, Yaml, field_of_battle, load_yaml

MIXED = {"captain": 1, "soldier": 4, "archer": 2, "healer": 1}
TESTED = "tested"
WHOLE = (
    "flank",
    "ambush",
    "screen",
    "raid",
)  # a play built round one of these is nothing without it


def without(part: str | None) -> Yaml:
    """The standard tactics less one play, or less one part of every play."""
    plays = read_definition("greenvale").tactics["warband"].plays
    removed = {
        name: None
        if name == part or (getattr(play, part or "", None) and part in WHOLE)
        else {part: None}
        for name, play in plays.items()
        if name == part or getattr(play, part or "", None)
    }
    return {"extends": "warband", "plays": removed}


def _ours(roster: dict[str, int], **more: Any) -> Yaml:
    return {"squad": roster, "tactics": TESTED, **more}


def _mirror(roster: dict[str, int]) -> Yaml:
    return field_of_battle(_ours(roster), {"squad": roster})


def _assault(ours: dict[str, int], theirs: dict[str, int]) -> Yaml:
    """The enemy holds a shield wall, and does not come out."""
    world = field_of_battle(_ours(ours), {"squad": theirs, "tactics": "wall", "attack": None})
    wall = {"formation": {"shape": "line", "slack": 1}, "focus": {"detour": 0.5}}
    return world | {"tactics": {"wall": {"plays": {"stand": wall}}}}


def _brutes(world: Yaml, health: int) -> Yaml:
    brute = {"abilities": "greatsword", "health": health, "brain": "fearless"}
    return world | {"archetypes": {"brute": brute}}


def _outnumbered() -> Yaml:
    """A patrol meets nearly three times its number, 40 m from a camp of friends."""
    world = field_of_battle(
        _ours(MIXED), {"squad": {"captain": 2, "soldier": 20}, "tactics": "mob"}
    )
    world["landmarks"]["west"]["at"][0], world["landmarks"]["east"]["at"][0] = 30, 110
    world["spawns"].append(
        {"faction": "west", "at": "west", "squad": MIXED, "garrison": True, "respawn": "never"}
    )
    return world


def _gorge() -> Yaml:
    """A stronger enemy comes through a gap three metres wide."""
    wall = range(WIDTH // 2 - 3, WIDTH // 2 + 3)
    rows = [
        "".join("#" if x in wall and abs(y - HEIGHT // 2) > 1 else "." for x in range(WIDTH))
        for y in range(HEIGHT)
    ]
    enemy = {"squad": {"captain": 1, "soldier": 5, "archer": 2, "healer": 1}}
    world = field_of_battle(_ours(MIXED, attack=None, ambush="gap"), enemy)
    world["landmarks"] |= {
        "gap": {"at": [wall.start - 4, HEIGHT / 2]},
        "east": {"at": [140, HEIGHT / 2]},
    }
    return world | {"map": {"grid": "\n".join(rows)}}


SITUATIONS = {
    "formation": _mirror({"soldier": 5, "archer": 3}),
    "relieve": _mirror(MIXED),
    "cover": _brutes(field_of_battle(_ours(MIXED), {"squad": {"brute": 3}}), 300),
    "focus": _mirror({"soldier": 8}),
    "flank": _assault({"captain": 1, "soldier": 6}, {"captain": 1, "soldier": 6}),
    "pincer": _brutes(_assault({"captain": 1, "soldier": 9}, {"brute": 3}), 340),
    "leapfrog": _assault({"javelineer": 8}, {"archer": 6}),
    "pull_back": _outnumbered(),
    "ambush": _gorge(),
}


def corridor() -> Content:
    """The flank's situation, between walls eight metres apart."""
    rows = ["." * WIDTH if -4 <= y - HEIGHT // 2 < 4 else "#" * WIDTH for y in range(HEIGHT)]
    world = SITUATIONS["flank"]
    tactics = world["tactics"] | {TESTED: without(None)}
    return load_yaml(world | {"map": {"grid": "\n".join(rows)}, "tactics": tactics})


def contents(play: str) -> list[Content]:
    """The situation with the play, and without it."""
    world = SITUATIONS[play]
    plain = copy.deepcopy(world)
    if plain["spawns"][0].pop("ambush", None):  # it stands at the same gap, in plain sight
        plain["spawns"][0]["hold"] = "gap"
    return [
        load_yaml(each | {"tactics": {**each.get("tactics", {}), TESTED: without(part)}})
        for each, part in ((world, None), (plain, "flank" if play == "pincer" else play))
    ]
