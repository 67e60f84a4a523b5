"""The force pool's question to a search: which squads should serve which of these goals?"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.strategy.facts.spots import SpotView
from warhost.strategy.foresight.board import (
    MOST_DETACHMENTS,
    MOST_LEGS,
    NO_ARMY,
    NO_MOVE,
    THEM,
    US,
    Suits,
    new_board,
)
from warhost.strategy.foresight.grouping import Members, divided, groups_of
from warhost.strategy.foresight.moves import Legs, legs_of
from warhost.strategy.foresight.playing import CONTACT_M
from warhost.strategy.foresight.surveying import SLIGHT, Host, Surveyor
from warhost.strategy.ledger import NO_SITE, Forecast, Goal
from warhost.strategy.realm import Realm

NO_CHOICE = -1
# Of caution, expects, site_worth and inertia.
LEAST_TERMS, MOST_TERMS = (0.1, 0, 0, 0), (10, 1e12, 1e12, 10)

Favours = tuple[float, float]  # a move's `favour` and `inertia`


class Question(NamedTuple):
    """Its arrays are by position among the faction's squads."""

    goals: list[Goal]
    priorities: list[float]  # as shares of the highest
    serving: NDArray[np.intp]  # an index of `goals`, or NO_CHOICE
    allowed: NDArray[np.bool_]  # [goal, squad]


class Counsel(ABC):
    """It keeps nothing from one question to the next."""

    MOST_PARTS: int  # into which an army that stands together is divided
    ENEMY_ORDER: int

    def __init__(self, realm: Realm) -> None:
        assert realm.charter.doctrine.foresight is not None
        self._realm, self._rule = realm, realm.charter.doctrine.foresight
        self._spec, theatre = realm.charter.doctrine.spec.foresight, realm.theatre
        self.board = new_board(theatre.world.tables.zones, *theatre.sites.way_tables)
        self._terms, self._surveyor = self.board.terms[0], Surveyor(realm, self.board)
        self._inertia = 0.0
        self._moves: list[str] = []  # in words
        self._own: list[Host] = []  # the board's first armies,
        self._enemies: list[Host] = []  # and its next

    def advise(self, question: Question) -> NDArray[np.intp]:
        """The goal for each squad, or NO_CHOICE. A goal that gets its first may get a new plan."""
        forces, answer = self._realm.forces, question.serving.copy()
        places = np.flatnonzero(
            question.allowed.any(axis=0) & (forces.of["strength"][forces.all] > 0)
        )
        if not len(places):
            return answer
        xs, ys = (forces.of[axis][forces.all[places]] for axis in "xy")
        groups = groups_of(xs, ys, question.serving[places], MOST_DETACHMENTS)
        groups = divided(groups, self.MOST_PARTS)
        self._own = self._surveyor.detachments(places, groups)
        self._set_out(question.goals)
        groups = [places[it] for it in groups]
        for group, choice in zip(groups, self._search(question, groups), strict=True):
            answer[group if choice == NO_CHOICE else group[question.allowed[choice, group]]] = (
                choice
            )
        return answer

    @abstractmethod
    def _search(self, question: Question, groups: list[Members]) -> list[int]:
        """The goal for each group of squads, or NO_CHOICE."""

    def _set_out(self, goals: list[Goal]) -> None:
        realm, terms, surveyor, own = self._realm, self._terms, self._surveyor, self._own
        weighed = SpotView(realm, [realm.capital]).weigh(realm.theatre.book, self._rule.program)
        terms["caution"], expected, terms["site_worth"], self._inertia = (
            weighed[:, 0].clip(LEAST_TERMS, MOST_TERMS).tolist()
        )
        terms["horizon_s"], terms["work_left"] = self._spec.horizon, self._spec.effort
        terms["detachments"], terms["futures"], self._moves = len(own), 0, []
        surveyor.begin([it.spot for it in goals], max(own, key=lambda it: it.strength).zone)
        self._enemies = surveyor.enemies(own, 0 if realm.intel.sees_all else expected)
        surveyor.field(own, US, US)
        surveyor.field(self._enemies, THEM, self.ENEMY_ORDER)
        surveyor.field(surveyor.garrisons(SLIGHT * sum(it.strength for it in own)), US)

    def _add_move(
        self,
        name: str,
        place: int,
        legs: Legs,
        suits: Suits,
        needs: float = 0,
        favours: Favours = (0, 0),
    ) -> int:
        index, sites = len(self._moves), self._surveyor.sites
        kinds, short_by = zip(*legs, *[(0, 0)] * (MOST_LEGS - len(legs)), strict=True)
        self.board.moves[index] = place, suits, len(legs), kinds, short_by, needs, *favours
        self._terms["move_count"] = index + 1
        if 0 <= place < len(sites):
            name += f" at {self._realm.theatre.sites.all[sites[place]].name}"
        self._moves.append(name)
        return index

    def _add_choices(self, goal: Goal, plans: Sequence[list[str]], favours: Favours) -> None:
        tasks, place = self._realm.charter.doctrine.tasks, self._place_of(goal)
        for plan in plans:
            legs, needs = legs_of(tasks[it].spec for it in plan), 0 if goal.squads else goal.needs
            self._add_move(goal.name, place, legs, Suits.NEVER, needs, favours)

    def _place_of(self, goal: Goal) -> int:
        """A goal that is at an enemy army moves with it."""
        at, quarry = goal.spot[:2], NO_ARMY
        if goal.spot.site != NO_SITE:
            return self._surveyor.sites.index(goal.spot.site)
        if self._realm.charter.doctrine.goals[goal.name].spec.at == "enemies":
            armies = enumerate(self._enemies, len(self._own))
            near = (index for index, it in armies if math.dist(at, it[:2]) < CONTACT_M)
            quarry = next(near, NO_ARMY)
        return self._surveyor.place(*at, quarry)

    def _forecast(self, choices: list[int], reply: int = NO_MOVE, plies: int | None = None) -> None:
        """From the future that the search left on the board."""
        surveyor, end = self._surveyor, self.board.positions[1]
        names = [self._realm.theatre.sites.all[it].name for it in surveyor.sites]
        changes = list(zip(names, surveyor.sides, end["owners"].tolist(), strict=False))
        left = end["armies"]["heads"].tolist()
        self._realm.ledger.forecast = Forecast(
            tick=self._realm.tick,
            futures=int(self._terms["futures"]),
            plies=plies,
            chose=list(dict.fromkeys(self._moves[it] for it in choices)),
            reply=None if reply == NO_MOVE else self._moves[reply],
            takes=[name for name, was, now in changes if was != now == US],
            loses=[name for name, was, now in changes if was != now == THEM],
            own_losses=_share_lost(self._own, left),
            enemy_losses=_share_lost(self._enemies, left[len(self._own) :]),
        )


def _share_lost(hosts: list[Host], heads_left: list[float]) -> float:
    heads = sum(it.heads for it in hosts)
    return round(max(1 - sum(heads_left[: len(hosts)]) / heads, 0), 2) if heads else 0.0
