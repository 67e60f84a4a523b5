"""Facts about points of attack on a wall, and about the ground behind it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from warhost.core.records import Floats
from warhost.rules.views import fact
from warhost.strategy.facts.land import LandView
from warhost.strategy.forces import power_of
from warhost.strategy.intel import OWN_LINE
from warhost.strategy.ledger import Goal
from warhost.strategy.realm import Realm
from warhost.strategy.sieges.ground import walls_of, wards_of
from warhost.strategy.sieges.lanes import Lane, Siege

AT_HAND_M = 14  # about a bowshot


class FortView(LandView):
    """Some spots, for some of one goal's squads."""

    def __init__(
        self, realm: Realm, goal: Goal, squads: Sequence[int], xs: Floats, ys: Floats
    ) -> None:
        self._realm, self._goal, self._squads = realm, goal, list(squads)
        super().__init__(realm.theatre.world.tables, realm.intel.survey, OWN_LINE, xs, ys)

    @fact("m", "To the spot from the squads in question, on average")
    def distance(self) -> ArrayLike:
        xs, ys = (self._realm.forces.of[axis][self._squads] for axis in "xy")
        return np.asarray(self._gaps(xs, ys).sum(axis=0) / max(len(xs), 1))

    @fact("m", "From the spot to the goal's")
    def site_distance(self) -> ArrayLike:
        return self._gaps(*self._goal.spot[:2])

    @fact("power", "Of the enemies believed within 14 m of the spot")
    def defenders(self) -> ArrayLike:
        intel = self._realm.intel
        ghosts = intel.ghosts[intel.hostile() & intel.ghosts["placed"]]
        heads = ghosts["trust"] * (ghosts["strength"] > 0)
        are_near = self._gaps(ghosts["x"], ghosts["y"]) <= AT_HAND_M
        return power_of(heads @ are_near, heads * ghosts["strength"] @ are_near)

    @fact("power", "Of all the goal's squads, together")
    def army(self) -> float:
        return self._realm.forces.power(self._goal.squads)


class StreetView(FortView):
    @fact("true/false", "The squad is bound for this spot already")
    def is_current(self) -> ArrayLike:
        xs, ys = (self._realm.forces.of[f"goal_{axis}"][self._squads] for axis in "xy")
        return np.asarray((self._gaps(xs, ys) < AT_HAND_M / 2).any(axis=0))


class LaneView(FortView):
    """The spots are just behind `sections`. With a `lane`, there is only its own."""

    def __init__(
        self,
        realm: Realm,
        goal: Goal,
        siege: Siege,
        sections: Sequence[int],
        squads: Sequence[int],
        lane: Lane | None = None,
    ) -> None:
        self._siege, self._sections, self._lane = siege, list(sections), lane
        self._walls = walls_of(realm)
        self._own = own = self._walls.layout.sections[self._sections]
        super().__init__(realm, goal, squads, own["inner_x"], own["inner_y"])

    @fact("true/false", "The section is a gate")
    def is_gate(self) -> ArrayLike:
        return np.asarray(self._own["is_gate"])

    @fact("m", "To the nearest lane that is forming or attacking, its own aside; vast with none")
    def lane_distance(self) -> ArrayLike:
        lanes = [it for it in self._siege.that_are("forming", "attacking") if it is not self._lane]
        others = self._walls.layout.sections[[it.section for it in lanes]]
        return np.asarray(self._gaps(others["x"], others["y"]).min(axis=0, initial=np.inf))

    @fact("0..1", "The share of its health that it has left; 0 once it has fallen")
    def soundness(self) -> ArrayLike:
        return np.asarray(self._walls.soundness[self._sections])

    @fact("health", "That it has left")
    def health(self) -> ArrayLike:
        bodies = self._realm.theatre.world.bodies
        return np.asarray(bodies["health"][self._walls.rows[self._sections]])

    @fact("count", "Lanes that are forming or attacking, and do not climb")
    def battering(self) -> int:
        return sum(not it.climbs for it in self._siege.that_are("forming", "attacking"))

    @fact("count", "Squads that the goal has")
    def squads(self) -> int:
        return len(self._goal.squads)

    @fact("count", "Sections that have fallen, of the wall that it faces")
    def gaps(self) -> int:
        faced = self._walls.layout.sections["outer"] == self._siege.ward
        return int(np.count_nonzero(faced & ~self._walls.standing))

    @fact("count", "Lanes that are open")
    def entries(self) -> int:
        return len(self._siege.that_are("open"))

    @fact("count", "Lanes that have failed within 14 m, in this siege")
    def failures(self) -> ArrayLike:
        failed = self._walls.layout.sections[[it.section for it in self._siege.that_are("failed")]]
        return np.asarray((self._gaps(failed["x"], failed["y"]) <= AT_HAND_M).sum(axis=0))

    @fact("s", "Since the first lanes had formed up; 0 before that")
    def siege_time(self) -> float:
        return 0 if self._siege.began_tick is None else self._realm.since(self._siege.began_tick)

    @fact("s", "Since the lane began its attack; 0 before that")
    def lane_time(self) -> float:
        lane = self._lane
        return self._realm.since(lane.tick) if lane and lane.state != "forming" else 0

    @fact("0..1", "The share of those sent to the lane who have died or left")
    def losses(self) -> float:
        if self._lane is None:
            return 0
        return max(1 - self._realm.forces.heads(self._squads) / max(self._lane.most_heads, 1), 0)

    @fact("count", "The lane's living members who are behind the wall")
    def over(self) -> int:
        wards = wards_of(self._realm, self._squads if self._lane else [])
        return int(np.count_nonzero(wards == self._own["inner"][0]))
