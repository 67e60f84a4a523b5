"""The squads that one faction commands: where they are, where they live, and their orders."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.core.kernels import kernel
from warhost.core.records import ByteTable, Ints
from warhost.search.evaluation import LANCHESTER_ORDER
from warhost.tactics.marching import GOLDEN_ANGLE
from warhost.tactics.ordering import spot_toward
from warhost.tactics.squads import MOST_VIAS, NO_GOAL, Task
from warhost.tactics.tactics import Tactics
from warhost.world import lives
from warhost.world.bodies import State
from warhost.world.events import NO_FACTION, Happened, note
from warhost.world.world import World

APART_M = 7.0  # between squads that are sent to one spot


def power_of(heads: ArrayLike, strength: ArrayLike) -> NDArray[np.float32]:
    """By Lanchester's law, as squads reckon it."""
    return np.asarray(np.power(heads, LANCHESTER_ORDER - 1) * strength, np.float32)


@kernel
def _toward(cost: ByteTable, x: float, y: float, to_x: float, to_y: float) -> tuple[float, float]:
    return spot_toward(cost, x, y, to_x, to_y)


class Forces:
    def __init__(self, world: World, tactics: Tactics, squads: Sequence[int]) -> None:
        self._world, self._groups, self._spawns = world, tactics.groups, tactics.spawns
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

    def beside(self, x: float, y: float, place: int, within_m: float = 20) -> tuple[float, float]:
        """The first squad's place at a spot is the spot itself, and later ones lie around it."""
        radius, angle = APART_M * math.sqrt(place) % within_m, place * GOLDEN_ANGLE
        wished = x + radius * math.cos(angle), y + radius * math.sin(angle)
        return _toward(self._world.tables.terrain.cost, x, y, *wished)

    def order(
        self,
        squad: int,
        task: Task,
        x: float,
        y: float,
        goal: int = NO_GOAL,
        vias: Sequence[int] = (),
    ) -> None:
        """`vias` are the zones to pass, in order."""
        of, world, spots = self.of, self._world, self._world.tables.zones.spots
        moves = math.dist((x, y), (of["goal_x"].item(squad), of["goal_y"].item(squad))) > 1
        sets_out = moves and goal != of["goal"].item(squad)
        of["goal"][squad], of["task"][squad] = goal, task.value
        last_first = list(vias[:: -(-len(vias) // MOST_VIAS) or 1])[::-1]
        of["via_count"][squad] = len(last_first)
        of["via_xs"][squad, : len(last_first)] = spots["x"][last_first]
        of["via_ys"][squad, : len(last_first)] = spots["y"][last_first]
        if moves:
            of["goal_x"][squad], of["goal_y"][squad], of["arrived"][squad] = x, y, False
        if sets_out and of["alive"][squad] and not (of["engaged"][squad] or of["routed"][squad]):
            note(world.log, Happened.SET_OUT.value, squad, NO_FACTION, *self.position(squad))

    def rehouse(self, squad: int, x: float, y: float) -> None:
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
