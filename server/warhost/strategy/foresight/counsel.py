"""Puts the force pool's question to a search: which squads should serve which of these goals?"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.strategy.facts.spots import SpotView
from warhost.strategy.foresight import ahtn, mcts
from warhost.strategy.foresight.board import (
    FREE,
    MOST_DETACHMENTS,
    MOST_LEGS,
    MOST_REPLIES,
    NO_MOVE,
    NO_PLACE,
    THEM,
    US,
    Suits,
    new_board,
)
from warhost.strategy.foresight.grouping import Members, divided, groups_of
from warhost.strategy.foresight.moves import Legs, legs_of
from warhost.strategy.foresight.playing import CONTACT_M, DWELL_S
from warhost.strategy.foresight.surveying import SLIGHT, Host, Surveyor
from warhost.strategy.ledger import NO_SITE, Forecast, Goal
from warhost.strategy.realm import Realm

NO_CHOICE = -1
MOST_PARTS = 6  # into which an army that stands together is divided
FAVOUR = 0.02  # of its strength, that a detachment gains by serving the weightiest goal


class Question(NamedTuple):
    """Its arrays are by position among the faction's squads, and hold indexes of its `goals`."""

    goals: list[Goal]
    priorities: list[float]
    serving: NDArray[np.intp]  # or NO_CHOICE
    allowed: NDArray[np.bool_]  # [goal, squad]


