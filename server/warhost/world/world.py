"""The world's state, and its phases of the tick."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.schema import ticks
from warhost.core.state import State
from warhost.rules.program import Rulebook
from warhost.terrain.jumps import build_jumps
from warhost.terrain.search import advance, begin, new_search
from warhost.world import combat, lives, movement, navigation, neighbours, routes
from warhost.world.bodies import BODY
from warhost.world.events import new_log
from warhost.world.influence import Influence
from warhost.world.motors import MOTOR
from warhost.world.placement import archetypes_of, place_groups, scatter
from warhost.world.tables import WorldTables

SMALLEST_CROWD = 64
BODIES_A_BUDGET = 5000  # a larger world gets `path_budget` for each so many


class World:
    def __init__(self, tables: WorldTables, book: Rulebook, seed: int) -> None:
        self.tables, self.seed, self.tick = tables, seed, 0
        self.groups = place_groups(tables, seed)
        self.npcs = sum(len(group.rows) for group in self.groups)  # players' rows come after
        self.capacity = capacity = max(self.npcs + tables.players.limit, 1)
        self.all_bodies = np.zeros(capacity, BODY)
        self.motors = np.zeros(capacity, MOTOR)
        self.fighters = np.zeros(capacity, combat.FIGHTER)
        self.wounds = np.zeros(capacity, combat.WOUND)
        self.lives = np.zeros(capacity, lives.LIFE)
        self.cooldowns = np.zeros((tables.kinds["ability_count"].max(), capacity), np.int64)
        self.jostlers = np.zeros(capacity, movement.JOSTLERS)
        self.routes = np.zeros(capacity, routes.ROUTE)
        self.requests = routes.new_requests(capacity)
        self.log = new_log(capacity)
        self.influence = Influence(tables, book)

        # Scratch space: nothing here outlives a tick, or else it can be rebuilt.
        height, width = tables.terrain.cost.shape
        self.grid = neighbours.new_grid(width, height, capacity)
        self.found = neighbours.new_found(capacity)
        self._strike_space = np.zeros(capacity, combat.STRIKE)
        self.strikes = self._strike_space[:0]
        cost = tables.terrain.cost
        # On open, even ground every way is straight, and nobody searches.
        self._jumps = build_jumps(cost[:0] if cost.max() == cost.min() else cost)
        self._searches = new_search(self._jumps), new_search(self._jumps)

        self.use_rows(self.npcs)
        self._populate()

    def use_rows(self, count: int) -> None:
        """Kernels visit `bodies`, which reaches only as far as rows have ever been used."""
        self.bodies = self.all_bodies[:count]
        self.people = lives.Population(
            self.bodies, self.motors, self.fighters, self.wounds, self.lives, self.cooldowns
        )

    def settle(self, rows: range, x: float, y: float, spread: float, respawn: float | None) -> None:
        """Give these rows homes around a point."""
        xs, ys = np.empty((2, len(rows)), np.float32)
        if len(rows) > SMALLEST_CROWD:  # it would push itself this wide anyway, at great cost
            spread = max(spread, math.sqrt(len(rows)) * self.tables.physics.spacing / 2)
        scatter(self.tables.terrain.cost, x, y, spread, self.seed, rows.start, xs, ys)
        homes = self.lives[rows.start : rows.stop]
        homes["home_x"], homes["home_y"] = xs, ys
        homes["respawn_ticks"] = lives.NEVER if respawn is None else ticks(respawn)

    def _populate(self) -> None:
        tables = self.tables
        rosters = [archetypes_of(tables, index) for index in range(len(tables.spawns))]
        archetypes, factions = self.bodies["archetype"], self.bodies["faction"]
        for group in self.groups:
            spawn, rows = tables.spawns[group.spawn], slice(group.rows.start, group.rows.stop)
            archetypes[rows] = rosters[group.spawn]
            factions[rows] = tables.names.index("faction", spawn.faction)
            self.settle(group.rows, group.x, group.y, spawn.spread, spawn.respawn)
        self.all_bodies["squad"] = -1
        lives.bring_to_life(self.people, tables.kinds, 0, self.npcs)

    def begin_tick(self) -> None:
        self.tick += 1
        self.log.used[0] = 0

    def find_neighbours(self) -> None:
        neighbours.rebuild(self.grid, self.bodies, False)

    def steer(self) -> None:
        bodies, motors, tick = self.bodies, self.motors, self.tick
        terrain, kinds, physics = self.tables.terrain, self.tables.kinds, self.tables.physics
        navigation.navigate(terrain, bodies, motors, self.routes, self.requests, self.npcs, tick)
        # Long searches get half the budget, and whatever short ones leave of theirs.
        half = physics.path_budget * max(len(bodies), BODIES_A_BUDGET) // BODIES_A_BUDGET // 2
        self._search(routes.LONG, half + max(self._search(routes.SHORT, half), 0))
        movement.find_jostlers(
            self.grid, self.found, bodies, kinds, self.jostlers, physics.spacing, tick
        )
        movement.steer(
            bodies, kinds, motors, self.routes, self.jostlers, physics.spacing, physics.push
        )

    def move(self) -> None:
        terrain = self.tables.terrain
        movement.take_steps(self.bodies, self.motors, terrain.cost, terrain.room)

    def _search(self, lane: int, budget: int) -> int:
        return routes.serve_requests(
            self.requests,
            lane,
            self._searches[lane],
            self.tables.terrain,
            self._jumps,
            self.bodies,
            self.motors,
            self.routes,
            budget,
        )

    def fight(self) -> None:
        tables, tick = self.tables, self.tick
        kinds, abilities, physics = tables.kinds, tables.abilities, tables.physics
        count = combat.choose_strikes(
            self.bodies,
            self.motors,
            self.fighters,
            self.cooldowns,
            kinds,
            abilities,
            tables.stances,
            tables.terrain.cover,
            tables.terrain.room,
            self._strike_space,
            tick,
        )
        self.strikes = self._strike_space[:count]
        combat.land_strikes(self.strikes, self.bodies, self.wounds, kinds, abilities, tick)
        lives.count_the_dead(self.people, self.strikes, self.log, tick)
        recover, corpse = ticks(physics.recover_after), ticks(physics.corpses_last)
        lives.renew(self.people, kinds, self.log, recover, corpse, tick)

    def spread_influence(self) -> None:
        self.influence.update(self.bodies, self.motors, self.log, self.tick)

    @property
    def events(self) -> NDArray[Any]:
        """What has happened so far in this tick."""
        return self.log.events[: self.log.used[0]]

    def state(self) -> State:
        return {
            "tick": self.tick,
            "rows": len(self.bodies),
            "bodies": self.all_bodies,
            "motors": self.motors,
            "fighters": self.fighters,
            "wounds": self.wounds,
            "lives": self.lives,
            "cooldowns": self.cooldowns,
            "jostlers": self.jostlers,
            "routes": self.routes,
            "route_queues": self.requests.queues,
            "route_requests": self.requests.rows,
            "long_search": self._searches[routes.LONG].progress,
            "event_totals": self.log.totals,
            "influence": self.influence.maps,
        }

    def resume(self, state: State) -> None:
        self.tick = state["tick"]
        self.use_rows(state["rows"])
        if self.requests.queues[routes.LONG].under_way:
            # A search is a function of its ends, so running it again is cheaper than saving it.
            search, terrain = self._searches[routes.LONG], self.tables.terrain
            start_x, start_y, goal_x, goal_y, estimate, expanded, *_ = search.progress[0].item()
            begin(search, start_x, start_y, goal_x, goal_y, estimate)
            advance(search, terrain.cost, self._jumps, expanded)
