"""Routes round obstacles, searched for within a budget of work a tick.

Each request gets a short search first. Only those that need more join the second queue, where
one search at a time carries on from tick to tick, so a long way round holds up nobody else.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import ByteTable, IntTable, record
from warhost.terrain.ground import Terrain
from warhost.terrain.jumps import STEP_X, STEP_Y, Jumps
from warhost.terrain.lines import length, mean_along
from warhost.terrain.search import Outcome, Search, advance, begin, turn_around
from warhost.world.bodies import NO_ROW, Bodies, Body
from warhost.world.motors import Motor, Motors

MOST_WAYPOINTS = 24  # a longer route is walked this far, then searched for again
SHORT_SEARCH = 150  # cells expanded
EXACT_SEARCH = 15_000
RUSH_HOUR, LONG_RUSH_HOUR = 16, 4  # with more waiting in a queue, a good path will do
ERRAND_M = 80.0  # a trip any longer may still wait for the best, in the second queue
CELLS_PER_EXPANSION = 16  # walked by a line, for about the same work
TOLERANCE = 1.05  # a straighter line may cost this much more
SHORT, LONG = 0, 1

ROUTE = record(
    goal_x=np.float32,
    goal_y=np.float32,
    count=np.int16,
    at=np.int16,
    partial=np.bool_,
    xs=(np.float32, MOST_WAYPOINTS),
    ys=(np.float32, MOST_WAYPOINTS),
)
QUEUE = record(head=np.int32, length=np.int32, under_way=np.bool_)

Route = Annotated[Any, ROUTE]
Routes = Annotated[NDArray[Any], ROUTE]


class Requests(NamedTuple):
    queues: Annotated[NDArray[Any], QUEUE]  # SHORT and LONG
    rows: IntTable  # a ring for each


def new_requests(capacity: int) -> Requests:
    return Requests(np.zeros(2, QUEUE), np.zeros((2, capacity), np.int32))


@inlined
def enqueue(requests: Requests, lane: int, row: int) -> None:
    queue = requests.queues[lane]
    requests.rows[lane, (queue.head + queue.length) % requests.rows.shape[1]] = row
    queue.length += 1


@inlined
def head_for_waypoint(motor: Motor, route: Route, index: int) -> None:
    route.at = index
    motor.way_x, motor.way_y, motor.on_route = route.xs[index], route.ys[index], True


@helper
def _first_wanted(requests: Requests, lane: int, motors: Motors) -> int:
    """The row at the head of a queue, once those that no longer need a route are dropped."""
    queue = requests.queues[lane]
    while queue.length > 0:
        row = requests.rows[lane, queue.head]
        if motors[row].wants_route:
            return int(row)
        motors[row].queued = queue.under_way = False
        queue.head, queue.length = (queue.head + 1) % requests.rows.shape[1], queue.length - 1
    return NO_ROW


@helper
def _take_route(search: Search, cost: ByteTable, body: Body, motor: Motor, route: Route) -> int:
    """Straighten a found path into waypoints, and return the work that took."""
    turn_around(search)
    nodes, walked, count = search.nodes, 0.0, 0
    node = max(nodes[0].parent, 0)
    from_x, from_y, from_spent = float(body.x), float(body.y), 0.0
    if (
        node
        and mean_along(cost, from_x, from_y, nodes[node].x + 0.5, nodes[node].y + 0.5) == np.inf
    ):
        # Off-centre behind a corner. The path's second cell is open to it, and is a step forward.
        from_x = route.xs[0] = nodes[0].x + 0.5 + STEP_X[nodes[node].heading]
        from_y = route.ys[0] = nodes[0].y + 0.5 + STEP_Y[nodes[node].heading]
        count = 1
    while node >= 0 and count < MOST_WAYPOINTS:
        following = nodes[node].parent
        if following >= 0:
            to_x, to_y = nodes[following].x + 0.5, nodes[following].y + 0.5
            metres = length(to_x - from_x, to_y - from_y)
            walked += metres
            by_path = nodes[following].spent - from_spent
            if mean_along(cost, from_x, from_y, to_x, to_y) * metres <= by_path * TOLERANCE:
                node = following
                continue
        from_x = route.xs[count] = nodes[node].x + 0.5
        from_y = route.ys[count] = nodes[node].y + 0.5
        from_spent, node, count = nodes[node].spent, following, count + 1
    route.count, route.partial = count, node >= 0
    head_for_waypoint(motor, route, 0)
    return int(walked) // CELLS_PER_EXPANSION


@routine
def serve_requests(
    requests: Requests,
    lane: int,
    search: Search,
    terrain: Terrain,
    jumps: Jumps,
    bodies: Bodies,
    motors: Motors,
    routes: Routes,
    budget: int,
) -> int:
    """Search for one queue's routes until `budget` is spent, and return what is left of it."""
    queue, progress = requests.queues[lane], search.progress[0]
    cost = terrain.cost
    while budget > 0:
        row = _first_wanted(requests, lane, motors)
        if row == NO_ROW:
            break
        body, motor, route = bodies[row], motors[row], routes[row]
        # Far over mixed ground, the cheapest way takes seconds to prove. A good one will do.
        hurry = (
            queue.under_way
            and progress.expanded > EXACT_SEARCH
            and progress.estimate < terrain.dear
        )
        if hurry or not queue.under_way:
            near = length(route.goal_x - body.x, route.goal_y - body.y) < ERRAND_M
            hurry |= (
                queue.length > LONG_RUSH_HOUR if lane == LONG else near and queue.length > RUSH_HOUR
            )
            estimate = terrain.dear if hurry else terrain.cheapest
            begin(search, int(body.x), int(body.y), int(route.goal_x), int(route.goal_y), estimate)
        before = progress.expanded
        outcome = advance(search, cost, jumps, budget if lane == LONG else SHORT_SEARCH)
        budget -= progress.expanded - before + 1
        queue.under_way = outcome == Outcome.SEARCHING and lane == LONG
        if queue.under_way:
            break
        queue.head, queue.length = (queue.head + 1) % requests.rows.shape[1], queue.length - 1
        if outcome == Outcome.SEARCHING:
            enqueue(requests, LONG, row)
            continue
        motor.queued = motor.wants_route = False
        if outcome == Outcome.FOUND:
            budget -= _take_route(search, cost, body, motor, route)
            if int(route.goal_x) != progress.goal_x or int(route.goal_y) != progress.goal_y:
                route.goal_x, route.goal_y = progress.goal_x + 0.5, progress.goal_y + 0.5
    return budget
