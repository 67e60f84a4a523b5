"""Draws pairs of armies at random."""

import hashlib
import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from warhost.core.errors import UserError
from warhost.tactics.odds.network import MOST_FIGHTERS

MOST_KINDS = 4  # of archetype in one army
WOUNDED = 0.3  # the share of armies that come hurt
LEAST_HEALTH = 0.3
CLOSE = 2.0  # the most that one army's strength may be times the other's, in a close match
WIDE = 8.0
HELD_OUT_ONE_IN = 5  # compositions
MOST_DRAWS = 500  # for each match, where about 40 are usual

Composition = tuple[tuple[str, int], ...]


class Army(NamedTuple):
    roster: Composition
    health: tuple[float, ...]  # of each member, as a share


Match = tuple[Army, Army]


def draw_army(strengths: Mapping[str, float], dice: np.random.Generator) -> Army:
    """Small armies are as common, for each doubling of size, as large ones."""
    size = int(math.exp(dice.uniform(math.log(2), math.log(MOST_FIGHTERS + 1))))
    size = 1 if size == 2 and dice.random() < 0.5 else size
    kinds = dice.integers(min(MOST_KINDS, len(strengths))) + 1
    chosen = sorted(dice.choice(list(strengths), kinds, replace=False).tolist())
    counts = dice.multinomial(size, dice.dirichlet(np.ones(kinds))).tolist()
    least = LEAST_HEALTH if dice.random() < WOUNDED else 1
    roster = tuple((name, count) for name, count in zip(chosen, counts, strict=True) if count)
    return Army(roster, tuple(dice.uniform(least, 1, size).tolist()))


def strength_of(army: Army, strengths: Mapping[str, float]) -> float:
    members = (strengths[name] for name, count in army.roster for _ in range(count))
    return sum(it * health for it, health in zip(members, army.health, strict=True))


def is_held_out(roster: Composition) -> bool:
    """These are never trained on, so that a check is of armies that the network has not seen."""
    return hashlib.sha256(repr(roster).encode()).digest()[0] % HELD_OUT_ONE_IN == 0


def draw_matches(
    strengths: Mapping[str, float],
    count: int,
    within: float,
    held_out: bool,
    dice: np.random.Generator,
) -> list[Match]:
    """Matched by plain strength, `within` a factor, which is none of the evaluators compared."""
    matches: list[Match] = []
    drawn = (draw_army(strengths, dice) for _ in range(count * MOST_DRAWS))
    armies = (it for it in drawn if is_held_out(it.roster) == held_out)
    for west, east in zip(armies, armies, strict=False):
        if 1 / within <= strength_of(west, strengths) / strength_of(east, strengths) <= within:
            matches.append((west, east))
        if len(matches) == count:
            return matches
    raise UserError("this world's archetypes make too few evenly matched armies to train on")
