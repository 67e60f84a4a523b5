"""Formations: a slot for each member, in a shape that narrows where the ground does."""

import math

from warhost.agents.minds import KEEP_MOVING, Ordered
from warhost.core.kernels import helper, inlined
from warhost.core.records import ByteTable
from warhost.core.schema import TICK_S
from warhost.tactics.ordering import (
    Field,
    direction,
    give,
    is_free,
    is_spare,
    role_of,
    spot_toward,
)
from warhost.tactics.squads import Squad, Task
from warhost.tactics.tables import Drill, Play, Role, Shape
from warhost.terrain.lines import is_walkable, length

WIDEST_M = 12.0  # to either side
LOOK_AHEAD_M = 3.0
RANK_DEPTH = 1.5  # in spacings, between the front-liners and those behind them
PINS_FROM_M = 2.0
LEAD_S = 1.0  # a moving formation's slots are this far ahead, so that nobody arrives and stops


@helper
def room_beside(
    room: ByteTable, x: float, y: float, ahead_x: float, ahead_y: float, side: int
) -> float:
    """Metres of open ground to the right (1) or left (-1) of a spot."""
    surely_m = int(room[int(y), int(x)]) - 2.0 if is_walkable(room, x, y) else 0.0
    metres = min(max(surely_m, 0.0), WIDEST_M)
    while metres < WIDEST_M and is_walkable(
        room, x - ahead_y * side * (metres + 0.5), y + ahead_x * side * (metres + 0.5)
    ):
        metres += 0.5
    return metres


@helper
def frontage(
    room: ByteTable, x: float, y: float, ahead_x: float, ahead_y: float
) -> tuple[float, float]:
    """The room to the left and right, at the narrowest of the next few metres."""
    left = right = WIDEST_M
    for step in range(int(LOOK_AHEAD_M) + 1):
        at_x, at_y = x + ahead_x * step, y + ahead_y * step
        if not is_walkable(room, at_x, at_y):
            break
        left = min(left, room_beside(room, at_x, at_y, ahead_x, ahead_y, -1))
        right = min(right, room_beside(room, at_x, at_y, ahead_x, ahead_y, 1))
    return left, right


@helper
def slot(
    shape: int, place: int, count: int, spacing_m: float, left_m: float, right_m: float
) -> tuple[float, float]:
    """Metres ahead of and to the right of the head, for one of `count`, in order from the left."""
    fits = max(int((left_m + right_m) / spacing_m), 1) if spacing_m > 0 else count
    radius = max(count * spacing_m / math.tau, spacing_m)
    if shape == Shape.RING and radius <= min(left_m, right_m):
        angle = math.tau * (place + 0.5) / count - math.pi
        return radius * math.cos(angle), radius * math.sin(angle)
    abreast = min(2 if shape == Shape.COLUMN else count, fits, count)
    rank, file = place // abreast, place % abreast
    half_m = (abreast - 1) * spacing_m / 2
    middle_m = min(max(0.0, half_m + spacing_m / 2 - left_m), right_m - half_m - spacing_m / 2)
    across = (file - (min(abreast, count - rank * abreast) - 1) / 2) * spacing_m
    swept = abs(across) * 0.8 if shape == Shape.WEDGE else 0.0
    return -rank * spacing_m - swept, across + middle_m


@inlined
def _head(field: Field, squad: Squad) -> tuple[float, float, int]:
    """The middle of the spare front-liners, or failing them of the squad, and how many they are."""
    count, sum_x, sum_y = 0, 0.0, 0.0
    for index in range(squad.headcount):
        body = field.bodies[squad.members[index]]
        if is_spare(field, squad.members[index]):
            count, sum_x, sum_y = count + 1, sum_x + body.x, sum_y + body.y
    return (sum_x / count, sum_y / count, count) if count else (squad.x, squad.y, 0)


