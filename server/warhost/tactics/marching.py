"""Squads out of battle. Only the leader finds a way; the rest keep their places around it."""

import math

from warhost.agents.minds import Ordered, Orders
from warhost.core.kernels import helper, kernel
from warhost.core.records import ByteTable, Ints
from warhost.core.schema import TICK_S
from warhost.tactics.ordering import direction, give, spot_toward
from warhost.tactics.squads import (
    NO_PLAY,
    Drill,
    Drills,
    Leave,
    Plays,
    Squad,
    Squads,
    Task,
    Waypoints,
)
from warhost.terrain.lines import length
from warhost.world.bodies import Bodies, Body, State
from warhost.world.events import NO_FACTION, Happened, Log, note
from warhost.world.kinds import Kinds
from warhost.world.motors import Motor, Motors

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
SLOT_LEAD = 1.5  # thinks ahead that a follower aims, so that it never arrives and has to stop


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
def _stand_around(
    squad: Squad, drill: Drill, bodies: Bodies, orders: Orders, cost: ByteTable, kind: int
) -> None:
    """A sunflower of posts at the goal. Those still far from theirs get an order of `kind`."""
    x, y = squad.goal_x, squad.goal_y
    for index in range(squad.headcount):
        row = squad.members[index]
        radius = 0.0 if row == squad.leader else drill.spacing_m * math.sqrt(index + 1)
        angle = index * GOLDEN_ANGLE
        post_x, post_y = spot_toward(
            cost, x, y, x + radius * math.cos(angle), y + radius * math.sin(angle)
        )
        recalled = orders[row].kind != Ordered.HOLD  # and so comes all the way back
        slack_m = drill.arrive_m if recalled else drill.wait_beyond_m
        far = length(post_x - bodies[row].x, post_y - bodies[row].y) > slack_m
        give(orders[row], kind if far else Ordered.HOLD.value, post_x, post_y, drill.pace)


@helper
def _form_column(
    squad: Squad,
    drill: Drill,
    bodies: Bodies,
    kinds: Kinds,
    orders: Orders,
    cost: ByteTable,
    kind: int,
    speed: float,
) -> None:
    """Two abreast behind the leader, who is moving at `speed`."""
    leader, ahead_x, ahead_y = bodies[squad.leader], squad.heading_x, squad.heading_y
    lead_s, place = SLOT_LEAD * drill.think_ticks * TICK_S, 0
    for index in range(squad.headcount):
        row = squad.members[index]
        body = bodies[row]
        if row == squad.leader or body.state != State.ALIVE:
            continue
        along = speed * lead_s - drill.spacing_m * (1 + place // 2)
        across = drill.spacing_m * (place % 2 - 0.5)
        wished_x = leader.x + ahead_x * along - ahead_y * across
        wished_y = leader.y + ahead_y * along + ahead_x * across
        x, y = spot_toward(cost, leader.x, leader.y, wished_x, wished_y)
        needed = length(x - body.x, y - body.y) / lead_s
        give(orders[row], kind, x, y, min(needed / max(kinds[body.archetype].speed, 1e-6), 1.0))
        place += 1


@helper
def _is_there(squad: Squad, drill: Drill, leader: Body) -> bool:
    return bool(length(squad.goal_x - leader.x, squad.goal_y - leader.y) <= drill.arrive_m)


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


@kernel
def march(
    due: Ints,
    squads: Squads,
    drills: Drills,
    plays: Plays,
    waypoints: Waypoints,
    bodies: Bodies,
    kinds: Kinds,
    motors: Motors,
    orders: Orders,
    cost: ByteTable,
    log: Log,
) -> None:
    for index in due:
        squad = squads[index]
        drill, leader, motor = drills[squad.drill], bodies[squad.leader], motors[squad.leader]
        for member in range(squad.headcount):
            orders[squad.members[member]].leader = leader.id
        fighting = squad.play != NO_PLAY
        if fighting and plays[squad.play].leave == Leave.STAY:
            continue
        if length(squad.home_x - leader.x, squad.home_y - leader.y) <= drill.arrive_m:
            squad.routed = False
        if squad.task == Task.PATROL:
            _next_stop(
                squad,
                waypoints,
                leader.x,
                leader.y,
                _is_there(squad, drill, leader) or motor.no_way,
            )
        there = _is_there(squad, drill, leader) and (
            squad.task != Task.PATROL or squad.route_count == 1
        )
        hurried = fighting or squad.routed or squad.task == Task.WITHDRAW
        kind = Ordered.WITHDRAW if hurried else Ordered.MARCH
        if there and not squad.routed:
            if not squad.arrived:
                squad.arrived = True
                note(log, Happened.ARRIVED, index, NO_FACTION, squad.x, squad.y)
            if fighting:  # there is nowhere further to break off to, so the fight starts afresh
                squad.play, squad.engaged_x, squad.engaged_y = NO_PLAY, squad.x, squad.y
            _stand_around(squad, drill, bodies, orders, cost, kind)
            continue
        x, y = (squad.home_x, squad.home_y) if squad.routed else (squad.goal_x, squad.goal_y)
        speed = squad.slowest * (1.0 if hurried else _marching_pace(squad, drill))
        give(orders[squad.leader], kind, x, y, speed / max(kinds[leader.archetype].speed, 1e-6))
        _wheel(squad, motor, x - leader.x, y - leader.y)
        # By its real speed: places set ahead of a leader who is held up would hold it up more.
        speed = min(speed, length(motor.step_x, motor.step_y) / TICK_S)
        _form_column(squad, drill, bodies, kinds, orders, cost, kind, speed)
