"""The flank: some go round the enemy's side while the rest hold its attention."""

from warhost.agents.minds import Ordered, Orders
from warhost.core.kernels import helper
from warhost.core.records import ByteTable
from warhost.tactics.ordering import can_walk, direction, give, is_spare, spot_toward
from warhost.tactics.squads import Play, Squad, Troops
from warhost.terrain.lines import length
from warhost.world.bodies import NO_ROW, Bodies, State


@helper
def _turning_point(
    squad: Squad, axis_x: float, axis_y: float, side: int, width_m: float, depth_m: float
) -> tuple[float, float]:
    return (
        squad.enemy_x + axis_x * depth_m - axis_y * side * width_m,
        squad.enemy_y + axis_y * depth_m + axis_x * side * width_m,
    )


@helper
def open_side(squad: Squad, bodies: Bodies, cost: ByteTable, width_m: float, depth_m: float) -> int:
    """1 or -1 for a side of the enemy that can be walked round, or 0 if neither can."""
    leader = bodies[squad.leader]
    axis_x, axis_y = direction(squad.enemy_x - squad.x, squad.enemy_y - squad.y)
    favoured = 1 if squad.engaged_tick & 32 else -1  # so that players cannot count on one side
    for side in (favoured, -favoured):
        x, y = _turning_point(squad, axis_x, axis_y, side, width_m, depth_m)
        if can_walk(cost, leader.x, leader.y, x, y) and can_walk(
            cost, x, y, squad.enemy_x, squad.enemy_y
        ):
            return side
    return 0


@helper
def detach_flankers(
    squad: Squad, play: Play, bodies: Bodies, troops: Troops, orders: Orders, cost: ByteTable
) -> None:
    """Send the front-liners who already stand furthest to the open side."""
    squad.axis_x, squad.axis_y = direction(squad.enemy_x - squad.x, squad.enemy_y - squad.y)
    squad.flank_side = open_side(squad, bodies, cost, play.flank_m, play.depth_m)
    if squad.flank_side == 0:
        return
    for _ in range(min(round(play.flank_share * squad.front), squad.front - 1)):
        chosen, widest = NO_ROW, -1e18
        for index in range(squad.headcount):
            row = squad.members[index]
            body = bodies[row]
            offset = (body.y * squad.axis_x - body.x * squad.axis_y) * squad.flank_side
            if is_spare(bodies, troops, orders, row) and offset > widest:
                chosen, widest = row, offset
        if chosen != NO_ROW:
            orders[chosen].kind, squad.has_flanked = Ordered.FLANK, True


@helper
def steer_flankers(
    squad: Squad, play: Play, spacing_m: float, bodies: Bodies, orders: Orders, cost: ByteTable
) -> None:
    x, y = _turning_point(
        squad, squad.axis_x, squad.axis_y, squad.flank_side, play.flank_m, play.depth_m
    )
    for index in range(squad.headcount):
        row = squad.members[index]
        body = bodies[row]
        if orders[row].kind != Ordered.FLANK or body.state != State.ALIVE:
            continue
        past = (body.x - squad.enemy_x) * squad.axis_x + (body.y - squad.enemy_y) * squad.axis_y
        to_x, to_y = spot_toward(cost, body.x, body.y, x, y)
        if past >= play.depth_m or length(to_x - body.x, to_y - body.y) < spacing_m:
            give(orders[row], Ordered.ENGAGE, squad.enemy_x, squad.enemy_y, 1.0)
        else:
            give(orders[row], Ordered.FLANK, to_x, to_y, 1.0)