@inlined
def _place_in_rank(
    field: Field, squad: Squad, row: int, ahead_x: float, ahead_y: float
) -> tuple[int, int]:
    """Its place from the left in its rank, so that nobody crosses over, and the rank's number."""
    place = count = 0
    in_front, body = role_of(field, row) == Role.FRONT, field.bodies[row]
    for index in range(squad.headcount):
        other = squad.members[index]
        if is_free(field, other) and (role_of(field, other) == Role.FRONT) == in_front:
            fellow = field.bodies[other]
            offset = (fellow.y - body.y) * ahead_x - (fellow.x - body.x) * ahead_y
            place, count = place + (offset < 0 or (offset == 0 and other < row)), count + 1
    return place, count


@helper
def form_up(field: Field, squad: Squad, drill: Drill, play: Play, just_begun: bool) -> None:
    """Face the enemy with the front-liners first. The shape advances, stands or pulls back."""
    x, y, fronts = _head(field, squad)
    if just_begun:
        guards = squad.task == Task.PROTECT and play.pace == 0  # and so stands on the place itself
        squad.play_x, squad.play_y = (squad.goal_x, squad.goal_y) if guards else (x, y)
    if play.pace == 0:
        x, y = squad.play_x, squad.play_y
    if not is_walkable(field.room, x, y):
        x, y = field.bodies[squad.leader].x, field.bodies[squad.leader].y
    ahead_x, ahead_y = direction(squad.enemy_x - x, squad.enemy_y - y)
    speed, way_x, way_y = squad.slowest * abs(play.pace), ahead_x, ahead_y
    if squad.flankers and play.pace > 0:  # timed by the flankers
        gap_m = length(squad.enemy_x - x, squad.enemy_y - y)
        speed = min(speed, max(gap_m - PINS_FROM_M, 0.1) / max(squad.flank_s, 0.1))
    if play.pace < 0:  # homeward, if that is at all away from the enemy
        home_x, home_y = direction(squad.home_x - x, squad.home_y - y)
        homeward = 2.0 * (home_x * ahead_x + home_y * ahead_y < 0)
        way_x, way_y = direction(home_x * homeward - ahead_x, home_y * homeward - ahead_y)
    lead_m = speed * (LEAD_S + drill.think_ticks * TICK_S)
    x, y = spot_toward(field.room, x, y, x + way_x * lead_m, y + way_y * lead_m)
    left_m, right_m = frontage(field.room, x, y, ahead_x, ahead_y)
    # The shape is centred on its middle, or a deep one would creep backward.
    middle_m = rear_m = 0.0
    for place in range(fronts):
        along, _ = slot(play.formation, place, fronts, drill.spacing_m, left_m, right_m)
        middle_m, rear_m = middle_m + along / fronts, min(rear_m, along)
    depth_m = RANK_DEPTH * drill.spacing_m * (fronts > 0) - rear_m
    for index in range(squad.headcount):
        row = squad.members[index]
        body = field.bodies[row]
        if not is_free(field, row):
            continue
        place, count = _place_in_rank(field, squad, row, ahead_x, ahead_y)
        in_front = role_of(field, row) == Role.FRONT
        inside = play.formation == Shape.RING and fronts > 2
        shape = play.formation if in_front or inside or fronts == 0 else Shape.LINE.value
        spacing_m = drill.spacing_m * (0.5 if inside and not in_front else 1.0)
        along, across = slot(shape, place, count, spacing_m, left_m, right_m)
        along -= middle_m + (0.0 if in_front or inside else depth_m)
        wished_x = x + ahead_x * along - ahead_y * across
        wished_y = y + ahead_y * along + ahead_x * across
        to_x, to_y = spot_toward(field.room, x, y, wished_x, wished_y)
        needed = length(to_x - body.x, to_y - body.y) / (LEAD_S + drill.think_ticks * TICK_S)
        pace = min(needed / max(field.kinds[body.archetype].speed, 1e-6), 1.0) if speed else 1.0
        give(field.orders[row], Ordered.FORM, to_x, to_y, pace, play.slack_m)
    for index in range(squad.headcount if play.pace < 0 else 0):
        order = field.orders[squad.members[index]]
        if order.kind == Ordered.FORM:
            order.kind, order.slack_m = Ordered.PULL_BACK, KEEP_MOVING
