"""Counsel by adversarial task networks: one goal and plan for the army, against the best reply."""

import numpy as np

from warhost.strategy.foresight import ahtn
from warhost.strategy.foresight.board import MOST_REPLIES, NO_PLACE, THEM, Suits
from warhost.strategy.foresight.counsel import NO_CHOICE, Counsel, Question
from warhost.strategy.foresight.grouping import Members
from warhost.strategy.realm import Realm


class WarPlanner(Counsel):
    MOST_PARTS, ENEMY_ORDER = 1, THEM

    def __init__(self, realm: Realm) -> None:
        super().__init__(realm)
        self._plies = ahtn.new_plies()

    def _search(self, question: Question, groups: list[Members]) -> list[int]:
        forces, terms = self._realm.forces, self._terms
        strengths, whole = forces.of["strength"][forces.all], sum(it.strength for it in self._own)
        options, allowed = [], []
        for index, goal in enumerate(question.goals):
            plans = [goal.plan] if goal.squads else [goal.plan, *goal.other_plans]
            serving = strengths[question.serving == index].sum()
            favour = self._inertia * (whole * question.priorities[index] + serving)
            self._add_choices(goal, plans, (favour, 0))
            could_have = forces.power(forces.all[question.allowed[index]])
            options += [(index, it) for it in plans]
            allowed += [bool(goal.squads) or 0 < could_have >= goal.needs] * len(plans)
        wait, start = self._add_move("wait", NO_PLACE, (), Suits.ALWAYS), self.board.positions[0]
        terms["choices"] = wait + 1
        start["moves"][THEM], start["until_s"][THEM] = wait, self._spec.reacts
        self._add_replies()
        may_wait = not any(allowed)
        choice, reply, plies = ahtn.search(
            self.board, self._plies, np.array([*allowed, may_wait], np.uint8)
        )
        self._forecast([choice], reply, plies)
        if choice == wait:
            return [NO_CHOICE] * len(groups)
        index, plan = options[choice]
        question.goals[index].plan = list(plan)
        return [index] * len(groups)

    def _add_replies(self) -> None:
        """At each side's main army, and then at each site."""
        own = self._own
        largest = max(range(len(own)), key=lambda it: own[it].strength)
        quarries = [(largest, own[largest]), *((len(own), it) for it in self._enemies[:1])]
        armies = [self._surveyor.place(it.x, it.y, index) for index, it in quarries]
        pairs = [
            (place, reply)
            for place in (*armies, *range(len(self._surveyor.sites)))
            for reply in self._rule.replies
            if (reply.suits == Suits.ENEMY_ARMY) == (place in armies)
        ]
        for place, reply in pairs[:MOST_REPLIES]:
            self._add_move(reply.goal, place, reply.legs, reply.suits)
