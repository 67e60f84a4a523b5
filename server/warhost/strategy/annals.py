"""The world's history: the turns that its factions and herds have taken."""

from collections import Counter, deque
from enum import StrEnum, auto
from typing import Any

from warhost.core.state import State
from warhost.world.world import World

MOST_KEPT = 200

Entry = dict[str, Any]


class Turn(StrEnum):
    FOUNDED = auto()
    CAPTURED = auto()
    RAZED = auto()
    RECRUITED = auto()
    BUILT = auto()
    LEARNT = auto()
    DECREED = auto()  # a policy
    CHANGED_TEMPER = auto()
    AGREED = auto()
    REFUSED = auto()
    DECLARED = auto()
    LAPSED = auto()
    ACHIEVED = auto()  # a goal, as is the next
    FAILED = auto()
    MIGRATED = auto()
    FORCED_ENTRY = auto()  # in a siege, as is the next
    GAVE_UP_LANE = auto()


# These come several times a minute, and would crowd the rest out. They are only counted.
ROUTINE = {Turn.RECRUITED, Turn.ACHIEVED, Turn.FAILED, Turn.GAVE_UP_LANE}


class Annals:
    def __init__(self, world: World) -> None:
        self._world = world
        self._factions = world.tables.names.of("faction")
        self.recent: deque[Entry] = deque(maxlen=MOST_KEPT)
        self.fresh: list[Entry] = []  # of this tick
        self.totals: Counter[str] = Counter()

    def record(
        self,
        turn: Turn,
        faction: int,
        what: str,
        other: int = -1,
        at: tuple[float, float] | None = None,
    ) -> None:
        """`what` is the site, deal, building or the like."""
        self.totals[f"{self._factions[faction]}/{turn}"] += 1
        entry = {
            "tick": self._world.tick,
            "turn": turn.value,
            "faction": self._factions[faction],
            "what": what,
            "other": None if other < 0 else self._factions[other],
            "at": at and [round(axis, 1) for axis in at],
        }
        self.fresh.append(entry)
        if turn not in ROUTINE:
            self.recent.append(entry)

    def state(self) -> State:
        return {"annals": list(self.recent), "turns": dict(self.totals)}

    def resume(self, state: State) -> None:
        self.recent, self.totals = deque(state["annals"], MOST_KEPT), Counter(state["turns"])
