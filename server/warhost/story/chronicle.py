"""The tales of the last few minutes: repeats merged, and the least important let go."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from warhost.core.schema import TICKS_PER_S, ticks
from warhost.story.bands import MOVED_M
from warhost.story.tables import Giver
from warhost.story.tales import LASTING, NO_BAND, Kind, Tale

MOST_TALES, SPARE_TALES = 192, 64
REMEMBERED_TICKS = 15 * 60 * TICKS_PER_S
HALF_LIFE_TICKS = 120 * TICKS_PER_S  # of a tale's claim to be kept
LULL_TICKS, RAID_LULL_TICKS = 15 * TICKS_PER_S, 90 * TICKS_PER_S  # the longest within one episode
SAME_ROAD_M = 50  # raids this close together are counted as one series
STRIKING = {Kind.RAIDING, Kind.BESIEGING, Kind.DISPLACED, Kind.WIPED_OUT}
STRIKING_HEADS, GREAT_HEADS = 30, 1000  # the second for sites, treaties and deeds
HALTS = {Kind.GATHERED, Kind.MOVED, Kind.REGROUPED}


def _heard_tick(tale: Tale, giver: Giver, allies: list[bool]) -> float:
    """When word reaches a giver; never if it comes from too far, or from nobody on their side."""
    way_m, spec = math.hypot(tale.x - giver.x, tale.y - giver.y), giver.spec.hears
    if way_m > spec.within or not any(allies[it] for it in tale.witnesses):
        return math.inf
    return tale.tick + ticks(spec.after + way_m / spec.speed)


@dataclass
class Chronicle:
    tales: list[Tale] = field(default_factory=list)  # oldest first
    recorded: int = 0

    def record(self, tale: Tale) -> None:
        self.recorded += 1
        tale.id = tale.episode = tale.series = self.recorded
        tale.origin = tale.x, tale.y
        self._tidy(tale.tick)
        since = takewhile(lambda it: not _undoes(tale, it), reversed(self.tales))
        earlier = next((it for it in since if _is_like(tale, it)), None)
        if earlier and self._repeats(tale, earlier):
            tale.episode, tale.times, tale.told = earlier.episode, earlier.times, earlier.told
            tale.origin = earlier.origin
        elif earlier and tale.kind == Kind.RAIDING:
            tale.times = earlier.times + 1
        if earlier and tale.kind == Kind.RAIDING:
            tale.series, tale.origin = earlier.series, earlier.origin
        if tale.kind in LASTING:
            tale.subjects = [*tale.subjects, f"series {tale.series}"]
        self.tales.append(tale)

    def _repeats(self, tale: Tale, earlier: Tale) -> bool:
        """It follows close upon the like of it, or nothing else has been heard of its subject."""
        if tale.tick - earlier.tick <= (
            RAID_LULL_TICKS if tale.kind == Kind.RAIDING else LULL_TICKS
        ):
            return True
        if tale.kind in LASTING or tale.kind == Kind.REFUSED:
            return False
        subjects = set(tale.subjects)
        last = next(
            (it for it in reversed(self.tales) if not subjects.isdisjoint(it.subjects)), None
        )
        return last is not None and last.episode == earlier.episode

    def _tidy(self, tick: int) -> None:
        if len(self.tales) >= MOST_TALES + SPARE_TALES:
            latest = {subject: tale for tale in self.tales for subject in tale.subjects}
            current = {it.id for it in latest.values()}
            ranked = sorted(self.tales, key=lambda it: (it.id in current, _claim(it, tick), it.id))
            self._keep(ranked[-MOST_TALES:])
        while self.tales and tick - self.tales[0].tick > REMEMBERED_TICKS:
            del self.tales[0]

    def _keep(self, kept: list[Tale]) -> None:
        """What a dropped tale had put out of date stays so."""
        ids, overtaken = {it.id for it in kept}, set[str]()
        for tale in reversed(self.tales):
            if tale.id in ids:
                tale.subjects = [it for it in tale.subjects if it not in overtaken]
            else:
                overtaken.update(tale.subjects)
        self.tales = [it for it in self.tales if it.id in ids]

    def known_to(self, giver: Giver, allies: list[bool], tick: int) -> Iterator[Tale]:
        """What has reached them and is still, for all they know, the latest word. Newest first."""
        overtaken, x, y, within_m = set[str](), giver.x, giver.y, giver.spec.hears.within
        for tale in reversed(self.tales):
            if tick - tale.tick > REMEMBERED_TICKS:
                return
            if abs(tale.x - x) > within_m or abs(tale.y - y) > within_m:
                continue  # as most are, on a large map
            if not overtaken.issuperset(tale.subjects) and _heard_tick(tale, giver, allies) <= tick:
                overtaken.update(tale.subjects)
                yield tale

    def mark_offered(self, source: Tale, quest: str) -> None:
        for tale in self.tales:
            if tale.episode == source.episode:
                tale.offered = [*tale.offered, quest]

    def mark_told(self, told: Tale) -> None:
        """With its repeats, and what it outdates: a giver who lags must not gainsay the feed."""
        opened, closed = told.threads()
        settled = {*opened, *closed}
        for tale in self.tales:
            is_lifted = tale.kind == Kind.BESIEGING and tale.siege in closed
            outdated = tale.id < told.id and (is_lifted or settled.issuperset(tale.subjects))
            tale.told |= outdated or tale.episode == told.episode


def _undoes(tale: Tale, other: Tale) -> bool:
    """A site or treaty has gone another way in between, so the tale repeats nothing before that."""
    if NO_BAND not in (tale.band, other.band) or Kind.RAIDING in (tale.kind, other.kind):
        return False
    same = other.subjects == tale.subjects if tale.site is None else other.site == tale.site
    return same and (other.kind, other.faction, other.deal) != (tale.kind, tale.faction, tale.deal)


def _is_like(tale: Tale, other: Tale) -> bool:
    if other.faction != tale.faction or tale.kind == Kind.DEED:
        return False
    if other.kind != tale.kind and not (other.kind in HALTS and tale.kind == Kind.GATHERED):
        return False
    within_m = SAME_ROAD_M if tale.kind == Kind.RAIDING else MOVED_M
    return (
        (other.against, other.prey, other.deal, other.site)
        == (tale.against, tale.prey, tale.deal, tale.site)
    ) and math.dist(other.origin, (tale.x, tale.y)) <= within_m


def _claim(tale: Tale, tick: int) -> float:
    """To be kept, in heads. Which of those kept is told first is up to each voice."""
    heads = tale.size + (
        GREAT_HEADS if tale.band == NO_BAND else STRIKING_HEADS * (tale.kind in STRIKING)
    )
    return heads * math.exp2((tale.tick - tick) / HALF_LIFE_TICKS)
