"""Facts about other factions, as far as one knows them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.rules.views import fact
from warhost.strategy.facts.faction import FactionView
from warhost.strategy.intel import squares
from warhost.strategy.realm import Realm
from warhost.strategy.sightings import WHOEVER, mark_near
from warhost.world.bodies import Stance

NEAR_SITES = 2  # times `site_size`


class RivalView(FactionView):
    def __init__(self, realm: Realm, others: Sequence[int], tribute: float = 0) -> None:
        self.realm, self._others, self._tribute = realm, list(others), tribute
        self.columns, self._ghosts = len(others), realm.intel.ghosts
        self._near_m = NEAR_SITES * realm.charter.doctrine.spec.site_size

    def _sum(self, by_ghost: NDArray[Any]) -> NDArray[Any]:
        totals = np.bincount(self._ghosts["faction"], by_ghost, len(self.realm.intel.stances))
        return totals[self._others]

    @cached_property
    def _strengths(self) -> NDArray[Any]:
        return np.asarray(self._ghosts["strength"] * self._ghosts["trust"])

    def _of_their_strength(self, parts: NDArray[Any]) -> ArrayLike:
        return np.asarray(parts / np.maximum(self._sum(self._strengths), 1e-9))

    def _share_near(self, sites: ArrayLike, whose: ArrayLike) -> ArrayLike:
        holdings, near = self.realm.theatre.sites.holdings, np.zeros(len(self._ghosts), np.uint8)
        xs, ys = (holdings[axis][np.asarray(sites, np.intp)].astype(np.float32) for axis in "xy")
        mark_near(self._ghosts, xs, ys, np.full(len(xs), whose, np.int32), self._near_m, near)
        return self._of_their_strength(self._sum(self._strengths * near))

    @fact("true/false", "The two are at war")
    def hostile(self) -> ArrayLike:
        return np.asarray(self.realm.intel.stances[self._others] == Stance.ENEMY.value)

    @fact("true/false", "They are allies")
    def allied(self) -> ArrayLike:
        return np.asarray(self.realm.intel.stances[self._others] == Stance.ALLY.value)

    @fact("true/false", "A deal holds between them")
    def under_treaty(self) -> ArrayLike:
        own, treaties = self.realm.faction, self.realm.theatre.treaties
        return [any({own, other} == {*it.sides} for it in treaties) for other in self._others]

    @fact("count", "Factions with camps that both are at war with")
    def common_enemies(self) -> ArrayLike:
        at_war = self.realm.theatre.world.stances == Stance.ENEMY.value
        landed = sorted({it for it in self.realm.ledger.owners if it >= 0})
        return np.asarray(
            (at_war[self._others] & at_war[self.realm.faction])[:, landed].sum(axis=1)
        )

    @fact("grudge", "What it holds against them, up to 10")
    def grudge(self) -> ArrayLike:
        return [self.realm.ledger.grudges[other] for other in self._others]

    @fact("s", "Since either killed one of the other; vast if never")
    def peace_time(self) -> ArrayLike:
        return [self.realm.since(self.realm.ledger.met_ticks[other]) for other in self._others]

    @fact("amount", "All that it would gain by the offer being judged; below 0 for a demand")
    def tribute(self) -> float:
        return self._tribute

    @fact("count", "Sites last seen in their hands")
    def their_sites(self) -> ArrayLike:
        return [self.realm.ledger.owners.count(other) for other in self._others]

    @fact("count", "Those of them that it has lost")
    def sites_taken(self) -> ArrayLike:
        ledger = self.realm.ledger
        lost = zip(ledger.owners, ledger.lost_ticks, strict=True)
        takers = [owner for owner, tick in lost if tick is not None]
        return [takers.count(other) for other in self._others]

    @fact("power", "Of all of theirs that it remembers, together")
    def their_power(self) -> ArrayLike:
        return self.realm.intel.powers()[self._others]

    @fact("count", "Those of theirs with this trait that it remembers", "trait")
    def seen(self, trait: int) -> ArrayLike:
        traits = self.realm.theatre.world.tables.traits[self._ghosts["archetype"], trait]
        return self._sum(self._ghosts["trust"] * traits)

    @fact("0..1", "The share of their strength last seen within twice `site_size` of its camps")
    def at_our_gates(self) -> ArrayLike:
        return self._share_near(self.realm.camps, WHOEVER)

    @fact("0..1", "The share last seen as near to their own")
    def at_home(self) -> ArrayLike:
        owners = np.array(self.realm.ledger.owners, np.int32)
        return self._share_near(np.flatnonzero(owners >= 0), owners[owners >= 0])

    @fact("0..1", "The largest share last seen in one square of twice `site_size`")
    def massed(self) -> ArrayLike:
        ghosts = self._ghosts
        keys = squares(ghosts["x"], ghosts["y"], self._near_m) << 8 | ghosts["faction"]
        bands, members = np.unique(keys, return_inverse=True)
        largest = np.zeros(len(self.realm.intel.stances))
        np.maximum.at(largest, bands & 255, np.bincount(members, self._strengths))
        return self._of_their_strength(largest[self._others])

    @fact("true/false", "It has read this posture into them", "posture")
    def they_are(self, posture: int) -> ArrayLike:
        name = self._name("posture", posture)
        return [self.realm.ledger.postures.get(other) == name for other in self._others]
