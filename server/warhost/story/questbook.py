"""The quests on offer or under way, and what each player has earned, as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from warhost.story.tales import Tale

Entry = dict[str, Any]  # a quest as its holder sees it


class Ending(StrEnum):
    DONE = auto()
    DONE_BY_OTHERS = auto()
    TOO_FAR = auto()
    GONE = auto()
    SITE_FELL = auto()
    WARD_LOST = auto()
    CAME_TOO_NEAR = auto()
    OUT_OF_TIME = auto()
    GAVE_UP = auto()

    @property
    def status(self) -> str:
        named = {
            Ending.DONE: "completed",
            Ending.OUT_OF_TIME: "expired",
            Ending.GAVE_UP: "abandoned",
        }
        return named.get(self, "failed")


@dataclass
class Holding:
    until_tick: int
    spent_s: int = 0  # doing what it asks
    progress: float = 0.0


@dataclass
class Quest:
    """One offer, which any number of players may hold."""

    id: int
    name: str
    giver: int
    tale: Tale
    subjects: list[str]  # those of its tale that it is about
    targets: list[int]  # their ids; none if it is about a spot
    title: str
    text: str
    deed: str | None
    weight: float
    difficulty: float
    reputation: int
    reward: dict[str, int]
    offered_until: int
    marker: tuple[float, float]
    scene: tuple[float, float]  # of the latest blow that a player struck for it
    stake: float = 0.0  # what was left of its targets when it was taken, in whole healths
    is_offered: bool = True
    has_changed_world: bool = False
    holders: dict[int, Holding] = field(default_factory=dict)  # this and the next are by player
    dealt: dict[int, float] = field(default_factory=dict)  # to its targets, in whole healths
    barred: list[int] = field(default_factory=list)  # players for whom it has ended

    def is_about(self, name: str, tale: Tale) -> bool:
        """Whether one deed would do for both this and such a quest."""
        return name == self.name and (
            tale.episode == self.tale.episode
            or not set(self.subjects).isdisjoint(tale.subjects)
            or not set(self.targets).isdisjoint(tale.members)
        )


@dataclass
class Keepsake:
    """A quest with the name behind each of its numbers, so that any content can read it."""

    quest: Quest
    names: dict[str, str]


@dataclass
class Standing:
    purse: dict[str, int] = field(default_factory=dict)
    reputation: dict[str, int] = field(default_factory=dict)  # by faction
    ended: list[Entry] = field(default_factory=list)  # the latest


@dataclass
class Questbook:
    quests: dict[int, Quest] = field(default_factory=dict)
    offered: int = 0
    standings: dict[int, Standing] = field(default_factory=dict)  # by player
    dormant: list[Keepsake] = field(default_factory=list)  # they name what the world has lost

    def held_by(self, player: int) -> list[Quest]:
        return [it for it in self.quests.values() if player in it.holders]

    def offers_of(self, giver: int) -> list[Quest]:
        return [it for it in self.quests.values() if it.giver == giver and it.is_offered]

    def standing(self, player: int) -> Standing:
        return self.standings.setdefault(player, Standing())
