"""Plays edited versions of an encounter on every core, each run on a seed of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from joblib import Parallel, cpu_count, delayed

from warhost.content.bundles import Bundle
from warhost.content.mistakes import ContentError
from warhost.core.errors import UserError
from warhost.lab.scenarios.running import rulebook_of
from warhost.lab.statistics import Estimate, estimate, share_interval
from warhost.lab.tuning.bouts import HABITS, Bout, play_bout
from warhost.lab.tuning.encounters import Edit, staged

FEWEST_SHARED = 20  # runs of a version that are worth loading it in another worker


@dataclass(frozen=True)
class Measure:
    first_seed: int
    runs: int
    wins: float  # a share of the runs
    wins_interval: tuple[float, float]
    seconds: Estimate | None  # of the runs that were won
    habits: dict[str, Estimate]


class Trials:
    """No seed is dealt twice, so whatever is played after a search is new to it."""

    def __init__(
        self,
        bundle: Bundle,
        seed: int,
        watched: str | None = None,
        played: Callable[[int], None] = lambda runs: None,
    ) -> None:
        self._bundle, self._watched, self._played = bundle, watched, played
        self.next_seed = seed

    def play(self, versions: Sequence[Sequence[Edit]], runs: int) -> list[list[Bout]]:
        cores = cpu_count()
        parts = max(1, min(-(-cores // len(versions)), runs // FEWEST_SHARED))
        jobs, owners = [], []
        for index, edits in enumerate(versions):
            first, self.next_seed = self.next_seed, self.next_seed + runs
            for part in range(parts):
                seeds = range(first + runs * part // parts, first + runs * (part + 1) // parts)
                jobs.append(delayed(_play)(self._bundle, edits, seeds, self._watched))
                owners.append(index)
        bouts: list[list[Bout]] = [[] for _ in versions]
        pool = Parallel(cores, batch_size=1, return_as="generator")
        for index, share in zip(owners, pool(jobs), strict=True):
            bouts[index] += share
            self._played(len(share))
        return bouts

    def measure(self, versions: Sequence[Sequence[Edit]], runs: int) -> list[Measure]:
        first = self.next_seed
        played = enumerate(self.play(versions, runs))
        return [_measure(first + index * runs, bouts) for index, bouts in played]


def _measure(first_seed: int, bouts: list[Bout]) -> Measure:
    won = [it.seconds for it in bouts if it.won]
    columns = zip(*(it.habits for it in bouts), strict=True)
    return Measure(
        first_seed=first_seed,
        runs=len(bouts),
        wins=fmean(it.won for it in bouts),
        wins_interval=share_interval(len(won), len(bouts)),
        seconds=estimate(won) if won else None,
        habits={habit.name: estimate(it) for habit, it in zip(HABITS, columns, strict=False)},
    )


def _play(bundle: Bundle, edits: Sequence[Edit], seeds: range, watched: str | None) -> list[Bout]:
    try:
        scenario = staged(bundle, edits)
    except ContentError as error:
        values = ", ".join(f"{'.'.join(it.spot.path)}={it.value}" for it in edits)
        raise UserError(f"the bounds allow {values}, which the world refuses:\n{error}") from None
    book = rulebook_of(scenario)
    return [play_bout(scenario, book, seed, watched) for seed in seeds]
