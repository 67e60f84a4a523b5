"""What a faction is doing and why, as plain data. Asking changes nothing."""

from dataclasses import asdict
from typing import Any

from warhost.core.errors import UserError, unknown_name
from warhost.core.schema import TICK_S
from warhost.rules.explaining import explain_choice
from warhost.strategy.facts.spots import SpotView
from warhost.strategy.foresight.wording import in_words
from warhost.strategy.ledger import NO_SITE, Goal
from warhost.strategy.managers.economy import income
from warhost.strategy.managers.force_pool import priority
from warhost.strategy.realm import Realm
from warhost.strategy.sieges.explaining import describe_siege
from warhost.strategy.strategy import Strategy
from warhost.world.bodies import Stance

Report = dict[str, Any]


def realm_named(strategy: Strategy, name: str) -> Realm:
    realms = strategy.by_name()
    if name not in realms:
        raise UserError(unknown_name("faction with a strategy", name, realms))
    return realms[name]


def describe_war(strategy: Strategy, player_names: dict[int, str]) -> Report:
    theatre, names = strategy.theatre, strategy.theatre.world.tables.names
    factions: list[str | None] = [*names.of("faction"), None]  # NO_OWNER takes the last
    return {
        "tick": theatre.world.tick,
        "factions": {name: _faction(it, player_names) for name, it in strategy.by_name().items()},
        "sites": {
            site.name: {"x": site.x, "y": site.y, "radius": round(site.radius, 1)}
            | {"owner": factions[holding.owner], "besieger": factions[holding.besieger]}
            for site, holding in zip(theatre.sites.all, theatre.sites.holdings, strict=True)
        },
        "treaties": [
            {
                "deal": it.deal,
                "sides": [factions[side] for side in it.sides],
                "until_tick": it.until_tick,
            }
            for it in theatre.treaties
        ],
        "history": list(strategy.annals.recent),
    }


def _rounded(amounts: dict[str, float]) -> dict[str, float]:
    return {name: round(amount, 2) for name, amount in amounts.items() if round(amount, 2)}


def _faction(realm: Realm, player_names: dict[int, str]) -> Report:
    ledger, factions = realm.ledger, realm.theatre.world.tables.names.of("faction")
    stances = zip(factions, realm.intel.stances.tolist(), strict=True)
    powers = dict(zip(factions, realm.intel.powers().tolist(), strict=True))
    goals = sorted(ledger.goals, key=lambda goal: -priority(realm, goal))
    return {
        "temperament": ledger.temperament,
        "aims": _rounded(ledger.aims),
        "power": round(realm.forces.power(realm.forces.all)),
        "camps": [realm.theatre.sites.all[site].name for site in realm.camps],
        "enemies": [name for name, stance in stances if stance == Stance.ENEMY],
        "estimates": {name: round(power) for name, power in powers.items() if power >= 1},
        "postures": {factions[other]: posture for other, posture in ledger.postures.items()},
        "grudges": _rounded(dict(zip(factions, ledger.grudges, strict=True))),
        "player_grudges": [
            {"id": player, "name": player_names.get(player), "grudge": round(grudge, 2)}
            for player, grudge in ledger.player_grudges.items()
        ],
        "forecast": _forecast(realm),
        "economy": _economy(realm) if realm.charter.economy else None,
        "goals": [describe_goal(realm, goal) for goal in goals],
    }


def _forecast(realm: Realm) -> Report | None:
    forecast, search = realm.ledger.forecast, realm.charter.doctrine.spec.foresight.search
    if forecast is None or search is None:
        return None
    return {"search": search, "says": in_words(forecast)} | asdict(forecast)


def _economy(realm: Realm) -> Report:
    treasury, sites = realm.ledger.treasury, realm.theatre.sites.all
    works, wishes = (
        [{"kind": it.kind, "name": it.name, "camp": sites[it.site].name} for it in listed]
        for listed in (treasury.works, treasury.wishes)
    )
    return {
        "stock": _rounded(treasury.stock),
        "income": _rounded(income(realm)),
        "spending": _rounded(realm.ledger.priorities),
        "knows": list(treasury.known),
        "policy": treasury.policy,
        "works": works,
        "wishes": wishes,
    }


def describe_goal(realm: Realm, goal: Goal) -> Report:
    spec, spot = realm.charter.doctrine.goals[goal.name].spec, goal.spot
    is_directed = goal.name in realm.charter.doctrine.spec.foresight.directs
    return {
        "id": goal.id,
        "name": goal.name,
        "manager": spec.by,
        "because": spec.because,
        "x": round(spot.x, 1),
        "y": round(spot.y, 1),
        "site": None if spot.site == NO_SITE else realm.theatre.sites.all[spot.site].name,
        "weight": round(goal.weight, 2),
        "seconds": round((realm.tick - goal.opened_tick) * TICK_S),
        "doing": goal.note,
        "plan": list(goal.plan),
        "achieves": realm.charter.doctrine.tasks[spec.task].spec.achieves,
        "squads": list(goal.squads),
        "forecast": _forecast(realm) if is_directed and goal.squads else None,
        "needs": round(goal.needs),
        "has": round(realm.forces.power(goal.squads)),
        "failures": goal.attempts,
        "last_setback": goal.last_setback,
        "siege": describe_siege(realm, goal),
    }


def explain_goal(realm: Realm, number: int) -> Report:
    """With the facts and the working behind its weight, as they stand now."""
    goal = next((it for it in realm.ledger.goals if it.id == number), None)
    if goal is None:
        raise UserError(f"the faction has no open goal with the id {number}")
    rules, names = realm.charter.doctrine.spec, realm.theatre.world.tables.names
    spec, view = rules.goals[goal.name], SpotView(realm, [goal.spot], goal.name, [goal])
    return describe_goal(realm, goal) | explain_choice(
        rules, {goal.name: spec}, spec, names, view.look_up
    )


def goal_of_squad(strategy: Strategy, squad: int) -> Report | None:
    for realm in strategy.realms.values():
        for goal in realm.ledger.goals:
            if squad in goal.squads:
                return describe_goal(realm, goal)
    return None
