"""Steps: toward the goal, apart from the neighbours, and never into a wall."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import ByteTable, record
from warhost.core.schema import TICK_S
from warhost.terrain.lines import is_walkable, length
from warhost.world.bodies import (
    BEAT_TICKS,
    NO_ROW,
    Bodies,
    Body,
    Stance,
    State,
    living_row,
    on_beat,
)
from warhost.world.kinds import Kinds
from warhost.world.motors import Mode, Motor, Motors, stride_of
from warhost.world.neighbours import Found, Grid, gather, keep_nearest
from warhost.world.routes import Routes, head_for_waypoint

MOST_JOSTLERS = 7
LEAST_HEADWAY = 0.35  # the share of its step that a traveller keeps in any crush
BY_A_WALL = 0.3  # of a push that it feels there: the whole could keep it behind a corner for ever

# Those who could come within `spacing` of a body before its next beat.
# With `barred`, one of them is an enemy with a shield.
JOSTLERS = record(count=np.int16, barred=np.bool_, rows=(np.uint32, MOST_JOSTLERS))

Near = Annotated[Any, JOSTLERS]
Jostlers = Annotated[NDArray[Any], JOSTLERS]


@routine
def find_jostlers(
    grid: Grid,
    found: Found,
    bodies: Bodies,
    kinds: Kinds,
    jostlers: Jostlers,
    stances: ByteTable,
    spacing: float,
    tick: int,
) -> None:
    for row in range(len(bodies)):
        body = bodies[row]
        if not on_beat(row, tick):
            continue
        if body.state != State.ALIVE:
            jostlers[row].count = 0  # or it would begin its next life with them
            continue
        closing_m = 2 * kinds[body.archetype].speed * (BEAT_TICKS - 1) * TICK_S
        count = gather(grid, body.x, body.y, spacing + closing_m, found)
        near, kept, barred = jostlers[row], 0, False
        for index in range(keep_nearest(found, count, MOST_JOSTLERS)):
            near.rows[kept] = found.rows[index]
            kept += found.rows[index] != row
            other = bodies[found.rows[index]]
            hostile = stances[body.faction, other.faction] == Stance.ENEMY
            barred |= hostile & (kinds[other.archetype].shield_m > 0)
        near.count, near.barred = kept, barred


@inlined
def _wish(
    bodies: Bodies, row: int, motor: Motor, routes: Routes, stride: float
) -> tuple[float, float]:
    """The step that a body would take if it were alone."""
    if motor.mode == Mode.STEER:
        return motor.goal_x * stride, motor.goal_y * stride
    body = bodies[row]
    dx, dy, stop_m = motor.goal_x - body.x, motor.goal_y - body.y, motor.stop_m
    if motor.mode == Mode.CHASE:
        quarry = living_row(bodies, motor.quarry)
        if quarry == NO_ROW:
            return 0.0, 0.0
        dx, dy = bodies[quarry].x - body.x, bodies[quarry].y - body.y
        stop_m -= stride / 2  # halt inside its reach, not on the very edge
    far = length(dx, dy)
    if motor.mode == Mode.FLEE:
        if not motor.on_route:
            return (-dx * stride / far, -dy * stride / far) if far > 0 else (stride, 0.0)
    elif far <= stop_m and not motor.quarry_hidden:
        return 0.0, 0.0
    if motor.on_route:
        route = routes[row]
        if length(motor.way_x - body.x, motor.way_y - body.y) < 0.01 and route.at + 1 < route.count:
            head_for_waypoint(motor, route, route.at + 1)
        dx, dy = motor.way_x - body.x, motor.way_y - body.y
        far = length(dx, dy)
    share = stride / max(far, stride, 1e-9)
    return dx * share, dy * share


@inlined
def _crowding(
    bodies: Bodies, motors: Motors, row: int, near: Near, spacing: float
) -> tuple[float, float]:
    """The way out from among those too close, each counting for one over its distance."""
    body, limit = bodies[row], np.float32(spacing * spacing)
    out_x = out_y = np.float32(0)
    stands = motors[row].mode == Mode.HALT
    for index in range(near.count):
        other_row = near.rows[index]
        other = bodies[other_row]
        if stands and motors[other_row].mode == Mode.CHASE and motors[other_row].quarry == body.id:
            continue  # or a gang of attackers would herd it across the field
        dx, dy = body.x - other.x, body.y - other.y
        if dx == 0 and dy == 0:  # on the same spot, their rows say which way each goes
            dx, dy = (
                np.float32(1e-3 if row > other_row else -1e-3),
                np.float32((row % 5 - other_row % 5) * 1e-3),
            )
        squared = dx * dx + dy * dy
        pressing = np.float32((squared < limit) & (other.state == State.ALIVE))
        force = pressing / max(squared, np.float32(1e-12))
        out_x, out_y = out_x + dx * force, out_y + dy * force
    return float(out_x), float(out_y)


@inlined
def _way_past(
    bodies: Bodies,
    kinds: Kinds,
    stances: ByteTable,
    body: Body,
    near: Near,
    step_x: float,
    step_y: float,
) -> int:
    """0, unless a step would take a body into an enemy's shield: then the side to go round it."""
    offset = barriers = 0.0
    for index in range(near.count):
        other = bodies[near.rows[index]]
        dx, dy, width = other.x - body.x, other.y - body.y, kinds[other.archetype].shield_m
        if dx * dx + dy * dy < width * width and dx * step_x + dy * step_y > 0:
            hostile = stances[body.faction, other.faction] == Stance.ENEMY
            bars = hostile and other.state == State.ALIVE and not other.retreating
            offset, barriers = offset + bars * (step_x * dy - step_y * dx), barriers + bars
    return 0 if barriers == 0 else -1 if offset > 0 else 1


