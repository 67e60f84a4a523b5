"""The force pool: shares a faction's squads out among its goals."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import FloatTable
from warhost.strategy.facts.crews import CrewView
from warhost.strategy.forces import power_of
from warhost.strategy.foresight.board import BOARD_GOALS
from warhost.strategy.foresight.counsel import NO_CHOICE, Counsel, Question
from warhost.strategy.housing import quarter
from warhost.strategy.ledger import Goal
from warhost.strategy.managers.governor import can_raise
from warhost.strategy.realm import Realm
from warhost.tactics.squads import NO_GOAL, Task

IDLE = -1


def release(realm: Realm, goal: Goal, squads: Sequence[int], spent: bool = False) -> None:
    """If `spent` they make for home at once, avoiding battle. Others may first get a new goal."""
    for squad in list(squads):
        goal.squads.remove(squad)
        goal.ordered = [it for it in goal.ordered if it != squad]
        if spent:
            # One that turned its back in the middle of a fight would be cut down.
            _send_home(
                realm, squad, Task.HOLD if realm.forces.of["engaged"][squad] else Task.WITHDRAW
            )


def _send_home(realm: Realm, squad: int, task: Task) -> None:
    quarter(realm, squad)
    realm.send_home(squad, task)


def priority(realm: Realm, goal: Goal) -> float:
    if goal.forced_until > realm.tick:
        return goal.weight
    return goal.weight * realm.ledger.aims.get(realm.charter.doctrine.goals[goal.name].spec.by, 1)


def take_stock(realm: Realm) -> None:
    """Note who could serve in each crew, for managers to plan with."""
    forces = realm.forces
    if len(forces.all):
        view = CrewView(forces, [realm.capital], np.zeros(len(forces.all), bool))
        for name, program in realm.charter.doctrine.crews.items():
            allowed = view.weigh(realm.theatre.book, program)[0] > 0
            realm.ledger.crews[name] = forces.all[allowed].tolist()


def _news_for(goal: Goal) -> object:
    return tuple(goal.squads), goal.can_muster, bool(goal.recruits)


def allot(realm: Realm, counsel: Counsel | None) -> None:
    forces = realm.forces
    if realm.ledger.goals and len(forces.all):
        before = list(map(_news_for, realm.ledger.goals))
        _Muster(realm).allot(counsel)
        for goal, news in zip(realm.ledger.goals, before, strict=True):
            goal.due_tick = (
                goal.due_tick if _news_for(goal) == news else min(goal.due_tick, realm.tick)
            )
    busy = {squad for goal in realm.ledger.goals for squad in goal.squads}
    for squad in forces.all[forces.of["goal"][forces.all] != NO_GOAL].tolist():
        if squad not in busy:
            _send_home(realm, squad, Task.HOLD)


class _Muster:
    """Its arrays are by position among the faction's squads."""

    def __init__(self, realm: Realm) -> None:
        self._realm, self._doctrine, forces = realm, realm.charter.doctrine, realm.forces
        self._goals, self._squads = realm.ledger.goals, forces.all
        self._heads, self._strengths, self._routed = (
            forces.of[name][forces.all] for name in ("alive", "strength", "routed")
        )
        self._holders = np.full(len(forces.all), IDLE)
        for index, goal in enumerate(self._goals):
            self._holders[self._squads.searchsorted(goal.squads)] = index
        self._first_holders = self._holders.copy()
        # The last entry, which IDLE indexes, lets any goal take an idle squad.
        self._priorities = np.array([*(priority(realm, it) for it in self._goals), -1])
        self._managers = np.array([self._doctrine.goals[it.name].spec.by for it in self._goals])
        directs = self._doctrine.spec.foresight.directs
        self._directed = np.array([*(it.name in directs for it in self._goals), False])
        self._fitness, self._kept = self._weigh_crews()

    def _weigh_crews(self) -> tuple[FloatTable, FloatTable]:
        """Each as [goal, squad]."""
        realm, weighed = self._realm, np.zeros((2, len(self._goals), len(self._squads)), np.float32)
        crews = [self._doctrine.goals[it.name].spec.crew for it in self._goals]
        for crew in dict.fromkeys(crews):
            indexes = [index for index, it in enumerate(crews) if it == crew]
            spots = [self._goals[index].spot for index in indexes]
            view = CrewView(realm.forces, spots, self._holders != IDLE)
            weights = view.weigh(realm.theatre.book, self._doctrine.crews[crew])
            weighed[:, indexes] = weights.reshape(2, len(indexes), -1)
        islands = realm.theatre.world.tables.zones.spots["island"]
        bound_for = islands[[realm.bounds.zone_at(it.spot.x, it.spot.y) for it in self._goals]]
        weighed[0] *= np.equal.outer(bound_for, islands[realm.forces.zones(self._squads)])
        return weighed[0], weighed[1]

    def allot(self, counsel: Counsel | None) -> None:
        """What goals need, by budget and then by priority; and then what they want."""
        self._release_the_spent()
        over = self._over_budget()
        ranked = sorted(range(len(self._goals)), key=lambda it: (over[it], -self._priorities[it]))
        raisable = can_raise(self._realm)
        topping_up, counselled = [], {}
        for index in ranked:
            goal = self._goals[index]
            step = self._doctrine.tasks[goal.plan[0]].spec if goal.plan else None
            beaten = not goal.squads and goal.most_heads > 0  # which its commander must notice
            takes = step is not None and (step.do == "enlist" or (step.reinforce and not beaten))
            if self._directed[index] and goal.squads:
                counselled[index] = self._holders == index
            if goal.squads and not takes:
                continue
            to_be_had = self._outranked(index, [not over[index]] * len(over))
            offer, goal.can_muster = self._offer(index, goal.needs, to_be_had)
            goal.recruits = [name for name, it in raisable.items() if self._fitness[index, it] > 0]
            if self._directed[index]:
                if takes and (goal.can_muster or goal.squads) and self._priorities[index] > 0:
                    counselled[index] = self._fit(index, to_be_had) | (self._holders == index)
                continue
            if takes and goal.can_muster:
                self._assign(index, offer)
            if takes and goal.squads and goal.wants > goal.needs:
                topping_up.append(index)
        for index in topping_up:  # only from managers that have more than their share
            self._assign(
                index,
                self._offer(index, self._goals[index].wants, self._outranked(index, over))[0],
            )
        if counsel and counselled:
            self._take_counsel(counsel, dict(islice(counselled.items(), BOARD_GOALS)))

    def _take_counsel(self, counsel: Counsel, allowed: dict[int, NDArray[np.bool_]]) -> None:
        """`allowed` has the squads that each goal could have, when its turn came."""
        indexes, serving = list(allowed), np.full(len(self._squads), NO_CHOICE)
        for choice, index in enumerate(indexes):
            serving[self._holders == index] = choice
        # A goal that is served in the usual way keeps what it has just taken.
        taken = ~self._directed[self._holders] & (self._holders != self._first_holders)
        goals, priorities = [self._goals[it] for it in indexes], self._priorities[indexes]
        shares = (priorities / (priorities.max() or 1)).tolist()
        question = Question(goals, shares, serving, np.array([*allowed.values()]) & ~taken)
        answer = counsel.advise(question)
        self._give_up(np.flatnonzero((answer == NO_CHOICE) & (serving != NO_CHOICE)))
        for choice, index in enumerate(indexes):
            self._assign(index, np.flatnonzero((answer == choice) & (serving != choice)))

    def _release_the_spent(self) -> None:
        held = np.flatnonzero(self._holders != IDLE)
        unfit = (self._heads[held] == 0) | self._routed[held]
        for place in held[unfit | (self._kept[self._holders[held], held] == 0)].tolist():
            goal = self._goals[self._holders[place]]
            release(self._realm, goal, [int(self._squads[place])], spent=True)
            self._holders[place], self._fitness[:, place] = IDLE, 0

    def _over_budget(self) -> list[bool]:
        """By goal: whether its manager holds more than its share. A forced goal has no budget."""
        managers = self._managers.tolist()
        by_goal = np.bincount(self._holders + 1, self._strengths, len(managers) + 1)[1:].tolist()
        held = dict.fromkeys(managers, 0.0)
        for manager, strength in zip(managers, by_goal, strict=True):
            held[manager] += strength
        aims = {manager: self._realm.ledger.aims.get(manager, 1) for manager in held}
        each = float(self._strengths.sum()) / (sum(aims.values()) or 1)
        return [
            held[manager] > aims[manager] * each and goal.forced_until <= self._realm.tick
            for manager, goal in zip(managers, self._goals, strict=True)
        ]

    def _outranked(self, index: int, open_to_others: list[bool]) -> NDArray[np.bool_]:
        """The squads that a goal may take. `open_to_others` is by goal."""
        yields = self._priorities * self._doctrine.spec.urgency < self._priorities[index]
        yields[:-1] &= (self._managers == self._managers[index]) | open_to_others
        if self._directed[index]:
            yields |= self._directed
        return np.asarray(yields[self._holders])

    def _fit(self, index: int, to_be_had: NDArray[np.bool_]) -> NDArray[np.bool_]:
        is_fit = (self._heads > 0) & ~self._routed & (self._fitness[index] > 0)
        return np.asarray(to_be_had & is_fit & (self._holders != index))

    def _offer(
        self, index: int, power: float, to_be_had: NDArray[np.bool_]
    ) -> tuple[NDArray[np.intp], bool]:
        """The fittest squads to be had that bring a goal up to `power`, and whether they do."""
        own = self._holders == index
        heads, strength = self._heads[own].sum(), self._strengths[own].sum()
        if self._priorities[index] <= 0 or (heads and power_of(heads, strength) >= power):
            return np.zeros(0, np.intp), bool(heads)
        fit = np.flatnonzero(self._fit(index, to_be_had))
        fit = fit[np.argsort(-self._fitness[index, fit], kind="stable")]
        powers = power_of(
            heads + self._heads[fit].cumsum(), strength + self._strengths[fit].cumsum()
        )
        enough = int(powers.searchsorted(power))
        return fit[: enough + 1], enough < len(fit)

    def _give_up(self, places: NDArray[np.intp]) -> None:
        for place in places[self._holders[places] != IDLE].tolist():
            giver = self._goals[self._holders[place]]
            release(self._realm, giver, [int(self._squads[place])])
            giver.most_heads -= int(self._heads[place])  # they are not its losses
            self._holders[place] = IDLE

    def _assign(self, index: int, places: NDArray[np.intp]) -> None:
        self._give_up(places)
        self._holders[places], goal = index, self._goals[index]
        goal.squads += self._squads[places].tolist()
        goal.most_heads += int(self._heads[places].sum())
