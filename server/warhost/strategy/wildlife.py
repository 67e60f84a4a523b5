"""Living areas: herds, packs and lone beasts move their homes to where life is best."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from warhost.agents.minds import Minds
from warhost.core.records import table
from warhost.core.schema import Metres, Spec, names_a, ticks
from warhost.rules.program import blank_sheet
from warhost.rules.schema import Ranking, RuleSet
from warhost.strategy.annals import Turn
from warhost.strategy.bounds import hunts_players
from warhost.strategy.forces import Forces
from warhost.strategy.herds import (
    FIRST_ELSEWHERE,
    HAUNT,
    HERD,
    MOST_WEIGHED,
    SPOT,
    HerdFact,
    Wilds,
    choose_home,
)
from warhost.strategy.realm import Theatre
from warhost.strategy.schema import Period
from warhost.tactics.squads import Task
from warhost.tactics.tactics import Tactics
from warhost.world.seating import Group

WORTH_RECORDING_M = 60


class HabitatSpec(RuleSet, Ranking):
    """Where a herd makes its home: one option, weighed for each spot."""

    FACTS = HerdFact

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
        self._theatre, self._world = theatre, theatre.world
        groups = self._world.seating.groups(list(map(bool, habitats)))
        self._herds = [(it, habitat) for it in groups if (habitat := habitats[it.spawn])]
        self.haunts = table(
            HAUNT, ({"x": it.x, "y": it.y, "first_row": it.rows.start} for it in groups)
        )
        packs = [index for index, it in enumerate(tactics.groups) if habitats[it.spawn]]
        self._packs = Forces(self._world, tactics, packs)
        self.periods = [ticks(habitat.spec.think) for _, habitat in self._herds]
        world, known, most = self._world, self._world.tables, FIRST_ELSEWHERE + MOST_WEIGHED
        self._wilds = Wilds(
            herds=table(HERD, (self._described(*it) for it in self._herds)),
            haunts=self.haunts,
            bodies=world.all_bodies,
            minds=minds,
            kinds=known.kinds,
            stats=known.stats,
            land=world.influence.land,
            areas=known.areas,
            safe=theatre.safe.view(np.uint8),
            vicinities=world.influence.scratch.vicinities,
            book=theatre.book,
            seed=world.seed,
            sheet=blank_sheet(theatre.book),
            spots=np.zeros(most, SPOT),
            zones=np.zeros(most, np.int32),
            weights=np.zeros(most, np.float32),
        )

    def _described(self, group: Group, habitat: Habitat) -> dict[str, float]:
        faction = self._world.bodies["faction"].item(group.rows.start)
        return {
            "stop_row": group.rows.stop,
            "origin_x": group.x,
            "origin_y": group.y,
            "reach_m": habitat.spec.reach,
            "range_m": habitat.spec.range,
            "program": habitat.program,
            "shuns_safety": hunts_players(self._world.tables, faction),
        }

    def roam(self, index: int) -> None:
        (group, _), world = self._herds[index], self._world
        x, y, walk_m = self._wilds.spots.item(choose_home(self._wilds, index, world.tick))
        if (x, y) == self.haunts.item(index)[:2]:
            return
        self.haunts[index] = x, y, world.tick, group.rows.start
        spawn = world.tables.spawns[group.spawn]
        if (squad := self._packs.led_from.get(group.rows.start)) is None:
            world.house(group.rows, x, y, spawn.spread)
        else:
            self._packs.rehouse(squad, x, y)
            self._packs.order(squad, Task.HOLD, x, y)
        if walk_m >= WORTH_RECORDING_M:
            faction = world.tables.names.index("faction", spawn.faction)
            self._theatre.annals.record(Turn.MIGRATED, faction, next(iter(spawn.roster)), at=(x, y))
