"""Living areas: herds, packs and lone beasts move their homes to where life is best."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from warhost.agents.minds import Minds
from warhost.core.records import Floats, record, table
from warhost.core.schema import TICK_S, Metres, Spec, names_a, ticks
from warhost.rules.dice import Purpose
from warhost.rules.picking import roll_for
from warhost.rules.schema import Ranking, RuleSet
from warhost.rules.views import fact
from warhost.rules.weighing import choose
from warhost.strategy.annals import Turn
from warhost.strategy.bounds import hunts_players
from warhost.strategy.facts.land import LandView
from warhost.strategy.forces import Forces
from warhost.strategy.realm import Theatre
from warhost.strategy.schema import Period
from warhost.tactics.squads import Task
from warhost.tactics.tactics import Tactics
from warhost.terrain.vicinities import around
from warhost.world.bodies import State
from warhost.world.seating import Group
from warhost.world.world import World

MOST_WEIGHED = 512  # zones, of those within reach
WORTH_RECORDING_M = 60

HAUNT = record(x=np.float32, y=np.float32, since_tick=np.int64, first_row=np.int32)


class HerdView(LandView):
    """The first column is its home, and the second where it first spawned, if within reach."""

    def __init__(
        self, world: World, minds: Minds, group: Group, spots: Floats, stay_s: float
    ) -> None:
        self._world, self._group, self._stay_s = world, group, stay_s
        self._rows = slice(group.rows.start, group.rows.stop)
        self._living, self._minds = world.bodies["state"][self._rows] == State.ALIVE.value, minds
        self._first, (xs, ys, self._walks) = world.bodies[group.rows.start], spots
        super().__init__(world.tables, world.influence.survey, int(self._first.faction), xs, ys)

    @fact("m", "The walk to the spot from its home")
    def distance(self) -> ArrayLike:
        return np.asarray(self._walks)

    @fact("m", "From where it first spawned")
    def origin_distance(self) -> ArrayLike:
        return np.asarray(np.hypot(self.xs - self._group.x, self.ys - self._group.y))

    @fact("m", "From there to its home")
    def strayed(self) -> float:
        return math.hypot(self.xs[0] - self._group.x, self.ys[0] - self._group.y)

    @fact("true/false", "The spot is its home")
    def is_current(self) -> ArrayLike:
        return np.asarray(np.arange(self.columns) == 0)

    @fact("s", "Since it last moved its home")
    def stay_time(self) -> float:
        return self._stay_s

    @fact("0..1", "The share of its members that are alive")
    def alive(self) -> float:
        return float(self._living.mean())

    @fact("0..1", "Their mean health, the dead counting as 0")
    def health(self) -> float:
        bodies = self._world.bodies[self._rows]
        full = self._world.tables.kinds["max_health"][bodies["archetype"]]
        return float((bodies["health"] / full).mean())

    @fact("true/false", "One of them is in a fight")
    def in_fight(self) -> bool:
        return bool((self._minds["fighting"][self._rows] & self._living).any())

    @fact("m", "From its home to its furthest living member")
    def straggling(self) -> float:
        bodies = self._world.bodies[self._rows]
        gaps = np.hypot(bodies["x"] - self.xs[0], bodies["y"] - self.ys[0])
        return float(gaps.max(where=self._living, initial=0))

    @fact("number", "This stat of its first archetype", "stat")
    def stat(self, stat: int) -> float:
        return float(self._world.tables.stats[self._first.archetype, stat])


class HabitatSpec(RuleSet, Ranking):
    """Where a herd makes its home: one option, weighed for each spot."""

    FACTS = HerdView.FACTS

    think: Period
    """How often the herd weighs its home against other spots."""
    reach: Metres
    """The longest walk of one move."""
    range: Annotated[Metres, Field(gt=0)]
    """How far from where it first spawned it may settle."""


class RoamingSpec(Spec):
    """A spawn's share of this tier."""

    habitat: Annotated[str, names_a("habitat")] | None = None
    """Each copy is a herd that moves its home by this."""


@dataclass(frozen=True)
class Habitat:
    spec: HabitatSpec
    program: int


class Wildlife:
    def __init__(
        self, theatre: Theatre, tactics: Tactics, minds: Minds, habitats: Sequence[Habitat | None]
    ) -> None:
        """`habitats` is by spawn."""
        self._theatre, self._world, self._minds = theatre, theatre.world, minds
        groups = self._world.seating.groups(list(map(bool, habitats)))
        self._herds = [(it, habitat) for it in groups if (habitat := habitats[it.spawn])]
        self.haunts = table(
            HAUNT, ({"x": it.x, "y": it.y, "first_row": it.rows.start} for it in groups)
        )
        packs = [index for index, it in enumerate(tactics.groups) if habitats[it.spawn]]
        self._packs = Forces(self._world, tactics, packs)
        self.periods = [ticks(habitat.spec.think) for _, habitat in self._herds]

    def roam(self, index: int) -> None:
        (group, habitat), haunt, world = self._herds[index], self.haunts[index], self._world
        spots, book = self._choices(index), self._theatre.book
        view = HerdView(world, self._minds, group, spots, (world.tick - haunt.since_tick) * TICK_S)
        rule = book.programs[habitat.program]
        roll = roll_for(rule, world.seed, group.rows.start, index, Purpose.PLACE.value, world.tick)
        chosen = choose(rule, view.weigh(book, habitat.program), roll)
        x, y, walk_m = spots[:, chosen or 0].tolist()
        if (x, y) == (haunt.x, haunt.y):
            return
        haunt.x, haunt.y, haunt.since_tick = x, y, world.tick
        spawn = world.tables.spawns[group.spawn]
        if (squad := self._packs.led_from.get(group.rows.start)) is None:
            world.house(group.rows, x, y, spawn.spread)
        else:
            self._packs.rehouse(squad, x, y)
            self._packs.order(squad, Task.HOLD, x, y)
        if walk_m >= WORTH_RECORDING_M:
            faction = world.tables.names.index("faction", spawn.faction)
            self._theatre.annals.record(Turn.MIGRATED, faction, next(iter(spawn.roster)), at=(x, y))

    def _choices(self, index: int) -> Floats:
        """The x, y and walk of each spot that it could move to."""
        (group, habitat), tables = self._herds[index], self._world.tables
        x, y, *_ = self.haunts.item(index)
        here, origin = (
            tables.zones.zone_at.item(int(b), int(a)) for a, b in ((x, y), (group.x, group.y))
        )
        zones, walks = around(self._world.influence.scratch.vicinities, here, habitat.spec.reach)
        xs, ys = (tables.zones.spots[axis][zones] for axis in "xy")
        allowed = (np.hypot(xs - group.x, ys - group.y) <= habitat.spec.range) & (zones != here)
        if hunts_players(tables, self._world.bodies["faction"].item(group.rows.start)):
            allowed &= ~self._theatre.safe[zones]
        others = np.stack([xs, ys, walks])[:, allowed]
        start = (group.x, group.y, back[0]) if len(back := walks[zones == origin]) else (x, y, 0)
        thinned = others[:, :: -(-others.shape[1] // MOST_WEIGHED) or 1]
        return np.concatenate([np.array([(x, y, 0), start]).T, thinned], 1, dtype=np.float32).copy()
