"""The war planner: where the enemy can be hurt."""

import math

from warhost.strategy.ledger import Goal, Spot, spot_at
from warhost.strategy.realm import Realm
from warhost.terrain.ways import trace
from warhost.world.bodies import Stance

MOST_CONTACTS = 8
STRAYS = 2  # times `site_size` that a quarry may move between two looks, and still be the same


def enemy_sites(realm: Realm) -> list[Spot]:
    return list(map(realm.theatre.sites.spot, realm.sites_held(Stance.ENEMY.value)))


def _contacts(realm: Realm) -> list[tuple[float, float, int]]:
    return realm.intel.contacts(realm.charter.doctrine.spec.site_size, MOST_CONTACTS)


def enemies(realm: Realm) -> list[Spot]:
    return [spot_at(x, y) for x, y, _ in _contacts(realm)]


def escape_routes(realm: Realm) -> list[Spot]:
    """For each body of enemies, a spot on its way to the nearest site of its side."""
    return [spot for contact in _contacts(realm) if (spot := _escape_route(realm, *contact))]


def _escape_route(realm: Realm, x: float, y: float, faction: int) -> Spot | None:
    """The first chokepoint out of sight of both ends, or else half way."""
    theatre, clear_m = realm.theatre, realm.charter.doctrine.spec.site_size
    stances, owners = theatre.world.stances[faction].tolist(), enumerate(realm.ledger.owners)
    havens = [site for site, owner in owners if owner >= 0 and stances[owner] == Stance.ALLY]
    start = realm.bounds.zone_at(x, y)
    if (haven := theatre.sites.nearest(havens, start)) is None:
        return None
    ways, tables = theatre.sites.ways[haven], theatre.world.tables
    walls_m, whole_m = theatre.sites.all[haven].radius + clear_m, ways.costs.item(start)
    way = [it for it in trace(ways, start) if walls_m <= ways.costs.item(it) <= whole_m - clear_m]
    if not way:
        return None
    narrows = (it for it in way if tables.features["chokepoint_m"].item(it) == 0)
    return Spot(*realm.bounds.spot_in(next(narrows, way[len(way) // 2])), x, y)


def outside_safe_areas(realm: Realm, spots: list[Spot]) -> list[Spot]:
    safe, zone_at = realm.theatre.safe.item, realm.bounds.zone_at
    return [it for it in spots if not safe(zone_at(it.x, it.y))]


def track(realm: Realm, at: str, goals: list[Goal], found: list[Spot]) -> None:
    """A hunt follows its quarry. An ambush stays where it is, and only keeps an eye on it."""
    if at not in ("enemies", "escape_routes") or not found:
        return
    for goal in goals:
        was = goal.spot.focus_x, goal.spot.focus_y
        gap_m, now = min((math.dist(was, (it.focus_x, it.focus_y)), it) for it in found)
        if gap_m <= STRAYS * realm.charter.doctrine.spec.site_size:
            watched = goal.spot._replace(focus_x=now.focus_x, focus_y=now.focus_y)
            goal.spot = now if at == "enemies" else watched
