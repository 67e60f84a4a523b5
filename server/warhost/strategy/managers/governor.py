"""A camp's governor: what to recruit and build there, one of each at a time."""

import math

import numpy as np

from warhost.core.schema import ticks
from warhost.rules.program import LARGEST
from warhost.strategy.annals import Turn
from warhost.strategy.economy_schema import Purchase, Unlockable
from warhost.strategy.facts.camps import CampView, asked_for, fielded
from warhost.strategy.ledger import Spot, Work, spot_at
from warhost.strategy.managers.economy import gain, has_room_for
from warhost.strategy.realm import Realm
from warhost.terrain.ground import PLAIN_COST
from warhost.world import lives
from warhost.world.bodies import State

CLEARANCE = 3  # cells from a building to any wall, so that there is a way round on every side
MOST_PLOTS = 256
SURVEY_TURNS = 3  # between two looks for a plot
OUTSKIRTS_M = 10


def is_unlocked(realm: Realm, spec: Unlockable) -> bool:
    return all(need in realm.ledger.treasury.known for need in spec.needs)


def wish_for(kind: str, name: str, spec: Purchase, site: int, weight: float) -> Work:
    return Work(kind, name, site, dict(spec.cost), ticks(spec.takes), weight)


def can_raise(realm: Realm) -> dict[str, int]:
    """Each recruit that could be had now, with the position of a squad that it would fill."""
    economy, forces, found = realm.charter.economy, realm.forces, {}
    for name, spec in economy.spec.recruits.items() if economy and realm.camps else ():
        vacant = [it for it in realm.levies[name] if not forces.of["alive"][it]]
        if vacant and is_unlocked(realm, spec):
            found[name] = int(forces.all.searchsorted(vacant[0]))
    return found


def quarter(realm: Realm, squad: int, camp: int | None = None) -> None:
    """A recruited squad makes its home in the camp that is the best refuge for the walk."""
    forces, sites = realm.forces, realm.theatre.sites
    if any(squad in squads for squads in realm.levies.values()):
        if camp is None:
            camp = sites.nearest(realm.camps, forces.zones([squad]).item(), realm.ledger.refuges)
        if camp is not None:
            forces.rehouse(squad, *berth(realm, squad, camp))


def berth(realm: Realm, squad: int, camp: int) -> tuple[float, float]:
    """Its own spot in a camp, within the camp's radius."""
    site, forces = realm.theatre.sites.all[camp], realm.forces
    return forces.beside(site.x, site.y, int(forces.all.searchsorted(squad)), site.radius)


def govern(realm: Realm, site: int) -> None:
    treasury, states = realm.ledger.treasury, realm.theatre.world.bodies["state"]
    treasury.buildings = [it for it in treasury.buildings if states[it[0]] == State.ALIVE.value]
    for work in [it for it in treasury.works if it.site == site and it.kind != "research"]:
        if work.done_tick <= realm.tick:
            treasury.works.remove(work)
            (_finish_building if work.kind == "buildings" else _finish_recruits)(realm, work)
    surveys = (realm.turn + site) % SURVEY_TURNS == 0
    lapsed = ("recruits", "buildings") if surveys else ("recruits",)
    treasury.wishes = [it for it in treasury.wishes if it.site != site or it.kind not in lapsed]
    busy, view = {it.kind for it in treasury.works if it.site == site}, CampView(realm, site)
    in_range = realm.bounds.allowed[realm.theatre.sites.zones[site]]
    if (
        "recruits" not in busy
        and in_range
        and (wish := _wish_for_refit(realm, site) or _wish_for_recruits(realm, site, view))
    ):
        treasury.wishes.append(wish)
    if "buildings" not in busy and surveys and (wish := _wish_for_building(realm, site, view)):
        treasury.wishes.append(wish)


def _is_in_camp(realm: Realm, squad: int, site: int) -> bool:
    forces, camp = realm.forces, realm.theatre.sites.all[site]
    near = math.dist(forces.position(squad), (camp.x, camp.y)) <= camp.radius + OUTSKIRTS_M
    return near and not forces.of["engaged"][squad]


def _wish_for_recruits(realm: Realm, site: int, view: CampView) -> Work | None:
    """What a goal asks for, or else the kind that is furthest below its share."""
    assert realm.charter.economy is not None
    recruits, wishes = realm.charter.economy.spec.recruits, []
    weights = view.weigh(realm.theatre.book, realm.charter.economy.recruits)[:, 0].tolist()
    for (name, spec), weight in zip(recruits.items(), weights, strict=True):
        wish = wish_for("recruits", name, spec, site, weight / (fielded(realm, name) + 0.5))
        if weight > 0 and is_unlocked(realm, spec) and has_room_for(realm, wish):
            wish.urgent = asked_for(realm, name) > realm.ledger.treasury.raising.count(name)
            wishes.append(wish)
    return max(wishes, key=lambda it: (it.urgent, it.weight), default=None)


