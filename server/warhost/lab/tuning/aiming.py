"""Evolves values until an encounter is won as often, and as soon, as the designer wants."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from warhost.core.errors import UserError
from warhost.lab.tuning.bouts import Bout
from warhost.lab.tuning.encounters import Edit, Encounter
from warhost.lab.tuning.evolving import Genome, Population, generations
from warhost.lab.tuning.knobs import Knob, Span, knob_for
from warhost.lab.tuning.surfaces import Array
from warhost.lab.tuning.trials import Measure, Trials

# Many are tried briefly to find the region, then a few at length to settle the last few points.
STAGES = ((0.08, 1, 24), (0.32, 7, 8), (0.6, 7, 2))
PARENTS = 6
SECONDS_WITHIN = 0.1  # as a share of the target
CHANGE_COST = 0.3  # of crossing a value's whole range, where a miss by the tolerance costs 1
BEFORE_SHARE = 6  # the world as it stands gets one run for so many of the check's


@dataclass(frozen=True)
class Target:
    wins: float | None  # this and `within` are shares of the runs
    seconds: float | None
    within: float

    def has_wins(self, measure: Measure) -> bool:
        return self.wins is None or abs(measure.wins - self.wins) <= self.within + 1e-9

    def has_seconds(self, measure: Measure) -> bool:
        if self.seconds is None or measure.seconds is None:
            return self.seconds is None
        return abs(measure.seconds.mean / self.seconds - 1) <= SECONDS_WITHIN


@dataclass(frozen=True)
class Effort:
    seed: int
    runs: int  # to search with
    check: int  # to measure the answer with


@dataclass(frozen=True)
class Tuned:
    knobs: list[Knob]
    values: Genome
    edits: list[Edit]
    before: Measure
    after: Measure
    reached: bool
    out_of_reach: bool  # nothing that was tried seems to lie on the target's other side


def _log_seconds(bout: Bout) -> float | None:
    return math.log(bout.seconds) if bout.won else None


class Forecast:
    """What all the runs so far say of any genome."""

    def __init__(self, population: Population, target: Target, present: Array) -> None:
        self._population, self._target, self._present = population, target, present
        self._odds = population.odds()
        self._times = population.means(_log_seconds, 0.02) if target.seconds else None

    def misses(self, genomes: Sequence[Genome]) -> Array:
        """In tolerances, as [wins or seconds, genome, plausible value]."""
        points, target = self._population.points(genomes), self._target
        shares = expit(self._odds.plausible(points))
        misses = np.zeros((2, *shares.shape))
        if target.wins is None:  # a time means little unless the fight is often won
            misses[0] = np.minimum(shares - 0.25, 0) / 0.05
        else:
            misses[0] = (shares - target.wins) / target.within
        if self._times and target.seconds:
            surface, spread = self._times
            log_means = surface.plausible(points) + spread**2 / 2
            misses[1] = (log_means - math.log(target.seconds)) / SECONDS_WITHIN
        return misses

    def ranked(self, genomes: Sequence[Genome], hopeful: bool = False) -> list[Genome]:
        """By expected miss, so a lucky few runs win nothing. Hope gives the untried a chance."""
        squares = self.misses(genomes) ** 2
        misses = np.quantile(squares, 0.25, axis=2) if hopeful else squares.mean(axis=2)
        change = np.nansum((self._population.points(genomes) - self._present) ** 2, axis=1)
        order = np.argsort(misses.sum(axis=0) + CHANGE_COST * change, kind="stable")
        return [genomes[it] for it in order]


def evolve(
    population: Population, present: Sequence[float | None], target: Target, runs: int
) -> tuple[Genome, Forecast]:
    pairs = zip(population.spans, present, strict=True)
    start = np.array([np.nan if it is None else span.share_of(it) for span, it in pairs])
    first, *rest = generations(runs, STAGES)
    population.try_out(population.founders(first.size), first.runs)
    for generation in rest:
        forecast = Forecast(population, target, start)
        parents = forecast.ranked(list(population.bouts))[:PARENTS]
        brood = population.children(parents, generation.mutation)
        if generation.size > rest[-1].size:
            hopes = forecast.ranked(brood, hopeful=True)
            # Drawn from among the best, since near twins would teach nothing of the slope.
            picks = population.dice.permutation(min(len(hopes), 4 * generation.size))
            chosen = [hopes[it] for it in np.resize(picks, generation.size)]
        else:
            brood = list(dict.fromkeys(parents + brood))
            chosen = [forecast.ranked(brood, it % 2 == 1)[0] for it in range(generation.size)]
        population.try_out(chosen, generation.runs)
    forecast = Forecast(population, target, start)
    parents = forecast.ranked(list(population.bouts))[:PARENTS]
    return forecast.ranked(parents + population.children(parents, rest[-1].mutation))[0], forecast


def tune(
    encounter: Encounter,
    spans: Sequence[Span],
    target: Target,
    effort: Effort,
    played: Callable[[int], None] = lambda runs: None,
) -> Tuned:
    _check(encounter, target)
    knobs = [knob_for(encounter, it) for it in spans]
    trials = Trials(encounter.bundle, effort.seed, played=played)

    def edits(genome: Genome) -> list[Edit]:
        return [knob.edit(it) for knob, it in zip(knobs, genome, strict=True) if it != knob.present]

    population = Population(
        [it.span for it in knobs],
        lambda genomes, runs: trials.play(list(map(edits, genomes)), runs),
        effort.seed,
    )
    best, forecast = evolve(population, [it.present for it in knobs], target, effort.runs)
    (after,) = trials.measure([edits(best)], effort.check)
    (before,) = trials.measure([[]], effort.check // BEFORE_SHARE)
    met = target.has_wins(after), target.has_seconds(after)
    misses = np.median(forecast.misses([best, *population.bouts]), axis=2)
    one_sided = (misses.min(axis=1) > 1) | (misses.max(axis=1) < -1)
    out_of_reach = any(side and not it for side, it in zip(one_sided, met, strict=True))
    return Tuned(knobs, best, edits(best), before, after, all(met), out_of_reach)


def _check(encounter: Encounter, target: Target) -> None:
    spec = encounter.scenario.spec
    if target.seconds is None:
        if target.wins is None:
            raise UserError("give a target: --wins 60%, --lasts 40s, or both")
    elif not any(it.holds == "ever" for it in spec.expect):
        raise UserError("--lasts needs an expectation with `holds: ever`, to say when it is won")
    elif target.seconds >= spec.lasts:
        raise UserError(f"--lasts must be less than the scenario's own, which is {spec.lasts:g}s")
    elif target.wins == 0:
        raise UserError("--lasts is the time that a win takes, so --wins must be above 0")
