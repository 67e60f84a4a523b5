"""One thing that was seen to happen, as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from warhost.world.events import NO_FACTION

NO_BAND = -1


class Kind(StrEnum):
    # Of a band, or of several together.
    MARCHING = auto()
    GATHERED = auto()
    MOVED = auto()
    REGROUPED = auto()
    DISPLACED = auto()
    HOME = auto()
    FIGHTING = auto()
    BESIEGING = auto()
    RAIDING = auto()
    ROUTED = auto()
    WIPED_OUT = auto()
    # Of a site.
    FOUNDED = auto()
    CAPTURED = auto()
    RAZED = auto()
    RELIEVED = auto()
    # Between factions.
    AGREED = auto()
    REFUSED = auto()
    DECLARED = auto()
    LAPSED = auto()
    # Of players.
    DEED = auto()
    ANNOUNCED = auto()  # by a hook


@dataclass
class Tale:
    kind: Kind
    tick: int
    x: float
    y: float
    faction: int
    against: int = NO_FACTION
    witnesses: list[int] = field(default_factory=list)  # their factions
    # What it is the latest word on. It is out of date once there is later word of them all.
    subjects: list[str] = field(default_factory=list)
    band: int = NO_BAND  # the first of `bands`
    bands: int = 0
    members: list[int] = field(default_factory=list)  # their ids, up to a limit
    size: int = 0
    unarmed: int = 0  # of them
    strength: float = 0.0
    came_m: float = 0.0  # from where the band was last seen
    goal: str | None = None
    bound_for: tuple[float, float] | None = None
    site: int | None = None
    prey: int | None = None  # an archetype
    deal: str | None = None
    heroes: list[str] = field(default_factory=list)
    deed: str | None = None
    # Written by the chronicle.
    id: int = 0
    episode: int = 0  # shared with those that it merely repeats
    times: int = 1
    told: bool = False

    def threads(self) -> tuple[list[str], list[str]]:
        """In the feed: the subjects that it is now the word on, and those that it closes."""
        if self.kind in (Kind.RAIDING, Kind.WIPED_OUT):
            return self.subjects[-1:], self.subjects[:-1]
        if self.kind == Kind.RELIEVED:
            return [], self.subjects
        siege = [f"siege {self.site}"]
        if self.kind == Kind.BESIEGING:
            return self.subjects + siege, []
        return self.subjects, siege if self.kind in (Kind.CAPTURED, Kind.RAZED) else []
