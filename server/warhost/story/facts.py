"""The facts that the rules of voices and quests can name, about a giver and each tale they know."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from warhost.core.schema import TICK_S
from warhost.rules.views import fact
from warhost.search.evaluation import LANCHESTER_ORDER
from warhost.story.tales import NO_BAND, Tale
from warhost.strategy.facts.land import LandView
from warhost.strategy.forces import power_of
from warhost.world.bodies import LONG_AGO, Stance
from warhost.world.events import NO_FACTION

if TYPE_CHECKING:
    from warhost.story.feed import Feed
    from warhost.story.tables import Giver, SpawnNotes
    from warhost.strategy.sites import Site
    from warhost.world.world import World


@dataclass(frozen=True)
class Setting:
    """What every tale is judged against."""

    world: World
    spawns: Sequence[SpawnNotes]  # by band
    sites: Sequence[Site]
    feed: Feed


class TaleView(LandView):
    def __init__(self, setting: Setting, giver: Giver, tales: Sequence[Tale]) -> None:
        self._setting, self._world, self._giver, self.tales = setting, setting.world, giver, tales
        self._names, self._stances = setting.world.tables.names, setting.world.stances
        xs, ys = np.array([(it.x, it.y) for it in tales], np.float32).T.copy()
        super().__init__(self._world.tables, self._world.influence.survey, giver.faction, xs, ys)

    def of_kinds(self, kinds: Sequence[str]) -> list[bool]:
        return [it.kind in kinds for it in self.tales]

    def _toward(self, side: str, stance: Stance, faction: int | None = None) -> ArrayLike:
        stances = self._stances[self._giver.faction if faction is None else faction].tolist()
        sides = (getattr(it, side) for it in self.tales)
        return [it != NO_FACTION and stances[it] == stance for it in sides]

    def _by_spawn(self, value: Callable[[SpawnNotes], float]) -> list[float]:
        return [it.band != NO_BAND and value(self._setting.spawns[it.band]) for it in self.tales]

    @fact("s", "Since it was witnessed")
    def age(self) -> ArrayLike:
        return [(self._world.tick - it.tick) * TICK_S for it in self.tales]

    @fact("s", "Since any giver last told of the same band, site or treaty; vast if none has")
    def told_time(self) -> ArrayLike:
        told = (map(self._setting.feed.told_tick, it.subjects) for it in self.tales)
        latest = np.array([max(filter(None, it), default=LONG_AGO) for it in told])
        return np.asarray((self._world.tick - latest) * TICK_S)

    @fact("s", "Since any news was published; vast if none has been")
    def lull(self) -> float:
        return float(self._world.tick - self._setting.feed.last_tick) * TICK_S

    @fact("m", "From the giver")
    def distance(self) -> ArrayLike:
        return np.asarray(np.hypot(self.xs - self._giver.x, self.ys - self._giver.y))

    @fact("m", "How far the band has come since it was last seen; 0 if it never was")
    def came(self) -> ArrayLike:
        return [it.came_m for it in self.tales]

    @fact("m", "From a marching squad to its goal; 0 for any other")
    def to_go(self) -> ArrayLike:
        return [math.dist(it.bound_for or (it.x, it.y), (it.x, it.y)) for it in self.tales]

    @fact("count", "Members of the faction's bands who were within 20 m of the spot")
    def size(self) -> ArrayLike:
        return [it.size for it in self.tales]

    @fact("count", "Bands that they belonged to")
    def bands(self) -> ArrayLike:
        return [it.bands for it in self.tales]

    @fact("count", "Members that the band has when whole")
    def headcount(self) -> ArrayLike:
        return self._by_spawn(lambda spawn: spawn.headcount)

    @fact("count", "Players with no class who would be an even match for them, by Lanchester")
    def match(self) -> ArrayLike:
        tables = self._world.tables
        player = tables.kinds[self._names.index("archetype", tables.players.archetype)]
        each = max(player.max_health * player.output, 1)
        power = power_of(np.array(self.size()), np.array([it.strength for it in self.tales]))
        return np.asarray((power / each) ** (1 / LANCHESTER_ORDER))

    @fact("count", "Raids hereabouts on the same prey, each within 15 minutes of the last")
    def times(self) -> ArrayLike:
        return [it.times for it in self.tales]

    @fact("true/false", "Those whom it is about are the giver's enemies")
    def hostile(self) -> ArrayLike:
        return self._toward("faction", Stance.ENEMY)

    @fact("true/false", "They are the players' enemies")
    def dangerous(self) -> ArrayLike:
        return self._toward("faction", Stance.ENEMY, self._world.tables.players_faction)

    @fact("true/false", "They are the giver's allies")
    def friendly(self) -> ArrayLike:
        return self._toward("faction", Stance.ALLY)

    @fact("true/false", "The other party are the giver's allies")
    def against_us(self) -> ArrayLike:
        return self._toward("against", Stance.ALLY)

    @fact("true/false", "The other party are players")
    def against_players(self) -> ArrayLike:
        return [it.against == self._world.tables.players_faction for it in self.tales]

    @fact("true/false", "It is about a site that can fall")
    def can_fall(self) -> ArrayLike:
        return [it.site is not None and self._setting.sites[it.site].can_fall for it in self.tales]

    @fact("true/false", "The band's spawn is `expendable`")
    def expendable(self) -> ArrayLike:
        return self._by_spawn(lambda spawn: spawn.expendable)

    @fact("true/false", "The band or its faction has this trait", "trait")
    def has_trait(self, trait: int) -> ArrayLike:
        by_faction = self._world.tables.faction_traits[[it.faction for it in self.tales], trait]
        return np.asarray(np.logical_or(by_faction, self._by_spawn(lambda it: trait in it.traits)))

    @fact("true/false", "The victim of the raid has this trait", "trait")
    def prey_is(self, trait: int) -> ArrayLike:
        traits = self._world.tables.traits
        return [it.prey is not None and traits[it.prey, trait] for it in self.tales]

    @fact("true/false", "This is the band's goal", "goal")
    def pursuing(self, goal: int) -> ArrayLike:
        return [it.goal == self._names.name("goal", goal) for it in self.tales]

    @fact("true/false", "This is the deal", "deal")
    def deal_is(self, deal: int) -> ArrayLike:
        return [it.deal == self._names.name("deal", deal) for it in self.tales]
