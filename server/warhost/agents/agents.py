"""The agents' state, and their phases of the tick."""

import numpy as np
from numpy.typing import ArrayLike

from warhost.agents import actions, births, deciding, perception, target_facts
from warhost.agents.facts import Fact, need_allies_counted
from warhost.agents.far_off import FarOff
from warhost.agents.forcing import Forced
from warhost.agents.judging import judge
from warhost.agents.learning.climbing import review_tries
from warhost.agents.learning.habits import note_moves
from warhost.agents.learning.tables import CLIMB, HABIT, Learning
from warhost.agents.minds import (
    DECISION,
    MEMORY,
    MIND,
    MOST_LISTED,
    ORDER,
    SENSES,
    Thinkers,
    new_batch,
    new_shortlist,
)
from warhost.agents.overlooking import look_over_walls
from warhost.agents.scene import Scene
from warhost.agents.steering import new_steering
from warhost.agents.tables import AgentTables
from warhost.core.records import Floats, FloatTable, Indexes, table
from warhost.core.schema import ticks
from warhost.core.state import State
from warhost.rules.facts import members_of
from warhost.rules.program import COLUMNS, FACT_SLOT, PROGRAM, Rulebook
from warhost.terrain.cover import new_hiding
from warhost.world.bodies import NO_ROW
from warhost.world.events import Happened, ask_for, has_any
from warhost.world.neighbours import new_found
from warhost.world.presence import mark_presence, new_presence
from warhost.world.world import World


