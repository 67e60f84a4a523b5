"""Sets each faction up as a world begins."""

import numpy as np

from warhost.core.records import Floats
from warhost.strategy.bounds import Bounds, hunts_players
from warhost.strategy.doctrine import Charter
from warhost.strategy.forces import Forces
from warhost.strategy.housing import quarter
from warhost.strategy.intel import Intel
from warhost.strategy.ledger import Ledger, Treasury, Work
from warhost.strategy.managers.economy import has_room_for
from warhost.strategy.realm import Realm, Theatre
from warhost.strategy.sightings import Outlook
from warhost.tactics.tactics import Tactics
from warhost.terrain.zones import zones_by_block
from warhost.world.neighbours import new_found
from warhost.world.world import World


def new_outlook(world: World, tactics: Tactics) -> Outlook:
    tables, zones = world.tables, len(world.tables.zones.spots)
    return Outlook(
        bodies=world.all_bodies,
        motors=world.motors,
        kinds=tables.kinds,
        troops=tactics.tables.troops,
        traits=tables.traits,
        faction_traits=tables.faction_traits,
        zones=tables.zones,
        blocks=zones_by_block(tables.zones),
        sight_room=tables.terrain.sight_room,
        grid=world.grid,
        found=new_found(world.capacity),
        lookouts=np.zeros(zones, np.int32),
        spreading=world.influence.scratch,
    )


def found_realm(
    charter: Charter,
    theatre: Theatre,
    tactics: Tactics,
    squads: list[int],
    outlook: Outlook,
    tolls: Floats,
) -> Realm:
    world, economy, spec = theatre.world, charter.economy, charter.doctrine.spec
    forces, factions = Forces(world, tactics, squads), len(world.stances)
    readings = charter.doctrine.readings | (economy.readings if economy else set())
    intel = Intel(
        world,
        outlook,
        theatre.book,
        charter.faction,
        [(fact, world.tables.names.index("layer", name)) for fact, name in readings],
        spec.memory,
        sees_all=bool(charter.spec.cheats and charter.spec.cheats.sight),
    )
    ledger = Ledger(
        Treasury(dict(economy.spec.start) if economy else {}),
        owners=theatre.sites.owners.tolist(),
        lost_ticks=[None] * len(theatre.sites.all),
        grudges=[0.0] * factions,
        met_ticks=[None] * factions,
    )
    levies = {
        name: [it for it in squads if tactics.groups[it].spawn == spawn]
        for name, spawn in charter.levies.items()
    }
    rows = {
        name: world.seating.first_rows(spawn) for name, spawn in charter.building_spawns.items()
    }
    bounds = _bounds(charter, theatre, forces, tolls)
    realm = Realm(charter.faction, charter, theatre, forces, intel, bounds, ledger, levies, rows)
    _raise_first_squads(realm)
    return realm


def _bounds(charter: Charter, theatre: Theatre, forces: Forces, tolls: Floats) -> Bounds:
    tables, sites = theatre.world.tables, theatre.sites
    islands = tables.zones.spots["island"]
    footholds = [*sites.zones[sites.owners == charter.faction], *forces.zones(forces.all)]
    allowed = np.isin(islands, islands[footholds])
    if charter.spec.range is not None:
        allowed &= sites.ways[charter.base].costs <= charter.spec.range
    if hunts_players(tables, charter.faction):
        allowed &= ~theatre.safe
    return Bounds(tables, allowed, tolls, charter.doctrine.spec.site_size)


def _raise_first_squads(realm: Realm) -> None:
    """They are dealt out among the camps that it can reach from its base, beginning with that."""
    if (economy := realm.charter.economy) is None:
        return
    sites, base = realm.theatre.sites, realm.charter.base
    usable = realm.bounds.allowed[sites.zones] & (sites.ways[base].costs[sites.zones] < np.inf)
    camps = [base, *(site for site in realm.camps if usable[site] and site != base)]
    first = [
        (name, it)
        for name, spec in economy.spec.recruits.items()
        for it in realm.levies[name][: spec.start]
    ]
    for turn, (name, squad) in enumerate(first):
        if has_room_for(realm, Work("recruits", name, base, {}, 0, 0)):
            quarter(realm, squad, camps[turn % len(camps)])
            realm.forces.call_up(squad)
