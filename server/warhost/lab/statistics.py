"""Estimates with their 95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from scipy import special


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float | None  # half the interval's width; one sample gives none

    @property
    def excludes_zero(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin

    def __str__(self) -> str:
        return f"{self.mean:,.1f}" + ("" if self.margin is None else f" ± {self.margin:,.1f}")


def estimate(samples: Sequence[float]) -> Estimate:
    """The mean, by Student's t."""
    count = len(samples)
    if count < 2:
        return Estimate(fmean(samples), None)
    spread = float(special.stdtrit(count - 1, 0.975))
    return Estimate(fmean(samples), spread * stdev(samples) / math.sqrt(count))


def share_interval(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's, which stays sensible when all or none succeed."""
    z = float(special.ndtri(0.975))
    middle = successes + z * z / 2
    half = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max((middle - half) / (trials + z * z), 0), min((middle + half) / (trials + z * z), 1)
