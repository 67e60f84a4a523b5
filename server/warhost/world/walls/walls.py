"""One world's walls: their state, and their part in each phase of the tick."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from warhost.core.carrying import Carrier
from warhost.world import lives
from warhost.world.blows import Field
from warhost.world.bodies import NEVER, State
from warhost.world.walls import barring, crossing
from warhost.world.walls.layout import NO_SECTION, Layout
from warhost.world.walls.ramparts import CROSSING, Ramparts, cast_shadows

if TYPE_CHECKING:
    from warhost.world.world import World

WALL = "(wall)"  # a reserve that no hook can name


class Walls:
    def __init__(self, world: "World", layout: Layout) -> None:
        self._world, self.layout, bare = world, layout, world.tables.terrain
        self.rows = np.zeros(len(layout.sections), np.int32)  # by section
        spawns = [index for index, it in enumerate(world.tables.spawns) if it.reserve == WALL]
        for wall, spawn in enumerate(spawns):  # whose roster has the gates first
            own, (first,) = layout.of_wall(wall), world.seating.first_rows(spawn)
            gates_first = own[np.argsort(~layout.sections["is_gate"][own], kind="stable")]
            self.rows[gates_first] = first + np.arange(len(own))
        self.crossings = np.zeros(world.capacity, CROSSING)
        self.crossings["section"] = self.crossings["ordered"] = NO_SECTION
        # As NPCs see the land: they know that there is a way to the other side.
        self.terrain = layout.ground._replace(
            sight_room=layout.ground.sight_room.copy(), island=bare.island
        )
        self.ramparts = Ramparts(
            sections=layout.sections,
            rows=self.rows,
            cells=layout.cells,
            section_at=layout.section_at,
            wards=layout.wards,
            hops=layout.hops,
            islands=bare.island,
            bare_sight_room=bare.sight_room,
            sight_room=self.terrain.sight_room,
            room=self.terrain.room,
            stances=world.stances,
            crossings=self.crossings,
        )
        self._detours = crossing.Detours(
            np.zeros(world.capacity, crossing.WISH), np.zeros(len(self.rows), np.uint8)
        )

    def place(self) -> None:
        """Put each section's body where it belongs, standing or not."""
        world = self._world
        for axis in "xy":
            spots = self.layout.sections[axis]
            world.lives[f"home_{axis}"][self.rows] = world.all_bodies[axis][self.rows] = spots
        world.lives["respawn_ticks"][self.rows] = NEVER

    @property
    def standing(self) -> NDArray[np.bool_]:
        """By section, as is the next."""
        return np.asarray(self._world.bodies["state"][self.rows] == State.ALIVE.value)

    @property
    def soundness(self) -> NDArray[np.float32]:
        bodies, kinds = self._world.bodies, self._world.tables.kinds
        whole = kinds["max_health"][bodies["archetype"][self.rows]]
        return np.asarray(bodies["health"][self.rows] / whole)

    def build(self, section: int, share: float) -> None:
        world, row = self._world, self.rows.item(section)
        lives.call_up(world.people, row, row + 1, world.log, world.tick)
        world.bodies["health"][row] *= share

    def cast_shadows(self) -> None:
        cast_shadows(self.ramparts, self._world.bodies)

    def divert(self) -> None:
        world, detours = self._world, self._detours
        crossing.divert(
            world.people, len(world.bodies), self.ramparts, detours, world.log, world.tick
        )

    def bar_steps(self) -> None:
        world, detours = self._world, self._detours
        barring.bar_steps(world.people, len(world.bodies), self.ramparts, detours, world.jostlers)

    def bar_blows(self, field: Field) -> None:
        world = self._world
        barring.bar_blows(world.people, self.ramparts, field, world.volley, world.log, world.tick)

    def carry(self, carrier: Carrier) -> None:
        if not carrier.differs("map"):
            carrier.copy("crossings", "row")
        self.place()
        cast_shadows(self.ramparts, self._world.all_bodies)
