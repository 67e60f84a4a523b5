"""A siege under way, as plain data."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass
class Lane:
    tactic: str | None  # None for a gap that was there already
    section: int
    tick: int  # when it began to form, or to attack
    state: Literal["forming", "attacking", "open", "failed"] = "forming"
    squads: list[int] = field(default_factory=list)
    climbs: bool = False
    most_heads: int = 0


@dataclass
class Siege:
    """Of one line of wall. A squad of the goal that is in no lane is in reserve."""

    ward: int  # that it is laid from
    began_tick: int | None = None  # when its first lanes had formed up
    lanes: list[Lane] = field(default_factory=list)

    def that_are(self, *states: str) -> list[Lane]:
        return [it for it in self.lanes if it.state in states]

    def reserve(self, squads: list[int]) -> list[int]:
        return [it for it in squads if all(it not in lane.squads for lane in self.lanes)]
