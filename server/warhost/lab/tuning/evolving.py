"""What both searches share: the record of all who were tried, and how children are made."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import qmc

from warhost.lab.tuning.bouts import Bout
from warhost.lab.tuning.knobs import Span
from warhost.lab.tuning.surfaces import Array, Surface, mean_surface, odds_surface

Genome = tuple[float, ...]  # values as they would be written
Play = Callable[[Sequence[Genome], int], list[list[Bout]]]  # each so many times

BROOD = 200
USUAL_RUNS = 1200


class Generation(NamedTuple):
    size: int
    runs: int  # for each member
    mutation: float  # as a share of the bounds


def generations(budget: int, stages: Sequence[tuple[float, int, int]]) -> list[Generation]:
    """A stage is its share of the runs, its generations and their size, at the usual budget.

    Loading a candidate costs a few runs, so a smaller budget has fewer of them too.
    """
    scale, planned = min((budget / USUAL_RUNS) ** 0.4, 1.5), []
    allowed = 0.0
    for share, count, size in stages:
        count, size = max(1, round(count * scale)), 2 * max(1, round(size * scale / 2))
        for _ in range(count):
            allowed += budget * share / count
            planned.append((size, runs := max(1, round(allowed / size))))
            allowed -= size * runs
    mutations = np.geomspace(0.25, 0.02, len(planned)).tolist()
    return [Generation(*it, mutation) for it, mutation in zip(planned, mutations, strict=True)]


class Population:
    def __init__(self, spans: Sequence[Span], play: Play, seed: int) -> None:
        self.spans, self._play, self.dice = spans, play, np.random.default_rng(seed)
        self.bouts: dict[Genome, list[Bout]] = {}

    def points(self, genomes: Sequence[Genome]) -> Array:
        return np.array([list(map(Span.share_of, self.spans, it)) for it in genomes])

    def _genomes(self, points: Array) -> list[Genome]:
        return [tuple(map(Span.value_at, self.spans, it)) for it in points.clip(0, 1).tolist()]

    def founders(self, count: int) -> list[Genome]:
        """Spread evenly, and a little past the bounds so that some lie on them."""
        points = qmc.LatinHypercube(len(self.spans), rng=self.dice).random(count)
        return self._genomes(1.1 * points - 0.05)

    def children(self, parents: Sequence[Genome], mutation: float) -> list[Genome]:
        """Each lies on the line through two parents, and is then mutated in some of its genes.

        Such lines follow the narrow ridge on which more of one value makes up for less of another.
        """
        dice, points = self.dice, self.points(parents)
        mothers, fathers = points[dice.integers(len(points), size=(2, BROOD))]
        crossed = mothers + dice.uniform(-0.5, 1, (BROOD, 1)) * (fathers - mothers)
        sizes = mutation * dice.lognormal(-0.5, 1, (BROOD, 1)) * (dice.random(crossed.shape) < 0.7)
        return list(dict.fromkeys(self._genomes(crossed + sizes * dice.normal(size=crossed.shape))))

    def try_out(self, genomes: Sequence[Genome], runs: int) -> None:
        """Twins pool their runs, since loading one costs as much as playing it a few times."""
        distinct = list(dict.fromkeys(genomes))
        played = self._play(distinct, max(1, runs * len(genomes) // len(distinct)))
        for genome, bouts in zip(distinct, played, strict=True):
            self.bouts.setdefault(genome, []).extend(bouts)

    def odds(self) -> Surface:
        tallies = [(sum(it.won for it in bouts), len(bouts)) for bouts in self.bouts.values()]
        return odds_surface(self.points(list(self.bouts)), *np.array(tallies, float).T)

    def means(
        self, read: Callable[[Bout], float | None], least_spread: float
    ) -> tuple[Surface, float] | None:
        """With how much it varies from run to run. None if no run has such a figure."""
        samples = {
            genome: np.array(figures)
            for genome, bouts in self.bouts.items()
            if (figures := [it for it in map(read, bouts) if it is not None])
        }
        if not samples:
            return None
        counts, means, variances = np.array(
            [(len(it), it.mean(), it.var()) for it in samples.values()]
        ).T
        pooled = max(counts @ variances / max((counts - 1).sum(), 1), least_spread**2)
        surface = mean_surface(self.points(list(samples)), means, pooled / counts)
        return surface, float(np.sqrt(pooled))
