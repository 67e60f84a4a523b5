"""Which of a faction's managers is called, and how often."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from warhost.core.schema import TICKS_PER_S, ticks
from warhost.strategy.foresight.allotting import Allotter
from warhost.strategy.foresight.counsel import Counsel
from warhost.strategy.foresight.outwitting import WarPlanner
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
from warhost.strategy.realm import Realm
from warhost.strategy.rota import Job

ALLOT_TICKS, COMMAND_TICKS = 3 * TICKS_PER_S, 4
CAMP_SHIFTS = 8  # among which a faction's governors are split
SLOWLY = 3  # times `think`, for what changes over minutes
LIGHT, HEAVY = 1, 3
COUNSELS: dict[str, Callable[[Realm], Counsel]] = {"mcts": Allotter, "ahtn": WarPlanner}


def duties_of(realms: Mapping[int, Realm]) -> Iterator[Job]:
    for realm in realms.values():
        yield from _duties(realm, realms)


def _duties(realm: Realm, realms: Mapping[int, Realm]) -> Iterator[Job]:
    doctrine = realm.charter.doctrine
    think, search = ticks(doctrine.spec.think), doctrine.spec.foresight.search
    counsel = COUNSELS[search](realm) if search else None
    yield Job(TICKS_PER_S, realm.intel.look, HEAVY, in_order=False)
    yield Job(TICKS_PER_S, realm.intel.redraw, LIGHT, in_order=False)
    yield Job(TICKS_PER_S, partial(memory.note_owners, realm))
    yield Job(ALLOT_TICKS, partial(force_pool.allot, realm, counsel), HEAVY if search else LIGHT)
    yield Job(COMMAND_TICKS, partial(commander.run, realm))
    for job in (memory.forget, strategist.run, defence.weigh_refuges, force_pool.take_stock):
        yield Job(think, partial(job, realm))
    for name, goal in doctrine.spec.goals.items():
        period = ticks(goal.think) if goal.think else think
        yield Job(period, partial(goals.review, realm, name), LIGHT)
    if realm.charter.economy:
        for shift in range(CAMP_SHIFTS):
            yield Job(think, partial(_govern, realm, shift), LIGHT)
        yield Job(think, partial(economy.run, realm))
        yield Job(SLOWLY * think, partial(research.run, realm))
    yield Job(SLOWLY * think, partial(scouting.read_postures, realm), HEAVY, in_order=False)
    if doctrine.deals:
        yield Job(SLOWLY * think, partial(diplomacy.negotiate, realm, realms))


def _govern(realm: Realm, shift: int) -> None:
    for site in realm.camps[shift::CAMP_SHIFTS]:
        governor.govern(realm, site)
