"""The world's state, and its phases of the tick."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.core.schema import ticks
from warhost.core.state import State
from warhost.rules.program import Rulebook, blank_sheet
from warhost.terrain.search import advance, begin, new_search
from warhost.world import blows, combat, lives, movement, navigation, neighbours, routes
from warhost.world.afflictions import new_afflictions
from warhost.world.aiming import GUNNERY
from warhost.world.bodies import BODY, GENERATION, NEVER, Stance
from warhost.world.events import new_log
from warhost.world.fighters import BLOW, ENERGY, FIGHTER, WOUND
from warhost.world.influence import Influence
from warhost.world.motors import MOTOR
from warhost.world.noise import new_noise
from warhost.world.placement import archetypes_of, scatter, scatter_all
from warhost.world.population import LIFE, Population
from warhost.world.qualities import MOST_LEARNT, NO_PERSONALITY, UNSET, Qualities
from warhost.world.seating import Seating
from warhost.world.tables import WorldTables
from warhost.world.threat import new_threat
from warhost.world.walls.walls import Walls

SEATING_VALUES = "spawns", "outlines", "first_player", "capacity"
SMALLEST_CROWD = 64
SEATS_AT_ONCE = 2048  # so that building a world beside a running one can be interrupted
BODIES_A_BUDGET = 5000  # beyond these, `path_budget` grows with the root of their number


class World:
    def __init__(self, tables: WorldTables, book: Rulebook, seed: int, seating: Seating) -> None:
        self.tables, self.seed, self.tick = tables, seed, 0
        self.shedding = 0
        self.stances = tables.stances.copy()  # treaties change them
        self.seating, self.seat_by_row = seating, seating.by_row()
        self.npcs = int(seating.seats["rows"].sum())
        self.first_player, self.capacity = seating.first_player, seating.capacity
        capacity = seating.capacity
        height, width = tables.terrain.cost.shape
        self.people = people = _new_population(tables, self.first_player, capacity, seed)
        self.all_bodies, self.motors, self.fighters = people.bodies, people.motors, people.fighters
        self.lives, self.volley = people.lives, combat.new_volley(capacity)
        self.noise = new_noise(width, height)
        self.jostlers = np.zeros(capacity, movement.JOSTLERS)
        self.routes = np.zeros(capacity, routes.ROUTE)
        self.requests = routes.new_requests(capacity)
        self.log = new_log(capacity)
        self.influence = Influence(tables, self.stances, book)

        self.walls = walls = Walls(self, tables.walls) if tables.walls else None
        self.terrain = walls.terrain if walls else tables.terrain  # as NPCs see it
        self._paths = walls.layout.ground if walls else tables.terrain  # as routes are sought

        # Scratch space: nothing here outlives a tick, or else it can be rebuilt.
        # Nobody may count a section of wall as a foe, a friend or a crowd.
        self.grid = neighbours.new_grid(width, height, capacity, walls.rows if walls else ())
        self.found = neighbours.new_found(capacity)
        self._shield_bearers = _shield_bearers(tables)
        self._field = blows.Field(
            stances=self.stances,
            sanctuary=tables.sanctuary,
            sight_room=self.terrain.sight_room,
            grid=self.grid,
            noise=self.noise,
            book=book,
            sheet=blank_sheet(book),
            struck=self.found,
            onlookers=neighbours.new_found(capacity),
            shielded=self._shielded_factions(),
            from_behind=float(tables.physics.from_behind),
            behind_effect=tables.names.index("effect", tables.physics.from_behind_applies),
            healing_threat=float(tables.physics.healing_threat),
            threat_range_m=float(tables.physics.threat_range),
        )
        self._jumps = walls.layout.jumps if walls else tables.atlas.jumps
        self._searches = new_search(self._jumps), new_search(self._jumps)

        self.use_rows(self.first_player)
        self._populate()

    def use_rows(self, count: int) -> None:
        """Kernels visit `bodies`, which reaches only as far as rows have ever been used."""
        self.bodies = self.all_bodies[:count]

    def room_for(self, count: int, spread: float) -> float:
        """A crowd would push itself this wide anyway, at great cost."""
        needed = math.sqrt(count) * self.tables.physics.spacing / 2
        return max(spread, needed) if count > SMALLEST_CROWD else spread

    def house(self, rows: range, x: float, y: float, spread: float) -> None:
        """Give these rows homes around a point."""
        xs, ys = np.empty((2, len(rows)), np.float32)
        spread = self.room_for(len(rows), spread)
        scatter(self.terrain.room, x, y, spread, self.seed, rows.start, xs, ys)
        homes = self.lives[rows.start : rows.stop]
        homes["home_x"], homes["home_y"] = xs, ys

    def settle(self, rows: range, x: float, y: float, spread: float, respawn: float | None) -> None:
        self.house(rows, x, y, spread)
        homes = self.lives[rows.start : rows.stop]
        homes["respawn_ticks"] = NEVER if respawn is None else ticks(respawn)

    def spot_of(self, entity: int) -> tuple[float, float]:
        body = self.all_bodies[entity % GENERATION]
        return float(body.x), float(body.y)

    def by_spawn(self, values: ArrayLike, rows: NDArray[np.intp]) -> NDArray[Any]:
        """For each of these NPCs' rows, its spawn's value."""
        return np.asarray(np.asarray(values)[self.seating.seats["spawn"][self.seat_by_row[rows]]])

    def _populate(self) -> None:
        tables, seats, rows = self.tables, self.seating.seats, np.flatnonzero(self.seat_by_row >= 0)
        spawns, own = tables.spawns, seats[["spawn", "first_row"]][self.seat_by_row[rows]]
        self.bodies["archetype"][rows] = archetypes_of(
            tables, own["spawn"], rows - own["first_row"]
        )
        factions = [tables.names.index("faction", it.faction) for it in spawns]
        self.bodies["faction"][rows] = self.by_spawn(factions, rows)
        waits = [NEVER if it.reserve or it.respawn is None else ticks(it.respawn) for it in spawns]
        self.lives["respawn_ticks"][rows] = self.by_spawn(waits, rows)
        spreads = np.array(
            [self.room_for(sum(it.roster.values()), it.spread) for it in spawns], float
        )
        xs, ys = np.zeros((2, self.capacity), np.float32)
        for first in range(0, len(seats), SEATS_AT_ONCE):
            some = seats[first : first + SEATS_AT_ONCE]
            scatter_all(self.terrain.room, some, spreads, self.seed, xs, ys)
        self.lives["home_x"], self.lives["home_y"], self.all_bodies["squad"] = xs, ys, -1
        is_held_back = self.by_spawn([bool(it.reserve) for it in spawns], rows).astype(bool)
        lives.begin_lives(self.people, rows.astype(np.int32), is_held_back)
        if self.walls:
            self.walls.place()

    def set_stance(self, one: int, other: int, stance: int) -> None:
        self.stances[one, other] = self.stances[other, one] = stance
        self._field.shielded[:] = self._shielded_factions()

    def _shielded_factions(self) -> NDArray[np.uint8]:
        """Those with a friend who may carry a shield. Blows at the rest need not look for one."""
        are_friends = self.stances[:, self._shield_bearers] == Stance.ALLY.value
        return np.asarray(are_friends.any(axis=1), np.uint8)

    def clear_events(self) -> None:
        self.log.used[:] = self.volley.counts[combat.SHOWN] = 0

    def find_neighbours(self) -> None:
        if self.walls:
            self.walls.cast_shadows()
        neighbours.rebuild(self.grid, self.bodies, False)

    def steer(self) -> None:
        bodies, motors, tick = self.bodies, self.motors, self.tick
        terrain, kinds, physics = self._paths, self.tables.kinds, self.tables.physics
        if self.walls:
            self.walls.divert()
        navigation.navigate(
            terrain, bodies, motors, self.routes, self.requests, self.first_player, tick
        )
        # Long searches get half the budget, and whatever short ones leave of theirs.
        half = int(physics.path_budget * math.sqrt(max(len(bodies) / BODIES_A_BUDGET, 1))) // 2
        self._search(routes.LONG, half + max(self._search(routes.SHORT, half), 0))
        movement.find_jostlers(
            self.grid, self.found, bodies, kinds, self.jostlers, self.stances, physics.spacing, tick
        )
        movement.steer(
            bodies,
            kinds,
            motors,
            self.routes,
            self.jostlers,
            terrain.room,
            self.stances,
            physics.spacing,
            physics.push,
            physics.barred_pace,
        )
        if self.walls:
            self.walls.bar_steps()

    def move(self) -> None:
        movement.take_steps(self.bodies, self.motors, self.tables.terrain.room)

    def _search(self, lane: int, budget: int) -> int:
        return routes.serve_requests(
            self.requests,
            lane,
            self._searches[lane],
            self._paths,
            self._jumps,
            self.bodies,
            self.motors,
            self.routes,
            budget,
        )

    def fight(self) -> None:
        people, rows, volley, field = self.people, len(self.bodies), self.volley, self._field
        physics, log, tick = self.tables.physics, self.log, self.tick
        sight_room = self.tables.terrain.sight_room  # a wall stops a blow later, by taking it
        combat.use_abilities(people, rows, volley, field.stances, sight_room, log, tick)
        if volley.counts[combat.LANDING]:
            if self.walls:
                self.walls.bar_blows(field)
            blows.land_blows(people, field, volley, log, tick)
        if np.count_nonzero(people.afflictions.counts[:rows]):
            blows.run_effects(people, rows, field, volley, log, tick)
        if fallen := volley.counts[combat.FALLEN]:
            lives.bury(people, volley.fallen[:fallen], log, tick)
        recover, corpse = ticks(physics.recover_after), ticks(physics.corpses_last)
        lives.renew(people, rows, log, recover, corpse, tick)

    def end_tick(self) -> None:
        if fallen := self.volley.counts[combat.FALLEN]:
            lives.lay_to_rest(self.people, self.volley.fallen[:fallen])
        self.influence.update(self.bodies, self.motors, self.log, self.tick)

    @property
    def events(self) -> NDArray[Any]:
        """What has happened so far in this tick."""
        return self.log.events[: self.log.used[0]]

    @property
    def strikes(self) -> NDArray[Any]:
        """This tick's hits and shots."""
        return self.volley.strikes[: self.volley.counts[combat.SHOWN]]

    def state(self) -> State:
        people = self.people
        return (
            {
                "tick": self.tick,
                "shedding": self.shedding,
                "rows": len(self.bodies),
                "seats": self.seating.seats,
                "seating": {it: getattr(self.seating, it) for it in SEATING_VALUES},
                "zones": self.tables.zones.spots,  # what influence is by
                "stances": self.stances,
                "bodies": self.all_bodies,
                "motors": self.motors,
                "fighters": self.fighters,
                "wounds": people.wounds,
                "lives": self.lives,
                "cooldowns": people.cooldowns,
                "energies": people.energies,
                "casts": people.casts,
                "gunnery": people.gunnery,
                "learnt": people.qualities.learnt,
                "projectiles": self.volley.flying,
                "projectile_count": self.volley.counts[combat.FLYING : combat.FLYING + 1],
                "effect_counts": people.afflictions.counts,
                "effects": people.afflictions.held,
                "threat_tables": people.threat.tables,
                "threat_entries": people.threat.entries,
                "personalities": people.qualities.personalities,
                "flags": people.qualities.flags,
                "noise": self.noise.patches,
                "jostlers": self.jostlers,
                "routes": self.routes,
                "route_queues": self.requests.queues,
                "route_requests": self.requests.rows,
                "long_search": self._searches[routes.LONG].progress,
                "event_totals": self.log.totals,
                "influence": self.influence.kept_maps,
            }
            | ({"crossings": self.walls.crossings} if self.walls else {})
        )

    def resume(self, state: State) -> None:
        self.tick, self.shedding = state["tick"], state["shedding"]
        self.use_rows(state["rows"])
        self._field.shielded[:] = self._shielded_factions()
        if self.requests.queues[routes.LONG].under_way:
            # A search is a function of its ends, so running it again is cheaper than saving it.
            search, terrain = self._searches[routes.LONG], self._paths
            start_x, start_y, goal_x, goal_y, estimate, expanded, *_ = search.progress[0].item()
            begin(search, start_x, start_y, goal_x, goal_y, estimate)
            advance(search, terrain.cost, self._jumps, expanded)


