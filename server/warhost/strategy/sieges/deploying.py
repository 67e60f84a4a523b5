"""A siege's orders: to form up, to go in, to wait, and where to fight once inside."""

import math

import numpy as np

from warhost.strategy.ledger import Goal
from warhost.strategy.realm import Realm
from warhost.strategy.sieges.facts import StreetView
from warhost.strategy.sieges.ground import main_ward, off_the_foot, walls_of
from warhost.strategy.sieges.lanes import Lane, Siege
from warhost.strategy.sieges.schema import SiegeRule, SiegeSpec
from warhost.tactics.squads import Task
from warhost.terrain.mapfile import Point
from warhost.world.walls.layout import NO_SECTION, NO_WARD

FORMED_WITHIN_M = 14
LANDS_M = 6  # behind the wall
BESIDE_M = 8  # at most, between squads that share a spot
RESERVE_BEHIND_M = 8
MOST_STREETS = 256  # the zones nearest the site


def has_formed(realm: Realm, lane: Lane, spec: SiegeSpec) -> bool:
    post = off_the_foot(walls_of(realm).layout, lane.section, "outer", spec.stand_off)
    return all(math.dist(realm.forces.position(it), post) <= FORMED_WITHIN_M for it in lane.squads)


def are_inside(realm: Realm, goal: Goal) -> list[int]:
    """The squads that have most of their members in the ward of the goal's spot."""
    keep = walls_of(realm).layout.ward_at(*goal.spot[:2])
    return [it for it in goal.squads if main_ward(realm, [it]) == keep]


def deploy(realm: Realm, goal: Goal, siege: Siege, rule: SiegeRule) -> None:
    layout, forces, spec = walls_of(realm).layout, realm.forces, rule.spec
    name, inside = realm.theatre.world.tables.names.index("goal", goal.name), are_inside(realm, goal)
    lanes = {squad: lane for lane in siege.lanes for squad in lane.squads}
    for place, squad in enumerate(goal.squads):
        lane, task, section = lanes.get(squad), Task.ATTACK, NO_SECTION
        if lane and lane.state != "forming":
            section, spot = lane.section, off_the_foot(layout, lane.section, "inner", LANDS_M)
        elif lane:
            spot = off_the_foot(layout, lane.section, "outer", spec.stand_off)
        elif siege.lanes:  # those who protect a spot are not called away to others' fights
            back_m = spec.stand_off + RESERVE_BEHIND_M
            task, spot = Task.PROTECT, off_the_foot(layout, siege.lanes[0].section, "outer", back_m)
        else:  # no tactic is allowed anywhere
            spot = goal.spot[:2]
        if squad in inside:
            task, spot = _street_for(realm, goal, rule, squad)
        beside = forces.beside(*spot, place, BESIDE_M)
        is_walled_off = layout.ward_at(*beside) != layout.ward_at(*spot)
        climbs = bool(lane and lane.tactic and spec.tactics[lane.tactic].climbs)
        forces.assault(squad, task, name, spot if is_walled_off else beside, section, climbs)
    goal.ordered, goal.ordered_tick = list(goal.squads), realm.tick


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
