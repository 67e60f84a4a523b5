"""A proving ground: a world's own content, with many fights side by side in one simulation.

A tick's fixed cost is many times that of one fight, so they share it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from warhost.content.compiled import Content, compile_content
from warhost.content.definition import Definition
from warhost.content.networks import gives_ground
from warhost.content.schema import Faction, Spawn
from warhost.core.schema import Names
from warhost.lab.grounds import open_ground
from warhost.lab.training.armies import Match
from warhost.simulation import Simulation
from warhost.tactics.schema import TacticsSpec
from warhost.world.bodies import State
from warhost.world.lives import remove

SIDES = ("(west)", "(east)")  # factions and tactics, named as no designer would
MIDDLE = "(middle)"  # of a field, which both attack
COLUMNS, LINES = 8, 8
FIELDS = COLUMNS * LINES
FIELD_M = 150  # square
VERGE_M = 15  # whoever strays into it has left the field, before they can meet the neighbours


def to_the_end(tactics: TacticsSpec) -> TacticsSpec:
    """Plays that give ground go by `power`, which would make any evaluator's answer come true."""
    plays = {name: it for name, it in tactics.plays.items() if not gives_ground(it)}
    return tactics.model_copy(update={"plays": plays, "network": None})


def proving_ground(home: Definition, drills: Sequence[TacticsSpec], apart_m: float) -> Definition:
    """`home` with nobody in it, and with these tactics for the west and the east."""
    spots = {
        f"{spot} {line * COLUMNS + column}": (
            (column + 0.5) * FIELD_M + sign * apart_m / 2,
            (line + 0.5) * FIELD_M,
        )
        for line, column in product(range(LINES), range(COLUMNS))
        for spot, sign in zip((*SIDES, MIDDLE), (-1, 1, 0), strict=True)
    }
    factions = dict.fromkeys(home.factions, Faction.model_construct()) | {
        side: Faction.model_construct(hostile_to=[other])
        for side, other in zip(SIDES, reversed(SIDES), strict=True)
    }
    alone = {"gives_aid": False, "merge_below": 0}
    known = home.names.known
    return replace(
        home,
        names=Names(
            known | {it: [*known[it], *SIDES] for it in ("faction", "archetype or faction")}
        ),
        geography=open_ground(COLUMNS * FIELD_M, LINES * FIELD_M, spots, home),
        factions=factions,
        tactics={side: it.model_copy(update=alone) for side, it in zip(SIDES, drills, strict=True)},
        players=home.players.model_copy(update={"limit": 0}),
        layers={name: it.model_copy(update={"always": False}) for name, it in home.layers.items()},
        spawns=[],
        givers={},
        sites={},
        walls=None,
    )


def fielding(ground: Definition, matches: Sequence[Match]) -> Content:
    spawns = [
        Spawn.model_construct(
            faction=side,
            tactics=side,
            at=f"{side} {field}",
            attack=f"{MIDDLE} {field}",
            squad=dict(army.roster),
            spread=1 + len(army.health) ** 0.5 / 2,
        )
        for field, match in enumerate(matches)
        for army, side in zip(match, SIDES, strict=True)
    ]
    return compile_content(replace(ground, spawns=spawns))


@dataclass(frozen=True)
class Fights:
    simulation: Simulation
    army_of: NDArray[np.intp]  # by row: twice its field, and one more in the east
    count: int

    @property
    def standing(self) -> NDArray[np.bool_]:
        bodies = self.simulation.world.bodies
        return np.asarray((bodies["state"] == State.ALIVE.value) & ~bodies["retreating"])

    @property
    def strength(self) -> NDArray[np.float64]:
        """By row."""
        world = self.simulation.world
        kinds = world.tables.kinds
        rates = kinds["output"][world.bodies["archetype"]]
        return np.asarray(world.bodies["health"] * rates, float)

    def play(self, ticks: int, fields: NDArray[np.bool_]) -> None:
        """Everyone on the other fields is taken out, so that they cost nothing."""
        world = self.simulation.world
        out_m = np.maximum(*(abs(world.bodies[it] % FIELD_M - FIELD_M / 2) for it in "xy"))
        leaves = ~fields[self.army_of // 2] | (out_m > FIELD_M / 2 - VERGE_M)
        for row in np.flatnonzero(leaves & (world.bodies["state"] == State.ALIVE.value)).tolist():
            remove(world.people, row)
        for _ in range(ticks):
            self.simulation.step()

    def by_army(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """Totals, by field and side."""
        totals = np.bincount(self.army_of, values.astype(float), 2 * self.count)
        return totals.reshape(-1, 2).astype(float)


def begin(ground: Definition, matches: Sequence[Match], seed: int) -> Fights:
    """Up to FIELDS of them."""
    simulation = Simulation(fielding(ground, matches), seed)
    world = simulation.world
    army_of = world.seating.seats["spawn"][world.seat_by_row].astype(np.intp)
    health = [share for match in matches for army in match for share in army.health]
    world.bodies["health"][np.argsort(army_of, kind="stable")] *= np.array(health, np.float32)
    world.people.wounds["tick"] = 0  # as if just hurt, or they would heal on the way
    return Fights(simulation, army_of, len(matches))