@inlined
def _is_travelling(body: Body, motor: Motor, spacing: float) -> bool:
    """Whether a body has somewhere to get to, as against jostling for room where it is."""
    squared = (motor.goal_x - body.x) ** 2 + (motor.goal_y - body.y) ** 2
    far_off = (motor.mode == Mode.GO) & (squared > (motor.stop_m + spacing) ** 2)
    return bool(far_off | motor.on_route | (motor.mode == Mode.STEER))


@inlined
def _yielding(push_x: float, push_y: float, wish_x: float, wish_y: float) -> tuple[float, float]:
    """A crowd may turn a traveller aside and slow it, but never stop it, so no doorway locks."""
    against = -(push_x * wish_x + push_y * wish_y) / max(wish_x * wish_x + wish_y * wish_y, 1e-12)
    excess = max(against - (1 - LEAST_HEADWAY), 0.0)
    return push_x + excess * wish_x, push_y + excess * wish_y


@routine
def steer(
    bodies: Bodies,
    kinds: Kinds,
    motors: Motors,
    routes: Routes,
    jostlers: Jostlers,
    room: ByteTable,
    stances: ByteTable,
    spacing: float,
    push: float,
    barred_pace: float,
) -> None:
    """Work out every step before any is taken, so that no row has the advantage."""
    for row in range(len(bodies)):
        body, motor = bodies[row], motors[row]
        if body.state != State.ALIVE:
            continue
        longest = stride_of(motor, kinds[body.archetype].speed)
        step_x = step_y = 0.0
        if motor.mode != Mode.HALT:
            step_x, step_y = _wish(bodies, row, motor, routes, longest * motor.pace)
            near = jostlers[row]
            side = (
                _way_past(bodies, kinds, stances, body, near, step_x, step_y)
                if near.barred and barred_pace < 1
                else 0
            )
            if side:
                aside = side * barred_pace
                step_x, step_y = (
                    step_x * barred_pace - step_y * aside,
                    step_y * barred_pace + step_x * aside,
                )
        apart_x, apart_y = _crowding(bodies, motors, row, jostlers[row], spacing)
        push_x, push_y = apart_x * push * TICK_S, apart_y * push * TICK_S
        if _is_travelling(body, motor, spacing):
            if (push_x != 0 or push_y != 0) and room[int(body.y), int(body.x)] == 1:
                push_x, push_y = push_x * BY_A_WALL, push_y * BY_A_WALL
            push_x, push_y = _yielding(push_x, push_y, step_x, step_y)
        step_x, step_y = step_x + push_x, step_y + push_y
        share = longest / max(length(step_x, step_y), longest, 1e-9)
        motor.step_x, motor.step_y = step_x * share, step_y * share


@helper
def _slide(room: ByteTable, body: Body, x: float, y: float) -> None:
    """Go as far toward a spot as walls allow."""
    across, along = is_walkable(room, x, body.y), is_walkable(room, body.x, y)
    if (across or along) and is_walkable(room, x, y):
        body.x, body.y = x, y
    elif across and (not along or abs(x - body.x) >= abs(y - body.y)):
        body.x = x
    elif along:
        body.y = y


@routine
def take_steps(bodies: Bodies, motors: Motors, room: ByteTable) -> None:
    for row in range(len(bodies)):
        body = bodies[row]
        # The sums are float32, so what is checked is exactly what is stored.
        x, y = body.x + motors[row].step_x, body.y + motors[row].step_y
        if room[int(body.y), int(body.x)] > 1:  # no step is as long as a cell
            body.x, body.y = x, y
        else:
            _slide(room, body, x, y)
