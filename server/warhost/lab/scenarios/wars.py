"""Answers the facts that an expectation names about a faction's war."""

from warhost.lab.scenarios.facts import Fact
from warhost.simulation import Simulation
from warhost.world.bodies import Stance


def war_fact(simulation: Simulation, fact: Fact, faction: str, names: list[str]) -> float:
    strategy, world = simulation.strategy, simulation.world
    index, sites = world.tables.names.index("faction", faction), strategy.theatre.sites
    owned = [
        site.name for site, owner in zip(sites.all, sites.owners, strict=True) if owner == index
    ]
    match fact:
        case Fact.SITES:
            return len(owned)
        case Fact.OWNS:
            return names[0] in owned
        case Fact.AT_WAR:
            return bool(
                world.stances[index, world.tables.names.index("faction", names[0])] == Stance.ENEMY
            )
        case Fact.TURNS:
            return strategy.annals.totals[f"{faction}/{names[0]}"]
    if (realm := strategy.realms.get(index)) is None:
        return 0
    goals = [goal for goal in realm.ledger.goals if goal.name == names[0] and goal.squads]
    if fact == Fact.PURSUING:
        return len(goals)
    place = world.tables.places[names[1]]
    if fact == Fact.AIMED_AT:
        return sum(place.gap(goal.spot.x, goal.spot.y) == 0 for goal in goals)
    squads = [squad for goal in goals for squad in goal.squads]
    return realm.forces.heads([it for it in squads if place.gap(*realm.forces.position(it)) == 0])
