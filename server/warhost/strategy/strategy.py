"""This tier's state, and its phase of the tick."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from warhost.agents.agents import Agents
from warhost.core.records import Bytes
from warhost.core.schema import TICKS_PER_S, ticks
from warhost.core.state import State
from warhost.rules.program import Rulebook
from warhost.strategy.annals import Annals
from warhost.strategy.bounds import safe_zones
from warhost.strategy.conquest import Conquest
from warhost.strategy.doctrine import Charter
from warhost.strategy.founding import found_realm, new_outlook
from warhost.strategy.ledger import Ledger, Spot, Treaty
from warhost.strategy.managers import (
    commander,
    defence,
    diplomacy,
    economy,
    force_pool,
    goals,
    governor,
    memory,
    research,
    scouting,
    strategist,
)
from warhost.strategy.realm import Realm, Theatre
from warhost.strategy.rota import Rota
from warhost.strategy.sites import Site, Sites
from warhost.strategy.wildlife import Habitat, Wildlife
from warhost.tactics.tactics import Tactics
from warhost.terrain.ways import Wayfinder, ground_tolls
from warhost.world.world import World

COMMAND_TICKS = 2 * TICKS_PER_S  # between two turns of the force pool, or of a commander
COMMAND_SHIFTS = 10  # among which a faction's commanders are split
CAMP_SHIFTS = 8  # likewise its governors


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
        self.annals, self._rota, wayfinder = Annals(world), Rota(), Wayfinder(world.tables.zones)
        self.theatre = theatre = Theatre(
            world,
            book,
            Sites(world, tables.sites, tables.conquerors, wayfinder),
            self.annals,
            wayfinder,
            safe_zones(world.tables),
            tables.chokepoints,
            tables.places,
        )
        self._unmourned = np.zeros(world.capacity, bool)
        for group in world.groups:
            self._unmourned[group.rows.start : group.rows.stop] = tables.expendable[group.spawn]
        self.realms: dict[int, Realm] = {}
        if tables.charters:
            self._found_realms(tactics, tables)
            agents.greet_newcomers()
        self._conquest = Conquest(theatre, self.realms)
        if tables.sites:
            self._rota.add(TICKS_PER_S, self._conquest.watch)
        self.wildlife = Wildlife(theatre, tactics, agents.minds, tables.habitats)
        for herd, period in enumerate(self.wildlife.periods):
            self._rota.add(period, partial(self.wildlife.roam, herd))

    def _found_realms(self, tactics: Tactics, tables: StrategyTables) -> None:
        known = self._world.tables
        shared = new_outlook(self._world, tactics), ground_tolls(known.terrain, known.zones)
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
            self._appoint_managers(realm)
        self._rota.add(TICKS_PER_S, partial(diplomacy.let_treaties_lapse, self.theatre))

    def _appoint_managers(self, realm: Realm) -> None:
        rota, doctrine = self._rota, realm.charter.doctrine
        for job in (realm.intel.look, realm.intel.redraw, partial(memory.note_owners, realm)):
            rota.add(TICKS_PER_S, job)
        rota.add(COMMAND_TICKS, partial(force_pool.allot, realm))
        for shift in range(COMMAND_SHIFTS):
            rota.add(COMMAND_TICKS, partial(_command, realm, shift))
        jobs = [
            partial(it, realm) for it in (memory.forget, scouting.read_postures, strategist.run, defence.weigh_refuges)
        ]
        jobs += [partial(goals.review, realm, name) for name in doctrine.goals]
        if realm.charter.economy:
            jobs += [partial(_govern, realm, shift) for shift in range(CAMP_SHIFTS)]
            jobs += [partial(research.run, realm), partial(economy.run, realm)]
        if doctrine.deals:
            jobs.append(partial(diplomacy.negotiate, realm, self.realms))
        for job in jobs:
            rota.add(ticks(doctrine.spec.think), job)

    def command(self) -> None:
        self.annals.fresh = []
        self._rota.run(self._world.tick)

    def remember(self) -> None:
        """Call it once the tick's events are all in."""
        if self.realms and self._world.log.used[0]:
            memory.read_events(self._world, self.realms, self._first_rows, self._unmourned)

    def state(self) -> State:
        state = self.annals.state() | {
            "sites": self.theatre.sites.holdings,
            "housed_under": self._conquest.owners,
            "haunts": self.wildlife.haunts,
            "treaties": _codec(list[Treaty]).dump_python(self.theatre.treaties, mode="json"),
        }
        for name, realm in self._by_name().items():
            state[f"{name}/ledger"] = _codec(Ledger).dump_python(realm.ledger, mode="json")
            state |= {f"{name}/{key}": value for key, value in realm.intel.state().items()}
        return state

    def resume(self, state: State) -> None:
        self.annals.resume(state)
        self.theatre.treaties[:] = _codec(list[Treaty]).validate_python(state["treaties"])
        for name, realm in self._by_name().items():
            realm.ledger = _codec(Ledger).validate_python(state[f"{name}/ledger"])

    def _by_name(self) -> dict[str, Realm]:
        names = self._world.tables.names
        return {names.name("faction", faction): realm for faction, realm in self.realms.items()}


def _command(realm: Realm, shift: int) -> None:
    for goal in [it for it in realm.ledger.goals if it.id % COMMAND_SHIFTS == shift]:
        commander.command(realm, goal)


def _govern(realm: Realm, shift: int) -> None:
    for site in realm.camps[shift::CAMP_SHIFTS]:
        governor.govern(realm, site)


@cache
def _codec(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
