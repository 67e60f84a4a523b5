"""Getting to another ward: by a gate or a breach, by battering, or by a ladder.

Routes are sought as if every section stood. So for the length of the world's steering, whoever
is bound for another ward has its goal swapped for the foot of a section, or for a walk through it.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import Bytes, record
from warhost.core.schema import TICKS_PER_S
from warhost.terrain.ground import nearest_on_island
from warhost.terrain.lines import is_clear, length
from warhost.world.afflictions import NOT_HELD, find_held, release, restate
from warhost.world.blows import afflict
from warhost.world.bodies import NO_ROW, NOBODY, Body, Intent, Stance, State, living_row, on_beat
from warhost.world.events import Log
from warhost.world.fighters import aim
from warhost.world.kinds import NO_SLOT
from warhost.world.motors import Mode, Motor, chase, halt
from warhost.world.navigation import NEAREST_FOOTING
from warhost.world.population import Population
from warhost.world.walls.layout import NO_SECTION, NO_WARD, Section
from warhost.world.walls.ramparts import (
    SHOOTS_FROM_M,
    Doing,
    Ramparts,
    can_lob,
    is_hostile,
    is_open_to,
    screen_of,
    ward_at,
)

AT_FOOT_M = 2.5  # from a section's middle
CLOSES_FROM_M = 3.0  # beyond where it will stand to strike
# What each way across counts for, in metres of walking.
BATTERING_M, BATTERING_M_A_POINT, CLIMBING_M, KEEPING_ON_M = 60.0, 0.025, 150.0, -6.0

# What a body really wants, while it is diverted.
WISH = record(x=np.float32, y=np.float32, stop_m=np.float32, mode=np.uint8, set_aside=np.bool_)

Wish = Annotated[Any, WISH]


class Detours(NamedTuple):
    """Scratch space."""

    wishes: Annotated[NDArray[Any], WISH]
    ladders: Bytes  # by section: whether it is taken


@inlined
def _swap(wish: Wish, motor: Motor, mode: int, x: float, y: float) -> None:
    wish.mode, wish.x, wish.y, wish.stop_m = motor.mode, motor.goal_x, motor.goal_y, motor.stop_m
    wish.set_aside = True
    motor.mode, motor.goal_x, motor.goal_y, motor.stop_m = mode, x, y, 0.0
    if mode != Mode.GO:
        motor.on_route = motor.wants_route = motor.quarry_hidden = motor.no_way = False


@inlined
def _walk_at(wish: Wish, motor: Motor, body: Body, x: float, y: float) -> None:
    far = max(length(x - body.x, y - body.y), 1e-6)
    _swap(wish, motor, Mode.STEER, (x - body.x) / far, (y - body.y) / far)


@inlined
def _foot(section: Section, inner: bool) -> tuple[float, float]:
    return (section.inner_x, section.inner_y) if inner else (section.outer_x, section.outer_y)


@helper
def _goal_of(people: Population, walls: Ramparts, row: int) -> tuple[bool, float, float]:
    """Whether a body has still to get somewhere, and the nearest footing to that."""
    body, motor = people.bodies[row], people.motors[row]
    x, y = float(motor.goal_x), float(motor.goal_y)
    if motor.mode == Mode.CHASE:
        quarry = living_row(people.bodies, motor.quarry)
        if quarry == NO_ROW:
            return False, x, y
        other = people.bodies[quarry]
        x, y = float(other.x), float(other.y)
        if length(x - body.x, y - body.y) > motor.stop_m:
            return True, x, y
        hostile = walls.stances[body.faction, other.faction] == Stance.ENEMY
        needs_a_line = hostile and not can_lob(people, body)
        return (
            needs_a_line and screen_of(walls, people.bodies, body, other, motor.stop_m) >= 0,
            x,
            y,
        )
    if motor.mode != Mode.GO or length(x - body.x, y - body.y) <= motor.stop_m:
        return False, x, y
    island = walls.islands[int(body.y), int(body.x)]
    return nearest_on_island(walls.islands, island, x, y, NEAREST_FOOTING)


@inlined
def _leads(walls: Ramparts, section: Section, ward: int, to: int) -> bool:
    beyond = section.inner if section.outer == ward else section.outer
    borders = (section.inner == ward) | (section.outer == ward)
    return bool(borders and walls.hops[beyond, to] < walls.hops[ward, to])


@helper
def _choose(people: Population, walls: Ramparts, row: int, ward: int, x: float, y: float) -> int:
    """The section that it was told to go in by, or else the one that is least trouble."""
    body, crossing, to = people.bodies[row], walls.crossings[row], ward_at(walls, x, y)
    chosen, least = NO_SECTION, math.inf
    for index in range(len(walls.sections)):
        section = walls.sections[index]
        if not _leads(walls, section, ward, to):
            continue
        if index == crossing.ordered and section.outer == ward:
            return index
        metres = length(section.x - body.x, section.y - body.y)
        metres += length(section.x - x, section.y - y) + KEEPING_ON_M * (index == crossing.section)
        if not is_open_to(walls, people.bodies, index, body):
            batters = section.outer == ward and is_hostile(walls, people.bodies, index, body)
            health = people.bodies[walls.rows[index]].health
            metres += BATTERING_M + BATTERING_M_A_POINT * health if batters else CLIMBING_M
        if metres < least:
            chosen, least = index, metres
    return chosen


@inlined
def _batter(people: Population, walls: Ramparts, row: int, section: int) -> bool:
    """False if it is not yet near enough to set about it."""
    body, motor, fighter = people.bodies[row], people.motors[row], people.fighters[row]
    wall, reach = people.bodies[walls.rows[section]], people.kinds[body.archetype].reach
    stand_m = min(reach, max(reach / 2, SHOOTS_FROM_M))  # or no defender could ever answer
    near = length(wall.x - body.x, wall.y - body.y) <= stand_m + CLOSES_FROM_M
    if not (near and is_clear(walls.bare_sight_room, body.x, body.y, wall.x, wall.y)):
        return False
    if fighter.target == NOBODY or motor.mode == Mode.CHASE:
        aim(fighter, wall.id, NO_SLOT, False)
    chase(motor, wall.id, stand_m, 1.0)
    body.intent = Intent.FIGHTING
    return True


@inlined
def _approach(
    people: Population, walls: Ramparts, detours: Detours, row: int, has_ladder: bool
) -> None:
    body, motor, crossing = people.bodies[row], people.motors[row], walls.crossings[row]
    index, wish = crossing.section, detours.wishes[row]
    section, is_open = walls.sections[index], is_open_to(walls, people.bodies, index, body)
    climbs = crossing.climbs and crossing.ordered == index
    batters = crossing.inward and is_hostile(walls, people.bodies, index, body) and not climbs
    is_armed = people.kinds[body.archetype].dps > 0
    if batters and is_armed and not is_open and _batter(people, walls, row, index):
        crossing.doing = Doing.BATTERING
    elif length(section.x - body.x, section.y - body.y) > AT_FOOT_M:
        x, y = _foot(section, not crossing.inward)
        _swap(wish, motor, Mode.GO, x, y)
    elif is_open or (not batters and (has_ladder or not detours.ladders[index])):
        if not is_open:
            crossing.doing, detours.ladders[index] = Doing.CLIMBING, True
        _walk_at(wish, motor, body, section.x, section.y)
    elif people.lives[row].is_player and not batters:
        _swap(wish, motor, Mode.HALT, 0.0, 0.0)  # who would not be told again to go on
    else:
        halt(motor)


@inlined
def _hold_on(people: Population, log: Log, row: int, effect: int, tick: int) -> None:
    """A second at a time, so that the effect soon lapses if an edit takes the wall away."""
    held = find_held(people.afflictions, row, effect)
    if held == NOT_HELD:
        afflict(people, log, row, effect, people.bodies[row].id, tick + 2 * TICKS_PER_S, tick)
    elif people.afflictions.held[held].until <= tick + TICKS_PER_S:
        people.afflictions.held[held].until += TICKS_PER_S


@inlined
def _go_through(
    people: Population, walls: Ramparts, wish: Wish, log: Log, row: int, index: int, tick: int
) -> None:
    """For one who is in a section's own cells, where no route can begin."""
    body, motor, crossing = people.bodies[row], people.motors[row], walls.crossings[row]
    section = walls.sections[index]
    crossing.section, crossing.doing = index, Doing.NOTHING
    if not is_open_to(walls, people.bodies, index, body):
        crossing.doing = Doing.CLIMBING
        _hold_on(people, log, row, section.climbing, tick)
    elif motor.mode == Mode.HALT or motor.mode == Mode.STEER:
        return
    elif motor.mode == Mode.FLEE:
        inside = length(motor.goal_x - section.inner_x, motor.goal_y - section.inner_y)
        outside = length(motor.goal_x - section.outer_x, motor.goal_y - section.outer_y)
        crossing.inward = inside > outside
    else:
        is_bound, x, y = _goal_of(people, walls, row)
        to = ward_at(walls, x, y)
        if not is_bound:
            _swap(wish, motor, Mode.HALT, 0.0, 0.0)
            return
        if to == NO_WARD and length(x - body.x, y - body.y) <= section.cell_count:
            _walk_at(wish, motor, body, x, y)
            return
        if to != NO_WARD:
            crossing.inward = walls.hops[section.inner, to] < walls.hops[section.outer, to]
    x, y = _foot(section, crossing.inward)
    _walk_at(wish, motor, body, 2 * x - section.x, 2 * y - section.y)


