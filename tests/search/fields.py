"""Battles in the forward model, set up by hand from the arena's units."""

from functools import cache

import numpy as np

from warhost.content.compiled import load_content
from warhost.lab import duels
from warhost.search.battle import FOREVER
from warhost.search.controllers import SCRIPTS, Searcher
from warhost.search.model import compile_search


def tables_of(content):
    return compile_search(content.world, content.book)


@cache
def arena():
    return tables_of(load_content("arena"))


def duel(a, b, start="symmetric", units=8, seed=1, work=None):
    armies = [duels.muster(arena(), it, units) for it in duels.STANDARD_ARMIES]
    contenders = tuple(duels.contender(it, "playout", work) for it in (a, b))
    return duels.Duel(arena().model, contenders, armies, start, seed)


def fight(a, b, battles, **options):
    return duels.tally(list(duels.fight_all(duel(a, b, **options), range(battles))))


class Field:
    """Each side is a list of (archetype, x, y), with health after them if it is not full."""

    def __init__(self, ours, theirs, scripts=("nok_av", "nok_av"), tables=None):
        tables = tables or arena()
        self.searcher = Searcher(tables.model)
        self.battle = self.searcher.box.battles[0]
        fielded = [*ours, *theirs]
        army = np.array([tables.names.index("archetype", it[0]) for it in fielded], np.int32)
        spots = np.array([it[1:3] * 2 for it in fielded], np.int32)
        duels.line_up(self.searcher.box, army, spots, tuple(SCRIPTS[it] for it in scripts), 1)
        # Both sides now hold everyone, and each keeps only its own.
        self.battle.units[1, : len(theirs)] = self.battle.units[1, len(ours) : len(fielded)].copy()
        self.battle.counts[:] = len(ours), len(theirs)
        for side, listed in enumerate((ours, theirs)):
            for unit, (_, _, _, *health) in zip(self.side(side), listed, strict=True):
                unit.health = health[0] if health else unit.health

    def side(self, side):
        return self.battle.units[side, : self.battle.counts[side]]

    def healths(self, side):
        return self.side(side)["health"].tolist()

    def play_until(self, tick=FOREVER):
        """Stops before the orders of the first round at or after that tick, and returns its own."""
        return duels.play_until_due(self.searcher.box, (tick, tick))[0]
