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


LASTING = {Kind.RAIDING, Kind.WIPED_OUT}  # these stay true, whatever the band does next
WITH_MEMBERS = {
    *(Kind.MARCHING, Kind.GATHERED, Kind.MOVED, Kind.REGROUPED, Kind.DISPLACED, Kind.HOME),
    *(Kind.FIGHTING, Kind.BESIEGING, Kind.RAIDING, Kind.ROUTED),
}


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
    origin: tuple[float, float] = (0.0, 0.0)  # of the episode, so that it cannot creep over the map
    times: int = 1
    series: int = 0  # shared by raids on one road
    told: bool = False
    offered: list[str] = field(default_factory=list)  # the quests that have come of it

    @property
    def siege(self) -> str:
        return f"siege {self.site}"

    def threads(self) -> tuple[list[str], list[str]]:
        """In the feed: the subjects that it is now the word on, and those that it closes."""
        if self.kind in LASTING:  # a raid in the course of a siege does not end it
            return self.subjects[-1:], self.subjects[:-1] if self.site is None else []
        if self.kind == Kind.RELIEVED:
            return [], self.subjects
        if self.kind == Kind.BESIEGING:
            return [*self.subjects, self.siege], []
        return self.subjects, [self.siege] if self.kind in (Kind.CAPTURED, Kind.RAZED) else []
