"""How each body gets to its goal: straight, by the route it has, or by asking for another."""

import math

from warhost.core.kernels import helper, inlined, routine
from warhost.terrain.ground import Terrain, nearest_on_island
from warhost.terrain.lines import is_clear, is_walkable, length, mean_along
from warhost.world.bodies import NO_ROW, Bodies, Body, State, living_row, on_beat
from warhost.world.motors import Mode, Motor, Motors
from warhost.world.routes import (
    SHORT,
    TOLERANCE,
    Requests,
    Route,
    Routes,
    enqueue,
    head_for_waypoint,
)

NEARBY_M = 20.0  # within this, a clear line beats any road
NEAREST_FOOTING = 8  # how far from a blocked goal a body will settle for, in cells
GOAL_DRIFT = 0.2  # a route serves until its goal has moved this share of the way left
CORNER_M = 2.5  # this close to a waypoint, a body may turn for the next
JOSTLED_M = 0.5  # in a crowd, this is as close to a waypoint as one may ever get
FLIGHT_PROBE_M = 2.0
FLIGHT_TURNS = (0, 1, -1, 2, -2, 3, -3)  # in twelfths of a circle


@inlined
def _head_for(x: float, y: float, motor: Motor, route: Route) -> None:
    """Make a route of one spot. A body's own spot makes it stand and wait."""
    route.xs[0], route.ys[0], route.count, route.partial = x, y, 1, True
    head_for_waypoint(motor, route, 0)


@helper
def _goes_straight(terrain: Terrain, body: Body, x: float, y: float) -> bool:
    cost, cheapest = terrain.cost, terrain.cheapest
    if length(x - body.x, y - body.y) < NEARBY_M:
        return is_clear(terrain.room, body.x, body.y, x, y)
    ends_are_cheap = cost[int(body.y), int(body.x)] == cheapest == cost[int(y), int(x)]
    return bool(ends_are_cheap and mean_along(cost, body.x, body.y, x, y) <= cheapest)


@helper
def _keeps_to_route(terrain: Terrain, body: Body, motor: Motor, route: Route) -> bool:
    cost = terrain.cost
    at, to_go = route.at, length(motor.way_x - body.x, motor.way_y - body.y)
    if at + 1 < route.count and to_go < CORNER_M:
        next_x, next_y = route.xs[at + 1], route.ys[at + 1]
        cutting = mean_along(cost, body.x, body.y, next_x, next_y)
        # Turning early for a long leg would mean walking all of it beside the road.
        as_good = cutting <= mean_along(cost, motor.way_x, motor.way_y, next_x, next_y) * TOLERANCE
        if cutting < math.inf and (as_good or to_go < JOSTLED_M):
            head_for_waypoint(motor, route, at + 1)
    elif at + 1 == route.count and route.partial:
        return False
    return is_clear(terrain.room, body.x, body.y, motor.way_x, motor.way_y)


@helper
def _find_way(
    terrain: Terrain, body: Body, motor: Motor, route: Route, goal_x: float, goal_y: float
) -> None:
    island = terrain.island[int(body.y), int(body.x)]
    found, x, y = nearest_on_island(terrain.island, island, goal_x, goal_y, NEAREST_FOOTING)
    motor.no_way = not found
    if not found:
        motor.wants_route = False
        _head_for(body.x, body.y, motor, route)
        return
    far = length(x - body.x, y - body.y)
    same_goal = length(x - route.goal_x, y - route.goal_y) <= GOAL_DRIFT * far
    served = motor.on_route and same_goal and _keeps_to_route(terrain, body, motor, route)
    if served and far >= NEARBY_M:
        return
    if _goes_straight(terrain, body, x, y):
        _head_for(x, y, motor, route)
        motor.on_route, motor.wants_route = x != goal_x or y != goal_y, False
    elif not served:
        route.goal_x, route.goal_y, motor.wants_route = x, y, True
        if not motor.on_route:  # until the route comes, set off if the straight way is open
            is_open = is_clear(terrain.room, body.x, body.y, x, y)
            _head_for(x if is_open else body.x, y if is_open else body.y, motor, route)


@helper
def _find_escape(terrain: Terrain, body: Body, motor: Motor, route: Route) -> None:
    """Run directly away if the ground allows, or else as nearly so as it does."""
    away = math.atan2(body.y - motor.goal_y, body.x - motor.goal_x)
    # Having turned one way along a wall, keep to it.
    leaning = math.cos(away) * motor.step_y - math.sin(away) * motor.step_x
    for turn in FLIGHT_TURNS:
        angle = away + math.copysign(math.pi / 6, leaning) * turn
        x = body.x + FLIGHT_PROBE_M * math.cos(angle)
        y = body.y + FLIGHT_PROBE_M * math.sin(angle)
        if is_walkable(terrain.room, x, y) and is_clear(terrain.room, body.x, body.y, x, y):
            _head_for(x, y, motor, route)
            motor.on_route, motor.no_way = turn != 0, False
            return
    motor.no_way = True
    _head_for(body.x, body.y, motor, route)


@routine
def navigate(
    terrain: Terrain,
    bodies: Bodies,
    motors: Motors,
    routes: Routes,
    requests: Requests,
    first_player: int,
    tick: int,
) -> None:
    for row in range(len(bodies)):
        body, motor = bodies[row], motors[row]
        if not (on_beat(row, tick) or (row >= first_player and motor.fresh)):
            continue
        motor.fresh = False
        if body.state != State.ALIVE or motor.mode in (Mode.HALT, Mode.STEER):
            continue
        x, y = motor.goal_x, motor.goal_y
        if motor.mode == Mode.CHASE:
            quarry = living_row(bodies, motor.quarry)
            if quarry == NO_ROW:
                continue
            x, y = bodies[quarry].x, bodies[quarry].y
        needed = (
            FLIGHT_PROBE_M if motor.mode == Mode.FLEE else max(abs(x - body.x), abs(y - body.y))
        )
        if needed < min(terrain.room[int(body.y), int(body.x)] - 1.0, NEARBY_M):
            motor.on_route = motor.wants_route = motor.quarry_hidden = motor.no_way = False
        elif motor.mode == Mode.FLEE:
            _find_escape(terrain, body, motor, routes[row])
        else:
            if motor.mode == Mode.CHASE:
                motor.quarry_hidden = not is_clear(terrain.sight_room, body.x, body.y, x, y)
            _find_way(terrain, body, motor, routes[row], x, y)
            if motor.wants_route and not motor.queued:
                motor.queued = True
                enqueue(requests, SHORT, row)
