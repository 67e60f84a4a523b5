"""Sites changing hands, and what that does to those who live there."""

import math
from collections.abc import Mapping

import numpy as np

from warhost.core.schema import ticks
from warhost.strategy.annals import Turn
from warhost.strategy.housing import berth, quarter
from warhost.strategy.ledger import NO_OWNER
from warhost.strategy.managers import governor, memory
from warhost.strategy.realm import Realm, Theatre
from warhost.strategy.sites import Site
from warhost.tactics.squads import NO_GOAL, Task
from warhost.world.bodies import NEVER
from warhost.world.seating import Group
from warhost.world.world import World


class Conquest:
    def __init__(self, theatre: Theatre, realms: Mapping[int, Realm]) -> None:
        self._theatre, self._realms = theatre, realms
        self._residents = [_residents(theatre.world, it) for it in theatre.sites.all]
        # As of the last time that residents were housed.
        self.owners = theatre.sites.owners.copy()

    def watch(self) -> None:
        """Call it once a second."""
        sites = self._theatre.sites
        for site, taker in sites.falling():
            self._fall(site, taker)
        if (self.owners != sites.owners).any():
            self.owners[:] = sites.owners
            self._house_everyone()

    def _fall(self, site: int, taker: int) -> None:
        """One who has no strategy to hold a site with, such as the players, razes it."""
        sites, victor = self._theatre.sites, self._realms.get(taker)
        loser, fallen = int(sites.owners[site]), sites.all[site]
        sites.hand_over(site, taker if victor else NO_OWNER)
        turn = Turn.CAPTURED if victor else Turn.RAZED
        self._theatre.annals.record(turn, taker, fallen.name, loser, (fallen.x, fallen.y))
        if victor:
            victor.ledger.gains += 1
        if realm := self._realms.get(loser):
            memory.lose_site(realm, site, taker)
            governor.abandon(realm, site)

    def _house_everyone(self) -> None:
        sites = self._theatre.sites
        for index, (site, groups) in enumerate(zip(sites.all, self._residents, strict=True)):
            for group in groups:
                self._house(group, index, is_held=sites.owners[index] == site.first_owner)
        for realm in self._realms.values():
            homes = [(sites.all[it].x, sites.all[it].y, sites.all[it].radius) for it in realm.camps]
            for squad in (it for squads in realm.levies.values() for it in squads):
                home = realm.forces.home(squad)
                if all(math.dist(home, (x, y)) > radius for x, y, radius in homes):
                    quarter(realm, squad)
                    _send_to_new_home(realm, squad, home)

    def _house(self, group: Group, site: int, is_held: bool) -> None:
        """While its site is lost, a squad under orders moves to a camp, and nobody else returns."""
        world, sites = self._theatre.world, self._theatre.sites
        realm = self._realms.get(sites.all[site].first_owner)
        squad, home = realm.forces.led_from.get(group.rows.start) if realm else None, None
        if is_held:
            home = group.x, group.y
        elif realm and squad is not None:
            camp = sites.nearest(realm.camps, int(sites.zones[site]))
            home = None if camp is None else berth(realm, squad, camp)
        respawn = world.tables.spawns[group.spawn].respawn
        lives = world.lives[group.rows.start : group.rows.stop]
        lives["respawn_ticks"] = NEVER if home is None or respawn is None else ticks(respawn)
        if realm and squad is not None and home:
            old_home = realm.forces.home(squad)
            realm.forces.rehouse(squad, *home)
            _send_to_new_home(realm, squad, old_home)


def _residents(world: World, site: Site) -> list[Group]:
    """The spawns of its first owner that live there."""
    if not site.can_fall:
        return []
    seats, names = world.seating.seats, world.tables.names
    are_near = np.hypot(seats["x"] - site.x, seats["y"] - site.y, dtype=float) <= site.radius
    are_theirs = [
        names.index("faction", it.faction) == site.first_owner and not it.reserve
        for it in world.tables.spawns
    ]
    return world.seating.groups(are_theirs, are_near)


def _send_to_new_home(realm: Realm, squad: int, old_home: tuple[float, float]) -> None:
    if realm.forces.of["goal"][squad] == NO_GOAL and realm.forces.home(squad) != old_home:
        realm.send_home(squad, Task.HOLD)
