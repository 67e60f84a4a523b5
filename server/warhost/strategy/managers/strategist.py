"""The grand strategist: from the faction's temperament, its aims and its budgets."""

from warhost.strategy.annals import Turn
from warhost.strategy.facts.spots import SpotView
from warhost.strategy.realm import Realm
from warhost.strategy.schema import MANAGERS, SPENDINGS


def run(realm: Realm) -> None:
    doctrine, ledger = realm.charter.doctrine, realm.ledger
    if not doctrine.budgets:
        return
    view = SpotView(realm, [realm.capital])
    if (
        ledger.temperament is None
        or realm.since(ledger.temperament_tick) >= doctrine.spec.steadiness
    ):
        _find_temperament(realm, view)
    ledger.aims, ledger.priorities = {}, {}
    if ledger.temperament is not None:
        amounts = view.weigh(realm.theatre.book, doctrine.budgets[ledger.temperament])[
            :, 0
        ].tolist()
        ledger.aims = dict(zip(MANAGERS, amounts, strict=False))
        ledger.priorities = dict(zip(SPENDINGS, amounts[len(MANAGERS) :], strict=True))


def _find_temperament(realm: Realm, view: SpotView) -> None:
    """Each leader has one draw, so it changes only when the weights do, or the leader."""
    doctrine, ledger = realm.charter.doctrine, realm.ledger
    weights = view.weigh(realm.theatre.book, doctrine.temperaments)
    chosen = realm.choose(doctrine.temperaments, weights, ledger.reign)
    temperament = None if chosen is None else list(doctrine.budgets)[chosen]
    if temperament != ledger.temperament:
        if temperament and ledger.temperament:
            realm.theatre.annals.record(Turn.CHANGED_TEMPER, realm.faction, temperament)
        ledger.temperament, ledger.temperament_tick = temperament, realm.tick
