"""Where a faction's recruited squads live."""

from warhost.strategy.realm import Realm


def quarter(realm: Realm, squad: int, camp: int | None = None) -> None:
    """A recruited squad makes its home in the camp that is the best refuge for the walk."""
    forces, sites = realm.forces, realm.theatre.sites
    if any(squad in squads for squads in realm.levies.values()):
        if camp is None:
            camp = sites.nearest(realm.camps, forces.zones([squad]).item(), realm.ledger.refuges)
        if camp is not None:
            forces.rehouse(squad, *berth(realm, squad, camp))


def berth(realm: Realm, squad: int, camp: int) -> tuple[float, float]:
    """Its own spot in a camp, within the camp's radius."""
    site, forces = realm.theatre.sites.all[camp], realm.forces
    return forces.beside(site.x, site.y, int(forces.all.searchsorted(squad)), site.radius)