class Agents:
    def __init__(self, world: World, tables: AgentTables, book: Rulebook) -> None:
        self._world, self.book = world, book
        self.tables, self.characters, self._counts_crowds, lessons, harms = tables
        npcs, rows, known = world.first_player, world.capacity, world.tables
        # Players have rows too, so that a hook can ask the same facts of anyone.
        self.minds, self.senses = np.zeros(rows, MIND), np.zeros(rows, SENSES)
        self.orders = np.zeros(rows, ORDER)
        self.scene = Scene(
            people=world.people,
            tables=self.tables,
            minds=self.minds,
            memories=np.zeros(rows, MEMORY),
            senses=self.senses,
            orders=self.orders,
            patient_of=np.full(rows, NO_ROW, np.int32),
            crowds=np.zeros((2, rows), np.int32),
            places_in_crowd=np.zeros(rows, np.int32),
            stances=world.stances,
            sanctuary=known.sanctuary,
            bases=known.bases,
            areas=known.areas,
            land=world.influence.land,
            zones=known.zones,
            terrain=world.terrain,
            askers=np.zeros((3, COLUMNS), np.uint32),
            hiding=new_hiding(MOST_LISTED),
            learning=Learning(
                lessons=lessons,
                climbs=np.zeros(npcs if lessons["count"].any() else 0, CLIMB),
                habits=np.zeros(rows - npcs if len(harms) else 0, HABIT),
                harms=harms,
                difficulty=float(known.physics.difficulty),
                remembered_ticks=ticks(known.physics.tricks_last),
            ),
            seed=world.seed,
        )
        brains = self.tables.natures["brain"][world.bodies["archetype"][:npcs]]
        by_brain = np.argsort(brains, kind="stable").astype(np.uint32)
        starts = np.searchsorted(brains[by_brain], np.arange(len(self.tables.brains) + 1))
        self._everyone = Thinkers(starts.astype(np.uint32), by_brain)
        self.due = Thinkers(np.zeros_like(self._everyone.starts), np.zeros(npcs + 1, np.uint32))
        self.enemies, self.patients = new_shortlist(npcs), new_shortlist(npcs)
        self._seen = new_shortlist(npcs) if world.walls else self.enemies
        self.decisions, self._batch = np.zeros(npcs, DECISION), new_batch(COLUMNS)
        self._hurt, self.far_off = new_found(rows), FarOff(world)
        self._presence = new_presence(world.grid, world.stances)
        self._marks_presence = not self.tables.brains["counts_allies"].all()
        self._steering = new_steering(book, world.grid, world.found)
        self.forced, self._other = Forced(), np.zeros(1, np.int32)
        if len(harms):
            ask_for(world.log, [Happened.USED, Happened.INTERRUPTED])
        births.awaken_newcomers(self.scene, self.characters, world.log, npcs, 0)

    def perceive(self) -> None:
        world, scene = self._world, self.scene
        perception.call_thinkers(
            self._everyone, self.tables.brains, world.bodies, self.due, world.tick
        )
        self.far_off.thin_out(self.due, self.tables.brains)
        if self._marks_presence:
            mark_presence(self._presence, world.grid, world.bodies, world.stances)
        perception.perceive(
            scene,
            self.due,
            world.grid,
            self._presence,
            world.noise,
            world.found,
            self._hurt,
            self._seen,
            self.patients,
            world.tables.physics.threat_range,
            world.tick,
        )
        if world.walls:
            walls, grid = world.walls.ramparts, world.grid
            look_over_walls(scene, walls, self.due, grid, world.found, self._seen, self.enemies)
        if self._counts_crowds:
            target_facts.count_crowds(
                world.bodies, world.fighters, scene.stances, scene.crowds, scene.places_in_crowd
            )

    def decide(self) -> None:
        world = self._world
        deciding.decide(
            self.scene,
            self.book,
            self.due,
            self.enemies,
            self.patients,
            self.decisions,
            self._batch,
            self._steering.sheet,
            world.log,
            world.tick,
        )
        if self.forced:
            ids = world.bodies["id"][self.due.rows[: self.due.starts[-1]]]
            self.forced.overrule(ids, self.decisions, world.tick)

    def act(self) -> None:
        world, due = self._world, self.due
        actions.act(
            self.scene,
            self._steering,
            self.characters,
            world.noise,
            due.rows[: due.starts[-1]],
            self.decisions,
            self.enemies,
            world.log,
            world.tick,
        )
        if len(self.scene.learning.climbs):
            thinkers, sheet = due.rows[: due.starts[-1]], self._steering.sheet
            review_tries(self.scene, self.book, thinkers, self._other, sheet, world.tick)

    def watch_players(self) -> None:
        world, learning = self._world, self.scene.learning
        if len(learning.habits) and len(world.bodies) > world.first_player:
            note_moves(world.people, learning, world.log, world.tick)

    def read(self, fact: int, argument: int, rows: ArrayLike, target: int = NO_ROW) -> Floats:
        """One of a brain's facts, as each of these rows would find it now."""
        book = self.book._replace(
            programs=table(PROGRAM, [{"fact_count": 1, "weights_slot": 1}]),
            facts=table(FACT_SLOT, [{"fact": fact, "argument": argument}]),
        )
        return self.judged(book, rows, np.full(np.shape(rows), target)).ravel()

    def judged(self, book: Rulebook, rows: ArrayLike, targets: ArrayLike) -> FloatTable:
        """The whole sheet of a book's first program, with a column for each row."""
        asking, program = np.array(rows, np.uint32), book.programs[0]
        slots, others = program["weights_slot"] + program["option_count"], np.array(targets, "i4")
        sheet, block = np.zeros((slots, len(asking)), "f4"), np.zeros((slots, COLUMNS), "f4")
        asked = map(members_of(Fact).__getitem__, book.facts["fact"].tolist())
        scene = self._with_allies_counted(asking) if need_allies_counted(asked) else self.scene
        for start in range(0, len(asking), COLUMNS):
            some = slice(start, start + COLUMNS)
            judge(scene, book, program, asking[some], others[some], block, self._world.tick)
            sheet[:, some] = block[:, : len(asking) - start]
        return sheet

    def _with_allies_counted(self, rows: Indexes) -> Scene:
        """For those whose own rules never ask. A question must leave the state as it was."""
        world, tables = self._world, self.tables
        npcs = rows[rows < world.first_player]
        brains = tables.natures["brain"][world.bodies["archetype"][npcs]]
        if not len(uncounted := npcs[~tables.brains["counts_allies"][brains]]):
            return self.scene
        scene = self.scene._replace(senses=self.senses.copy())
        perception.count_allies_of(scene, uncounted, world.grid, world.found)
        return scene

    def greet_newcomers(self) -> None:
        world = self._world
        if has_any(world.log, Happened.SPAWNED):
            births.awaken_newcomers(self.scene, self.characters, world.log, 0, world.tick)

    def state(self) -> State:
        return {
            "minds": self.minds,
            "memories": self.scene.memories,
            "senses": self.senses,
            "orders": self.orders,
            "patients": self.scene.patient_of,
            "climbs": self.scene.learning.climbs,
            "habits": self.scene.learning.habits,
            "forced": self.forced.listed(),
        }
