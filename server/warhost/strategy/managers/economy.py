"""The economy manager: gathers what camps yield, and pays for what they wish by priority."""

import math
from collections import Counter

from warhost.core.schema import ticks
from warhost.strategy.economy_schema import Purchase, Unlockable
from warhost.strategy.facts.camps import fielded
from warhost.strategy.ledger import Goods, Work
from warhost.strategy.realm import Realm


def income(realm: Realm) -> Goods:
    """A minute. A camp with enemies inside yields nothing, and nor do its buildings."""
    assert realm.charter.economy is not None
    spec, sites, treasury = realm.charter.economy.spec, realm.theatre.sites, realm.ledger.treasury
    working = [site for site in realm.camps if not sites.holdings["attacked"][site]]
    total: Counter[str] = Counter()
    for site in working:
        total.update(sites.all[site].yields)
    for name, building in spec.buildings.items():
        for row, site in treasury.buildings if building.yields else ():
            total.update(
                building.yields if site in working and row in realm.building_rows[name] else {}
            )
    boons = [spec.research[name].income for name in treasury.known if name in spec.research]
    boons += [spec.policies[treasury.policy].income] if treasury.policy else []
    cheat = realm.charter.spec.cheats.income if realm.charter.spec.cheats else 1
    return {
        resource: amount * cheat * math.prod(boon.get(resource, 1) for boon in boons)
        for resource, amount in total.items()
    }


def gain(realm: Realm, goods: Goods, times: float = 1) -> None:
    """Whatever its stores cannot hold is lost."""
    if realm.charter.economy is not None:
        stock, most = realm.ledger.treasury.stock, realm.charter.economy.spec.stores
        for resource, amount in goods.items():
            stock[resource] = min(max(stock.get(resource, 0) + amount * times, 0), most)


def run(realm: Realm) -> None:
    """It saves up for the most pressing wish, so that dear things are not starved by cheap ones."""
    treasury, spec, earnings = realm.ledger.treasury, realm.charter.doctrine.spec, income(realm)
    gain(realm, earnings, spec.think / 60)
    kept = 0.5 ** (spec.think / spec.hindsight)
    treasury.spent = {kind: amount * kept for kind, amount in treasury.spent.items()}
    shares, saving_for = realm.ledger.priorities, set[str]()

    def turn(wish: Work) -> tuple[bool, float, float]:
        spent = treasury.spent.get(wish.kind, 0) + sum(wish.cost.values()) / 2
        return not wish.urgent, spent / shares.get(wish.kind, 1), -wish.weight

    for wish in sorted((it for it in treasury.wishes if shares.get(it.kind, 1) > 0), key=turn):
        if not has_room_for(realm, wish) or saving_for & wish.cost.keys():
            continue
        short = {it for it, price in wish.cost.items() if treasury.stock.get(it, 0) < price}
        if not short:
            _pay_for(realm, wish)
        elif all(earnings.get(resource, 0) > 0 for resource in short):
            saving_for |= short


def has_room_for(realm: Realm, wish: Work) -> bool:
    """Within its own `most`, and the faction's `most_strength`."""
    treasury, forces, cap = realm.ledger.treasury, realm.forces, realm.charter.spec.most_strength
    if wish.kind == "buildings":
        rows = realm.building_rows[wish.name]
        rising = sum(it.kind == wish.kind and it.name == wish.name for it in treasury.works)
        return rising + sum(row in rows for row, _ in treasury.buildings) < len(rows)
    if wish.kind == "research" or wish.refits is not None:
        return True
    if fielded(realm, wish.name) >= len(realm.levies[wish.name]):
        return False
    returning = ~forces.of["reserve"][forces.all]  # spawns, which come back by themselves
    standing = forces.all[returning | (forces.of["alive"][forces.all] > 0)].tolist()
    squads = standing + [realm.levies[name][0] for name in (*treasury.raising, wish.name)]
    return cap is None or bool(forces.of["full_strength"][squads].sum() <= cap)


def _pay_for(realm: Realm, wish: Work) -> None:
    treasury = realm.ledger.treasury
    gain(realm, wish.cost, -1)
    treasury.spent[wish.kind] = treasury.spent.get(wish.kind, 0) + sum(wish.cost.values())
    wish.done_tick = realm.tick + wish.takes_ticks
    treasury.wishes.remove(wish)
    treasury.works.append(wish)


def is_unlocked(realm: Realm, spec: Unlockable) -> bool:
    return all(need in realm.ledger.treasury.known for need in spec.needs)


def wish_for(kind: str, name: str, spec: Purchase, site: int, weight: float) -> Work:
    return Work(kind, name, site, dict(spec.cost), ticks(spec.takes), weight)
