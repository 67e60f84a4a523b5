"""Chooses how much to shed, from how much of each tick's time the shard has used."""

import logging
import math
from statistics import median

from warhost.core.schema import TICKS_PER_S
from warhost.world.shedding import HIGHEST

TOO_BUSY, AT_EASE = 0.9, 0.75
BUSY_SECONDS = 3  # before it sheds, since a snapshot or a rush of joins is over sooner
EASY_SECONDS, MOST_EASY_SECONDS = 10, 320  # before it takes back one level
RELAPSE_S = 30  # overload this soon after that shows that it was too early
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
        self._busy_seconds = self._easy_seconds = 0
        self._patience_s, self._since_recovery_s = EASY_SECONDS, math.inf

    def feel(self, load: float) -> None:
        self._loads.append(load)
        if len(self._loads) < TICKS_PER_S:
            return
        self.load, self._loads = median(self._loads), []  # one stall is no overload
        self._easy_seconds = self._easy_seconds + 1 if self.load < AT_EASE else 0
        self._busy_seconds = self._busy_seconds + 1 if self.load > TOO_BUSY else 0
        self._since_recovery_s += 1
        if self._busy_seconds >= BUSY_SECONDS and self.level < HIGHEST:
            if self._since_recovery_s <= RELAPSE_S:
                self._patience_s = min(2 * self._patience_s, MOST_EASY_SECONDS)
            elif self.level == 0:
                self._patience_s = EASY_SECONDS
            self._since_recovery_s = math.inf
            self._change_to(self.level + 1, "overloaded")
        elif self._easy_seconds >= self._patience_s and self.level:
            self._since_recovery_s = 0
            self._change_to(self.level - 1, "recovering" if self.level > 1 else "recovered")

    def _change_to(self, level: int, event: str) -> None:
        self.level, self._easy_seconds = level, 0
        facts = {"shedding": level, "load": round(self.load, 2), "meaning": MEANINGS[level]}
        logger.warning(event, extra=facts)
