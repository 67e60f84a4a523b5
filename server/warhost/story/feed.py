"""What has been published, numbered in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic_core import to_json

from warhost.core.schema import TICKS_PER_S
from warhost.world.bodies import LONG_AGO

MOST_KEPT = 1000
FOLLOWED_TICKS = 2 * 3600 * TICKS_PER_S  # for which an item can be superseded
NOT_TWICE_TICKS = 5 * 60 * TICKS_PER_S

News = dict[str, Any]


class Gap(NamedTuple):
    """What followed `after` is gone, or never was. The feed goes on at `next`."""

    after: int
    next: int


@dataclass
class Feed:
    items: list[str] = field(default_factory=list)  # as JSON: a twentieth of the objects
    published: int = 0
    last_tick: int = LONG_AGO
    latest: dict[str, tuple[int, int]] = field(default_factory=dict)  # seq and tick, by subject
    barred_until: dict[str, int] = field(default_factory=dict)  # sentences, and their gists

    def publish(
        self, tick: int, news: News, subjects: Sequence[str] = (), closes: Sequence[str] = ()
    ) -> News:
        self.published += 1
        earlier = [self.latest.pop(it) for it in (*subjects, *closes) if it in self.latest]
        superseded = sorted({seq for seq, _ in earlier if seq})
        # One about several bands is superseded once, by the first news of any of them.
        self.latest = {
            subject: (0 if seq in superseded else seq, told)
            for subject, (seq, told) in self.latest.items()
            if tick - told < FOLLOWED_TICKS
        }
        self.latest |= dict.fromkeys(subjects, (self.published, tick))
        item = {"seq": self.published, "tick": tick, **news, "supersedes": superseded}
        self.items.append(to_json(item).decode())
        self.last_tick = tick
        del self.items[:-MOST_KEPT]
        return item

    def reprint(self, seq: int, item: str) -> None:
        """One that was published before the world was set back."""
        if seq > self.published:
            self.items = [*self.items, item][-MOST_KEPT:] if seq == self.published + 1 else [item]
            self.published = seq

    def told_tick(self, subject: str) -> int | None:
        return self.latest[subject][1] if subject in self.latest else None

    def is_barred(self, saying: str, tick: int) -> bool:
        return self.barred_until.get(saying, 0) > tick

    def bar(self, saying: str, tick: int, for_ticks: int = NOT_TWICE_TICKS) -> None:
        self.barred_until = {it: end for it, end in self.barred_until.items() if end > tick}
        self.barred_until[saying] = tick + for_ticks + 1

    @property
    def oldest(self) -> int:
        return self.published - len(self.items) + 1

    def page(self, after: int, limit: int) -> tuple[Gap | None, list[str]]:
        oldest = self.oldest
        if oldest - 1 <= after <= self.published:
            return None, self.items[after + 1 - oldest :][:limit]
        return Gap(after, oldest), self.items[:limit]
