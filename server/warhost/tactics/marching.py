"""Squads out of battle. Only the leader finds a way; the rest keep their places around it."""

import math

from warhost.agents.minds import FREE, Ordered
from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import Ints
from warhost.core.schema import TICK_S
from warhost.tactics.ambushing import lie_in_wait, set_trap
from warhost.tactics.formations import frontage, slot
from warhost.tactics.ordering import Field, direction, give, role_of, spot_toward
from warhost.tactics.squads import NO_PLAY, NO_SQUAD, Squad, Squads, Task
from warhost.tactics.staff import Staff
from warhost.tactics.tables import Drill, Leave, Role, Shape, Waypoints
from warhost.terrain.lines import length
from warhost.world.bodies import LONG_AGO, NOBODY, Body, State
from warhost.world.motors import Motor

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
# How far beyond its next orders a follower aims, so that it never arrives and has to stop.
SLOT_LEAD_S = 0.5
PASSES_WITHIN_M = 9.0  # of a via


@helper
def _next_stop(squad: Squad, waypoints: Waypoints, x: float, y: float, move_on: bool) -> None:
    if squad.route_at < 0:  # join the route at its nearest point
        nearest = math.inf
        for index in range(squad.route_count):
            stop = waypoints[squad.route_start + index]
            if length(stop.x - x, stop.y - y) < nearest:
                squad.route_at, nearest = index, length(stop.x - x, stop.y - y)
    elif move_on and squad.route_count > 1:
        first, last = (
            waypoints[squad.route_start],
            waypoints[squad.route_start + squad.route_count - 1],
        )
        if not 0 <= squad.route_at + squad.route_step < squad.route_count:
            if first.x == last.x and first.y == last.y:  # a ring is walked round and round
                squad.route_at = squad.route_count - 1 - squad.route_at
            else:
                squad.route_step = -squad.route_step
        squad.route_at += squad.route_step
    stop = waypoints[squad.route_start + squad.route_at]
    squad.goal_x, squad.goal_y = stop.x, stop.y


@helper
def _stand_around(field: Field, squad: Squad, drill: Drill, kind: int) -> None:
    """A sunflower of posts at the goal, or a ring round one that it guards.

    Those still far from theirs get an order of `kind`.
    """
    x, y, guards = squad.goal_x, squad.goal_y, squad.task == Task.PROTECT or squad.charge != NOBODY
    for index in range(squad.headcount):
        row = squad.members[index]
        body, order = field.bodies[row], field.orders[row]
        radius = 0.0 if row == squad.leader else drill.spacing_m * math.sqrt(index + 1)
        angle = index * GOLDEN_ANGLE
        if guards:
            radius = drill.spacing_m * max(squad.headcount / math.tau, 1.5)
            radius *= 1.0 if role_of(field, row) == Role.FRONT else 0.6
            angle = math.tau * index / squad.headcount
        post_x, post_y = spot_toward(
            field.room, x, y, x + radius * math.cos(angle), y + radius * math.sin(angle)
        )
        recalled = order.kind != Ordered.HOLD  # and so comes all the way back
        slack_m = drill.arrive_m if recalled else drill.wait_beyond_m
        far = length(post_x - body.x, post_y - body.y) > slack_m
        pace = 1.0 if squad.charge != NOBODY else drill.pace
        give(order, kind if far else Ordered.HOLD.value, post_x, post_y, pace, FREE)


@helper
def _follow_leader(field: Field, squad: Squad, drill: Drill, kind: int, speed: float) -> None:
    """In the marching formation, behind a leader who is moving at `speed`."""
    leader, ahead_x, ahead_y = field.bodies[squad.leader], squad.heading_x, squad.heading_y
    lead_s, place, followers = SLOT_LEAD_S + drill.think_ticks * TICK_S, 0, squad.alive - 1
    left_m, right_m = frontage(field.room, leader.x, leader.y, ahead_x, ahead_y)
    # The tail may still be in a gap that the head has left.
    behind_left, behind_right = frontage(field.room, squad.x, squad.y, ahead_x, ahead_y)
    left_m, right_m = min(left_m, behind_left), min(right_m, behind_right)
    for index in range(squad.headcount):
        row = squad.members[index]
        body = field.bodies[row]
        if row == squad.leader or body.state != State.ALIVE:
            continue
        along, across = slot(drill.formation, place, followers, drill.spacing_m, left_m, right_m)
        along += speed * lead_s - (0.0 if drill.formation == Shape.RING else drill.spacing_m)
        wished_x = leader.x + ahead_x * along - ahead_y * across
        wished_y = leader.y + ahead_y * along + ahead_x * across
        x, y = spot_toward(field.room, leader.x, leader.y, wished_x, wished_y)
        pace = (
            length(x - body.x, y - body.y) / lead_s / max(field.kinds[body.archetype].speed, 1e-6)
        )
        give(field.orders[row], kind, x, y, min(pace, 1.0), FREE)
        place += 1


