"""Giving one member an order."""

from warhost.agents.minds import Order, Ordered, Orders
from warhost.core.kernels import helper, inlined
from warhost.core.records import ByteTable
from warhost.tactics.squads import Role, Troops
from warhost.terrain.lines import is_walkable, length, mean_along
from warhost.world.bodies import NOBODY, Bodies, State


@inlined
def give(order: Order, kind: int, x: float, y: float, pace: float) -> None:
    order.kind, order.x, order.y, order.pace, order.target = kind, x, y, pace, NOBODY


@helper
def is_spare(bodies: Bodies, troops: Troops, orders: Orders, row: int) -> bool:
    """Whether a member is a steady front-liner with no special duty."""
    body = bodies[row]
    steady = body.state == State.ALIVE and not body.retreating
    return bool(
        steady and troops[body.archetype].role == Role.FRONT and orders[row].kind == Ordered.ENGAGE
    )


@helper
def can_walk(cost: ByteTable, from_x: float, from_y: float, x: float, y: float) -> bool:
    """Whether the straight way between two points, which may be anywhere, is open."""
    ends_open = is_walkable(cost, from_x, from_y) and is_walkable(cost, x, y)
    return ends_open and mean_along(cost, from_x, from_y, x, y) < 1e9


@helper
def spot_toward(
    cost: ByteTable, from_x: float, from_y: float, x: float, y: float
) -> tuple[float, float]:
    """A wished-for spot, drawn back toward a member's own until nothing stands between."""
    for share in (1.0, 0.6, 0.3):
        near_x, near_y = from_x + (x - from_x) * share, from_y + (y - from_y) * share
        if can_walk(cost, from_x, from_y, near_x, near_y):
            return near_x, near_y
    return from_x, from_y


@helper
def direction(dx: float, dy: float) -> tuple[float, float]:
    far = length(dx, dy)
    return (dx / far, dy / far) if far > 1e-6 else (1.0, 0.0)
