"""A goal's commander: plans, sees each step through, and plans again when one fails."""

import math
from itertools import islice
from operator import attrgetter

import numpy as np

from warhost.core.records import Floats
from warhost.core.schema import ticks
from warhost.strategy.annals import Turn
from warhost.strategy.doctrine import TaskRule
from warhost.strategy.facts.tasks import TaskView
from warhost.strategy.foresight.board import MOST_WAYS
from warhost.strategy.housing import quarter
from warhost.strategy.intel import OWN_LINE
from warhost.strategy.ledger import Goal, Setback
from warhost.strategy.managers import economy, expansion
from warhost.strategy.managers.force_pool import release
from warhost.strategy.managers.goals import close
from warhost.strategy.planning.networks import Planner
from warhost.strategy.planning.supposing import Supposer
from warhost.strategy.realm import Realm
from warhost.strategy.sieges import besieging
from warhost.strategy.sieges.ground import is_walled
from warhost.tactics.squads import Task
from warhost.terrain.ways import trace

# Between two turns of a goal, unless the force pool has news for it.
MANNED_TICKS, WAITING_TICKS = ticks(4), ticks(15)
SIEGE_TICKS = ticks(2)
MOVED_M = 8  # a spot that has moved this far calls for new orders
DEAREST = 100  # times its ground's toll, that `avoids` can make a zone


def run(realm: Realm) -> None:
    """One goal's turn at most, the most overdue, so that many goals never crowd one tick."""
    goal = min(realm.ledger.goals, key=attrgetter("due_tick"), default=None)
    if goal is not None and goal.due_tick <= realm.tick:
        goal.due_tick = realm.tick + (MANNED_TICKS if goal.squads else WAITING_TICKS)
        _command(realm, goal)


def _command(realm: Realm, goal: Goal) -> None:
    tasks, book = realm.charter.doctrine.tasks, realm.theatre.book
    view = TaskView(realm, goal)
    if goal.name in realm.charter.doctrine.spec.foresight.directs and _is_calling(realm, goal):
        goal.plan, goal.step_tick = [], None  # it may wait long, and the plan go stale
    if not goal.plan and not _plan(realm, goal, view):
        return None
    while goal.plan:
        name, task = goal.plan[0], tasks[goal.plan[0]]
        allowed, done, failed = view.weigh(book, task.program)[:, 0].tolist()
        if task.spec.marches and not goal.squads:
            return _lose_army(realm, goal)
        if not allowed and not (done and goal.step_tick is not None):
            return _start_over(goal)
        if goal.step_tick is None:
            goal.step_tick, goal.note = realm.tick, task.spec.shows or name.replace("_", " ")
        if not done:
            if failed:
                return _fail(realm, goal, f"{name!r} failed")
            if task.siege and is_walled(realm, *goal.spot[:2]):
                goal.due_tick = realm.tick + SIEGE_TICKS
                return besieging.conduct(realm, goal, task.siege)
            return _give_orders(realm, goal, task) if task.spec.marches else None
        if task.spec.do == "settle" and not expansion.settle(realm, goal):
            return _fail(realm, goal, "the site could not be settled")
        goal.follow(goal.plan[1:])
        view = TaskView(realm, goal)
    root = tasks[realm.charter.doctrine.goals[goal.name].spec.task]
    if root.spec.achieves is not None and not Supposer(book, view).achieved(root, [{}])[0]:
        return _fail(realm, goal, "its plan ended without achieving it")
    realm.theatre.annals.record(Turn.ACHIEVED, realm.faction, goal.name, at=goal.spot[:2])
    economy.gain(realm, realm.charter.doctrine.goals[goal.name].spec.earns)
    return close(realm, goal)


def _is_calling(realm: Realm, goal: Goal) -> bool:
    first = (realm.charter.doctrine.tasks[it].spec.do for it in goal.plan)
    return not goal.squads and next(first, None) == "enlist"


def _plan(realm: Realm, goal: Goal, view: TaskView) -> bool:
    doctrine = realm.charter.doctrine
    planner = Planner(doctrine.tasks, Supposer(realm.theatre.book, view))
    plans = planner.plans(doctrine.goals[goal.name].spec.task)
    steps, foresight = next(plans, None), doctrine.spec.foresight
    if steps and foresight.search == "ahtn" and goal.name in foresight.goals:
        alike_at_first = (it for it in plans if it[:1] == steps[:1])
        goal.other_plans = list(islice(alike_at_first, MOST_WAYS - 1))
    if steps is None:
        release(realm, goal, goal.squads)
        goal.note, goal.most_heads = f"waiting, since {planner.obstacle}", 0
    goal.plan = steps or []
    return steps is not None


