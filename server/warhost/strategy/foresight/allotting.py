"""Counsel by Monte Carlo tree search, which may divide the army among several goals."""

import numpy as np

from warhost.strategy.foresight import mcts
from warhost.strategy.foresight.board import FREE, NO_PLACE, Suits
from warhost.strategy.foresight.counsel import NO_CHOICE, Counsel, Question
from warhost.strategy.foresight.grouping import Members
from warhost.strategy.foresight.playing import DWELL_S
from warhost.strategy.realm import Realm

FAVOUR = 0.02  # of its strength, that a detachment gains by serving the weightiest goal
IDLING = 0.2  # of its strength, that a detachment loses by having no goal, since it would go home
DIVIDING = 0.4  # likewise, by leaving the main body when the enemy is a match for it


class Allotter(Counsel):
    MOST_PARTS, ENEMY_ORDER = 6, FREE

    def __init__(self, realm: Realm) -> None:
        super().__init__(realm)
        self._tree = mcts.new_tree()

    def _search(self, question: Question, groups: list[Members]) -> list[int]:
        realm, forces = self._realm, self._realm.forces
        for goal, priority in zip(question.goals, question.priorities, strict=True):
            # An errand that is dropped half way has cost the walk, and gained nothing.
            inertia = self._inertia * (0.5 + 2 * priority)
            self._add_choices(goal, [goal.plan], (FAVOUR * priority, inertia))
        idle = self._add_move("wait", NO_PLACE, (), Suits.NEVER, favours=(-IDLING, 0))
        self._terms["choices"], self.board.positions[0]["until_s"] = idle + 1, DWELL_S
        present = question.serving[[it[0] for it in groups]].astype(np.int32)
        present[present == NO_CHOICE] = idle
        # The model knows too little of where the enemy is to see every danger in dividing.
        own, theirs = (sum(it.strength for it in side) for side in (self._own, self._enemies))
        self._terms["division"] = DIVIDING * min(theirs / own, 1)
        allowed = np.ones((len(groups), idle + 1), np.uint8)
        allowed[:, :idle] = [question.allowed[:, it].all(axis=1) for it in groups]
        # Those in a fight cannot walk away from it, as they could in the model.
        fighting = np.array([forces.of["engaged"][forces.all[it]].any() for it in groups])
        allowed[fighting & (present != idle)] = False
        allowed[range(len(groups)), present] = True
        dice = realm.theatre.world.seed, realm.tick << 16 | realm.faction
        mcts.search(self.board, self._tree, allowed, present, *dice)
        chosen = self._tree.best[: len(groups)].tolist()
        self._forecast(chosen)
        return [NO_CHOICE if it == idle else it for it in chosen]
