"""Turns what witnesses see of bands, sites and treaties into tales."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from warhost.core.records import Ints, record, table
from warhost.core.schema import TICKS_PER_S
from warhost.core.state import State
from warhost.story import bands
from warhost.story.bands import MOVED_M, Country, Doing
from warhost.story.tables import StoryTables
from warhost.story.tales import NO_BAND, Kind, Tale
from warhost.strategy.annals import Entry, Turn
from warhost.strategy.ledger import NO_OWNER, NO_SITE
from warhost.strategy.strategy import Strategy
from warhost.tactics.squads import NO_GOAL
from warhost.tactics.tactics import Tactics
from warhost.world.bodies import LONG_AGO, Stance
from warhost.world.events import NO_FACTION
from warhost.world.world import World

TOGETHER_M = 20  # bands of one faction that stand this close are one host
DISPLACED_M = 60  # from where it first spawned
MOST_MEMBERS = 64  # of a host, whose ids a tale keeps
SIEGE_LIFTS_TICKS = 20 * TICKS_PER_S  # after the last besieger was seen
# Between two notes on bands, after a burst. Sharing no factor with LOOK_TICKS, it starves none.
NOTE_TICKS, BURST_TICKS = 7, 200
PLAINLY = {
    Doing.MARCHING: Kind.MARCHING,
    Doing.FIGHTING: Kind.FIGHTING,
    Doing.BESIEGING: Kind.BESIEGING,
    Doing.ROUTED: Kind.ROUTED,
    Doing.RAIDING: Kind.RAIDING,
    Doing.FALLEN: Kind.WIPED_OUT,
}
DIPLOMACY = {Turn.AGREED, Turn.REFUSED, Turn.DECLARED, Turn.LAPSED}

KNOWN_SITE = record(owner=np.int32, besieger=np.int32, besieged_tick=np.int64)


class Witnesses:
    def __init__(
        self, world: World, tactics: Tactics, strategy: Strategy, tables: StoryTables
    ) -> None:
        self._world, self._strategy, self._sites = world, strategy, strategy.theatre.sites
        self._squads, self._spawns = tactics.squads, tables.spawns
        loose = world.seating.groups([it.is_loose_band for it in tables.spawns])
        self.bands = table(
            bands.BAND,
            (
                {"spawn": it.spawn, "first_row": it.rows.start, "stop_row": it.rows.stop}
                | {"faction": world.bodies["faction"][it.rows.start], "site": NO_SITE}
                | {"origin_x": it.x, "origin_y": it.y, "raid_tick": LONG_AGO}
                for it in [*tactics.groups, *loose]
            ),
        )
        loose_bands = np.full(world.capacity, NO_BAND, np.int32)
        for index, group in enumerate(loose, start=len(tactics.groups)):
            loose_bands[group.rows.start : group.rows.stop] = index
        audiences = sorted({it.faction for it in tables.givers})
        self._country = Country(
            bodies=world.all_bodies,
            kinds=world.tables.kinds,
            fighters=world.fighters,
            lives=world.lives,
            squads=tactics.squads,
            holdings=self._sites.holdings,
            stances=world.stances,
            sight_room=world.tables.terrain.sight_room,
            grid=world.grid,
            found=world.found,
            sights=tables.sights,
            furthest_sight=float(tables.sights.max()),
            loose_bands=loose_bands,
            audiences=np.array(audiences, np.int32),
        )
        # By audience, since one side may learn of a site's fall long before another.
        self._known = np.zeros((len(self._sites.all), len(audiences)), KNOWN_SITE)
        self._known["owner"], self._known["besieger"] = self._sites.owners[:, None], NO_FACTION
        self._busy_until = np.zeros(1, np.int64)
        self._saw = np.zeros(len(world.stances), np.uint8)
        self._changed = np.zeros(len(self.bands), np.int32)
        self._host = np.zeros((2, world.capacity + 1), np.int32)

    def look(self) -> Iterator[Tale]:
        world = self._world
        count = bands.look(
            self._country, self.bands, world.log, self._saw, self._changed, world.tick
        )
        if count:
            yield from map(self._note, self._to_note(self._changed[:count]))
        site = world.tick % max(len(self._known), TICKS_PER_S)
        if site < len(self._known):
            yield from self._look_at_site(site)
        for entry in self._strategy.annals.fresh:
            if entry["turn"] in DIPLOMACY:
                yield from self._treaty(entry)

    def _to_note(self, changed: Ints) -> Iterator[int]:
        """Killings first, and then the longest unnoted. The rest wait for their next look."""
        tick, doing = self._world.tick, self.bands["doing"][changed]
        bloody = (doing == Doing.RAIDING.value) | (doing == Doing.FALLEN.value)
        for each in np.lexsort((self.bands["noted_tick"][changed], ~bloody)).tolist():
            if self._busy_until[0] > tick + BURST_TICKS * (2 if bloody[each] else 1):
                return
            index = changed.item(each)
            if self.bands["noted_tick"][index] != tick:  # as part of another's host
                self._busy_until[0] = max(self._busy_until[0], tick) + NOTE_TICKS
                yield index

    def _who_sees(self, x: float, y: float) -> list[int]:
        bands.find_witnesses(self._country, x, y, self._saw)
        return np.flatnonzero(self._saw).tolist()

    def _note(self, index: int) -> Tale:
        world, band = self._world, self.bands[index]
        x, y, faction = float(band.x), float(band.y), int(band.faction)
        tale = Tale(self._kind_of(band), world.tick, x, y, faction, int(band.enemy), band=index)
        tale.witnesses = self._who_sees(x, y)
        tale.came_m = math.dist((x, y), (band.noted_x, band.noted_y)) if band.noted else 0.0
        tale.site = None if band.site == NO_SITE else int(band.site)
        alike = [index] if band.doing == Doing.FALLEN else self._count_host(tale, band)
        tale.subjects = [f"band {it}" for it in alike]
        tale.prey = int(band.prey) if band.doing == Doing.RAIDING else None
        if index < len(self._squads) and (squad := self._squads[index]).goal != NO_GOAL:
            tale.goal = world.tables.names.name("goal", squad.goal)
        if index < len(self._squads) and band.doing == Doing.MARCHING:
            tale.bound_for = float(squad.goal_x), float(squad.goal_y)
        for each in alike:
            _take_note(self.bands[each], world.tick)
        return tale

    def _kind_of(self, band: Any) -> Kind:
        if band.doing in PLAINLY:
            return PLAINLY[band.doing]
        if band.scattered:
            return Kind.REGROUPED
        if band.doing == Doing.AT_HOME:
            return Kind.HOME
        if self._spawns[band.spawn].roams:
            strayed_m = math.dist((band.x, band.y), (band.origin_x, band.origin_y))
            return Kind.DISPLACED if strayed_m > DISPLACED_M else Kind.HOME
        elsewhere = math.dist((band.x, band.y), (band.halt_x, band.halt_y)) > MOVED_M
        return Kind.MOVED if band.has_halted and elsewhere else Kind.GATHERED

    def _count_host(self, tale: Tale, band: Any) -> list[int]:
        """Fill in who is there, and return the bands among them that are doing the same."""
        world, (rows, owners) = self._world, self._host
        count = bands.find_host(self._country, band, TOGETHER_M, rows, owners)
        members, kinds = world.bodies[rows[:count]], world.tables.kinds
        present = sorted({tale.band, *owners[:count].tolist()})
        output = kinds["output"][members["archetype"]]
        tale.size, tale.bands = count, len(present)
        tale.unarmed = int(np.count_nonzero(kinds["dps"][members["archetype"]] == 0))
        tale.strength = float(members["health"] @ output)
        tale.members = members["id"][:MOST_MEMBERS].tolist()
        return [it for it in present if self.bands["doing"][it] == band.doing]

    def _look_at_site(self, index: int) -> Iterator[Tale]:
        """A side knows at once what becomes of its own sites, and of others' when it sees them."""
        world, site, owner = self._world, self._sites.all[index], self._sites.owners.item(index)
        besiegers = self.bands["faction"][self.bands["site"] == index]
        for audience, known in zip(
            self._country.audiences.tolist(), self._known[index], strict=True
        ):
            was, besieger, besieged_tick = known.item()
            allies = world.stances[audience] == Stance.ALLY.value
            seen = [it for it in (was, owner) if it != NO_OWNER and allies[it]]
            if was != owner:
                seen = seen or [it for it in self._who_sees(site.x, site.y) if allies[it]]
                (kind, faction, against), subject = _handover(was, owner), f"site {index}"
            elif len(besiegers):
                known.besieger, known.besieged_tick = besiegers[0], world.tick
                continue
            elif besieger != NO_FACTION and world.tick - besieged_tick >= SIEGE_LIFTS_TICKS:
                kind, faction, against, subject = Kind.RELIEVED, owner, besieger, f"siege {index}"
            else:
                continue
            if seen:
                known.owner, known.besieger = owner, NO_FACTION
                yield Tale(
                    kind, world.tick, site.x, site.y, faction, against, seen, [subject], site=index
                )

    def _treaty(self, entry: Entry) -> Iterator[Tale]:
        """Word of it spreads from the capital of each side that has a giver to tell."""
        world, names = self._world, self._world.tables.names
        one, other = (names.index("faction", entry[it]) for it in ("faction", "other"))
        for side in (one, other):
            if (world.stances[self._country.audiences, side] == Stance.ALLY.value).any():
                x, y, *_ = self._strategy.realms[side].capital
                subjects = [f"treaty {min(one, other)} {max(one, other)}"]
                tale = Tale(Kind(entry["turn"]), world.tick, x, y, one, other, [side], subjects)
                tale.deal = entry["what"]
                yield tale

    def state(self) -> State:
        return {"bands": self.bands, "known_sites": self._known, "busy_until": self._busy_until}


def _handover(was: int, owner: int) -> tuple[Kind, int, int]:
    if owner == NO_OWNER:
        return Kind.RAZED, was, NO_FACTION
    return (Kind.FOUNDED, owner, NO_FACTION) if was == NO_OWNER else (Kind.CAPTURED, owner, was)


def _take_note(band: Any, tick: int) -> None:
    band.noted, band.noted_tick, band.noted_x, band.noted_y = band.doing, tick, band.x, band.y
    if band.doing == Doing.ROUTED:
        band.scattered = True
    elif band.doing in (Doing.HALTED, Doing.AT_HOME):
        band.halt_x, band.halt_y = band.x, band.y
        band.has_halted, band.scattered = band.doing == Doing.HALTED, False