@inlined
def _get_down(people: Population, row: int, effect: int) -> None:
    held = find_held(people.afflictions, row, effect)
    if held != NOT_HELD:
        release(people.afflictions, row, held)
        restate(people.afflictions, row, people.motors[row], people.fighters[row])


@routine
def divert(
    people: Population, rows: int, walls: Ramparts, detours: Detours, log: Log, tick: int
) -> None:
    for index in range(len(walls.sections)):
        detours.ladders[index] = False
    for row in range(rows):
        if walls.crossings[row].doing == Doing.CLIMBING:
            detours.ladders[walls.crossings[row].section] = True
    for row in range(rows):
        body, motor, crossing = people.bodies[row], people.motors[row], walls.crossings[row]
        was, did, crossing.doing = crossing.section, crossing.doing, Doing.NOTHING
        if body.state != State.ALIVE or people.kinds[body.archetype].speed == 0:
            continue
        here = walls.section_at[int(body.y), int(body.x)]
        if did == Doing.CLIMBING and (here < 0 or is_open_to(walls, people.bodies, here, body)):
            _get_down(people, row, walls.sections[was].climbing)
        if here != NO_SECTION:
            _go_through(people, walls, detours.wishes[row], log, row, here, tick)
            continue
        was_at_it = did == Doing.BATTERING and motor.mode == Mode.CHASE
        if was_at_it and living_row(people.bodies, motor.quarry) == walls.rows[was]:
            crossing.doing = Doing.BATTERING
            continue
        is_bound, x, y = _goal_of(people, walls, row)
        ward, to = ward_at(walls, body.x, body.y), ward_at(walls, x, y)
        if not is_bound or (to == ward) | (to == NO_WARD):
            continue
        serves = did != Doing.NOTHING and _leads(walls, walls.sections[was], ward, to)
        if not serves or on_beat(row, tick):
            crossing.section = _choose(people, walls, row, ward, x, y)
        if crossing.section != NO_SECTION:
            crossing.doing = Doing.MAKING_FOR
            crossing.inward = walls.sections[crossing.section].outer == ward
            _approach(
                people, walls, detours, row, did == Doing.CLIMBING and crossing.section == was
            )
