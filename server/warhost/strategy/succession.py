"""A faction's ledger, through an edit of the world. It keeps all that still makes sense."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeVar

from warhost.core.carrying import GONE, Carrier
from warhost.strategy.ledger import NO_SITE, Goal, Ledger, Treasury, Work
from warhost.strategy.realm import Realm
from warhost.terrain.ground import are_walkable

Value = TypeVar("Value")


def succeed(realm: Realm, ledger: Ledger, carrier: Carrier) -> Ledger:
    """Brings an old ledger into line with a new realm, whose own is still that of its founding."""
    fresh, spec = realm.ledger, realm.charter.doctrine.spec

    def rekeyed(kind: str, entries: Iterable[tuple[int, Value]]) -> dict[int, Value]:
        renumbered = {carrier.number(kind, key): value for key, value in entries}
        return {key: value for key, value in renumbered.items() if key != GONE}

    def laid_over(kind: str, old: list[Value], new: list[Value]) -> list[Value]:
        if carrier.keeps(kind):
            return old + new[len(old) :]
        return list((dict(enumerate(new)) | rekeyed(kind, enumerate(old))).values())

    owners = carrier.renumbered("faction", ledger.owners).tolist()
    ledger.owners = laid_over("site", owners, fresh.owners)
    for site in carrier.edited("site.first_owner").nonzero()[0].tolist():
        ledger.owners[site] = fresh.owners[site]
    ledger.lost_ticks = laid_over("site", ledger.lost_ticks, fresh.lost_ticks)
    ledger.grudges = laid_over("faction", ledger.grudges, fresh.grudges)
    ledger.met_ticks = laid_over("faction", ledger.met_ticks, fresh.met_ticks)
    ledger.player_grudges = rekeyed("id", ledger.player_grudges.items())
    ledger.refuges = rekeyed("site", ledger.refuges.items())
    ledger.postures = rekeyed("faction", ledger.postures.items())
    offers = ((key.rpartition("/"), tick) for key, tick in ledger.offered_ticks.items())
    ledger.offered_ticks = {
        f"{deal}/{carrier.number('faction', int(other))}": tick for (deal, _, other), tick in offers
    }
    if ledger.temperament not in spec.temperaments:
        ledger.temperament = None
    own = set(realm.forces.all.tolist())
    ledger.crews = {
        name: _among(own, crew, carrier)
        for name, crew in ledger.crews.items()
        if name in spec.crews
    }
    ledger.goals = [it for it in ledger.goals if _keeps_goal(realm, it, own, carrier)]
    if carrier.differs("map"):
        terrain = realm.theatre.world.tables.terrain
        ledger.setbacks = [it for it in ledger.setbacks if are_walkable(terrain, it.x, it.y)]
    if realm.charter.economy is None or ledger.treasury == Treasury({}):
        ledger.treasury = fresh.treasury
    else:
        _audit(realm, ledger.treasury, carrier)
    return ledger


def _among(own: set[int], squads: list[int], carrier: Carrier) -> list[int]:
    return [it for it in carrier.renumbered("squad", squads).tolist() if it in own]


def _keeps_goal(realm: Realm, goal: Goal, own: set[int], carrier: Carrier) -> bool:
    doctrine, site = realm.charter.doctrine, carrier.number("site", goal.spot.site)
    if goal.name not in doctrine.goals:
        return False
    if goal.spot.site != NO_SITE and (site == GONE or carrier.edited("site.spot")[site]):
        return False
    goal.spot = goal.spot._replace(site=site)
    goal.squads, goal.ordered = (_among(own, it, carrier) for it in (goal.squads, goal.ordered))
    goal.recruits = [it for it in goal.recruits if it in realm.levies]
    primitives = {name for name, it in doctrine.tasks.items() if it.spec.do}
    goal.other_plans = list(filter(primitives.issuperset, goal.other_plans))
    if not primitives.issuperset(goal.plan):
        goal.follow([])
    _carry_siege(realm, goal, own, carrier)
    if not carrier.differs("map"):
        return True
    goal.bound_for, goal.ordered, terrain = None, [], realm.theatre.world.tables.terrain
    return bool(are_walkable(terrain, goal.spot[0:4:2], goal.spot[1:4:2]).all())


def _carry_siege(realm: Realm, goal: Goal, own: set[int], carrier: Carrier) -> None:
    """It is laid afresh if the walls have moved, or one of its tactics is gone."""
    if goal.siege is None:
        return
    rule = realm.charter.doctrine.tasks[goal.plan[0]].siege if goal.plan else None
    tactics = {it.tactic for it in goal.siege.lanes if it.tactic}
    if rule is None or carrier.differs("map") or not tactics <= rule.verdicts.keys():
        goal.siege, goal.ordered = None, []
    for lane in goal.siege.lanes if goal.siege else ():
        lane.squads = _among(own, lane.squads, carrier)


def _audit(realm: Realm, treasury: Treasury, carrier: Carrier) -> None:
    """What can no longer be made is refunded. Stock and research stay, in case they come back."""
    assert realm.charter.economy is not None
    spec = realm.charter.economy.spec
    rows = {row for own in realm.building_rows.values() for row in own}
    if treasury.policy not in spec.policies:
        treasury.policy = None
    buildings = (
        (carrier.number("row", row), carrier.number("site", site))
        for row, site in treasury.buildings
    )
    treasury.buildings = [(row, site) for row, site in buildings if row in rows and site != GONE]
    standing, alive = {row for row, _ in treasury.buildings}, realm.forces.of["alive"]
    room = Counter({("research", name): 1 for name in spec.research})
    room.update(
        {("recruits", name): int((alive[it] == 0).sum()) for name, it in realm.levies.items()}
    )
    room.update(
        {("buildings", name): len({*it} - standing) for name, it in realm.building_rows.items()}
    )
    treasury.wishes = [it for it in treasury.wishes if _keeps_work(realm, it, room, carrier)]
    for work in list(treasury.works):
        if _keeps_work(realm, work, room, carrier):
            room[work.kind, work.name] -= work.refits is None
        else:
            treasury.works.remove(work)
            for resource, price in work.cost.items():
                treasury.stock[resource] = treasury.stock.get(resource, 0) + price


def _keeps_work(
    realm: Realm, work: Work, room: Mapping[tuple[str, str], int], carrier: Carrier
) -> bool:
    site, terrain = carrier.number("site", work.site), realm.theatre.world.tables.terrain
    if (site == GONE and work.site != NO_SITE) or (
        work.plot and not are_walkable(terrain, *work.plot)
    ):
        return False
    work.site = site
    if work.refits is None:
        return room[work.kind, work.name] > 0
    work.refits = carrier.number("squad", work.refits)
    return work.refits in realm.levies.get(work.name, ())
