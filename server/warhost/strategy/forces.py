"""The squads that one faction commands: where they are, where they live, and their orders."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.core.records import Ints
from warhost.search.evaluation import LANCHESTER_ORDER
from warhost.strategy import orders
from warhost.tactics.squads import NO_GOAL, Task
from warhost.tactics.tactics import Tactics
from warhost.terrain.mapfile import Point
from warhost.terrain.ways import Ways
from warhost.world import lives
from warhost.world.bodies import State
from warhost.world.world import World


def power_of(heads: ArrayLike, strength: ArrayLike) -> NDArray[np.float32]:
    """By Lanchester's law, as squads reckon it."""
    return np.asarray(np.power(heads, LANCHESTER_ORDER - 1) * strength, np.float32)


class Forces:
    def __init__(self, world: World, tactics: Tactics, squads: Sequence[int]) -> None:
        self._world, self._groups, self._spawns = world, tactics.groups, tactics.spawns
        self._squads, self._assaults = tactics.squads, tactics.assaults
        self.all = np.array(squads, np.intp)
        # Indexing whole records would copy every field of each.
        self.of = {name: tactics.squads[name] for name in tactics.squads.dtype.names or ()}
        self.led_from = {self.rows(it).start: it for it in squads}  # by first row
        rosters = [self.rows(it) for it in squads]
        self._rows = np.array([row for rows in rosters for row in rows], np.intp)
        self._starts = np.cumsum([0, *map(len, rosters)])[:-1]
        kinds, tables = world.bodies["archetype"][self._rows], world.tables
        self._bearers = tables.traits[kinds]  # [member, trait]
        self.traits = np.maximum.reduceat(self._bearers, self._starts)  # by position in `all`
        self.speeds = np.minimum.reduceat(tables.kinds["speed"][kinds], self._starts)
        self.sights = np.maximum.reduceat(tactics.tables.troops["sight"][kinds], self._starts)

    def living_share(self, trait: int) -> NDArray[np.float32]:
        bearers = self._bearers[:, trait]
        alive = bearers * (self._world.bodies["state"][self._rows] == State.ALIVE.value)
        living, whole = (np.add.reduceat(it, self._starts) for it in (alive, bearers))
        return np.asarray(living / np.maximum(whole, 1))

    def rows(self, squad: int) -> range:
        return self._groups[squad].rows

    def heads(self, squads: Sequence[int] | NDArray[np.intp]) -> int:
        return int(self.of["alive"][squads].sum())

    def power(self, squads: Sequence[int] | NDArray[np.intp]) -> float:
        return float(power_of(self.heads(squads), self.of["strength"][squads].sum()))

    def position(self, squad: int) -> tuple[float, float]:
        return self.of["x"].item(squad), self.of["y"].item(squad)

    def home(self, squad: int) -> tuple[float, float]:
        return self.of["home_x"].item(squad), self.of["home_y"].item(squad)

    def zones(self, squads: Sequence[int] | NDArray[np.intp]) -> Ints:
        """By their leaders, since a squad's middle may be inside a wall."""
        bodies, leaders = self._world.bodies, self.of["leader"][squads]
        leaders = np.where(leaders < 0, self.of["first_row"][squads], leaders)
        xs, ys = (bodies[axis][leaders].astype(np.intp) for axis in "xy")
        return np.asarray(self._world.tables.zones.zone_at[ys, xs])

    def order(self, squad: int, task: Task, x: float, y: float, goal: int = NO_GOAL) -> None:
        """By the shortest way."""
        orders.send(self._squads, squad, task.value, goal, x, y)

    def march(
        self, squads: Sequence[int], task: Task, goal: int, spots: Sequence[Point], ways: Ways
    ) -> None:
        world, starts = self._world, self.zones(squads).tolist()
        for squad, start, (x, y) in zip(squads, starts, spots, strict=True):
            orders.send(self._squads, squad, task.value, goal, x, y)
            orders.route(self._squads, squad, world.tables.zones.spots, ways.onward, start)

    def assault(self, squad: int, section: int, climbs: bool) -> None:
        """Have it reach its present goal by way of one section of a wall."""
        self._assaults[squad] = section, self.of["goal_x"][squad], self.of["goal_y"][squad], climbs

    def beside(self, x: float, y: float, place: int, within_m: float = math.inf) -> Point:
        return orders.beside(self._world.tables.terrain.room, x, y, place, within_m)

    def rehouse(self, squad: int, x: float, y: float) -> None:
        if math.dist((x, y), self.home(squad)) > orders.SAME_SPOT_M:
            self.of["home_x"][squad], self.of["home_y"][squad] = x, y
            self._world.house(self.rows(squad), x, y, self._spawns[squad].spread)

    def call_up(self, squad: int) -> None:
        """Stand a squad's missing members at its home."""
        of, world, rows = self.of, self._world, self.rows(squad)
        lives.call_up(world.people, rows.start, rows.stop, world.log, world.tick)
        if not of["alive"][squad]:
            of["x"][squad], of["y"][squad] = self.home(squad)
            self.order(squad, Task.HOLD, *self.home(squad))
            of["arrived"][squad] = True
        # Ahead of its own roll call, so that nobody raises it twice.
        of["alive"][squad], of["condition"][squad] = len(rows), 1
        of["strength"][squad] = of["full_strength"][squad]

    def disband(self, squad: int) -> None:
        for row in self.of["members"][squad, : self.of["headcount"][squad]].tolist():
            lives.remove(self._world.people, row)
