"""Sites, herds and factions, through an edit of the world."""

import numpy as np

from warhost.core.carrying import GONE, Carrier, Legend
from warhost.core.state import from_plain
from warhost.strategy import succession
from warhost.strategy.ledger import NO_OWNER, Ledger, Treaty
from warhost.strategy.realm import Realm
from warhost.strategy.sightings import NOT_KNOWN
from warhost.strategy.strategy import Strategy
from warhost.terrain.ground import are_walkable, put_ashore
from warhost.world.carrying import slot_names
from warhost.world.world import World

NOT_HOUSED = -2  # as nobody's number, so that every site's residents are seen to again


def legend(world: World, strategy: Strategy) -> Legend:
    sites, factions = strategy.theatre.sites.all, [*world.tables.names.of("faction"), None]
    layers: Legend = {
        f"layer of {name}": slot_names(world.tables, realm.intel.layers)
        for name, realm in strategy.by_name().items()
    }
    return layers | {
        "site": [it.name for it in sites],
        "site.first_owner": [factions[it.first_owner] for it in sites],
        "site.spot": [[it.x, it.y] for it in sites],
    }


def carry(world: World, strategy: Strategy, carrier: Carrier) -> None:
    strategy.annals.resume(carrier.old)
    _carry_sites(strategy, carrier)
    _carry_herds(world, strategy, carrier)
    _carry_treaties(world, strategy, carrier)
    for name, realm in strategy.by_name().items():
        if plain := carrier.old.get(f"{name}/ledger"):
            realm.ledger = succession.succeed(realm, from_plain(Ledger, plain), carrier)
            _carry_intel(realm, f"layer of {name}", carrier.under(f"{name}/", realm.intel.state()))
        else:
            realm.ledger.owners = strategy.theatre.sites.owners.tolist()
    for site in np.flatnonzero(carrier.edited("site.first_owner")).tolist():
        strategy.give(site, strategy.theatre.sites.all[site].first_owner)


def _carry_sites(strategy: Strategy, carrier: Carrier) -> None:
    sites = strategy.theatre.sites
    geometry = "x", "y", "radius", "overrun"
    carrier.copy("sites", "site", but=geometry, owner="faction", besieger="faction")
    carrier.copy("housed_under", "site", holds="faction")
    if not carrier.keeps("faction"):
        sites.holdings["siege_s"][sites.owners == NO_OWNER] = 0
    if carrier.differs("site", "site.spot", "spawn", "spawn.respawn", "spawn.home"):
        first_owners = [it.first_owner for it in sites.all]
        carrier.new["housed_under"][sites.owners != first_owners] = NOT_HOUSED


def _carry_herds(world: World, strategy: Strategy, carrier: Carrier) -> None:
    haunts, fresh = strategy.wildlife.haunts, strategy.wildlife.haunts.copy()
    carrier.learn_by_first_row("herd", "haunts")
    carrier.copy("haunts", "herd")
    seats = world.seat_by_row[haunts["first_row"]]
    has_moved = ~np.isin(seats, carrier.numbers("unmoved seat"))
    haunts[has_moved] = fresh[has_moved]
    haunts["x"], haunts["y"] = put_ashore(
        world.tables.terrain, haunts["x"], haunts["y"], fresh["x"], fresh["y"]
    )


def _carry_treaties(world: World, strategy: Strategy, carrier: Carrier) -> None:
    for treaty in from_plain(list[Treaty], carrier.old["treaties"]):
        one, other = carrier.renumbered("faction", treaty.sides).tolist()
        if GONE in (one, other):
            continue
        if one in strategy.realms and other in strategy.realms:
            strategy.theatre.treaties.append(Treaty(treaty.deal, (one, other), treaty.until_tick))
        else:
            world.set_stance(one, other, world.tables.stances[one, other])


def _carry_intel(realm: Realm, layer: str, carrier: Carrier) -> None:
    carrier.copy("unseen_s", "zone")
    carrier.copy("maps", layer, "", "zone")
    kinds = {"row": "row", "faction": "faction", "archetype": "archetype"}
    carrier.copy("used")
    if all(map(carrier.keeps, kinds)) and not carrier.differs("map"):
        carrier.copy("ghosts")
        carrier.copy("slots")
        return
    carrier.copy_between(carrier.old["ghosts"], realm.intel.ghosts, (), (), kinds)
    ghosts, terrain = realm.intel.ghosts, realm.theatre.world.tables.terrain
    are_real = np.all([ghosts[it] != GONE for it in kinds], axis=0)
    if carrier.differs("map"):
        are_real &= are_walkable(terrain, ghosts["x"], ghosts["y"])
    kept = ghosts if are_real.all() else ghosts[are_real]
    ghosts[: len(kept)], carrier.new["used"][0] = kept, len(kept)
    carrier.new["slots"][:] = NOT_KNOWN
    carrier.new["slots"][kept["row"]] = np.arange(len(kept))
