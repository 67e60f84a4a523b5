"""The diplomat: offers deals, and judges those of others, each side by its own rules."""

from collections.abc import Mapping

import numpy as np

from warhost.core.schema import ticks
from warhost.strategy.annals import Turn
from warhost.strategy.facts.rivals import RivalView
from warhost.strategy.ledger import Goods, Treaty
from warhost.strategy.managers.economy import gain
from warhost.strategy.realm import Realm, Theatre
from warhost.strategy.schema import DealSpec
from warhost.world.bodies import Stance

STANCES = {"truce": Stance.NEUTRAL, "alliance": Stance.ALLY, "war": Stance.ENEMY}


def negotiate(realm: Realm, realms: Mapping[int, Realm]) -> None:
    """Make the weightiest offer, if any. It is not repeated to them for as long as it `lasts`."""
    doctrine, ledger = realm.charter.doctrine, realm.ledger
    others = [other for other in realms if other != realm.faction]
    view, offers = RivalView(realm, others), []
    for name, program in doctrine.deals.items():
        possible = [_can_offer(realm, name, other) for other in others]
        if any(possible):
            weights = view.weigh(realm.theatre.book, program)[0] * np.array(possible)
            offers.append((weights.max(), name, others[weights.argmax()]))
    weight, name, other = max(offers, key=lambda offer: offer[0], default=(0, "", 0))
    if weight > 0:
        ledger.offered_ticks[f"{name}/{other}"] = realm.tick
        _offer(realm, name, doctrine.spec.deals[name], realms[other])


def _can_offer(realm: Realm, name: str, other: int) -> bool:
    spec, stance = realm.charter.doctrine.spec.deals[name], realm.intel.stances.item(other)
    if realm.since(realm.ledger.offered_ticks.get(f"{name}/{other}")) < spec.lasts:
        return False
    if spec.makes == "truce":
        return bool(stance == Stance.ENEMY)
    return spec.makes is None or stance != STANCES[spec.makes]


def _share_of(realm: Realm, share: float) -> Goods:
    return {resource: amount * share for resource, amount in realm.ledger.treasury.stock.items()}


def _offer(realm: Realm, name: str, spec: DealSpec, other: Realm) -> None:
    theatre, sides = realm.theatre, (realm.faction, other.faction)
    paid, demanded = _share_of(realm, spec.pays), _share_of(other, spec.demands)
    standing = [it for it in theatre.treaties if {*it.sides} == {*sides}]
    if spec.makes == "war":
        if standing or theatre.world.stances[sides] == Stance.ALLY:
            other.resent(realm.faction, other.charter.doctrine.spec.resents.betrayal)
    elif not _accepts(other, name, realm.faction, sum(paid.values()) - sum(demanded.values())):
        realm.resent(other.faction, realm.charter.doctrine.spec.resents.refusal)
        theatre.annals.record(Turn.REFUSED, other.faction, name, realm.faction)
        return
    for giver, taker, goods in ((realm, other, paid), (other, realm, demanded)):
        gain(giver, goods, -1)
        gain(taker, goods)
    if spec.makes:
        theatre.treaties[:] = [it for it in theatre.treaties if it not in standing]
        theatre.treaties.append(Treaty(name, sides, realm.tick + ticks(spec.lasts)))
        theatre.world.set_stance(*sides, STANCES[spec.makes])
    turn = Turn.DECLARED if spec.makes == "war" else Turn.AGREED
    theatre.annals.record(turn, realm.faction, name, other.faction)


def _accepts(realm: Realm, name: str, offerer: int, tribute: float) -> bool:
    """A faction refuses a deal that its own strategy does not have."""
    program = realm.charter.doctrine.deals.get(name)
    view = RivalView(realm, [offerer], tribute)
    return program is not None and bool(view.weigh(realm.theatre.book, program)[1, 0])


def let_treaties_lapse(theatre: Theatre) -> None:
    """The two go back to the stance that the world declares."""
    world = theatre.world
    for treaty in [it for it in theatre.treaties if it.until_tick <= world.tick]:
        theatre.treaties.remove(treaty)
        world.set_stance(*treaty.sides, world.tables.stances[treaty.sides])
        theatre.annals.record(Turn.LAPSED, treaty.sides[0], treaty.deal, treaty.sides[1])