def _new_population(tables: WorldTables, npcs: int, rows: int, seed: int) -> Population:
    qualities = Qualities(
        traits=tables.traits,
        faction_traits=tables.faction_traits,
        stats=tables.stats,
        spreads=tables.spreads,
        leanings=tables.leanings,
        own_stats=np.full((rows - npcs, tables.stats.shape[1]), UNSET, np.float32),
        learnable=tables.learnable,
        learnt=np.zeros((rows, MOST_LEARNT), np.float32),
        personalities=np.full(rows, NO_PERSONALITY, np.int32),
        flags=np.zeros((rows + 1, len(tables.names.known["flag"])), np.uint8),
        seed=seed,
    )
    return Population(
        bodies=np.zeros(rows, BODY),
        motors=np.zeros(rows, MOTOR),
        fighters=np.zeros(rows, FIGHTER),
        wounds=np.zeros(rows, WOUND),
        lives=np.zeros(rows, LIFE),
        cooldowns=np.zeros((tables.kinds["ability_count"].max(), rows), np.int64),
        energies=np.zeros(rows, ENERGY),
        casts=np.zeros(rows, BLOW),
        gunnery=np.zeros(rows, GUNNERY),
        afflictions=new_afflictions(tables.effects, tables.immunities, rows),
        threat=new_threat(npcs if tables.keeps_threat else 0),
        qualities=qualities,
        kinds=tables.kinds,
        abilities=tables.abilities,
    )


def _shield_bearers(tables: WorldTables) -> list[int]:
    """The factions that field any."""
    names, players = tables.names, tables.players
    fielded = [(spawn.faction, it) for spawn in tables.spawns for it in spawn.roster]
    fielded += [(players.faction, it) for it in (players.archetype, *players.classes.values())]
    return [
        names.index("faction", faction)
        for faction, archetype in set(fielded)
        if tables.kinds["shield_m"][names.index("archetype", archetype)] > 0
    ]
