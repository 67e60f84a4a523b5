"""Facts about spots that a faction might send squads to, as far as it knows them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.core.records import Floats, FloatTable
from warhost.rules.views import fact
from warhost.strategy.facts.faction import FactionView
from warhost.strategy.facts.land import LandView
from warhost.strategy.forces import power_of
from warhost.strategy.intel import OWN_LINE
from warhost.strategy.ledger import NO_OWNER, NO_SITE, Goal, Spot
from warhost.strategy.realm import Realm
from warhost.strategy.sieges.ground import is_walled
from warhost.strategy.sightings import NOT_KNOWN, tally_enemies
from warhost.world.bodies import GENERATION, Stance

SUPPORT_SIZES = 3


class SpotView(FactionView, LandView):
    """The first columns are the spots of `goals`, which all have the name `goal`."""

    def __init__(
        self,
        realm: Realm,
        spots: Sequence[Spot],
        goal: str | None = None,
        goals: Sequence[Goal] = (),
    ) -> None:
        self.realm, self.spots, self._goal, self._goals = realm, spots, goal, goals
        self._size_m = realm.charter.doctrine.spec.site_size
        *points, sites = zip(*spots, strict=True)
        xs, ys, self._focus_xs, self._focus_ys = np.array(points, np.float32)
        self._has_sites = max(sites) != NO_SITE
        super().__init__(realm.theatre.world.tables, realm.intel.survey, OWN_LINE, xs, ys)

    def _by_goal(self, value: Callable[[Goal], float]) -> ArrayLike:
        values = np.zeros(self.columns, np.float32)
        values[: len(self._goals)] = list(map(value, self._goals))
        return values

    def _by_site(self, value: Callable[[int], float], otherwise: float = 0) -> ArrayLike:
        if not self._has_sites:
            return otherwise
        return [otherwise if it.site == NO_SITE else value(it.site) for it in self.spots]

    def _count_near(self, points: Sequence[Any]) -> ArrayLike:
        if not points:
            return 0
        gaps = self._gaps([it.x for it in points], [it.y for it in points])
        return np.asarray((gaps <= self._size_m).sum(axis=0))

    def _is_held(self, stance: Stance) -> ArrayLike:
        owners, stances = self.realm.ledger.owners, self.realm.intel.stances.tolist()
        return self._by_site(lambda it: owners[it] != NO_OWNER and stances[owners[it]] == stance)

    @cached_property
    def _enemies(self) -> FloatTable:
        return self._tally(self._focus_xs, self._focus_ys, self._size_m)

    def _tally(self, xs: Floats, ys: Floats, within_m: float) -> FloatTable:
        intel, ledger = self.realm.intel, self.realm.ledger
        grudges = np.array(ledger.grudges, np.float32).take(intel.ghosts["faction"])
        for player, grudge in ledger.player_grudges.items():
            if (slot := intel.slot_of(player % GENERATION)) != NOT_KNOWN:
                grudges[slot] += grudge
        tallies, by_x = np.zeros((3, len(xs)), np.float32), xs.argsort().astype(np.int32)
        tally_enemies(intel.ghosts, intel.stances, grudges, xs, ys, by_x, within_m, tallies)
        return tallies

    @cached_property
    def _crew(self) -> NDArray[np.intp]:
        if self._goal is None:
            return self.realm.forces.all
        crew = self.realm.charter.doctrine.goals[self._goal].spec.crew
        return np.array(self.realm.ledger.crews.get(crew, ()), np.intp)

    @fact("m", "To the spot from the goal's nearest squad, or the nearest that its crew allows")
    def distance(self) -> ArrayLike:
        of, manned = self.realm.forces.of, sum(bool(goal.squads) for goal in self._goals)
        squads = self._crew if manned < self.columns else self.realm.forces.all
        living = squads[of["alive"][squads] > 0]
        nearest = self._gaps(of["x"][living], of["y"][living]).min(axis=0, initial=np.inf)
        for column, goal in enumerate(self._goals):
            if goal.squads:
                dx, dy = of["x"][goal.squads] - goal.spot.x, of["y"][goal.squads] - goal.spot.y
                nearest[column] = np.hypot(dx, dy).min()
        return np.asarray(nearest if len(living) else self.camp_distance())

    @fact("m", "The walk from its nearest camp; with none, the distance from its squads' homes")
    def camp_distance(self) -> ArrayLike:
        if camps := self.realm.camps:
            return np.asarray(self.realm.theatre.sites.walks_from(camps)[self.zones])
        of, squads = self.realm.forces.of, self.realm.forces.all
        return np.asarray(
            self._gaps(of["home_x"][squads], of["home_y"][squads]).min(axis=0, initial=np.inf)
        )

    @fact("m", "From its base, or from its next camp if that has fallen")
    def capital_distance(self) -> ArrayLike:
        return np.asarray(self._gaps(*self.realm.capital[:2]))

    @fact("m", "The walk from the nearest site that it believes an enemy's; vast with none")
    def enemy_site_distance(self) -> ArrayLike:
        theirs = self.realm.sites_held(Stance.ENEMY.value)
        return np.asarray(self.realm.theatre.sites.walks_from(theirs)[self.zones])

    @fact("m", "What passing the spot adds to the shortest walk from such a site to a camp")
    def detour(self) -> ArrayLike:
        sites, theirs = self.realm.theatre.sites, self.realm.sites_held(Stance.ENEMY.value)
        camps = sites.zones[self.realm.camps]
        shortest = sites.walks_from(theirs)[camps].min(initial=np.inf)
        through = np.add(self.camp_distance(), self.enemy_site_distance())
        return np.asarray(through - shortest) if shortest < np.inf else np.inf

    @fact("s", "Since it or an ally last saw the spot; an hour at most")
    def unseen_time(self) -> ArrayLike:
        return np.asarray(self.realm.intel.unseen_s[self.zones])

    @fact("count", "Armed enemies believed within `site_size`, each counting less as it ages")
    def enemies(self) -> ArrayLike:
        return np.asarray(self._enemies[0])

    @fact("power", "Of those enemies, together")
    def enemy_power(self) -> ArrayLike:
        return power_of(self._enemies[0], self._enemies[1])

    @fact("power", "Of those within three times `site_size`, who could soon join them")
    def enemy_support(self) -> ArrayLike:
        heads, strength, _ = self._tally(
            self._focus_xs, self._focus_ys, SUPPORT_SIZES * self._size_m
        )
        return power_of(heads, strength)

    @fact("power", "Of all that it remembers of the site's owner, wherever they are")
    def owner_power(self) -> ArrayLike:
        powers, owners = [*self.realm.intel.powers().tolist(), 0], self.realm.ledger.owners
        return self._by_site(lambda site: powers[owners[site]])

    @fact("m", "To the spot from the squads that the goal's crew allows, on average")
    def army_distance(self) -> ArrayLike:
        of = self.realm.forces.of
        strengths = of["strength"][self._crew]
        gaps = self._gaps(of["x"][self._crew], of["y"][self._crew])
        return np.asarray(strengths @ gaps / max(strengths.sum(), 1))

    @fact("grudge", "The worst that it holds against any of them, or against the site's owner")
    def grudge(self) -> ArrayLike:
        ledger = self.realm.ledger
        against_owner = self._by_site(lambda site: [*ledger.grudges, 0][ledger.owners[site]])
        return np.asarray(np.maximum(self._enemies[2], against_owner))

    @fact("count", "Its squads that have been beaten within `site_size`, within `hindsight`")
    def defeats(self) -> ArrayLike:
        return self._count_near([it for it in self.realm.ledger.setbacks if it.goal is None])

    @fact("s", "Since the latest of those; vast with none")
    def defeat_time(self) -> ArrayLike:
        beaten = [it for it in self.realm.ledger.setbacks if it.goal is None]
        dx = np.subtract.outer([it.x for it in beaten], self._focus_xs)
        dy = np.subtract.outer([it.y for it in beaten], self._focus_ys)
        ages = np.array([self.realm.since(it.tick) for it in beaten])[:, None]
        near = np.where(np.hypot(dx, dy) <= self._size_m, ages, np.inf)
        return np.asarray(near.min(axis=0, initial=np.inf))

    @fact("count", "Times that this goal has failed within `site_size`, within `hindsight`")
    def failures(self) -> ArrayLike:
        return self._count_near([it for it in self.realm.ledger.setbacks if it.goal == self._goal])

    @fact("true/false", "The goal is open at this spot already")
    def is_current(self) -> ArrayLike:
        return self._by_goal(lambda goal: True)

    @fact("s", "Since it was opened; 0 if it is not")
    def goal_time(self) -> ArrayLike:
        return self._by_goal(lambda goal: self.realm.since(goal.opened_tick))

    @fact("count", "Squads that the goal has")
    def squads(self) -> ArrayLike:
        return self._by_goal(lambda goal: len(goal.squads))

    @fact("power", "Of those squads, together")
    def army(self) -> ArrayLike:
        return self._by_goal(lambda goal: self.realm.forces.power(goal.squads))

    @fact("true/false", "One of them is fighting")
    def engaged(self) -> ArrayLike:
        return self._by_goal(lambda goal: self.realm.forces.of["engaged"][goal.squads].any())

    @fact("number", "The site's `worth`; 0 at a spot that is no site")
    def worth(self) -> ArrayLike:
        return self._by_site(lambda site: self.realm.theatre.sites.all[site].worth)

    @fact("true/false", "The spot is a site that can fall")
    def can_fall(self) -> ArrayLike:
        return self._by_site(lambda site: self.realm.theatre.sites.all[site].can_fall)

    @fact("true/false", "The spot is behind a wall, standing or not")
    def walled(self) -> ArrayLike:
        return [is_walled(self.realm, it.x, it.y) for it in self.spots]

    @fact("true/false", "It is a site of the faction's own")
    def is_ours(self) -> ArrayLike:
        return self._by_site(lambda site: self.realm.ledger.owners[site] == self.realm.faction)

    @fact("true/false", "It is a site last seen in an enemy's hands")
    def is_theirs(self) -> ArrayLike:
        return self._is_held(Stance.ENEMY)

    @fact("true/false", "It is a site last seen in nobody's")
    def is_free(self) -> ArrayLike:
        return self._by_site(lambda site: self.realm.ledger.owners[site] == NO_OWNER)

    @fact("true/false", "It is a site of its own or an ally's, in sight, with enemies inside")
    def under_attack(self) -> ArrayLike:
        in_sight = self.realm.intel.unseen_s[self.zones] == 0
        attacked = self._by_site(self.realm.theatre.sites.holdings["attacked"].item)
        return np.asarray(np.logical_and(attacked, self._is_held(Stance.ALLY)) & in_sight)

    @fact("s", "Since the faction lost this site; vast if it never has, or has it back")
    def lost_time(self) -> ArrayLike:
        lost = self.realm.ledger.lost_ticks
        return self._by_site(lambda site: self.realm.since(lost[site]), np.inf)