class Counsel:
    def __init__(self, realm: Realm) -> None:
        assert realm.charter.doctrine.foresight is not None
        self._realm, self._rule = realm, realm.charter.doctrine.foresight
        self._spec, theatre = realm.charter.doctrine.spec.foresight, realm.theatre
        self._board = new_board(theatre.world.tables.zones, *theatre.sites.way_tables)
        self._terms, self._surveyor = self._board.terms[0], Surveyor(realm, self._board)
        self._tree, self._plies = mcts.new_tree(), ahtn.new_plies()
        self._moves: list[str] = []  # in words

    def advise(self, question: Question) -> NDArray[np.intp]:
        """The goal for each squad, or NO_CHOICE. A goal that gets its first may get a new plan."""
        forces, answer = self._realm.forces, question.serving.copy()
        strengths, directed = forces.of["strength"][forces.all], question.allowed.any(axis=0)
        if not strengths[directed].any():
            return answer
        places = np.flatnonzero(directed & (strengths > 0))
        xs, ys = (forces.of[axis][forces.all[places]] for axis in "xy")
        groups = groups_of(xs, ys, question.serving[places], MOST_DETACHMENTS)
        groups = divided(groups, MOST_PARTS) if self._spec.search == "mcts" else groups
        own = self._surveyor.detachments(places, groups)
        groups, hosts = [places[it] for it in groups], self._set_out(question.goals, own)
        search = self._allot if self._spec.search == "mcts" else self._outwit
        for group, choice in zip(groups, search(question, groups, own, hosts), strict=True):
            answer[group if choice == NO_CHOICE else group[question.allowed[choice, group]]] = (
                choice
            )
        return answer

    def _set_out(self, goals: list[Goal], own: list[Host]) -> list[Host]:
        """Returns the enemy's armies, which follow our detachments on the board."""
        realm, spec, terms, surveyor = self._realm, self._spec, self._terms, self._surveyor
        view = SpotView(realm, [realm.capital])
        caution, expected, terms["site_worth"], terms["inertia"] = view.weigh(
            realm.theatre.book, self._rule.program
        )[:, 0].tolist()
        terms["horizon_s"], terms["work_left"] = spec.horizon, spec.effort
        terms["detachments"], terms["futures"], self._moves = len(own), 0, []
        surveyor.begin([it.spot for it in goals], max(own, key=lambda it: it.strength).zone)
        hosts, is_ordered = surveyor.enemies(own, expected), spec.search == "ahtn"
        for host in own:
            surveyor.field(host, US, US)
        for host in hosts:
            feared = host._replace(strength=host.strength * max(caution, SLIGHT))
            surveyor.field(feared, THEM, THEM if is_ordered and host.speed else FREE)
        for host in surveyor.garrisons(SLIGHT * sum(it.strength for it in own)):
            surveyor.field(host, US)
        return hosts

    def _add_move(
        self, words: str, place: int, legs: Legs, suits: Suits, needs: float = 0, favour: float = 0
    ) -> int:
        kinds, short_by = zip(*legs, *[(0, 0)] * (MOST_LEGS - len(legs)), strict=True)
        self._board.moves[len(self._moves)] = (
            place,
            suits,
            len(legs),
            kinds,
            short_by,
            needs,
            favour,
        )
        self._moves.append(words)
        self._terms["move_count"] = len(self._moves)
        return len(self._moves) - 1

    def _add_choices(
        self, goal: Goal, plans: Sequence[list[str]], favour: float, hosts: list[Host]
    ) -> None:
        """A goal that is at an enemy army, and not at a site, moves with it."""
        doctrine, surveyor, at = self._realm.charter.doctrine, self._surveyor, goal.spot[:2]
        if goal.spot.site != NO_SITE:
            place = surveyor.sites.index(goal.spot.site)
        else:
            gap_m, host = min(
                ((math.dist(at, it[:2]), n) for n, it in enumerate(hosts)), default=(math.inf, 0)
            )
            hunts = doctrine.goals[goal.name].spec.at == "enemies" and gap_m < CONTACT_M
            place = surveyor.place(*at, *[self._terms["detachments"] + host] * hunts)
        for plan in plans:
            legs = legs_of(doctrine.tasks[it].spec for it in plan)
            needs = 0 if goal.squads else goal.needs
            self._add_move(self._words(goal.name, place), place, legs, Suits.NEVER, needs, favour)

    def _words(self, goal: str, place: int) -> str:
        sites = self._surveyor.sites
        if place < len(sites):
            return f"{goal} at {self._realm.theatre.sites.all[sites[place]].name}"
        return goal

    def _allot(
        self, question: Question, groups: list[Members], own: list[Host], hosts: list[Host]
    ) -> list[int]:
        realm, idle, top = self._realm, len(question.goals), max(question.priorities)
        for goal, priority in zip(question.goals, question.priorities, strict=True):
            self._add_choices(goal, [goal.plan], FAVOUR * priority / top, hosts)
        self._terms["choices"] = self._add_move("waiting", NO_PLACE, (), Suits.NEVER) + 1
        self._board.positions[0]["until_s"] = DWELL_S
        allowed = np.ones((len(groups), idle + 1), np.uint8)
        allowed[:, :idle] = [question.allowed[:, it].all(axis=1) for it in groups]
        present = question.serving[[it[0] for it in groups]].astype(np.int32)
        present[present == NO_CHOICE] = idle
        # Nobody is called away from a fight.
        allowed[:, idle] = [
            not realm.forces.of["engaged"][realm.forces.all[it]].any() for it in groups
        ]
        allowed[range(len(groups)), present] = True
        dice = realm.theatre.world.seed, realm.tick << 8 | realm.faction
        mcts.search(self._board, self._tree, allowed, present, *dice)
        chosen = self._tree.best[: len(groups)].tolist()
        self._forecast(sorted(set(chosen)), own, hosts)
        return [NO_CHOICE if it == idle else it for it in chosen]

    def _outwit(
        self, question: Question, groups: list[Members], own: list[Host], hosts: list[Host]
    ) -> list[int]:
        realm, terms, top = self._realm, self._terms, max(question.priorities)
        strengths = realm.forces.of["strength"][realm.forces.all]
        whole, options, allowed = sum(it.strength for it in own), [], []
        for index, goal in enumerate(question.goals):
            plans = [goal.plan] if goal.squads else [goal.plan, *goal.other_plans]
            favour = FAVOUR * whole * question.priorities[index] / top
            favour += terms["inertia"] * strengths[question.serving == index].sum()
            self._add_choices(goal, plans, favour, hosts)
            options += [(index, it) for it in plans]
            could_have = realm.forces.all[question.allowed[index]]
            allowed += [
                bool(goal.squads) or 0 < realm.forces.power(could_have) >= goal.needs
            ] * len(plans)
        wait = self._add_move("waiting", NO_PLACE, (), Suits.ALWAYS)
        terms["choices"], start = wait + 1, self._board.positions[0]
        start["moves"][THEM], start["until_s"][THEM] = wait, self._spec.reacts
        self._add_replies(own, hosts)
        choice, reply, plies = ahtn.search(
            self._board, self._plies, np.array([*allowed, not any(allowed)], np.uint8)
        )
        self._forecast([choice], own, hosts, reply, plies)
        if choice == wait:
            return [NO_CHOICE] * len(groups)
        index, plan = options[choice]
        question.goals[index].plan = list(plan)
        return [index] * len(groups)

    def _add_replies(self, own: list[Host], hosts: list[Host]) -> None:
        """At each side's main army, and then at each site, from the nearest."""
        largest = max(range(len(own)), key=lambda it: own[it].strength)
        quarries = [(largest, own[largest]), *[(len(own), it) for it in hosts[:1]]]
        armies = [self._surveyor.place(it.x, it.y, index) for index, it in quarries]
        pairs = [
            (place, reply)
            for place in (*armies, *range(len(self._surveyor.sites)))
            for reply in self._rule.replies
            if (reply.suits == Suits.ENEMY_ARMY) == (place in armies)
        ]
        for place, reply in pairs[:MOST_REPLIES]:
            self._add_move(self._words(reply.goal, place), place, reply.legs, reply.suits)

    def _forecast(
        self,
        choices: list[int],
        own: list[Host],
        hosts: list[Host],
        reply: int = NO_MOVE,
        plies: int | None = None,
    ) -> None:
        surveyor, end = self._surveyor, self._board.positions[1]
        names = [self._realm.theatre.sites.all[it].name for it in surveyor.sites]
        changes = list(zip(names, surveyor.sides, end["owners"].tolist(), strict=False))
        left = end["armies"]["heads"].tolist()
        self._realm.ledger.forecast = Forecast(
            tick=self._realm.tick,
            futures=int(self._terms["futures"]),
            plies=plies,
            chose=[self._moves[it] for it in choices],
            reply=None if reply == NO_MOVE else self._moves[reply],
            takes=[name for name, was, now in changes if was != now == US],
            loses=[name for name, was, now in changes if was != now == THEM],
            own_losses=_share_lost(own, left),
            enemy_losses=_share_lost(hosts, left[len(own) :]),
        )


def _share_lost(hosts: list[Host], heads_left: list[float]) -> float:
    heads = sum(it.heads for it in hosts)
    return round(max(1 - sum(heads_left[: len(hosts)]) / heads, 0), 2) if heads else 0
