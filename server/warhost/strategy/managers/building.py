"""What a camp should build next, and on which plot."""

import numpy as np

from warhost.strategy.annals import Turn
from warhost.strategy.facts.camps import CampView
from warhost.strategy.ledger import Spot, Work, spot_at
from warhost.strategy.managers.economy import has_room_for, is_unlocked, wish_for
from warhost.strategy.realm import Realm
from warhost.terrain.ground import PLAIN_COST
from warhost.world import lives

CLEARANCE = 3  # cells from a building to any wall, so that there is a way round on every side
MOST_PLOTS = 256


def wish_for_building(realm: Realm, site: int, view: CampView) -> Work | None:
    economy, book = realm.charter.economy, realm.theatre.book
    assert economy is not None
    specs = economy.spec.buildings
    wishes = [wish_for("buildings", name, spec, site, 0) for name, spec in specs.items()]
    possible = [is_unlocked(realm, specs[it.name]) and has_room_for(realm, it) for it in wishes]
    if not any(possible):
        return None
    weights = view.weigh(book, economy.buildings)[:, 0] * np.array(possible, np.float32)
    while (chosen := realm.choose(economy.buildings, weights)) is not None:
        wish, program = wishes[chosen], economy.siting[wishes[chosen].name]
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
    zones = np.flatnonzero(near)
    zones = zones[tables.features["chokepoint_m"][zones] > 0]
    xs, ys = (tables.zones.spots[axis][zones] for axis in "xy")
    cells, terrain = (ys.astype(np.intp), xs.astype(np.intp)), tables.terrain
    clear = (terrain.room[cells] >= CLEARANCE) & (
        terrain.cost[cells] >= min(PLAIN_COST, terrain.dear)
    )
    step = -(-np.count_nonzero(clear) // MOST_PLOTS) or 1
    return list(map(spot_at, xs[clear][::step].tolist(), ys[clear][::step].tolist()))


def finish_building(realm: Realm, work: Work) -> None:
    world, treasury = realm.theatre.world, realm.ledger.treasury
    assert work.plot is not None
    standing = {row for row, _ in treasury.buildings}
    row = next(it for it in realm.building_rows[work.name] if it not in standing)
    world.house(range(row, row + 1), *work.plot, 0)
    lives.call_up(world.people, row, row + 1, world.log, world.tick)
    treasury.buildings.append((row, work.site))
    realm.theatre.annals.record(Turn.BUILT, realm.faction, work.name, at=work.plot)
