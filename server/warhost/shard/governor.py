"""Chooses how much to shed, from how much of each tick's time the shard has used."""

import logging
from statistics import median

from warhost.core.schema import TICKS_PER_S
from warhost.world.shedding import HIGHEST

TOO_BUSY, AT_EASE = 0.9, 0.6
EASY_SECONDS = 10  # before it takes back one level
MEANINGS = (
    "nothing is shed",
    "far-off NPCs think half as often, and search only against players",
    "far-off NPCs think a quarter as often, nobody searches, and new players are turned away",
    "as at level 2, and snapshots come on every other tick",
)

logger = logging.getLogger(__name__)


class Governor:
    def __init__(self) -> None:
        self.level, self.load = 0, 0.0
        self._loads: list[float] = []
        self._easy_seconds = 0

    def feel(self, load: float) -> None:
        self._loads.append(load)
        if len(self._loads) < TICKS_PER_S:
            return
        self.load, self._loads = median(self._loads), []  # one stall is no overload
        self._easy_seconds = self._easy_seconds + 1 if self.load < AT_EASE else 0
        if self.load > TOO_BUSY and self.level < HIGHEST:
            self._change_to(self.level + 1)
        elif self._easy_seconds >= EASY_SECONDS and self.level:
            self._change_to(self.level - 1)

    def _change_to(self, level: int) -> None:
        self.level, self._easy_seconds = level, 0
        facts = {"shedding": level, "load": round(self.load, 2), "meaning": MEANINGS[level]}
        logger.warning("overloaded" if level else "recovered", extra=facts)
