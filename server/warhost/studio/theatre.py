"""What changes slowly over the whole map: who holds what, and where the armies are bound."""

from warhost.simulation import Simulation
from warhost.strategy.ledger import Goal
from warhost.strategy.realm import Realm
from warhost.studio.sight import Answer
from warhost.world.census import count_the_living

MOST_ARMIES = 100


def theatre(simulation: Simulation) -> Answer:
    strategy, sites = simulation.strategy, simulation.strategy.theatre.sites
    manned = [
        (faction, realm, goal)
        for faction, realm in strategy.realms.items()
        for goal in realm.ledger.goals
        if goal.squads
    ]
    armies = (_army(*it) for it in manned[:MOST_ARMIES])
    return {
        "living": count_the_living(simulation.world).tolist(),
        "sites": [
            {"name": site.name, "x": site.x, "y": site.y, "radius": site.radius}
            | {"owner": int(holding.owner), "besieger": int(holding.besieger)}
            for site, holding in zip(sites.all, sites.holdings, strict=True)
        ],
        "armies": [it for it in armies if it["heads"]],
    }


def _army(faction: int, realm: Realm, goal: Goal) -> Answer:
    """It is shown where its largest squad is: the middle of a scattered army is empty ground."""
    forces = realm.forces
    x, y = forces.position(max(goal.squads, key=forces.of["alive"].item))
    return {
        "faction": faction,
        "id": goal.id,
        "name": goal.name,
        "heads": forces.heads(goal.squads),
        "from": {"x": x, "y": y},
        "to": {"x": goal.spot.x, "y": goal.spot.y},
    }
