"""The defence coordinator: what needs holding, and who needs help."""

from warhost.strategy.facts.spots import SpotView
from warhost.strategy.ledger import Spot, spot_at
from warhost.strategy.realm import Realm
from warhost.world.bodies import Stance

MOST_CHOKEPOINTS = 48  # the nearest to its capital


def own_sites(realm: Realm) -> list[Spot]:
    """Its allies' too."""
    return list(map(realm.theatre.sites.spot, realm.sites_held(Stance.ALLY.value)))


def weigh_refuges(realm: Realm) -> None:
    camps = realm.camps if realm.levies else []
    if camps:
        view = SpotView(realm, list(map(realm.theatre.sites.spot, camps)))
        weights = view.weigh(realm.theatre.book, realm.charter.doctrine.refuge)[0].tolist()
        realm.ledger.refuges = dict(zip(camps, weights, strict=True))


def chokepoints(realm: Realm) -> list[Spot]:
    x, y, *_ = realm.capital
    nearest = sorted(realm.theatre.chokepoints, key=lambda it: (it.x - x) ** 2 + (it.y - y) ** 2)
    return nearest[:MOST_CHOKEPOINTS]


def beaten(realm: Realm) -> list[Spot]:
    """Where its squads have been routed or wiped out, the latest first."""
    return [spot_at(it.x, it.y) for it in reversed(realm.ledger.setbacks) if it.goal is None]
