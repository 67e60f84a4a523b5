"""A measured figure, its uncertainty and its target."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from warhost.lab.statistics import estimate


@dataclass(frozen=True)
class Figure:
    samples: Sequence[float]
    at_least: float = -math.inf
    at_most: float = math.inf

    @property
    def value(self) -> float:
        return estimate(self.samples).mean

    @property
    def margin(self) -> float:
        return estimate(self.samples).margin or 0

    @property
    def is_met(self) -> bool:
        return self.at_least <= self.value <= self.at_most

    def __str__(self) -> str:
        bounds = [
            f"{sign} {bound:g}"
            for sign, bound in ((">=", self.at_least), ("<=", self.at_most))
            if math.isfinite(bound)
        ]
        verdict = f"{'met' if self.is_met else 'MISSED'}: {' and '.join(bounds)}" if bounds else ""
        decimals = 0 if abs(self.value) >= 1000 else 3
        return f"{self.value:10.{decimals}f} ± {self.margin:<8.{decimals}f} {verdict}".rstrip()
