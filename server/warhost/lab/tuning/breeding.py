"""Breeds personalities that each keep an encounter fair, and behave as unlike as they can."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.spatial.distance import cdist, pdist
from scipy.special import expit

from warhost.core.errors import UserError, unknown_name
from warhost.lab.tuning.aiming import Effort, Target
from warhost.lab.tuning.bouts import HABITS
from warhost.lab.tuning.encounters import Edit, Encounter, Spot
from warhost.lab.tuning.evolving import Genome, Population, generations
from warhost.lab.tuning.knobs import Span
from warhost.lab.tuning.surfaces import Array, Surface
from warhost.lab.tuning.trials import Measure, Trials

STAGES = ((0.25, 1, 30), (0.75, 7, 8))
# Variety pulls toward the edge of what is fair, so the search keeps this far inside the tolerance.
SAFE_SHARE = 0.7
UNFAIRNESS_COST = 10  # for each tolerance beyond that, in run-to-run deviations of distance
FEWEST_CHECKED = 10


@dataclass(frozen=True)
class Bred:
    stats: dict[str, dict[str, float]]  # by personality
    edits: list[Edit]
    alone: dict[str, Measure]  # with every one of the archetype having that personality
    mixed: Measure
    unviable: list[str]
    alike: list[tuple[str, str]]
    reached: bool


class Portraits:
    """What all the runs so far say of how any genome behaves."""

    def __init__(self, population: Population, target: Target) -> None:
        self._population, self._target, self._odds = population, target, population.odds()
        self._habits = list(map(self._habit, range(len(HABITS))))

    def _habit(self, index: int) -> tuple[Surface, float]:
        fitted = self._population.means(lambda it: it.habits[index], HABITS[index].noticeable)
        assert fitted
        return fitted

    def of(self, genomes: Sequence[Genome], hopeful: bool = False) -> tuple[Array, Array]:
        """Their habits, in units of how much each varies between runs, and their unfairness."""
        points, target = self._population.points(genomes), self._target
        habits = np.array([surface.mean(points) / spread for surface, spread in self._habits]).T
        aim = target.wins or 0
        misses = (expit(self._odds.plausible(points)) - aim) / target.within
        # A tolerance that reaches 0% or 100% has no edge on that side to keep clear of.
        too_few = -misses * (aim - target.within > 1e-9)
        too_many = misses * (aim + target.within < 1 - 1e-9)
        miss = np.quantile(np.maximum(too_few, too_many), 0.4 if hopeful else 0.85, axis=1)
        return habits, UNFAIRNESS_COST * np.maximum(miss - SAFE_SHARE, 0)

    def best_set(self, genomes: Sequence[Genome], count: int, hopeful: bool) -> list[Genome]:
        return [genomes[it] for it in most_unlike(*self.of(genomes, hopeful), count)]


def most_unlike(habits: Array, costs: Array, count: int) -> list[int]:
    """Those whose closest pair is furthest apart, less their costs. Found by swapping members."""
    gaps = cdist(habits, habits)

    def worth(members: list[int]) -> float:
        return float(pdist(habits[members]).min() - costs[members].sum())

    def best_beside(others: list[int]) -> int:
        nearest = gaps[:, others].min(axis=1)
        # Beyond the closest pair of the others, more room only breaks ties.
        limit = pdist(habits[others]).min(initial=np.inf)
        gains = np.minimum(nearest, limit) + 0.05 * nearest - costs
        gains[others] = -np.inf
        return int(gains.argmax())

    def grown_from(first: int) -> list[int]:
        members = [first]
        for _ in range(4 * count):
            members = members[1 - count :]
            members.append(best_beside(members))
        return members

    return max(map(grown_from, np.argsort(costs, kind="stable")[:12].tolist()), key=worth)


def diversify(population: Population, target: Target, count: int, runs: int) -> list[Genome]:
    """The best set so far are the parents, and are played again beside their likeliest heirs."""
    first, *rest = generations(runs, STAGES)
    population.try_out(population.founders(first.size), first.runs)
    for generation in rest:
        portraits = Portraits(population, target)
        parents = portraits.best_set(list(population.bouts), count, hopeful=False)
        brood = population.children(parents, 2 * generation.mutation)
        chosen = portraits.best_set(brood, count, hopeful=True) + parents
        population.try_out(chosen, max(1, generation.size * generation.runs // len(chosen)))
    portraits = Portraits(population, target)
    return sorted(portraits.best_set(list(population.bouts), count, hopeful=False))


def breed(
    encounter: Encounter,
    archetype: str,
    spans: Sequence[Span],
    count: int,
    target: Target,
    effort: Effort,
    played: Callable[[int], None] = lambda runs: None,
) -> Bred:
    _check(encounter, archetype, spans, target)
    if (runs := effort.check // (count + 1)) < FEWEST_CHECKED:
        raise UserError(f"--check must be {FEWEST_CHECKED * (count + 1)} or more for {count}")
    names = [f"{archetype}_{number + 1}" for number in range(count)]
    listed = encounter.spot_for(("archetypes", archetype, "personalities"))
    spots = [_spot_of(encounter, name, listed.file) for name in names]
    trials = Trials(encounter.bundle, effort.seed, archetype, played)

    def edits(*genomes: Genome, first: int = 0) -> list[Edit]:
        taken = slice(first, first + len(genomes))
        own = (Edit(at, _stats(spans, it)) for at, it in zip(spots[taken], genomes, strict=True))
        return [*own, Edit(listed, f"[{', '.join(map(_name, names[taken]))}]")]

    population = Population(
        spans, lambda genomes, runs: trials.play(list(map(edits, genomes)), runs), effort.seed
    )
    chosen = diversify(population, target, count, effort.runs)
    versions = [edits(it, first=index) for index, it in enumerate(chosen)]
    *measures, mixed = trials.measure([*versions, edits(*chosen)], runs)
    alone = dict(zip(names, measures, strict=True))
    unviable = [name for name, it in alone.items() if not target.has_wins(it)]
    alike = [(a, b) for a, b in combinations(names, 2) if not are_distinct(alone[a], alone[b])]
    stats = {
        name: {span.name: it for span, it in zip(spans, genome, strict=True)}
        for name, genome in zip(names, chosen, strict=True)
    }
    reached = not unviable and not alike and target.has_wins(mixed)
    return Bred(stats, edits(*chosen), alone, mixed, unviable, alike, reached)


def are_distinct(one: Measure, other: Measure) -> bool:
    """In some habit they differ noticeably, and their intervals do not overlap."""
    pairs = ((one.habits[it.name], other.habits[it.name], it.noticeable) for it in HABITS)
    return any(
        abs(a.mean - b.mean) > max((a.margin or 0) + (b.margin or 0), least)
        for a, b, least in pairs
    )


def _spot_of(encounter: Encounter, name: str, file: str) -> Spot:
    path = "personalities", name, "stats"
    is_known = name in encounter.document["personalities"]
    return encounter.spot_for(path) if is_known else Spot(file, path)


def _name(name: str) -> str:
    return name if name.isidentifier() else json.dumps(name, ensure_ascii=False)


def _stats(spans: Sequence[Span], genome: Genome) -> str:
    pairs = zip(spans, genome, strict=True)
    return "{" + ", ".join(f"{_name(span.name)}: {span.text(it)}" for span, it in pairs) + "}"


def _check(encounter: Encounter, archetype: str, spans: Sequence[Span], target: Target) -> None:
    fielded = {name for spawn in encounter.scenario.content.world.spawns for name in spawn.roster}
    stats = encounter.scenario.names.of("stat")
    if archetype not in fielded:
        raise UserError(f"--breed: {unknown_name('spawned archetype', archetype, fielded)}")
    for span in spans:
        if span.name not in stats:
            raise UserError(f"--breed takes stats: {unknown_name('stat', span.name, stats)}")
        if span.unit:
            raise UserError(f"{span.name}: a stat is a number, not a duration")
    if target.wins is None or target.seconds is not None:
        raise UserError("--breed needs --wins, to say what a fair fight is, and takes no --lasts")
