"""Facts about each of a faction's squads, for each goal that might take it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.rules.views import View, fact
from warhost.strategy.forces import Forces
from warhost.strategy.ledger import Spot


class CrewView(View):
    """A column for each spot and squad. One that is not alive is judged as it would be raised."""

    def __init__(self, forces: Forces, spots: Sequence[Spot], busy: NDArray[np.bool_]) -> None:
        self._forces, self._spots, self._busy = forces, spots, busy
        self.columns = len(spots) * len(forces.all)
        self._alive = self._own("alive") > 0

    def _own(self, field: str) -> NDArray[Any]:
        return np.asarray(self._forces.of[field][self._forces.all])

    def _for_each_spot(self, by_squad: NDArray[Any]) -> NDArray[Any]:
        return by_squad[None].repeat(len(self._spots), axis=0).ravel()

    @fact("m", "From the squad to the goal's spot")
    def distance(self) -> ArrayLike:
        dx = np.subtract.outer([it.x for it in self._spots], self._own("x"))
        dy = np.subtract.outer([it.y for it in self._spots], self._own("y"))
        return np.asarray(np.hypot(dx, dy).ravel())

    @fact("count", "Its members, when whole")
    def size(self) -> ArrayLike:
        return self._for_each_spot(self._own("own"))

    @fact("count", "How many fewer it has now")
    def missing(self) -> ArrayLike:
        return self._for_each_spot((self._own("own") - self._own("alive")).clip(0) * self._alive)

    @fact("strength", "Its strength, when whole")
    def full_strength(self) -> ArrayLike:
        return self._for_each_spot(self._own("full_strength"))

    @fact("0..1", "The share of that which it has now")
    def condition(self) -> ArrayLike:
        return self._for_each_spot(np.where(self._alive, self._own("condition"), 1))

    @fact("m/s", "Of its slowest member")
    def speed(self) -> ArrayLike:
        return self._for_each_spot(self._forces.speeds)

    @fact("m", "Of its keenest member")
    def sight(self) -> ArrayLike:
        return self._for_each_spot(self._forces.sights)

    @fact("true/false", "One of its archetypes has this trait", "trait")
    def has_trait(self, trait: int) -> ArrayLike:
        return self._for_each_spot(self._forces.traits[:, trait])

    @fact("0..1", "The share of its members with this trait who are alive; 0 with none", "trait")
    def living(self, trait: int) -> ArrayLike:
        shares = self._forces.living_share(trait)
        return self._for_each_spot(np.where(self._alive, shares, self._forces.traits[:, trait]))

    @fact("true/false", "It is a recruit or a reserve, and not a spawn that returns by itself")
    def recruited(self) -> ArrayLike:
        return self._for_each_spot(self._own("reserve"))

    @fact("true/false", "It is fighting")
    def engaged(self) -> ArrayLike:
        return self._for_each_spot(self._own("engaged"))

    @fact("number", "Its side's power in that fight over the enemy's; vast out of one")
    def odds(self) -> ArrayLike:
        return self._for_each_spot(np.where(self._own("engaged"), self._own("power"), np.inf))

    @fact("true/false", "It has a goal already")
    def busy(self) -> ArrayLike:
        return self._for_each_spot(self._busy)

    @fact("m", "From its home")
    def home_distance(self) -> ArrayLike:
        dx, dy = (self._own(axis) - self._own(f"home_{axis}") for axis in "xy")
        return self._for_each_spot(np.hypot(dx, dy) * self._alive)
