"""What every play works with, and giving one member an order."""

import math
from typing import NamedTuple

from warhost.agents.minds import FREE, Minds, Order, Ordered, Orders
from warhost.core.kernels import helper, inlined
from warhost.core.records import ByteTable, Floats, IntTable
from warhost.tactics.squads import Parts, Squad
from warhost.tactics.tables import Role, Troops
from warhost.terrain.lines import is_clear, is_walkable, length
from warhost.world.bodies import NOBODY, Bodies, Body, State
from warhost.world.fighters import Fighters
from warhost.world.kinds import Kinds
from warhost.world.motors import Motors


class Field(NamedTuple):
    bodies: Bodies
    kinds: Kinds
    fighters: Fighters
    motors: Motors
    minds: Minds
    troops: Troops
    orders: Orders
    parts: Parts
    room: ByteTable
    sight_room: ByteTable
    islands: IntTable
    marks: Floats  # this and the next are scratch space, by foe
    tallies: Floats


@inlined
def give(order: Order, kind: int, x: float, y: float, pace: float, slack_m: float) -> None:
    order.kind, order.x, order.y, order.pace = kind, x, y, pace
    order.slack_m, order.target = slack_m, NOBODY


@inlined
def set_loose(order: Order, squad: Squad) -> None:
    give(order, Ordered.ENGAGE, squad.enemy_x, squad.enemy_y, 1.0, FREE)


@inlined
def is_steady(body: Body) -> bool:
    return bool(body.state == State.ALIVE and not body.retreating)


@inlined
def role_of(field: Field, row: int) -> int:
    return int(field.troops[field.bodies[row].archetype].role)


@inlined
def is_free(field: Field, row: int) -> bool:
    """Whether a member is steady, and has no special duty."""
    kind = field.orders[row].kind
    return is_steady(field.bodies[row]) and bool((kind == Ordered.ENGAGE) | (kind == Ordered.FORM))


@inlined
def is_spare(field: Field, row: int) -> bool:
    return is_free(field, row) and role_of(field, row) == Role.FRONT


@inlined
def apart(one: Body, other: Body) -> float:
    return length(one.x - other.x, one.y - other.y)


@inlined
def apart_squared(one: Body, other: Body) -> float:
    return float((one.x - other.x) ** 2 + (one.y - other.y) ** 2)


@inlined
def nearest_foe_m(field: Field, squad: Squad, body: Body) -> float:
    least = math.inf
    for index in range(squad.foe_count):
        least = min(least, apart_squared(body, field.bodies[squad.foes[index]]))
    return math.sqrt(least)


@inlined
def can_reach(field: Field, row: int, x: float, y: float) -> bool:
    """Whether some way, however long, leads from a body to a spot on the map."""
    body = field.bodies[row]
    return bool(field.islands[int(body.y), int(body.x)] == field.islands[int(y), int(x)])


@helper
def can_walk(room: ByteTable, from_x: float, from_y: float, x: float, y: float) -> bool:
    """Whether the straight way between two points, which may be anywhere, is open."""
    ends_open = is_walkable(room, from_x, from_y) and is_walkable(room, x, y)
    return ends_open and is_clear(room, from_x, from_y, x, y)


@helper
def spot_toward(
    room: ByteTable, from_x: float, from_y: float, x: float, y: float
) -> tuple[float, float]:
    """A wished-for spot, drawn back toward a member's own until nothing stands between."""
    for share in (1.0, 0.6, 0.3):
        near_x, near_y = from_x + (x - from_x) * share, from_y + (y - from_y) * share
        if can_walk(room, from_x, from_y, near_x, near_y):
            return near_x, near_y
    return from_x, from_y


@inlined
def direction(dx: float, dy: float) -> tuple[float, float]:
    far = length(dx, dy)
    return (dx / far, dy / far) if far > 1e-6 else (1.0, 0.0)
