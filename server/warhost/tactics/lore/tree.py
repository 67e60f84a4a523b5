"""A regression tree: questions sort fights into kinds, and each kind has a score for each play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.tactics.lore.tables import Answer, Fights

HALVINGS = 3  # of a fight's weight, before it is forgotten
FEWEST = 4  # fights on each side of a question
SIGNIFICANCE = 3.5  # what a question must explain, over what chance alone would
NOISE_FLOOR = 0.05**2  # so that fights which all went alike do not make a trifle significant
DOUBT = 0.5  # as if each play had also had so much of a fight that went like the rest
CURIOSITY = 3.0  # with this weight of fights behind it, it explores half the time

Weights = NDArray[np.float64]


class Record(NamedTuple):
    fights: int
    weight: float
    score: float


@dataclass(frozen=True)
class Leaf:
    records: dict[int, Record]  # by play

    def best(self, plays: Sequence[int]) -> int | None:
        tried = [it for it in plays if it in self.records]
        return max(tried, key=lambda it: self.records[it].score, default=None)

    def choose(self, plays: Sequence[int], explores: float, roll: float) -> tuple[int, bool]:
        """One of the plays, and whether it is an experiment. The first wins a tie."""
        weights = [self.records[it].weight if it in self.records else 0 for it in plays]
        best, chance = self.best(plays), max(explores, CURIOSITY / (CURIOSITY + sum(weights)))
        chosen = plays[weights.index(min(weights))] if best is None or roll < chance else best
        return chosen, chosen != best


@dataclass(frozen=True)
class Fork:
    question: int
    yes: "Tree"
    no: "Tree"


Tree = Leaf | Fork


def grow(fights: Fights, remembers: int, depth: int) -> Tree:
    """The newest fight is first."""
    return _grow(fights, 0.5 ** (np.arange(len(fights)) * HALVINGS / remembers), depth)


def follow(tree: Tree, answers: NDArray[np.int8]) -> tuple[Leaf, list[int]]:
    """Where these answers lead, and the questions on the way."""
    asked = []
    while isinstance(tree, Fork):
        asked.append(tree.question)
        tree = tree.yes if answers[tree.question] == Answer.YES else tree.no
    return tree, asked


def _grow(fights: Fights, weights: Weights, depth: int) -> Tree:
    plays, which = np.unique(fights["play"], return_inverse=True)
    scores = fights["score"].astype(np.float64)
    # By fight, play and moment: added up over any fights, they give each play's mean and spread.
    moments = np.zeros((len(fights), len(plays), 3))
    moments[np.arange(len(fights)), which] = (weights * [scores**0, scores, scores * scores]).T
    question = _best_question(fights["answers"], moments) if depth else None
    if question is not None:
        sides = (fights["answers"][:, question] == it for it in (Answer.YES.value, Answer.NO.value))
        return Fork(question, *(_grow(fights[it], weights[it], depth - 1) for it in sides))
    weight, total, _ = moments.sum(axis=0).T
    means = (total + DOUBT * total.sum() / max(weight.sum(), 1e-9)) / (weight + DOUBT)
    records = map(Record, np.bincount(which).tolist(), weight.tolist(), means.tolist())
    return Leaf(dict(zip(plays.tolist(), records, strict=True)))


def _best_question(answers: NDArray[np.int8], moments: NDArray[Any]) -> int | None:
    """That which best explains the scores, if any does so clearly: an F-test, by weight."""
    sides = np.array([Answer.YES.value == answers.T, Answer.NO.value == answers.T])
    counts = sides.sum(axis=2)
    if not len(questions := np.flatnonzero(counts.min(axis=0) >= FEWEST)):
        return None
    # Not a matrix product, whose rounding would depend on the processor.
    parted = (sides[:, questions, :, None, None] * moments).sum(axis=2)
    (before, means_before), (after, means_after) = _error(parted.sum(axis=0)), _error(parted)
    after, means_after = after.sum(axis=0), means_after.sum(axis=0)
    spare = counts.sum(axis=0)[questions] - means_after
    noise = np.maximum(after / np.maximum(spare, 1), NOISE_FLOOR)
    added = np.maximum(means_after - means_before, 1)
    gains = np.where(spare >= FEWEST, before - after - SIGNIFICANCE * added * noise, 0)
    return int(questions[gains.argmax()]) if gains.max() > 0 else None


def _error(sums: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The squared error about each play's mean, and the number of means that it took."""
    weight, total, squares = np.moveaxis(sums, -1, 0)
    errors = squares - total * total / np.maximum(weight, 1e-9)
    return errors.sum(axis=-1), (weight > 0).sum(axis=-1)
