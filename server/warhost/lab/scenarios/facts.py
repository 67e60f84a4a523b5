"""The facts that an expectation can name. A group is a player, an archetype or a faction."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from warhost.core.schema import TICK_S, Names
from warhost.lab.anomalies import Watcher
from warhost.rules.facts import Facts
from warhost.simulation import Simulation
from warhost.world.bodies import State


class Fact(Facts):
    TIME = "s", "Since the run began"
    NEWS = "count", "Items told so far"
    ANOMALIES = "count", "Found so far"
    ALIVE = "count", "Living members", "group"
    HEALTH = "0..1", "Their mean health, the dead counting as 0", "group"
    LIFETIME = "s", "The mean time that its members have been alive", "group"
    RETREATING = "count", "Members whose action is marked `retreats`", "group"
    SPACING = "m", "Between the two living members who are closest; vast with fewer", "group"
    SHOWING = "count", "Living members with this intent", "group, intent"
    INSIDE = "count", "Living members within this place", "group, place"
    TARGETING = "count", "Members of the first whose target is one of the second", "group, group"
    NEAREST = (
        "m",
        "Between the two groups where they are closest; vast if one is dead",
        "group, group",
    )
    FARTHEST = (
        "m",
        "From the second group to the member of the first who is furthest from it",
        "group, group",
    )


class Observer:
    """Follows one run. Call `look` after every tick."""

    def __init__(self, simulation: Simulation, names: Names) -> None:
        self._simulation, self._world, self._names = simulation, simulation.world, names
        self._watcher = Watcher(simulation)
        self._ticks_alive = np.zeros(self._world.capacity, np.int64)
        self.players: dict[str, int] = {}  # ids, by name

    def look(self) -> None:
        self._watcher.look()
        self._ticks_alive[: len(self._world.bodies)] += (
            self._world.bodies["state"] == State.ALIVE.value
        )

    def members(self, group: str, living: bool = True) -> NDArray[np.intp]:
        bodies, known = self._world.bodies, self._names.known
        if group in known["player"]:
            wanted = bodies["id"] == self.players.get(group)
        else:
            kind = "archetype" if group in known["archetype"] else "faction"
            wanted = bodies[kind] == known[kind][group]
        present = (
            bodies["state"] == State.ALIVE.value if living else bodies["state"] != State.FREE.value
        )
        return np.flatnonzero(wanted & present)

    def gaps(self, rows: NDArray[np.intp], others: NDArray[np.intp], nth: int = 1) -> NDArray[Any]:
        """From each of `rows` to its nth nearest among `others`."""
        bodies = self._world.bodies
        spots = np.stack([bodies["x"], bodies["y"]], axis=1)
        return np.asarray(KDTree(spots[others]).query(spots[rows], [nth])[0])[:, 0]

    def look_up(self, fact: Fact, argument: int) -> float:
        world, bodies = self._world, self._world.bodies
        group, other, *_ = *self._names.unpacked(fact.takes, argument), "", ""
        rows = (
            self.members(group, fact not in (Fact.HEALTH, Fact.LIFETIME))
            if group
            else np.zeros(0, int)
        )
        match fact:
            case Fact.TIME:
                return world.tick * TICK_S
            case Fact.NEWS:
                return self._simulation.newsroom.published
            case Fact.ANOMALIES:
                return self._watcher.count
            case Fact.ALIVE:
                return len(rows)
            case Fact.HEALTH:
                full = world.tables.kinds["max_health"][bodies["archetype"][rows]]
                return float((bodies["health"][rows] / full).sum()) / max(len(rows), 1)
            case Fact.LIFETIME:
                return float(self._ticks_alive[rows].sum()) * TICK_S / max(len(rows), 1)
            case Fact.RETREATING:
                return int(bodies["retreating"][rows].sum())
            case Fact.SPACING:
                return float(self.gaps(rows, rows, nth=2).min(initial=np.inf))
            case Fact.SHOWING:
                return int((bodies["intent"][rows] == self._names.index("intent", other)).sum())
            case Fact.INSIDE:
                place = world.tables.places[other]
                return sum(place.gap(x, y) == 0 for x, y in bodies[["x", "y"]][rows].tolist())
            case Fact.TARGETING:
                return int(
                    np.isin(world.fighters["target"][rows], bodies["id"][self.members(other)]).sum()
                )
            case Fact.NEAREST:
                return float(self.gaps(rows, self.members(other)).min(initial=np.inf))
            case Fact.FARTHEST:
                return float(self.gaps(rows, self.members(other)).max(initial=0))
