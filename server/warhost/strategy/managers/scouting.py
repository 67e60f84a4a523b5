"""The scouting manager: where to look next, and what to make of what was seen."""

import numpy as np

from warhost.strategy.facts.rivals import RivalView
from warhost.strategy.ledger import Spot, spot_at
from warhost.strategy.realm import Realm

MOST_POSTS = 96  # weighed at one time


def unseen(realm: Realm) -> list[Spot]:
    """Vantage points across its range. Of very many, each review takes a different part."""
    posts, spots = realm.bounds.posts, realm.theatre.world.tables.zones.spots
    parts = -(-len(posts) // MOST_POSTS) or 1
    zones = posts[realm.turn % parts :: parts]
    return list(map(spot_at, spots["x"][zones].tolist(), spots["y"][zones].tolist()))


def read_postures(realm: Realm) -> None:
    """For each faction that it has seen, the posture that best fits what it saw."""
    postures = realm.charter.doctrine.postures
    others = np.flatnonzero(np.bincount(realm.intel.ghosts["faction"])).tolist()
    realm.ledger.postures = {}
    if postures and others:
        view, names = RivalView(realm, others), list(postures)
        weights = np.concatenate([view.weigh(realm.theatre.book, it) for it in postures.values()])
        fits = zip(others, weights.argmax(axis=0).tolist(), weights.max(axis=0), strict=True)
        realm.ledger.postures = {other: names[best] for other, best, fit in fits if fit > 0}
