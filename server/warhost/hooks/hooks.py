"""The hooks' state, and their phase of the tick."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.agents.agents import Agents
from warhost.agents.judging import judge
from warhost.agents.scene import Scene
from warhost.core.carrying import Carrier, Legend
from warhost.core.kernels import inlined, kernel, routine
from warhost.core.records import FloatTable, Indexes, Ints, table
from warhost.core.state import State as Saved
from warhost.hooks.compiler import Hookbook
from warhost.hooks.deeds import Stage, perform
from warhost.hooks.tables import ANYTHING, NO_HOOK, RESERVE, Doing, HookTables
from warhost.rules.program import NO_PROGRAM, Rulebook, blank_sheet
from warhost.world.areas import OUTSIDE, note_crossings
from warhost.world.bodies import NO_ROW, Bodies, State
from warhost.world.events import Event, Happened, Log, ask_for, has_any, note_body
from warhost.world.world import World

LONGEST_CHAIN = 8  # hooks that set each other off, within one tick


class Runaway(NamedTuple):
    """A hook that was not run, because it came at the end of too long or too wide a chain."""

    hook: str
    row: int


class Desk(NamedTuple):
    """The rules, and scratch space to judge one event in."""

    book: Rulebook
    sheet: FloatTable
    rows: Indexes
    others: Ints


class Hooks:
    def __init__(self, world: World, agents: Agents, hookbook: Hookbook, book: Rulebook) -> None:
        self._world, self._scene, self._hookbook = world, agents.scene, hookbook
        self._ready_ticks = np.zeros(len(hookbook.names), np.int64)
        self._is_new, self._has_newcomers = np.ones(world.first_player, bool), True
        self._labels = np.zeros(world.capacity if hookbook.places else 0, np.uint32)
        self._desk = Desk(book, blank_sheet(book), np.zeros(1, np.uint32), np.zeros(1, np.int32))
        spot_x, spot_y = np.zeros((2, 1), np.float32)
        self._stage = Stage(
            agents.characters,
            _reserves(world),
            world.noise,
            world.grid,
            world.found,
            spot_x,
            spot_y,
            np.zeros(1, np.uint8),
        )
        self._awaited = np.flatnonzero(np.diff(hookbook.tables.starts)).tolist()
        self._awaits_spawns = Happened.SPAWNED in self._awaited
        ask_for(world.log, self._awaited)

    def fire(self) -> Runaway | None:
        world, log, tables = self._world, self._world.log, self._hookbook.tables
        if self._has_newcomers:
            if self._awaits_spawns:
                _note_first_spawns(world.bodies, self._is_new, log)
            self._is_new[:] = self._has_newcomers = False
        if not self._awaited:
            return None
        if len(self._labels):
            note_crossings(world.tables.areas, world.bodies, self._labels, log)
        if not has_any(log, *self._awaited):
            return None
        done = 0
        self._stage.grid_is_stale[0] = self._awaits_spawns and has_any(log, Happened.SPAWNED)
        for link in range(LONGEST_CHAIN + 1):
            first, done = done, int(log.used[0])
            if first == done:
                break
            hook, row = _fire(
                self._scene,
                self._stage,
                self._desk,
                tables,
                self._ready_ticks,
                log,
                first,
                done,
                link == LONGEST_CHAIN,
                world.tick,
            )
            if hook != NO_HOOK:
                return Runaway(self._hookbook.names[hook], row)
        return None

    def state(self) -> Saved:
        return {"ready_ticks": self._ready_ticks, "areas": self._labels, "new": self._is_new}

    def legend(self) -> Legend:
        tables, hookbook = self._world.tables, self._hookbook
        watched = [tables.names.name("place", it) for it in tables.areas.places.tolist()]
        areas = [[it, tables.places[it].outline, tables.places[it].radius] for it in watched]
        return {"hook": list(hookbook.names), "areas": areas if hookbook.places else []}

    def carry(self, carrier: Carrier) -> None:
        """To be inside a place when it is drawn is not to enter it."""
        carrier.copy("ready_ticks", "hook")
        carrier.copy("new", "row")
        self._has_newcomers = bool(self._is_new.any())
        if not carrier.differs("areas", "map"):
            carrier.copy("areas", "row")
        elif len(self._labels):
            bodies, labels = self._world.all_bodies, self._world.tables.areas.labels
            rows = np.flatnonzero(bodies["state"] == State.ALIVE.value)
            self._labels[rows] = labels[
                bodies["y"][rows].astype(int), bodies["x"][rows].astype(int)
            ]
            self._labels[np.flatnonzero(self._is_new)] = OUTSIDE


def _reserves(world: World) -> NDArray[np.void]:
    tables = world.tables
    are_named = [it.reserve in tables.names.known["reserve"] for it in tables.spawns]
    rows = (
        {
            "name": tables.names.index("reserve", spawn.reserve),
            "first": group.rows.start,
            "stop": group.rows.stop,
            "x": group.x,
            "y": group.y,
            "spread": world.room_for(len(group.rows), spawn.spread),
        }
        for group in world.seating.groups(are_named)
        for spawn in [tables.spawns[group.spawn]]
    )
    return table(RESERVE, rows)


@kernel
def _note_first_spawns(bodies: Bodies, is_new: NDArray[np.bool_], log: Log) -> None:
    for row in range(len(is_new)):
        if is_new[row] and bodies[row].state == State.ALIVE:
            note_body(log, Happened.SPAWNED, bodies[row], NO_ROW, 0)


@inlined
def _value(scene: Scene, desk: Desk, index: int, event: Event, tick: int) -> float:
    """An expression about an event's subject, whose target is the other party."""
    program = desk.book.programs[index]
    desk.rows[0], desk.others[0] = event.subject, event.other
    judge(scene, desk.book, program, desk.rows, desk.others, desk.sheet, tick)
    return float(desk.sheet[program.weights_slot, 0])


@routine
def _fire(
    scene: Scene,
    stage: Stage,
    desk: Desk,
    tables: HookTables,
    ready_ticks: NDArray[np.int64],
    log: Log,
    first: int,
    stop: int,
    held_back: bool,
    tick: int,
) -> tuple[int, int]:
    """Run the hooks of these events. If the chain must end, return the next due, and its row."""
    for event in log.events[first:stop]:
        for index in range(tables.starts[event.kind], tables.starts[event.kind + 1]):
            hook, body = tables.hooks[index], scene.people.bodies[event.subject]
            about = tables.archetypes[index, body.archetype] or tables.factions[index, body.faction]
            fits = (hook.what == ANYTHING) | (hook.what == event.what)
            if not (about and fits) or tick < ready_ticks[index]:
                continue
            if hook.when != NO_PROGRAM and _value(scene, desk, hook.when, event, tick) == 0:
                continue
            if held_back or (first > 0 and log.used[0] == len(log.events)):
                return index, event.subject
            ready_ticks[index] = tick + hook.cooldown_ticks
            for deed in tables.deeds[hook.first_deed : hook.first_deed + hook.deed_count]:
                measured = (deed.doing == Doing.MORALE) | (deed.doing == Doing.HEALTH)
                amount = _value(scene, desk, deed.what, event, tick) if measured else 0.0
                perform(scene, stage, log, deed, event, amount, tick)
    return NO_HOOK, NO_ROW
