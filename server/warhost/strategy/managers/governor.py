"""A camp's governor: what to recruit and build there, one of each at a time."""

import math

from warhost.core.schema import ticks
from warhost.rules.program import LARGEST
from warhost.strategy.annals import Turn
from warhost.strategy.facts.camps import CampView, asked_for, fielded
from warhost.strategy.housing import quarter
from warhost.strategy.ledger import Work
from warhost.strategy.managers.building import finish_building, wish_for_building
from warhost.strategy.managers.economy import gain, has_room_for, is_unlocked, wish_for
from warhost.strategy.realm import Realm
from warhost.world import lives
from warhost.world.bodies import State

SURVEY_TURNS = 3  # between two looks for a plot
OUTSKIRTS_M = 10


def can_raise(realm: Realm) -> dict[str, int]:
    """Each recruit that could be had now, with the position of a squad that it would fill."""
    economy, forces, found = realm.charter.economy, realm.forces, {}
    for name, spec in economy.spec.recruits.items() if economy and realm.camps else ():
        vacant = [it for it in realm.levies[name] if not forces.of["alive"][it]]
        if vacant and is_unlocked(realm, spec):
            found[name] = int(forces.all.searchsorted(vacant[0]))
    return found


def govern(realm: Realm, site: int) -> None:
    treasury, states = realm.ledger.treasury, realm.theatre.world.bodies["state"]
    treasury.buildings = [it for it in treasury.buildings if states[it[0]] == State.ALIVE.value]
    for work in [it for it in treasury.works if it.site == site and it.kind != "research"]:
        if work.done_tick <= realm.tick:
            treasury.works.remove(work)
            (finish_building if work.kind == "buildings" else _finish_recruits)(realm, work)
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
    if "buildings" not in busy and surveys and (wish := wish_for_building(realm, site, view)):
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


def abandon(realm: Realm, site: int) -> None:
    """A lost camp's buildings fall, and what was being made there is lost."""
    treasury, world = realm.ledger.treasury, realm.theatre.world
    for row, _ in (it for it in treasury.buildings if it[1] == site):
        lives.remove(world.people, row)
    treasury.buildings = [it for it in treasury.buildings if it[1] != site]
    treasury.works = [it for it in treasury.works if it.site != site]
    treasury.wishes = [it for it in treasury.wishes if it.site != site]
