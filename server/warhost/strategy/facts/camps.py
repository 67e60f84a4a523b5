"""Facts for what a faction spends on, about one of its camps or a plot near it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from warhost.rules.views import fact
from warhost.strategy.facts.spots import SpotView
from warhost.strategy.ledger import Spot
from warhost.strategy.realm import Realm


def asked_for(realm: Realm, recruit: str) -> int:
    """How many goals are waiting for such a squad to be raised."""
    tasks = realm.charter.doctrine.tasks
    waiting = (
        it for it in realm.ledger.goals if it.plan and tasks[it.plan[0]].spec.do == "recruit"
    )
    return sum(recruit in goal.recruits for goal in waiting)


def fielded(realm: Realm, recruit: str) -> int:
    """Those alive, and those being raised."""
    raising = realm.ledger.treasury.raising.count(recruit)
    return raising + int(np.count_nonzero(realm.forces.of["alive"][realm.levies.get(recruit, [])]))


class CampView(SpotView):
    def __init__(self, realm: Realm, site: int, plots: Sequence[Spot] = ()) -> None:
        super().__init__(realm, plots or [realm.theatre.sites.spot(site)])
        self._site = site

    @fact("count", "Goals that are waiting for this kind of recruit", "recruit")
    def wanted(self, recruit: int) -> int:
        return asked_for(self.realm, self._name("recruit", recruit))

    @fact("count", "Its squads of this kind, alive or being raised", "recruit")
    def fielded(self, recruit: int) -> int:
        return fielded(self.realm, self._name("recruit", recruit))

    @fact("count", "Buildings of this kind that the camp has", "building")
    def built(self, building: int) -> int:
        rows = self.realm.building_rows.get(self._name("building", building), ())
        standing = self.realm.ledger.treasury.buildings
        return sum(row in rows and site == self._site for row, site in standing)

    @fact("m", "From the spot to the faction's nearest building; vast with none")
    def building_distance(self) -> ArrayLike:
        rows = [row for row, _ in self.realm.ledger.treasury.buildings]
        bodies = self.realm.theatre.world.bodies
        gaps = self._gaps(bodies["x"][rows], bodies["y"][rows])
        return np.asarray(gaps.min(axis=0, initial=np.inf))
