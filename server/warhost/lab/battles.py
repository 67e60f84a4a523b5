"""Two squads fight it out in the live world, until one holds the field."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from warhost.content.compiled import Content, compile_content
from warhost.content.reading import find_world
from warhost.core.schema import TICKS_PER_S
from warhost.lab.grounds import (
    HEIGHT,
    SIDES,
    WIDTH,
    Yaml,
    defined_by,
    field_of_battle,
    load_yaml,
    open_ground,
)
from warhost.search.controllers import CONTROLLERS
from warhost.simulation import Simulation
from warhost.world.bodies import State
from warhost.world.schema import ANYWHERE

LONGEST_S = 120
LOOK_TICKS = 10
BEATEN_AFTER_S = 4  # with nobody left who is not retreating
CLASSIC, UNMANAGED = "classic", "unmanaged"


def _transplanted(battle: Yaml, home: str) -> Content:
    """A battle fought with another world's content, but on its own ground and with nobody else."""
    spawns = [it | {"at": ANYWHERE, "attack": ANYWHERE} for it in battle["spawns"]]
    added = {key: battle[key] for key in ("factions", "archetypes")} | {"spawns": spawns}
    defined = defined_by({"include": str(find_world(home).resolve()), **added})
    sides = {it.faction: it for it in defined.spawns if it.faction in SIDES}
    placed = [
        sides[side].model_copy(update={"at": side, "attack": other})
        for side, other in zip(SIDES, reversed(SIDES), strict=True)
    ]
    spots = {name: it["at"] for name, it in battle["landmarks"].items()}
    geography = open_ground(WIDTH, HEIGHT, spots, defined)
    return compile_content(
        replace(defined, geography=geography, spawns=placed, givers={}, walls=None)
    )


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
    worth = np.sqrt(bodies["health"]) * kinds["output"][bodies["archetype"]]
    return float(np.sign(worth[sides[0]].sum() - worth[sides[1]].sum()) + 1) / 2
