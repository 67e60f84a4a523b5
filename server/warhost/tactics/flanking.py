"""The flank and the pincer: some go round the enemy while the rest hold its attention."""

import math

from warhost.agents.minds import KEEP_MOVING, Ordered
from warhost.core.kernels import helper, inlined
from warhost.core.schema import TICKS_PER_S
from warhost.tactics.detours import Flood, find_detours
from warhost.tactics.ordering import (
    Field,
    can_walk,
    direction,
    give,
    is_spare,
    is_steady,
    set_loose,
    spot_toward,
)
from warhost.tactics.squads import MOST_TURNS, Squad
from warhost.tactics.tables import Drill, Play
from warhost.terrain.lines import length
from warhost.world.bodies import NO_ROW

WAYS_LAST_TICKS = 3 * TICKS_PER_S
ARC_STEP = math.radians(40)
PROBES = (math.radians(60), math.radians(100), math.radians(135))
ELBOW_ROOM_M = 4.5
AT_TURN_M = 2.0


@inlined
def _round(
    squad: Squad, back_x: float, back_y: float, wing: int, angle: float, metres: float
) -> tuple[float, float]:
    """The spot so far round the enemy from the pinning line, to the left (0) or right (1)."""
    along, across = metres * math.cos(angle), metres * math.sin(angle) * (2 * wing - 1)
    return (
        squad.enemy_x + back_x * along + back_y * across,
        squad.enemy_y + back_y * along - back_x * across,
    )


@helper
def look_for_ways(field: Field, squad: Squad, drill: Drill, flood: Flood, tick: int) -> None:
    """Now and then, and never while flankers are using what was found."""
    fresh = squad.ways_tick >= squad.engaged_tick and tick - squad.ways_tick < WAYS_LAST_TICKS
    if fresh or squad.flankers or drill.flank_m == 0:
        return
    squad.ways_tick, leader = tick, field.bodies[squad.leader]
    back_x, back_y = direction(squad.x - squad.enemy_x, squad.y - squad.enemy_y)
    radius_m = squad.spread_m + drill.flank_m + ELBOW_ROOM_M
    for wing in range(2):
        x, y, is_open = float(leader.x), float(leader.y), squad.foe_count > 0
        for angle in PROBES:
            next_x, next_y = _round(squad, back_x, back_y, wing, angle, radius_m)
            is_open, x, y = is_open and can_walk(field.room, x, y, next_x, next_y), next_x, next_y
        squad.way_exists[wing] = is_open and can_walk(
            field.room, x, y, squad.enemy_x, squad.enemy_y
        )
        squad.turn_counts[wing] = 0
    if squad.foe_count and not (squad.way_exists[0] or squad.way_exists[1]):
        find_detours(field, squad, flood, radius_m, drill.detour_m)


@helper
def detach_flankers(field: Field, squad: Squad, play: Play) -> None:
    """Send the front-liners who already stand furthest to each side. One always stays to pin."""
    back_x, back_y = direction(squad.x - squad.enemy_x, squad.y - squad.enemy_y)
    wing = (squad.engaged_tick >> 5) & 1  # so that players cannot count on one side
    for _ in range(min(round(play.flank_share * squad.front), squad.front - 1)):
        wing = wing if squad.way_exists[wing] else 1 - wing
        chosen, widest = NO_ROW, -math.inf
        for index in range(squad.headcount):
            row = squad.members[index]
            offset = (field.bodies[row].x * back_y - field.bodies[row].y * back_x) * (2 * wing - 1)
            if is_spare(field, row) and offset > widest:
                chosen, widest = row, offset
        if chosen != NO_ROW and squad.way_exists[wing]:
            field.orders[chosen].kind, squad.has_flanked = Ordered.FLANK, True
            field.parts[chosen].wing, field.parts[chosen].turn = wing, squad.turn_counts[wing]
        wing = 1 - wing if play.wings == 2 else wing


@inlined
def _pinning_line(field: Field, squad: Squad) -> tuple[float, float]:
    """From the enemy toward those who have stayed."""
    dx = dy = 0.0
    for index in range(squad.headcount):
        body = field.bodies[squad.members[index]]
        if is_steady(body) and field.orders[squad.members[index]].kind != Ordered.FLANK:
            dx, dy = dx + body.x - squad.enemy_x, dy + body.y - squad.enemy_y
    return direction(dx, dy)


@helper
def steer_flankers(field: Field, squad: Squad, play: Play) -> None:
    """Along the way that was found, or round an arc that moves with the enemy; then in."""
    back_x, back_y = _pinning_line(field, squad)
    radius_m = squad.spread_m + play.flank_m
    for index in range(squad.headcount):
        row = squad.members[index]
        body, order, part = field.bodies[row], field.orders[row], field.parts[row]
        if order.kind != Ordered.FLANK:
            continue
        if squad.turn_counts[part.wing]:
            turn = part.wing * MOST_TURNS + part.turn - 1
            at_turn = length(squad.turn_xs[turn] - body.x, squad.turn_ys[turn] - body.y) < AT_TURN_M
            part.turn -= at_turn
            arrived, turn = part.turn == 0, max(turn - at_turn, 0)
            x, y = float(squad.turn_xs[turn]), float(squad.turn_ys[turn])
            to_go = length(x - body.x, y - body.y)
            for leg in range(part.wing * MOST_TURNS, turn):
                to_go += length(
                    squad.turn_xs[leg + 1] - squad.turn_xs[leg],
                    squad.turn_ys[leg + 1] - squad.turn_ys[leg],
                )
        else:
            dx, dy = body.x - squad.enemy_x, body.y - squad.enemy_y
            across = (dx * back_y - dy * back_x) * (2 * part.wing - 1)
            angle = math.atan2(across, dx * back_x + dy * back_y)
            tangent = math.acos(min(radius_m / max(length(dx, dy), 1e-6), 1.0))
            onward = min(max(angle, 0.0) + max(tangent, ARC_STEP), math.pi)
            wished_x, wished_y = _round(squad, back_x, back_y, part.wing, onward, radius_m)
            x, y = spot_toward(field.room, body.x, body.y, wished_x, wished_y)
            to_go = max(length(dx, dy) - radius_m, 0.0) + radius_m * (play.flank_angle - angle)
            arrived = abs(angle) >= play.flank_angle or length(x - body.x, y - body.y) < 0.5
        if arrived or not is_steady(body):
            set_loose(order, squad)
            order.kind = Ordered.RAID.value if arrived else order.kind
        else:
            give(order, Ordered.FLANK, x, y, 1.0, KEEP_MOVING)
            squad.flankers += 1
            speed = max(field.kinds[body.archetype].speed, 1e-3)
            squad.flank_s = max(squad.flank_s, to_go / speed + play.head_start_s)
