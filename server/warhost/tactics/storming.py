"""Squads at a wall: all hands to one section, or for its holders, keeping behind it."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.agents.minds import FREE, Ordered
from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import Ints, record
from warhost.tactics.marching import GOLDEN_ANGLE
from warhost.tactics.ordering import Field, give, spot_toward
from warhost.tactics.squads import NO_SQUAD, Squad, Squads
from warhost.terrain.lines import length
from warhost.world.bodies import State
from warhost.world.walls.layout import NO_SECTION, NO_WARD, Section
from warhost.world.walls.ramparts import (
    Doing,
    Ramparts,
    first_between,
    is_hostile,
    ward_at,
)

RUSHES_FROM_M = 25.0
LANDING_M, MANNING_M = 5.0, 2.0  # behind a section
LADDERS = 3  # a section's own, and those of its two neighbours

# By squad, and written by strategy. It lapses when the squad is given another goal than x and y.
ASSAULT = record(section=np.int32, x=np.float32, y=np.float32, climbs=np.bool_)

Assaults = Annotated[NDArray[Any], ASSAULT]


@helper
def _behind(field: Field, section: Section, metres: float, place: int) -> tuple[float, float]:
    radius, angle = 0.8 * math.sqrt(place), place * GOLDEN_ANGLE
    x = section.x + (section.inner_x - section.x) * (metres + radius) + radius * math.cos(angle)
    y = section.y + (section.inner_y - section.y) * (metres + radius) + radius * math.sin(angle)
    return spot_toward(field.room, section.inner_x, section.inner_y, x, y)


@inlined
def _skip_vias(walls: Ramparts, squad: Squad, ward: int) -> None:
    """Ways are chosen over the bare map, and may lead through a fort that it is only passing."""
    to = ward_at(walls, squad.goal_x, squad.goal_y)
    while squad.via_count > 0 and ward != NO_WARD:
        via = ward_at(walls, squad.via_xs[squad.via_count - 1], squad.via_ys[squad.via_count - 1])
        if via == to or (via == ward and walls.hops[ward, to] > 0):
            return
        squad.via_count -= 1


@inlined
def _ladder_for(walls: Ramparts, index: int, place: int) -> int:
    other = min(max(index + place % LADDERS - LADDERS // 2, 0), len(walls.sections) - 1)
    one, two = walls.sections[index], walls.sections[other]
    is_alike = one.inner == two.inner and one.outer == two.outer and not two.is_gate
    beside = length(one.x - two.x, one.y - two.y) <= 2 * max(one.cell_count, two.cell_count)
    return other if is_alike and beside else index


@inlined
def _is_leaving(kind: int) -> bool:
    return bool((kind == Ordered.ROUT) | (kind == Ordered.WITHDRAW) | (kind == Ordered.PULL_BACK))


@inlined
def _press_on(field: Field, walls: Ramparts, squad: Squad, place: int, index: int) -> None:
    """A column would leave all but its head idle, and call back whoever is over."""
    row, section = squad.members[place], walls.sections[index]
    body, order, leader = field.bodies[row], field.orders[row], field.bodies[squad.leader]
    is_near = length(section.x - leader.x, section.y - leader.y) <= RUSHES_FROM_M
    is_over = ward_at(walls, body.x, body.y) == section.inner
    bound_for = ward_at(walls, order.x, order.y)
    hangs_back = (bound_for == section.outer) | (bound_for == NO_WARD)
    if (is_near or is_over) and hangs_back and not _is_leaving(order.kind):
        x, y = _behind(field, section, LANDING_M, place)
        give(order, Ordered.MARCH, x, y, 1.0, FREE)
    elif is_near and order.kind == Ordered.MARCH and not is_over:
        order.pace = 1.0


@inlined
def _keep_behind(field: Field, walls: Ramparts, row: int, place: int, led_from: int) -> None:
    """Unless its leader is already in the ward where the fight is."""
    body, order = field.bodies[row], field.orders[row]
    ward, to = ward_at(walls, body.x, body.y), ward_at(walls, order.x, order.y)
    if to == ward or (to == led_from and to != NO_WARD) or _is_leaving(order.kind):
        return
    index = first_between(walls, field.bodies, body, order.x, order.y)
    if index != NO_SECTION and not is_hostile(walls, field.bodies, index, body):
        section = walls.sections[index]
        if section.inner == ward:
            order.x, order.y = _behind(field, section, MANNING_M, place)


@routine
def face_walls(
    field: Field, walls: Ramparts, squads: Squads, assaults: Assaults, due: Ints, count: int
) -> None:
    """Call it once plays and marches have given their orders."""
    for each in due[:count]:
        squad, assault = squads[each], assaults[each]
        leader, leading = field.bodies[squad.leader], walls.crossings[squad.leader]
        led_from = ward_at(walls, leader.x, leader.y)
        _skip_vias(walls, squad, led_from)
        if squad.routed or assault.x != squad.goal_x or assault.y != squad.goal_y:
            assault.section = NO_SECTION
        index, is_sent = assault.section, assault.section >= 0
        if index != NO_SECTION:
            squad.aiding = NO_SQUAD
        elif leading.doing == Doing.BATTERING:
            index = leading.section
        for place in range(squad.headcount):
            row = squad.members[place]
            crossing = walls.crossings[row]
            crossing.ordered, crossing.climbs = assault.section, is_sent and assault.climbs
            if field.bodies[row].state != State.ALIVE:
                continue
            if is_sent or (index >= 0 and row != squad.leader):
                crossing.ordered = _ladder_for(walls, index, place) if crossing.climbs else index
                _press_on(field, walls, squad, place, index)
            elif squad.engaged:
                _keep_behind(field, walls, row, place, led_from)
