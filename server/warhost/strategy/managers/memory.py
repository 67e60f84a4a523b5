"""What a faction holds against others, and how its fortunes have run. All of it fades."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import Ints
from warhost.strategy.ledger import Setback
from warhost.strategy.realm import MOST_GRUDGE, Realm
from warhost.world.bodies import GENERATION, NO_ROW, Stance
from warhost.world.events import Happened, events_of
from warhost.world.world import World

MOST_PLAYER_GRUDGES = 64  # the worst
FORGOTTEN = 0.01
LIVES_A_SITE = 20  # in reckoning fortune
REMEMBERED = Happened.DIED, Happened.ROUTED, Happened.WIPED_OUT


def read_events(
    world: World, realms: Mapping[int, Realm], first_rows: Ints, unmourned: NDArray[np.bool_]
) -> None:
    """`first_rows` is by squad."""
    for kind, subject, other, _, x, y in events_of(world.log, *REMEMBERED).tolist():
        row = subject if kind == Happened.DIED else first_rows.item(subject)
        if unmourned[row]:
            continue
        if kind == Happened.DIED:
            _mourn(world, realms, row, other)
        elif realm := realms.get(world.bodies["faction"].item(row)):
            # A squad's middle may be inside a wall.
            zone = realm.bounds.zone_at(x, y)
            zone = realm.forces.zones([subject]).item() if zone < 0 else zone
            realm.suffer(Setback(None, *realm.bounds.spot_in(zone), world.tick))


def _mourn(world: World, realms: Mapping[int, Realm], row: int, killer: int) -> None:
    factions = world.bodies["faction"]
    theirs = None if killer == NO_ROW else factions.item(killer)
    if theirs is not None and (victor := realms.get(theirs)):
        victor.ledger.gains += 1 / LIVES_A_SITE
        victor.ledger.met_ticks[factions.item(row)] = world.tick
    if (realm := realms.get(factions.item(row))) is None:
        return
    ledger, hurt = realm.ledger, realm.charter.doctrine.spec.resents.death
    ledger.losses += 1 / LIVES_A_SITE
    if world.bodies["archetype"].item(row) == world.tables.names.index(
        "archetype", realm.charter.spec.leader
    ):
        ledger.reign += 1
    if theirs is None or realm.intel.stances[theirs] == Stance.ALLY:
        return
    ledger.met_ticks[theirs] = world.tick
    if killer < world.first_player:
        realm.resent(theirs, hurt)
        return
    # One player's deeds are not laid on every other.
    player, grudges = world.bodies["id"].item(killer), ledger.player_grudges
    grudges[player] = min(grudges.get(player, 0) + hurt, MOST_GRUDGE)
    if len(grudges) > MOST_PLAYER_GRUDGES:
        del grudges[min(grudges, key=grudges.__getitem__)]


def lose_site(realm: Realm, site: int, taker: int) -> None:
    realm.ledger.lost_ticks[site] = realm.tick
    realm.ledger.losses += 1
    realm.resent(taker, realm.charter.doctrine.spec.resents.site)


def forget(realm: Realm) -> None:
    ledger, spec, bodies = realm.ledger, realm.charter.doctrine.spec, realm.theatre.world.all_bodies
    kept, recent = 0.5 ** (spec.think / spec.forgives), 0.5 ** (spec.think / spec.hindsight)
    ledger.grudges = [it * kept if it > FORGOTTEN else 0.0 for it in ledger.grudges]
    ledger.player_grudges = {
        player: it * kept
        for player, it in ledger.player_grudges.items()
        if it > FORGOTTEN and bodies["id"].item(player % GENERATION) == player
    }
    ledger.gains, ledger.losses = ledger.gains * recent, ledger.losses * recent
    ledger.setbacks = [it for it in ledger.setbacks if realm.since(it.tick) < spec.hindsight]


def note_owners(realm: Realm) -> None:
    """It knows who holds a site that it can see, or that it or an ally has taken or lost."""
    sites, ledger, stances = realm.theatre.sites, realm.ledger, realm.intel.stances.tolist()
    allies = {faction for faction, stance in enumerate(stances) if stance == Stance.ALLY}
    for site, owner in enumerate(sites.owners.tolist()):
        if owner != ledger.owners[site]:
            told = owner in allies or ledger.owners[site] in allies
            if told or realm.intel.unseen_s.item(sites.zones.item(site)) == 0:
                ledger.owners[site] = owner
        if owner == realm.faction:
            ledger.lost_ticks[site] = None