def _wish_for_refit(realm: Realm, site: int) -> Work | None:
    assert realm.charter.economy is not None
    of = realm.forces.of
    for name, squads in realm.levies.items():
        for squad, share in zip(
            squads, (of["alive"][squads] / of["own"][squads]).tolist(), strict=True
        ):
            if 0 < share < 1 and _is_in_camp(realm, squad, site):
                spec = realm.charter.economy.spec.recruits[name]
                cost = {resource: price * (1 - share) for resource, price in spec.cost.items()}
                takes = ticks(spec.takes * (1 - share))
                return Work(
                    "recruits",
                    name,
                    site,
                    cost,
                    takes,
                    LARGEST,
                    urgent=True,
                    refits=squad,
                )
    return None


def _finish_recruits(realm: Realm, work: Work) -> None:
    forces, camp = realm.forces, realm.theatre.sites.all[work.site]
    if work.refits is not None:
        if forces.of["alive"][work.refits] and _is_in_camp(realm, work.refits, work.site):
            quarter(realm, work.refits, work.site)
            forces.call_up(work.refits)
        else:  # it has marched off without them
            gain(realm, work.cost)
        return
    squad = next(it for it in realm.levies[work.name] if not forces.of["alive"][it])
    for goal in realm.ledger.goals:
        goal.squads = [it for it in goal.squads if it != squad]
    quarter(realm, squad, work.site)
    forces.call_up(squad)
    realm.theatre.annals.record(Turn.RECRUITED, realm.faction, work.name, at=(camp.x, camp.y))


def _wish_for_building(realm: Realm, site: int, view: CampView) -> Work | None:
    economy, book = realm.charter.economy, realm.theatre.book
    assert economy is not None
    specs = economy.spec.buildings
    wishes = [wish_for("buildings", name, spec, site, 0) for name, spec in specs.items()]
    possible = [is_unlocked(realm, specs[it.name]) and has_room_for(realm, it) for it in wishes]
    if not any(possible):
        return None
    weights = view.weigh(book, economy.buildings)[:, 0] * np.array(possible, np.float32)
    while (chosen := realm.choose(economy.buildings, weights)) is not None:
        wish, program = wishes[chosen], economy.plots[wishes[chosen].name]
        wish.weight, weights[chosen] = float(weights[chosen]), 0
        if plots := _plots(realm, site, specs[wish.name].within):
            best = realm.choose(program, CampView(realm, site, plots).weigh(book, program))
            if best is not None:
                wish.plot = plots[best][:2]
                return wish
    return None


def _plots(realm: Realm, site: int, within_m: float) -> list[Spot]:
    """Open ground that is in nobody's way: off the roads, clear of walls and of any chokepoint."""
    tables, treasury = realm.theatre.world.tables, realm.ledger.treasury
    near = (realm.theatre.sites.ways[site].costs <= within_m) & realm.bounds.allowed
    bodies = realm.theatre.world.bodies
    taken = [(bodies["x"].item(row), bodies["y"].item(row)) for row, _ in treasury.buildings]
    taken += [it.plot for it in treasury.works + treasury.wishes if it.plot]
    near[[realm.bounds.zone_at(*it) for it in taken]] = False
    zones = np.flatnonzero(near & (tables.features["chokepoint_m"] > 0))
    xs, ys = (tables.zones.spots[axis][zones] for axis in "xy")
    cells, terrain = (ys.astype(np.intp), xs.astype(np.intp)), tables.terrain
    clear = (terrain.room[cells] >= CLEARANCE) & (
        terrain.cost[cells] >= min(PLAIN_COST, terrain.dear)
    )
    step = -(-np.count_nonzero(clear) // MOST_PLOTS) or 1
    return list(map(spot_at, xs[clear][::step].tolist(), ys[clear][::step].tolist()))


def _finish_building(realm: Realm, work: Work) -> None:
    world, treasury = realm.theatre.world, realm.ledger.treasury
    assert work.plot is not None
    standing = {row for row, _ in treasury.buildings}
    row = next(it for it in realm.plots[work.name] if it not in standing)
    world.house(range(row, row + 1), *work.plot, 0)
    lives.call_up(world.people, row, row + 1, world.log, world.tick)
    treasury.buildings.append((row, work.site))
    realm.theatre.annals.record(Turn.BUILT, realm.faction, work.name, at=work.plot)


def abandon(realm: Realm, site: int) -> None:
    """A lost camp's buildings fall, and what was being made there is lost."""
    treasury, world = realm.ledger.treasury, realm.theatre.world
    for row, _ in (it for it in treasury.buildings if it[1] == site):
        lives.remove(world.people, row)
    treasury.buildings = [it for it in treasury.buildings if it[1] != site]
    treasury.works = [it for it in treasury.works if it.site != site]
    treasury.wishes = [it for it in treasury.wishes if it.site != site]