@helper
def _marching_pace(squad: Squad, drill: Drill) -> float:
    column_m = drill.spacing_m * (squad.alive // 2)
    strung_out = squad.straggling_m > column_m + drill.wait_beyond_m
    return float(drill.waiting_pace if strung_out else drill.pace)


@helper
def _wheel(squad: Squad, leader: Motor, to_goal_x: float, to_goal_y: float) -> None:
    """Face the way the leader walks. Some of the old heading is kept, or the column would whip."""
    moving = length(leader.step_x, leader.step_y) > 0
    x, y = direction(leader.step_x, leader.step_y) if moving else direction(to_goal_x, to_goal_y)
    squad.heading_x, squad.heading_y = direction(squad.heading_x / 2 + x, squad.heading_y / 2 + y)


@inlined
def _destination(squads: Squads, squad: Squad) -> tuple[float, float, int]:
    """Where it is bound, and with what order."""
    if squad.routed:
        return squad.home_x, squad.home_y, Ordered.ROUT.value
    if squad.aiding != NO_SQUAD:
        friend = squads[squad.aiding]
        return friend.enemy_x, friend.enemy_y, Ordered.AID.value
    if squad.play != NO_PLAY or squad.task == Task.WITHDRAW:
        return squad.goal_x, squad.goal_y, Ordered.WITHDRAW.value
    if squad.task == Task.AMBUSH and squad.trap_set:
        return squad.trap_x, squad.trap_y, Ordered.MARCH.value
    kind = Ordered.PATROL if squad.task == Task.PATROL else Ordered.MARCH
    return squad.goal_x, squad.goal_y, kind.value


@inlined
def _by_way_of(squad: Squad, leader: Body, x: float, y: float) -> tuple[float, float]:
    """The next via on the way that strategy chose, or else the goal itself."""
    while squad.via_count > 0:
        via_x, via_y = squad.via_xs[squad.via_count - 1], squad.via_ys[squad.via_count - 1]
        if length(via_x - leader.x, via_y - leader.y) > PASSES_WITHIN_M:
            return via_x, via_y
        squad.via_count -= 1
    return x, y


@routine
def march(
    field: Field,
    staff: Staff,
    squads: Squads,
    due: Ints,
    count: int,
    waypoints: Waypoints,
    chokepoints: Waypoints,
) -> None:
    for index in due[:count]:
        squad = squads[index]
        drill, leader = staff.drills[squad.drill], field.bodies[squad.leader]
        motor = field.motors[squad.leader]
        for member in range(squad.headcount):
            field.orders[squad.members[member]].leader = leader.id
        if squad.task == Task.AMBUSH:
            set_trap(field, squad, chokepoints)
        if squad.play != NO_PLAY and staff.plays[squad.play].leave == Leave.STAY:
            continue
        if length(squad.home_x - leader.x, squad.home_y - leader.y) <= drill.arrive_m:
            squad.contact_tick = LONG_AGO if squad.routed else squad.contact_tick  # the chase ends
            squad.routed = False
        if squad.task == Task.PATROL and squad.aiding == NO_SQUAD:
            at_stop = length(squad.goal_x - leader.x, squad.goal_y - leader.y) <= drill.arrive_m
            _next_stop(squad, waypoints, leader.x, leader.y, at_stop or motor.no_way)
        x, y, kind = _destination(squads, squad)
        lurks = squad.task == Task.AMBUSH and squad.trap_set and kind == Ordered.MARCH
        settled = squad.arrived and (lurks or squad.task in (Task.PROTECT, Task.ESCORT))
        there = length(x - leader.x, y - leader.y) <= drill.arrive_m + settled * drill.wait_beyond_m
        stays = kind != Ordered.ROUT and kind != Ordered.AID
        if there and stays and (squad.task != Task.PATROL or squad.route_count == 1):
            squad.via_count = 0
            squad.arrived = True
            if squad.play != NO_PLAY:  # with nowhere further to break off to, it fights afresh
                squad.play, squad.engaged_x, squad.engaged_y = NO_PLAY, squad.x, squad.y
                squad.chase_tick = squad.contact_tick
            if lurks:
                lie_in_wait(field, squad, drill, drill.ambush_m, 0.0)
            else:
                _stand_around(field, squad, drill, kind)
            continue
        if stays:
            x, y = _by_way_of(squad, leader, x, y)
        hurried = kind != Ordered.MARCH and kind != Ordered.PATROL
        speed = squad.slowest * (1.0 if hurried or squad.charge else _marching_pace(squad, drill))
        pace = speed / max(field.kinds[leader.archetype].speed, 1e-6)
        give(field.orders[squad.leader], kind, x, y, pace, FREE)
        _wheel(squad, motor, x - leader.x, y - leader.y)
        # By its real speed: places set ahead of a leader who is held up would hold it up more.
        _follow_leader(
            field, squad, drill, kind, min(speed, length(motor.step_x, motor.step_y) / TICK_S)
        )