def _lose_army(realm: Realm, goal: Goal) -> None:
    if goal.most_heads > 0:
        _fail(realm, goal, "its squads were lost")
    else:
        goal.last_setback = "its squads were needed elsewhere"
        _start_over(goal)


def _fail(realm: Realm, goal: Goal, cause: str) -> None:
    goal.attempts, goal.last_setback = goal.attempts + 1, cause
    realm.suffer(Setback(goal.name, goal.spot.x, goal.spot.y, realm.tick))
    realm.theatre.annals.record(Turn.FAILED, realm.faction, goal.name, at=goal.spot[:2])
    release(realm, goal, goal.squads, spent=True)
    goal.most_heads = 0
    _start_over(goal)


def _start_over(goal: Goal) -> None:
    goal.follow([])
    goal.can_muster, goal.note = False, "being planned again"


def _give_orders(realm: Realm, goal: Goal, task: TaskRule) -> None:
    """To those who have none, or to all if the spot has moved or the way is due a second look."""
    spec, forces = task.spec, realm.forces
    follows = spec.to == "spot" and not spec.short_by
    moved = follows and goal.bound_for and math.dist(goal.bound_for, goal.spot[:2]) > MOVED_M
    stale = spec.rethink is not None and realm.since(goal.ordered_tick) >= spec.rethink
    squads = [
        it
        for it in goal.squads
        if moved or it not in goal.ordered or (stale and not forces.of["arrived"][it])
    ]
    if not squads:
        return
    tolls, starts = _tolls(realm, task), forces.zones(squads)
    if goal.bound_for is None or moved:
        goal.bound_for = _destination(realm, goal, task, tolls)
    ways = realm.theatre.wayfinder.ways_to(realm.bounds.zone_at(*goal.bound_for), tolls, starts)
    duty = Task.HOLD if spec.do == "settle" else Task[str(spec.do).upper()]
    name = realm.theatre.world.tables.names.index("goal", goal.name)
    for squad in squads if spec.quarters and goal.spot.site in realm.camps else ():
        quarter(realm, squad, goal.spot.site)
    spots = [
        forces.home(it)
        if spec.to == "home"
        else forces.beside(*goal.bound_for, goal.squads.index(it))
        for it in squads
    ]
    forces.march(squads, duty, name, spots, ways)
    goal.ordered, goal.ordered_tick = list(goal.squads), realm.tick


def _tolls(realm: Realm, task: TaskRule) -> Floats:
    if task.avoids is None:
        return realm.bounds.tolls
    dread = realm.intel.survey.work_out(task.avoids, OWN_LINE)
    return np.asarray(realm.bounds.tolls * (1 + dread.clip(0, DEAREST)), np.float32)


def _destination(realm: Realm, goal: Goal, task: TaskRule, tolls: Floats) -> tuple[float, float]:
    forces, there = realm.forces, goal.spot[:2]
    if task.spec.to == "home":
        return forces.home(goal.squads[0])
    if task.spec.to == "middle":
        stands = [forces.position(it) for it in goal.squads]
        middle = np.argmin([sum(math.dist(one, it) for it in stands) for one in stands])
        return realm.bounds.spot_in(forces.zones([goal.squads[middle]]).item())
    if not task.spec.short_by:
        return there
    # On the way of whoever is nearest, so that the rest close up and nobody turns back.
    nearest = min(goal.squads, key=lambda it: math.dist(forces.position(it), there))
    start = forces.zones([nearest])
    ways = realm.theatre.wayfinder.ways_to(realm.bounds.zone_at(*there), tolls, start)
    way = list(map(realm.bounds.spot_in, trace(ways, start.item())))
    short = [it for it in way if math.dist(it, there) >= task.spec.short_by]
    if walls := realm.theatre.world.tables.walls:  # a large fort is not rallied in
        short = [it for it in short if walls.ward_at(*it) == walls.ward_at(*way[0])]
    return short[-1] if short else way[0]
