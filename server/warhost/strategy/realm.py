"""One faction as its managers know it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from warhost.core.schema import TICK_S, ticks
from warhost.rules.dice import Purpose
from warhost.rules.picking import roll_for
from warhost.rules.weighing import choose
from warhost.strategy.ledger import NO_OWNER, Ledger, Spot, spot_at
from warhost.tactics.squads import NO_GOAL, Task

if TYPE_CHECKING:
    from collections.abc import Mapping

    from warhost.core.records import Floats
    from warhost.rules.program import Rulebook
    from warhost.strategy.annals import Annals
    from warhost.strategy.bounds import Bounds
    from warhost.strategy.doctrine import Charter
    from warhost.strategy.forces import Forces
    from warhost.strategy.intel import Intel
    from warhost.strategy.ledger import Setback, Treaty
    from warhost.strategy.sites import Sites
    from warhost.terrain.ways import Wayfinder
    from warhost.world.world import World

MOST_GRUDGE = 10.0
MOST_SETBACKS = 64  # the latest


@dataclass(frozen=True)
class Theatre:
    """What all factions share."""

    world: World
    book: Rulebook
    sites: Sites
    annals: Annals
    wayfinder: Wayfinder
    safe: NDArray[np.bool_]  # by zone
    chokepoints: list[Spot]
    places: Mapping[str, Spot]
    treaties: list[Treaty] = field(default_factory=list)


@dataclass
class Realm:
    faction: int
    charter: Charter
    theatre: Theatre
    forces: Forces
    intel: Intel
    bounds: Bounds
    ledger: Ledger
    levies: dict[str, list[int]]  # the squads that each kind of recruit may fill
    building_rows: dict[str, list[int]]  # that each kind may fill

    @property
    def tick(self) -> int:
        return self.theatre.world.tick

    @property
    def turn(self) -> int:
        return self.tick // ticks(self.charter.doctrine.spec.think)

    def since(self, tick: int | None) -> float:
        return np.inf if tick is None else (self.tick - tick) * TICK_S

    @property
    def camps(self) -> list[int]:
        owners = enumerate(self.theatre.sites.owners.tolist())
        return [site for site, owner in owners if owner == self.faction]

    @property
    def capital(self) -> Spot:
        """Its base while that stands, and failing that wherever it still has a footing."""
        camps, base = self.camps, self.charter.base
        if camps:
            return self.theatre.sites.spot(base if base in camps else camps[0])
        if len(self.forces.all):
            return spot_at(*self.forces.home(int(self.forces.all[0])))
        return spot_at(*self.theatre.world.tables.zones.spots[0].item()[:2])

    def sites_held(self, stance: int) -> list[int]:
        """Those last seen in the hands of factions that it has this stance toward."""
        owners, stances = enumerate(self.ledger.owners), self.intel.stances.tolist()
        return [site for site, owner in owners if owner != NO_OWNER and stances[owner] == stance]

    def choose(self, program: int, weights: Floats, counter: int | None = None) -> int | None:
        """With a `counter`, a weighted pick keeps its draw for as long as that stays the same."""
        rule, seed = self.theatre.book.programs[program], self.theatre.world.seed
        tick = self.tick if counter is None else counter * int(rule["hold_ticks"])
        chooser = self.faction << 20 | program
        return choose(rule, weights, roll_for(rule, seed, chooser, 0, Purpose.GOAL.value, tick))

    def send_home(self, squad: int, task: Task) -> None:
        home = self.forces.home(squad)
        if self.bounds.is_fenced:
            there, here = self.bounds.zone_at(*home), self.forces.zones([squad])
            ways = self.theatre.wayfinder.ways_to(there, self.bounds.tolls, here)
            self.forces.march([squad], task, NO_GOAL, [home], ways)
        else:
            self.forces.order(squad, task, *home)

    def suffer(self, setback: Setback) -> None:
        self.ledger.setbacks = [*self.ledger.setbacks, setback][-MOST_SETBACKS:]

    def resent(self, faction: int, amount: float) -> None:
        self.ledger.grudges[faction] = min(self.ledger.grudges[faction] + amount, MOST_GRUDGE)
