"""Fights matches to the end, and notes who was standing along the way and who won."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from joblib import Parallel, cpu_count, delayed
from numpy.typing import NDArray

from warhost.content.definition import Definition
from warhost.core.schema import TICKS_PER_S
from warhost.lab.battles import BEATEN_AFTER_S
from warhost.lab.training.armies import Match
from warhost.lab.training.proving import FIELDS, Fights, begin
from warhost.search.evaluation import LANCHESTER_ORDER

APART_M = 20  # about where they sight each other
LONGEST_S, JUDGED_OVER_S = 45, 10
LOOK_TICKS = TICKS_PER_S // 2
NOTED_AT_S = (0, 4, 8, 12, 18)

Array = NDArray[np.float64]


class Samples(NamedTuple):
    """Moments of fights that somebody won. Ratios are logarithms, of the west over the east."""

    heads: Array  # [sample, side, kind]
    health: Array  # the same, as the sum of their shares
    lanchester: Array
    ltd2: Array
    seconds: Array  # since the fight began
    won: Array  # by the west

    def only(self, which: NDArray[np.bool_]) -> "Samples":
        return Samples(*(it[which] for it in self))


def joined(parts: Sequence[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


def fight_on_every_core(
    ground: Definition,
    kinds: Sequence[str],
    matches: Sequence[Match],
    seed: int,
    fought: Callable[[int], None],
) -> Samples:
    """The same samples on any number of cores."""
    shares = [matches[at : at + FIELDS] for at in range(0, len(matches), FIELDS)]
    pool = Parallel(min(cpu_count(), len(shares)), return_as="generator", mmap_mode="c")
    jobs = (delayed(fight)(ground, kinds, it, seed + number) for number, it in enumerate(shares))
    parts = []
    for share, part in zip(shares, pool(jobs), strict=True):
        parts.append(part)
        fought(len(share))
    return joined(parts)


def fight(ground: Definition, kinds: Sequence[str], matches: Sequence[Match], seed: int) -> Samples:
    """A side loses when it has had nobody standing for a while. Draws are left out.

    Runaways often rally and keep their distance. So at the time limit a fight goes to whoever has
    had the greater share of their own strength standing of late, which favours no evaluator.
    """
    fights, noted = begin(ground, matches, seed), []
    won, goes_on = np.full(len(matches), np.nan), np.ones(len(matches), bool)
    at_first = fights.by_army(fights.strength)
    stood_s, kept = np.zeros((2, len(matches), 2))
    for seconds in np.arange(0, LONGEST_S, LOOK_TICKS / TICKS_PER_S):
        shares = fights.by_army(fights.strength * fights.standing) / at_first
        if seconds in NOTED_AT_S:
            fields = np.flatnonzero(goes_on & (shares > 0).all(axis=1))
            noted.append((fields, _sampled(fights, kinds, fields)))
        stood_s[shares > 0] = seconds
        kept += shares * (seconds >= LONGEST_S - JUDGED_OVER_S)
        beaten = seconds - stood_s > BEATEN_AFTER_S
        decided = goes_on & (beaten[:, 0] != beaten[:, 1])
        won[decided] = beaten[decided, 1]
        goes_on &= ~beaten.any(axis=1)
        if not goes_on.any():
            break
        fights.play(LOOK_TICKS, goes_on)
    judged = goes_on & (kept[:, 0] != kept[:, 1])
    won[judged] = kept[judged, 0] > kept[judged, 1]
    samples = joined([it._replace(won=won[fields]) for fields, it in noted])
    return samples.only(~np.isnan(samples.won))


def _sampled(fights: Fights, kinds: Sequence[str], fields: NDArray[np.intp]) -> Samples:
    world, standing = fights.simulation.world, fights.standing
    archetypes, health = world.bodies["archetype"], world.bodies["health"] * standing
    own = world.tables.kinds[archetypes]
    rate, numbers = own["output"], world.tables.names.known["archetype"]

    def by_kind(values: NDArray[np.generic]) -> Array:
        totals = [fights.by_army(np.where(archetypes == numbers[it], values, 0)) for it in kinds]
        return np.stack(totals, axis=2)[fields]

    def lead(worth: Array) -> Array:
        return np.asarray(np.log(worth[fields, 0] / worth[fields, 1]))

    numbers_tell = fights.by_army(standing) ** (LANCHESTER_ORDER - 1)
    return Samples(
        heads=by_kind(standing),
        health=by_kind(health / own["max_health"]),
        lanchester=lead(numbers_tell * fights.by_army(health * rate)),
        ltd2=lead(fights.by_army(np.sqrt(health) * rate)),
        seconds=np.full(len(fields), world.tick / TICKS_PER_S),
        won=np.zeros(len(fields)),
    )
