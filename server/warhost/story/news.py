"""Quest givers: what each has heard, and which of it they tell."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from warhost.core.records import Floats
from warhost.core.schema import ticks
from warhost.rules.dice import Purpose
from warhost.rules.picking import roll_for
from warhost.rules.program import Rulebook
from warhost.rules.weighing import choose
from warhost.story.chronicle import Chronicle
from warhost.story.facts import Setting, TaleView
from warhost.story.feed import Feed, News
from warhost.story.phrases import sentence
from warhost.story.tables import Giver
from warhost.story.tales import NO_BAND, Kind, Tale
from warhost.story.wording import Wordsmith
from warhost.world.bodies import Stance

MOST_TRIED = 3  # tales in one turn, for one that has not been said lately
SAME_PLACE_M = 40  # from a landmark, on whichever side
MOST_RECOUNTED = 4  # to a player who asks


class Newsroom:
    def __init__(
        self, setting: Setting, book: Rulebook, chronicle: Chronicle, feed: Feed, smith: Wordsmith
    ) -> None:
        self._setting, self._world, self._book = setting, setting.world, book
        self._chronicle, self._feed, self._smith = chronicle, feed, smith

    def _weigh(self, giver: Giver, view: TaleView) -> Floats:
        """As [story, tale]."""
        fits = [view.of_kinds(it.on) for it in giver.voice.stories.values()]
        weights = view.weigh(self._book, giver.program)
        weights *= np.array(fits, bool).reshape(weights.shape)
        return weights

    def knowledge(self, giver: Giver) -> TaleView | None:
        allies = (self._world.stances[giver.faction] == Stance.ALLY.value).tolist()
        known = list(self._chronicle.known_to(giver, allies, self._world.tick))
        return TaleView(self._setting, giver, known) if known else None

    def tell(self, giver: Giver, view: TaleView) -> tuple[Tale, News] | None:
        """What they most want to, of all that no giver has told yet."""
        world, program = self._world, self._book.programs[giver.program]
        weights = self._weigh(giver, view)
        weights[:, [it.told for it in view.tales]] = 0
        roll = roll_for(program, world.seed, giver.spawn, 0, Purpose.STORY.value, world.tick)
        for _ in range(MOST_TRIED):
            if (chosen := choose(program, weights, roll)) is None:
                break
            option, column = divmod(chosen, view.columns)
            tale, weights[:, column] = view.tales[column], 0
            news = self._afresh(giver, list(giver.voice.stories)[option], tale)
            if news or not self._turns_the_war(tale):
                self._chronicle.mark_told(tale)
            if news:
                return tale, news
        return None

    def _turns_the_war(self, tale: Tale) -> bool:
        """These are told however like an earlier one they are, or the last word would be false."""
        begins_siege = tale.kind == Kind.BESIEGING and self._feed.told_tick(tale.siege) is None
        return begins_siege or tale.band == NO_BAND

    def _afresh(self, giver: Giver, story: str, tale: Tale) -> News | None:
        """None if much the same was said lately, or if every way to say it has been."""
        feed, tick = self._feed, self._world.tick
        for text, news in self._wordings(giver, story, tale, feed.published):
            landmark, bearing, distance = news["where"][0].values()
            place = landmark, bearing if distance > SAME_PLACE_M else None
            gist = repr((story, tale.faction, tale.against, place, tale.prey, tale.times))
            if feed.is_barred(gist, tick) and not self._turns_the_war(tale):
                break
            if not feed.is_barred(text, tick):
                feed.bar(gist, tick, ticks(giver.voice.repeat_after))
                feed.bar(text, tick)
                return news
        return None

    def _wordings(
        self, giver: Giver, story: str, tale: Tale, first: int
    ) -> Iterator[tuple[str, News]]:
        """Each phrase in turn, bare and as news."""
        voice, smith = giver.voice, self._smith
        fixes, phrases = smith.locate(voice, tale.x, tale.y), voice.stories[story].phrases
        words = smith.words(voice, giver.name, tale, fixes)
        for index in range(first, first + len(phrases)):
            text = sentence(phrases[index % len(phrases)], words, tale.heroes)
            told = {"giver": giver.name, "text": smith.dated(voice, tale, text), "story": story}
            yield text, told | smith.facts(tale, fixes)

    def recount(self, giver: Giver) -> list[dict[str, Any]]:
        """The weightiest of what they know, told before or not."""
        view = self.knowledge(giver)
        if view is None or not giver.voice.stories:
            return []
        weights, stories = self._weigh(giver, view), list(giver.voice.stories)
        best, told = weights.max(axis=0), dict[int, News]()
        for column in np.argsort(-best, kind="stable").tolist():
            tale, story = view.tales[column], stories[weights[:, column].argmax()]
            if best[column] > 0 and tale.episode not in told and len(told) < MOST_RECOUNTED:
                told[tale.episode] = next(self._wordings(giver, story, tale, tale.id))[1]
        return list(told.values())
