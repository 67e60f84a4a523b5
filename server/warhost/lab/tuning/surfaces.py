"""Estimates an outcome anywhere within the bounds, from noisy runs at a few points.

A few runs say little of one candidate, so each borrows from its neighbours through a Gaussian
process, fitted by Laplace's approximation.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, special
from scipy.spatial.distance import cdist

Array = NDArray[np.float64]
# Of the value at each point: the log likelihood, its slopes, and its curvatures negated.
Likelihood = Callable[[Array], tuple[float, Array, Array]]

LOGIT_SCALE = 10  # a fight can go from hopeless to certain within a small part of the bounds
STEP_WIDTH = 0.03
# A step can lie between the closest neighbours, so only a point's own runs remove all doubt of it.
OWN_SHARE = 0.012  # of the scale
MOST_ITERATIONS, MOST_HALVINGS = 30, 10
SPREADS = special.ndtri((np.arange(15) + 0.5) / 15)  # equally likely, in standard deviations


class Shape(NamedTuple):
    """A slope, with bends in it, and steps: one more point of health can take one more blow."""

    scale: float
    bends: float  # this and `steps` are shares of the scale
    bend_width: float
    steps: float

    def covariance(self, points: Array, others: Array) -> Array:
        gaps = cdist(points, others)
        far = np.sqrt(3) * gaps / self.bend_width
        slope = 1 + 4 * (points - 0.5) @ (others - 0.5).T
        bends = self.bends**2 * (1 + far) * np.exp(-far)
        steps = self.steps**2 * np.exp(-gaps / STEP_WIDTH)
        return np.asarray(self.scale**2 * (slope + bends + steps + OWN_SHARE**2 * (gaps == 0)))


@dataclass(frozen=True)
class Surface:
    shape: Shape
    points: Array
    weights: Array
    roots: Array  # of the curvatures
    factor: Array
    evidence: float
    level: float = 0

    def mean(self, points: Array) -> Array:
        return self.level + self.shape.covariance(points, self.points) @ self.weights

    def plausible(self, points: Array) -> Array:
        """Equally likely values, as [point, value]."""
        across = self.shape.covariance(self.points, points)
        known = linalg.solve_triangular(self.factor, self.roots[:, None] * across, lower=True)
        doubt = np.diag(self.shape.covariance(points, points)) - (known**2).sum(axis=0)
        return np.asarray(self.mean(points)[:, None] + np.sqrt(doubt.clip(0))[:, None] * SPREADS)


def odds_surface(points: Array, wins: Array, runs: Array) -> Surface:
    """Of the log odds of a win."""

    def likelihood(logits: Array) -> tuple[float, Array, Array]:
        shares = special.expit(logits)
        fit = wins @ logits - runs @ np.logaddexp(0, logits)
        return float(fit), wins - runs * shares, runs * shares * (1 - shares)

    return _likeliest(points, likelihood, LOGIT_SCALE, 0)


def mean_surface(points: Array, means: Array, variances: Array) -> Surface:
    level = float(means.mean())

    def likelihood(values: Array) -> tuple[float, Array, Array]:
        errors = means - level - values
        return float(-0.5 * errors @ (errors / variances)), errors / variances, 1 / variances

    return _likeliest(points, likelihood, float(np.sqrt(means.var() + variances.min())), level)


def _likeliest(points: Array, likelihood: Likelihood, scale: float, level: float) -> Surface:
    shapes = product([scale], (0.1, 0.4, 1.2), (0.2, 0.8), (0.015, 0.06, 0.25))
    fits = (_fitted(Shape(*it), points, likelihood, level) for it in shapes)
    return max(fits, key=lambda it: it.evidence)


def _fitted(shape: Shape, points: Array, likelihood: Likelihood, level: float) -> Surface:
    """Newton's method, halving any step that overshoots."""
    prior, weights = shape.covariance(points, points), np.zeros(len(points))

    def posterior(weights: Array) -> float:
        return likelihood(prior @ weights)[0] - 0.5 * float(weights @ prior @ weights)

    for _ in range(MOST_ITERATIONS):
        values, before = prior @ weights, posterior(weights)
        _, slopes, curvatures = likelihood(values)
        roots, pull = np.sqrt(curvatures), curvatures * values + slopes
        factor = linalg.cholesky(np.eye(len(points)) + np.outer(roots, roots) * prior, lower=True)
        step = pull - roots * linalg.cho_solve((factor, True), roots * (prior @ pull)) - weights
        for _ in range(MOST_HALVINGS):
            if posterior(weights + step) >= before:
                break
            step /= 2
        weights = weights + step
        if posterior(weights) - before < 1e-3:
            break
    evidence = posterior(weights) - float(np.log(np.diag(factor)).sum())
    return Surface(shape, points, weights, roots, factor, evidence, level)
