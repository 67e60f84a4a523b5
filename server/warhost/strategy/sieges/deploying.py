"""A siege's orders: to form up, to go in, to wait, and where to fight once inside."""

import math

import numpy as np
from scipy.spatial import KDTree

from warhost.strategy.ledger import Goal
from warhost.strategy.orders import SAME_SPOT_M
from warhost.strategy.realm import Realm
from warhost.strategy.sieges.facts import StreetView
from warhost.strategy.sieges.ground import main_ward, walls_of
from warhost.strategy.sieges.lanes import Lane, Siege
from warhost.strategy.sieges.schema import SiegeRule, SiegeSpec
from warhost.tactics.squads import Task
from warhost.terrain.mapfile import Point
from warhost.world.walls.layout import NO_SECTION, NO_WARD
from warhost.world.walls.ramparts import NOT_YET

FORMED_WITHIN_M = 14
LANDS_M = 6  # behind the wall
BESIDE_M = 8  # at most, between squads that share a spot
RESERVE_BEHIND_M = 8
GOES_ROUND_FROM = 1.5  # times `stand_off`
UNDER_THE_WALLS = 20  # times as much as open ground costs to cross
MOST_STREETS = 256  # the zones nearest the site


def _post_of(realm: Realm, lane: Lane, spec: SiegeSpec) -> Point:
    own_m = spec.tactics[lane.tactic].stand_off if lane.tactic else None
    return walls_of(realm).layout.off_the_foot(lane.section, "outer", own_m or spec.stand_off)


def has_formed(realm: Realm, lane: Lane, spec: SiegeSpec) -> bool:
    post = _post_of(realm, lane, spec)
    return all(math.dist(realm.forces.position(it), post) <= FORMED_WITHIN_M for it in lane.squads)


def are_inside(realm: Realm, goal: Goal) -> list[int]:
    """The squads that have most of their members in the ward of the goal's spot."""
    keep = walls_of(realm).layout.ward_at(*goal.spot[:2])
    return [it for it in goal.squads if main_ward(realm, [it]) == keep]


def deploy(realm: Realm, goal: Goal, siege: Siege, rule: SiegeRule) -> None:
    layout, spec, inside = walls_of(realm).layout, rule.spec, are_inside(realm, goal)
    lanes = {squad: lane for lane in siege.lanes for squad in lane.squads}
    for place, squad in enumerate(goal.squads):
        lane, task, section, via = lanes.get(squad), Task.ATTACK, NOT_YET, None
        if lane:
            spot = via = _post_of(realm, lane, spec)
            if lane.state != "forming":
                section, spot = lane.section, layout.off_the_foot(lane.section, "inner", LANDS_M)
        elif siege.lanes:
            back_m = spec.stand_off + RESERVE_BEHIND_M
            spot = via = layout.off_the_foot(siege.lanes[0].section, "outer", back_m)
        else:  # no tactic is allowed anywhere
            section, spot = NO_SECTION, goal.spot[:2]
        if squad in inside:
            (task, spot), via = _street_for(realm, goal, rule, squad), None
        beside = realm.forces.beside(*spot, place, BESIDE_M)
        spot = beside if layout.ward_at(*beside) == layout.ward_at(*spot) else spot
        _send(realm, goal, squad, task, spot, via, spec.stand_off)
        realm.forces.assault(squad, section, bool(lane and lane.climbs))
    goal.ordered, goal.ordered_tick = list(goal.squads), realm.tick


def _send(
    realm: Realm, goal: Goal, squad: int, task: Task, spot: Point, via: Point | None, clear_m: float
) -> None:
    """If it is far from `via`, it goes round to there, keeping clear of the walls."""
    forces, name = realm.forces, realm.theatre.world.tables.names.index("goal", goal.name)
    bound_for = forces.of["goal_x"].item(squad), forces.of["goal_y"].item(squad)
    is_under_way = (forces.of["goal"][squad], forces.of["task"][squad]) == (name, task)
    if is_under_way and math.dist(bound_for, spot) <= SAME_SPOT_M:
        return
    if via is None or math.dist(forces.position(squad), via) < GOES_ROUND_FROM * clear_m:
        forces.order(squad, task, *spot, name)
        return
    sections, zones = walls_of(realm).layout.sections, realm.theatre.world.tables.zones.spots
    gaps, _ = KDTree(np.stack([sections["x"], sections["y"]], axis=1)).query(
        np.stack([zones["x"], zones["y"]], axis=1), distance_upper_bound=clear_m
    )
    tolls = realm.bounds.tolls * (1 + UNDER_THE_WALLS * np.maximum(1 - gaps / clear_m, 0))
    to, starts = realm.bounds.zone_at(*via), forces.zones([squad])
    ways = realm.theatre.wayfinder.ways_to(to, tolls.astype(np.float32), starts)
    forces.march([squad], task, name, [spot], ways)


def _street_for(realm: Realm, goal: Goal, rule: SiegeRule, squad: int) -> tuple[Task, Point]:
    """The heaviest zone of the ward. The site itself is one, and is held once it is clear."""
    layout, spots = walls_of(realm).layout, realm.theatre.world.tables.zones.spots
    x, y = goal.spot[:2]
    wards = layout.wards[spots["y"].astype(np.intp), spots["x"].astype(np.intp)]
    own = spots[(wards == layout.ward_at(x, y)) & (wards != NO_WARD)]
    own = own[np.argsort(np.hypot(own["x"] - x, own["y"] - y), kind="stable")[:MOST_STREETS]]
    xs, ys = np.append(np.float32(x), own["x"]), np.append(np.float32(y), own["y"])
    view = StreetView(realm, goal, [squad], xs, ys)
    best = int(view.weigh(realm.theatre.book, rule.inside)[0].argmax())
    is_won = best == 0 and np.asarray(view.defenders())[0] == 0
    return Task.PROTECT if is_won else Task.ATTACK, (xs.item(best), ys.item(best))
