"""What every manager does with one kind of goal: weigh its spots, and open, keep or drop it."""

import math
from collections.abc import Callable

import numpy as np

from warhost.core.schema import ticks
from warhost.strategy.doctrine import GoalRule
from warhost.strategy.facts.spots import SpotView
from warhost.strategy.intel import OWN_LINE, squares
from warhost.strategy.ledger import Goal, Spot, spot_at
from warhost.strategy.managers import defence, expansion, scouting, war
from warhost.strategy.managers.force_pool import release
from warhost.strategy.realm import Realm
from warhost.strategy.schema import MOST_GOALS

MOST_PEAKS = 48
MOST_SIFTED = 2048
FORCED_WEIGHT = 1e12


def _peaks(realm: Realm, rule: GoalRule) -> list[Spot]:
    """The highest zone in each square of `site_size`, highest first."""
    assert rule.peaks is not None
    values = realm.intel.survey.work_out(rule.peaks, OWN_LINE) * realm.bounds.allowed
    zones = np.flatnonzero(values > 0)
    if len(zones) > MOST_SIFTED:
        zones = zones[values[zones] >= np.partition(values[zones], -MOST_SIFTED)[-MOST_SIFTED]]
    zones = zones[np.argsort(-values[zones], kind="stable")]
    xs, ys = (realm.theatre.world.tables.zones.spots[axis][zones] for axis in "xy")
    _, firsts = np.unique(squares(xs, ys, realm.charter.doctrine.spec.site_size), True)
    highest = np.sort(firsts)[:MOST_PEAKS]
    return list(map(spot_at, xs[highest].tolist(), ys[highest].tolist()))


FINDERS: dict[str, Callable[[Realm], list[Spot]]] = {
    "enemy_sites": war.enemy_sites,
    "enemies": war.enemies,
    "escape_routes": war.escape_routes,
    "own_sites": defence.own_sites,
    "chokepoints": defence.chokepoints,
    "beaten": defence.beaten,
    "free_sites": expansion.free_sites,
    "unseen": scouting.unseen,
}


def _candidates(realm: Realm, rule: GoalRule) -> list[Spot]:
    if rule.spec.at == "peaks":
        found = _peaks(realm, rule)
    elif rule.spec.at == "places":
        found = [realm.theatre.places[name] for name in rule.spec.places]
    else:
        found = FINDERS[rule.spec.at](realm)
    found = realm.bounds.within(found)
    return war.outside_safe_areas(realm, found) if rule.spec.by == "war" else found


def close(realm: Realm, goal: Goal) -> None:
    release(realm, goal, goal.squads)
    realm.ledger.goals.remove(goal)


def review(realm: Realm, name: str) -> None:
    """At most one is opened at a time. At its `most`, a better spot displaces the worst."""
    rule, ledger = realm.charter.doctrine.goals[name], realm.ledger
    current = [it for it in ledger.goals if it.name == name and it.forced_until <= realm.tick]
    if not current and not ledger.crews.get(rule.spec.crew):
        return  # nobody could go
    found = _candidates(realm, rule)
    war.track(realm, rule.spec.at, current, found)
    size_m, count = realm.charter.doctrine.spec.site_size, len(current)
    taken = [(it.spot.site, (it.spot.focus_x, it.spot.focus_y)) for it in current]
    fresh = (
        found
        if count < rule.spec.per_spot
        else [it for it in found if _goals_at(it, taken, size_m) < rule.spec.per_spot]
    )
    if not current and not fresh:
        return
    view = SpotView(realm, [*(it.spot for it in current), *fresh], name, current)
    weighed = view.weigh(realm.theatre.book, rule.program)
    for goal, (weight, needs, wants, _) in zip(current, weighed.T[:count].tolist(), strict=True):
        goal.weight, goal.needs, goal.wants = weight, needs, wants
        if weight == 0:
            close(realm, goal)
    most = min(int(weighed[3, 0]), MOST_GOALS)
    kept = sorted((goal for goal in current if goal.weight > 0), key=lambda goal: -goal.weight)
    while len(kept) > most:
        close(realm, kept.pop())
    chosen = realm.choose(rule.program, weighed[0, count:].copy())
    if chosen is None or most == 0:
        return
    weight, needs, wants, _ = weighed[:, count + chosen].tolist()
    if len(kept) == most:
        if kept[-1].weight >= weight:
            return
        close(realm, kept[-1])
    ledger.opened += 1
    goal = Goal(ledger.opened, name, fresh[chosen], realm.tick, weight, needs, wants)
    goal.due_tick = realm.tick + ticks(realm.charter.doctrine.spec.think)  # the pool is asked first
    ledger.goals.append(goal)


def force(realm: Realm, name: str, spot: Spot, until_tick: int) -> Goal:
    """It outranks all that the faction has chosen, and goes ahead with whoever can be had."""
    ledger, program = realm.ledger, realm.charter.doctrine.goals[name].program
    _, needs, wants, _ = SpotView(realm, [spot], name, []).weigh(realm.theatre.book, program)[:, 0]
    ledger.opened += 1
    goal = Goal(ledger.opened, name, spot, realm.tick, FORCED_WEIGHT, 0, float(max(needs, wants)))
    goal.forced_until, goal.due_tick = until_tick, realm.tick
    ledger.goals.append(goal)
    return goal


def _goals_at(spot: Spot, taken: list[tuple[int, tuple[float, float]]], size_m: float) -> int:
    count, focus = 0, spot[2:4]
    for site, other in taken:
        count += site == spot.site and math.dist(focus, other) <= size_m
    return count
