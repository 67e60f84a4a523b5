"""Watches a run for NPCs that look broken. Watching changes nothing."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.agents.minds import Minds
from warhost.core.kernels import inlined, kernel
from warhost.core.records import ByteTable, record
from warhost.core.schema import TICKS_PER_S
from warhost.simulation import Simulation
from warhost.terrain.lines import is_walkable, length
from warhost.world.bodies import GENERATION, Bodies, Body, State
from warhost.world.kinds import Kinds
from warhost.world.motors import Mode, Motor, Motors, stride_of
from warhost.world.movement import Jostlers

MOST_LISTED = 100
STUCK_WITHIN_M, STUCK_EFFORT_M = 2, 30  # still this near one spot after trying to walk this far
STUCK_TICKS = 10 * TICKS_PER_S  # and for this long
REVERSALS, REVERSAL_TICKS = 8, 1 * TICKS_PER_S  # in a row, each undoing a choice this recent
STACKED_SHARE, STACKED_TICKS = 0.25, 5 * TICKS_PER_S  # of the spacing


class Oddity(IntEnum):
    STUCK = 0
    FLIP_FLOPPING = 1
    STACKED = 2
    IN_WALL = 3


TRACK = record(
    body=np.int64,
    action_tick=np.int64,
    free_tick=np.int64,  # when it last got anywhere, or had nowhere to get
    apart_tick=np.int64,  # when it last had a spot to itself
    anchor_x=np.float32,
    anchor_y=np.float32,
    effort_m=np.float32,
    action=np.int32,
    earlier_action=np.int32,
    reversals=np.int32,
    found=np.int32,  # a bit for each Oddity; each is reported once a life
    fresh=np.int32,  # those of this tick
)

Track = Annotated[Any, TRACK]


@dataclass(frozen=True)
class Anomaly:
    kind: str
    tick: int
    id: int
    archetype: str
    faction: str
    intent: str
    x: float
    y: float
    hook: str | None = None  # the one that was cut short


class Watcher:
    def __init__(self, simulation: Simulation, rows: range | None = None) -> None:
        self.simulation, self.rows = simulation, rows or range(simulation.world.first_player)
        self._tracks = np.zeros(len(self.rows), TRACK)
        self.anomalies: list[Anomaly] = []  # the first few
        self.count = 0
        self._runaway_hooks: set[str] = set()

    def look(self) -> None:
        """Call it after every tick."""
        world, minds = self.simulation.world, self.simulation.agents.minds
        tables = world.tables
        seen = world.bodies, tables.kinds, world.motors, world.jostlers, minds, tables.terrain.room
        found = _look(self._tracks, self.rows.start, *seen, tables.physics.spacing, world.tick)
        self.count += found
        if found and len(self.anomalies) < MOST_LISTED:
            fresh = self._tracks["fresh"]
            self.anomalies += [
                self._describe(self.rows[index], oddity.name.lower())
                for index in np.flatnonzero(fresh).tolist()
                for oddity in Oddity
                if fresh[index] >> oddity & 1
            ]
        runaway = self.simulation.runaway
        if runaway and runaway.hook not in self._runaway_hooks:
            self._runaway_hooks.add(runaway.hook)
            self.count += 1
            self.anomalies.append(self._describe(runaway.row, "runaway_hook", runaway.hook))
        del self.anomalies[MOST_LISTED:]

    def _describe(self, row: int, kind: str, hook: str | None = None) -> Anomaly:
        world = self.simulation.world
        body, names = world.bodies[row], world.tables.names
        return Anomaly(
            kind=kind,
            hook=hook,
            tick=world.tick,
            id=int(body.id),
            archetype=names.of("archetype")[body.archetype],
            faction=names.of("faction")[body.faction],
            intent=self.simulation.content.intents[body.intent],
            x=round(float(body.x), 1),
            y=round(float(body.y), 1),
        )


@inlined
def _is_stuck(
    track: Track, body: Body, motor: Motor, quarry: Body, speed: float, tick: int
) -> bool:
    to_go = length(motor.goal_x - body.x, motor.goal_y - body.y) - motor.stop_m
    to_turn = length(motor.way_x - body.x, motor.way_y - body.y) if motor.on_route else 0.0
    if motor.mode == Mode.CHASE and not motor.quarry_hidden:  # in reach, it has no need to move
        to_turn *= length(quarry.x - body.x, quarry.y - body.y) > motor.stop_m
    bound = (to_go if motor.mode == Mode.GO else to_turn) > STUCK_WITHIN_M
    if not bound or length(body.x - track.anchor_x, body.y - track.anchor_y) > STUCK_WITHIN_M:
        track.anchor_x, track.anchor_y, track.effort_m, track.free_tick = body.x, body.y, 0, tick
    track.effort_m += stride_of(motor, speed) * motor.pace
    return bool(track.effort_m > STUCK_EFFORT_M and tick - track.free_tick > STUCK_TICKS)


@inlined
def _is_flip_flopping(track: Track, action: int, tick: int) -> bool:
    if action != track.action:
        undoes = action == track.earlier_action and tick - track.action_tick <= REVERSAL_TICKS
        track.reversals = track.reversals + 1 if undoes else 0
        track.earlier_action, track.action, track.action_tick = track.action, action, tick
    return bool(track.reversals >= REVERSALS)


@inlined
def _is_stacked(
    track: Track, bodies: Bodies, row: int, jostlers: Jostlers, spacing: float, tick: int
) -> bool:
    body, covered = bodies[row], False
    for index in range(jostlers[row].count):
        other = bodies[jostlers[row].rows[index]]
        close = (other.x - body.x) ** 2 + (other.y - body.y) ** 2 < (STACKED_SHARE * spacing) ** 2
        covered |= close and other.state == State.ALIVE
    if not covered:
        track.apart_tick = tick
    return bool(tick - track.apart_tick > STACKED_TICKS)


@kernel
def _look(
    tracks: Annotated[NDArray[Any], TRACK],
    first_row: int,
    bodies: Bodies,
    kinds: Kinds,
    motors: Motors,
    jostlers: Jostlers,
    minds: Minds,
    room: ByteTable,
    spacing: float,
    tick: int,
) -> int:
    count = 0
    for row in range(first_row, first_row + len(tracks)):
        track, body = tracks[row - first_row], bodies[row]
        track.fresh = 0
        if body.state != State.ALIVE:
            continue
        if track.body != body.id:
            track.body, track.free_tick, track.apart_tick = body.id, tick, tick
            track.effort_m = track.reversals = track.found = 0
        quarry = bodies[motors[row].quarry % GENERATION]
        signs = (
            _is_stuck(track, body, motors[row], quarry, kinds[body.archetype].speed, tick),
            _is_flip_flopping(track, minds[row].action, tick),
            _is_stacked(track, bodies, row, jostlers, spacing, tick),
            not is_walkable(room, body.x, body.y),
        )
        for oddity in range(len(signs)):
            if signs[oddity] and not track.found >> oddity & 1:
                track.fresh |= 1 << oddity
                count += 1
        track.found |= track.fresh
    return count
