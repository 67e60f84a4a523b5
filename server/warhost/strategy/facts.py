"""The facts that a strategy's rules can name, about one squad and each site it might go to."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from warhost.core.kernels import kernel
from warhost.core.records import Floats, Ints
from warhost.core.schema import TICK_S
from warhost.rules.facts import Facts, include
from warhost.tactics.squads import Squads
from warhost.world.factions import base_distance
from warhost.world.land import ZoneFact
from warhost.world.world import World


class Fact(Facts):
    include(vars(), ZoneFact)
    IS_HOME = "true/false", "The site is where the squad spawns"
    IS_CURRENT = "true/false", "The site is the one the squad has now"
    DISTANCE = "m", "From the squad to the site"
    HOME_DISTANCE = "m", "From where the squad spawns to the site"
    BASE_DISTANCE = "m", "From the edge of the faction's base to the site"
    SQUADS_THERE = "count", "Other squads of the faction sent within `site_size` of the site"
    STRENGTH = "strength", "The squad's strength"
    CONDITION = "0..1", "That strength, as a share of what it has when whole"
    ENGAGED = "true/false", "The squad is fighting"
    ROUTED = "true/false", "The squad has broken off and is making for home"
    ARRIVED = "true/false", "The squad has reached its current site"
    PURSUING = "true/false", "This is the squad's current goal", "goal"
    GOAL_TIME = "s", "Since the squad was given its goal and site"
    HAS_TRAIT = "true/false", "The faction has this trait", "trait"


@dataclass(frozen=True)
class Prospects:
    """One squad's sites, which are the columns that its faction's rules judge."""

    world: World
    squads: Squads
    index: int
    xs: NDArray[np.float32]
    ys: NDArray[np.float32]
    zones: Ints
    site_size: float

    def look_up(self, fact: Fact, argument: int) -> ArrayLike:
        world, squad = self.world, self.squads[self.index]
        match fact:
            case Fact.IS_HOME:
                return np.asarray(self._from(squad.home_x, squad.home_y) == 0)
            case Fact.IS_CURRENT:
                return np.asarray(self._from(squad.goal_x, squad.goal_y) == 0)
            case Fact.DISTANCE:
                return self._from(squad.x, squad.y)
            case Fact.HOME_DISTANCE:
                return self._from(squad.home_x, squad.home_y)
            case Fact.BASE_DISTANCE:
                base = world.tables.bases[squad.faction]
                return [
                    base_distance(base, *site)
                    for site in zip(self.xs.tolist(), self.ys.tolist(), strict=True)
                ]
            case Fact.SQUADS_THERE:
                counts = np.zeros_like(self.xs)
                _count_fellows(self.squads, self.index, self.xs, self.ys, self.site_size, counts)
                return counts
            case Fact.STRENGTH:
                return float(squad.strength)
            case Fact.CONDITION:
                return float(squad.condition)
            case Fact.ENGAGED:
                return bool(squad.engaged)
            case Fact.ROUTED:
                return bool(squad.routed)
            case Fact.ARRIVED:
                return bool(squad.arrived)
            case Fact.PURSUING:
                return bool(squad.goal == argument)
            case Fact.GOAL_TIME:
                return float(world.tick - squad.goal_tick) * TICK_S
            case Fact.HAS_TRAIT:
                return float(world.tables.faction_traits[squad.faction, argument])
            case _:
                return world.influence.read(fact, argument, squad.faction, self.zones)

    def _from(self, x: Any, y: Any) -> NDArray[np.float32]:
        return np.asarray(np.hypot(self.xs - x, self.ys - y))


@kernel
def _count_fellows(
    squads: Squads, own: int, xs: Floats, ys: Floats, within_m: float, counts: Floats
) -> None:
    limit = np.float32(within_m * within_m)
    for index in range(len(squads)):
        other = squads[index]
        if index != own and other.alive and other.faction == squads[own].faction:
            x, y = other.goal_x, other.goal_y
            for site in range(len(xs)):
                counts[site] += np.float32((xs[site] - x) ** 2 + (ys[site] - y) ** 2 <= limit)
