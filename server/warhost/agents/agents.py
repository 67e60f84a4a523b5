"""The agents' state, and their phases of the tick."""

import numpy as np

from warhost.agents import actions, deciding, perception
from warhost.agents.facts import Scene
from warhost.agents.minds import MIND, MOST_CANDIDATES, ORDER, SENSES, Thinkers, new_shortlist
from warhost.agents.steering import new_steering
from warhost.agents.tables import BrainTables
from warhost.core.state import State
from warhost.rules.program import Rulebook
from warhost.terrain.cover import new_hiding
from warhost.world.bodies import NO_ROW
from warhost.world.neighbours import new_found
from warhost.world.world import World


class Agents:
    def __init__(self, world: World, tables: BrainTables, book: Rulebook) -> None:
        self._world, self.tables, self.book = world, tables, book
        npcs = world.npcs
        self.minds = np.zeros(npcs, MIND)
        self.senses = np.zeros(npcs, SENSES)
        self.orders = np.zeros(npcs, ORDER)
        self._patient_of = np.full(npcs, NO_ROW, np.int32)

        brains = tables.natures["brain"][world.bodies["archetype"][:npcs]]
        by_brain = np.argsort(brains, kind="stable").astype(np.uint32)
        starts = np.searchsorted(brains[by_brain], np.arange(len(tables.brains) + 1))
        self._everyone = Thinkers(starts.astype(np.uint32), by_brain)
        self.due = Thinkers(np.zeros_like(self._everyone.starts), np.zeros(npcs + 1, np.uint32))
        self.enemies, self.patients = new_shortlist(npcs), new_shortlist(npcs)
        self._hurt = new_found(world.capacity)
        self.decisions = np.zeros(npcs, np.int32)
        self._steering = new_steering(book)
        known = world.tables
        self.scene = Scene(
            bodies=world.all_bodies,
            kinds=known.kinds,
            motors=world.motors,
            wounds=world.wounds,
            lives=world.lives,
            minds=self.minds,
            senses=self.senses,
            orders=self.orders,
            actions=tables.actions,
            patient_of=self._patient_of,
            traits=known.traits,
            faction_traits=known.faction_traits,
            stats=known.stats,
            bases=known.bases,
            land=world.influence.land,
            zones=known.zones,
            terrain=known.terrain,
            hiding=new_hiding(MOST_CANDIDATES),
            seed=world.seed,
        )

    def perceive(self) -> None:
        world, known, brains = self._world, self._world.tables, self.tables.brains
        perception.call_thinkers(
            self._everyone, brains, world.bodies, self.minds, self.due, world.tick
        )
        perception.perceive(
            self.due,
            brains,
            self.tables.natures,
            self.minds,
            self.senses,
            world.bodies,
            known.kinds,
            known.stances,
            known.terrain.cover,
            known.terrain.room,
            world.grid,
            world.found,
            self._hurt,
            self.enemies,
            self.patients,
            world.tick,
        )

    def decide(self) -> None:
        world, due = self._world, self.due
        deciding.decide(
            self.scene,
            self.tables.brains,
            self.book,
            due,
            self.enemies,
            self.patients,
            self.decisions,
            self._steering.sheet,
            world.tick,
        )

    def act(self) -> None:
        world, due = self._world, self.due
        actions.act(
            self.scene,
            self._steering,
            due.rows[: due.starts[-1]],
            self.decisions,
            self.enemies,
            self.tables.order_intents,
            world.fighters,
            world.log,
            world.tick,
        )

    def state(self) -> State:
        return {
            "minds": self.minds,
            "senses": self.senses,
            "orders": self.orders,
            "patients": self._patient_of,
        }
