"""Fits the network of `tactics/odds/network.py` to samples, by L-BFGS on their log loss."""

import math
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from warhost.lab.training.trials import Array, Samples
from warhost.tactics.odds.network import MEASURES, NEURONS

ROUNDS = 300
# These pull against the loss summed over all samples, so they count for less with more fights.
DECAY = 20.0  # on the layer, toward no correction
KINSHIP = 10.0  # on what a fighter is worth, toward where it started
MODESTY = 0.1  # on each sample's correction, so that `power` keeps the scale that rules expect
FIRST_CERTAINTY = 2.0


class Weights(NamedTuple):
    alive: Array  # [kind, measure]; this and the next two are logarithms
    healthy: Array
    certainty: Array
    direct: Array
    ours: Array  # [neuron, measure]
    theirs: Array
    bias: Array
    output: Array

    def flat(self) -> Array:
        return np.concatenate([it.ravel() for it in self])

    def filled_with(self, values: Array) -> "Weights":
        parts = np.split(values, np.cumsum([it.size for it in self])[:-1])
        return Weights(*(part.reshape(it.shape) for part, it in zip(parts, self, strict=True)))


class _Working(NamedTuple):
    totals: Array  # [sample, side, measure]
    measures: Array
    levels: Array  # [sample, side, neuron]
    correction: Array  # as a logarithm


def _worked_out(weights: Weights, samples: Samples) -> _Working:
    totals = _times(samples.heads, np.exp(weights.alive))
    totals += _times(samples.health, np.exp(weights.healthy))
    measures = np.log(totals)
    inputs = _times(measures, weights.ours.T) + _times(measures[:, ::-1], weights.theirs.T)
    levels = np.tanh(inputs + weights.bias)
    correction = (measures[:, 0] - measures[:, 1]) @ weights.direct
    correction += (levels[:, 0] - levels[:, 1]) @ weights.output
    return _Working(totals, measures, levels, correction)


def _times(by_side: Array, matrix: Array) -> Array:
    """As one product, which is many times quicker than one for each sample."""
    return (by_side.reshape(-1, len(matrix)) @ matrix).reshape(len(by_side), 2, -1)


def _summed(one: Array, other: Array) -> Array:
    """Their outer products, over all samples and sides."""
    return one.reshape(-1, one.shape[2]).T @ other.reshape(-1, other.shape[2])


def lead(weights: Weights, samples: Samples, overrules: float) -> Array:
    """The logarithm of the west's `power`."""
    bound = math.log(overrules)
    return samples.lanchester + np.clip(_worked_out(weights, samples).correction, -bound, bound)


def loss(weights: Weights, first: Weights, samples: Samples) -> tuple[float, Array]:
    """With its gradient."""
    totals, measures, levels, correction = _worked_out(weights, samples)
    certainty = np.exp(weights.certainty)
    odds = certainty * (samples.lanchester + correction)
    by_odds = special.expit(odds) - samples.won
    by_correction = by_odds * certainty + MODESTY * correction
    by_side = np.stack([by_correction, -by_correction], axis=1)[:, :, None]
    by_input = by_side * weights.output * (1 - levels**2)
    by_measure = by_side * weights.direct + _times(by_input, weights.ours)
    by_total = (by_measure + _times(by_input, weights.theirs)[:, ::-1]) / totals
    gradient = Weights(
        alive=_summed(samples.heads, by_total) * np.exp(weights.alive),
        healthy=_summed(samples.health, by_total) * np.exp(weights.healthy),
        certainty=np.array([by_odds @ odds]),
        direct=_summed(by_side, measures),
        ours=_summed(by_input, measures),
        theirs=_summed(by_input, measures[:, ::-1]),
        bias=by_input.sum(axis=(0, 1)),
        output=_summed(by_side, levels),
    )
    anchored = first.alive.size + first.healthy.size + first.certainty.size
    strayed, pulls = weights.flat(), np.full(first.flat().size, DECAY)
    strayed[:anchored] -= first.flat()[:anchored]
    pulls[:anchored] = KINSHIP
    total = (np.logaddexp(0, odds) - samples.won * odds + MODESTY * correction**2 / 2).sum()
    return float(total + pulls @ strayed**2 / 2), gradient.flat() + pulls * strayed


def first_weights(stats: Array, dice: np.random.Generator) -> Weights:
    """Each measure starts as a total of one of the `stats`, which are by kind and measure."""
    worth = np.log(np.maximum(stats / np.maximum(stats.mean(axis=0), 1e-9), 0.1) / 10)
    ours, theirs = dice.normal(0, 0.3, (2, NEURONS, MEASURES))
    bias, output = dice.normal(0, 0.1, (2, NEURONS))
    certainty = np.log([FIRST_CERTAINTY])
    return Weights(worth - 1, worth, certainty, np.zeros(MEASURES), ours, theirs, bias, output)


def fit(first: Weights, samples: Samples) -> Weights:
    def judged(values: Array, /, *_: object, **__: object) -> tuple[float, Array]:
        return loss(first.filled_with(values), first, samples)

    found = optimize.minimize(
        judged,
        first.flat(),
        jac=True,
        method="L-BFGS-B",
        bounds=[(-12, 12)] * first.flat().size,  # within what the schema takes
        options={"maxiter": ROUNDS},
    )
    return first.filled_with(found.x)
