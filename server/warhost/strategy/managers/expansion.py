"""The expansion manager: where a camp could be founded, and founding it."""

import math

from warhost.strategy.annals import Turn
from warhost.strategy.ledger import NO_OWNER, NO_SITE, Goal, Spot
from warhost.strategy.realm import Realm


def free_sites(realm: Realm) -> list[Spot]:
    owners = enumerate(realm.ledger.owners)
    return [realm.theatre.sites.spot(site) for site, owner in owners if owner == NO_OWNER]


def settle(realm: Realm, goal: Goal) -> bool:
    """The goal's squad nearest the site becomes its people. False if it cannot be had."""
    sites, forces, at = realm.theatre.sites, realm.forces, (goal.spot.x, goal.spot.y)
    if goal.spot.site == NO_SITE or sites.owners[goal.spot.site] != NO_OWNER:
        return False
    site = sites.all[goal.spot.site]
    gap_m, squad = min((math.dist(forces.position(it), at), it) for it in goal.squads)
    if gap_m > site.radius:
        return False
    forces.disband(squad)
    sites.hand_over(goal.spot.site, realm.faction)
    realm.theatre.annals.record(Turn.FOUNDED, realm.faction, site.name, at=at)
    return True
