"""The research manager: what to learn next, and which policy to keep in force."""

import numpy as np

from warhost.strategy.annals import Turn
from warhost.strategy.facts.camps import CampView
from warhost.strategy.ledger import NO_SITE
from warhost.strategy.managers.economy import is_unlocked, wish_for
from warhost.strategy.realm import Realm


def run(realm: Realm) -> None:
    """Both are settled at the capital."""
    if (site := realm.capital.site) != NO_SITE:
        view = CampView(realm, site)
        _study(realm, site, view)
        _decree(realm, view)


def _study(realm: Realm, site: int, view: CampView) -> None:
    economy, treasury = realm.charter.economy, realm.ledger.treasury
    assert economy is not None
    for work in [it for it in treasury.works if it.kind == "research"]:
        if work.done_tick > realm.tick:
            return
        treasury.works.remove(work)
        treasury.known.append(work.name)
        realm.theatre.annals.record(Turn.LEARNT, realm.faction, work.name)
    treasury.wishes = [it for it in treasury.wishes if it.kind != "research"]
    specs = list(economy.spec.research.items())
    possible = [name not in treasury.known and is_unlocked(realm, it) for name, it in specs]
    if any(possible):
        weights = view.weigh(realm.theatre.book, economy.research)[:, 0] * np.array(
            possible, np.float32
        )
        if (chosen := realm.choose(economy.research, weights, len(treasury.known))) is not None:
            treasury.wishes.append(
                wish_for("research", *specs[chosen], site, float(weights[chosen]))
            )


def _decree(realm: Realm, view: CampView) -> None:
    economy, treasury = realm.charter.economy, realm.ledger.treasury
    assert economy is not None
    policies = economy.spec.policies
    binding = treasury.policy and realm.since(treasury.policy_tick) < economy.spec.policies_last
    if binding or not policies:
        return
    possible = np.array([is_unlocked(realm, it) for it in policies.values()], np.float32)
    weights = view.weigh(realm.theatre.book, economy.policies)[:, 0] * possible
    chosen = realm.choose(economy.policies, weights)
    policy = None if chosen is None else list(policies)[chosen]
    if policy and policy != treasury.policy:
        realm.theatre.annals.record(Turn.DECREED, realm.faction, policy)
    treasury.policy, treasury.policy_tick = policy, realm.tick
