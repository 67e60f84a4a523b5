"""This tier's state, and its phase of the tick."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from warhost.agents.agents import Agents
from warhost.core.records import Bytes
from warhost.core.schema import TICKS_PER_S
from warhost.core.state import State, to_plain
from warhost.rules.program import Rulebook
from warhost.strategy.annals import Annals
from warhost.strategy.bounds import safe_zones
from warhost.strategy.conquest import Conquest
from warhost.strategy.doctrine import Charter
from warhost.strategy.duties import duties_of
from warhost.strategy.founding import found_realm, new_outlook
from warhost.strategy.ledger import Ledger, Spot, Treaty
from warhost.strategy.managers import (
    diplomacy,
    governor,
    memory,
)
from warhost.strategy.realm import Realm, Theatre
from warhost.strategy.rota import Job, Rota
from warhost.strategy.sieges.forts import forts_of
from warhost.strategy.sites import Site, Sites
from warhost.strategy.wildlife import Habitat, Wildlife
from warhost.tactics.tactics import Tactics
from warhost.terrain.ways import Wayfinder
from warhost.world.events import has_any
from warhost.world.world import World


@dataclass(frozen=True)
class StrategyTables:
    charters: Sequence[Charter]
    sites: Sequence[Site]
    conquerors: Bytes  # by faction: whether it can take a site
    chokepoints: list[Spot]
    places: Mapping[str, Spot]  # that goals name
    habitats: Sequence[Habitat | None]  # by spawn, as is the next
    expendable: Sequence[bool]

    @property
    def is_used(self) -> bool:
        return bool(self.charters or self.sites or any(self.habitats))


class Strategy:
    def __init__(
        self, world: World, agents: Agents, tactics: Tactics, tables: StrategyTables, book: Rulebook
    ) -> None:
        self._world, self._first_rows = world, tactics.squads["first_row"]
        self.annals, wayfinder = Annals(world), Wayfinder(world.tables.zones)
        self.theatre = theatre = Theatre(
            world,
            book,
            Sites(world, tables.sites, tables.conquerors),
            self.annals,
            wayfinder,
            safe_zones(world.tables),
            tables.chokepoints,
            tables.places,
        )
        self._unmourned = np.zeros(world.capacity, bool)
        seated = np.flatnonzero(world.seat_by_row >= 0)
        self._unmourned[seated] = world.by_spawn(tables.expendable, seated)
        self.realms: dict[int, Realm] = {}
        jobs: list[Job] = []
        if tables.charters:
            self._found_realms(tactics, tables)
            jobs += duties_of(self.realms)
            jobs.append(Job(TICKS_PER_S, partial(diplomacy.let_treaties_lapse, theatre)))
            agents.greet_newcomers()
        self._conquest = Conquest(theatre, self.realms)
        if tables.sites:
            jobs.append(Job(TICKS_PER_S, self._conquest.watch))
        jobs += [Job(TICKS_PER_S, it.keep) for it in forts_of(world, theatre.sites, tactics.squads)]
        self.wildlife = Wildlife(theatre, tactics, agents.minds, tables.habitats)
        for herd, period in enumerate(self.wildlife.periods):
            jobs.append(Job(period, partial(self.wildlife.roam, herd)))
        self._rota = Rota(jobs)

    def _found_realms(self, tactics: Tactics, tables: StrategyTables) -> None:
        shared = new_outlook(self._world, tactics), self._world.tables.atlas.tolls
        free = np.flatnonzero(
            [
                spawn.goal_key is None and tables.habitats[group.spawn] is None
                for group, spawn in zip(tactics.groups, tactics.spawns, strict=True)
            ]
        )
        for charter in tables.charters:
            squads = free[tactics.squads["faction"][free] == charter.faction].tolist()
            realm = found_realm(charter, self.theatre, tactics, squads, *shared)
            self.realms[charter.faction] = realm

    def command(self) -> None:
        self.annals.fresh = []
        self._rota.run(self._world.tick)

    def give(self, site: int, owner: int) -> None:
        """With no siege, and no grudge."""
        if realm := self.realms.get(self.theatre.sites.owners.item(site)):
            if realm.faction == owner:
                return
            governor.abandon(realm, site)
        self.theatre.sites.hand_over(site, owner)

    def remember(self) -> None:
        """Call it once the tick's events are all in."""
        if self.realms and has_any(self._world.log, *memory.REMEMBERED):
            memory.read_events(self._world, self.realms, self._first_rows, self._unmourned)

    def state(self) -> State:
        state = self.annals.state() | {
            "sites": self.theatre.sites.holdings,
            "housed_under": self._conquest.owners,
            "haunts": self.wildlife.haunts,
            "treaties": to_plain(list[Treaty], self.theatre.treaties),
        }
        for name, realm in self.by_name().items():
            state[f"{name}/ledger"] = to_plain(Ledger, realm.ledger)
            state |= {f"{name}/{key}": value for key, value in realm.intel.state().items()}
        return state

    def by_name(self) -> dict[str, Realm]:
        names = self._world.tables.names
        return {names.name("faction", faction): realm for faction, realm in self.realms.items()}
