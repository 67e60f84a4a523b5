"""Makes quests of the tales that a giver knows."""

from dataclasses import replace

import numpy as np

from warhost.core.schema import ticks
from warhost.rules.program import Rulebook
from warhost.story.facts import TaleView
from warhost.story.phrases import say, sentence
from warhost.story.quest_schema import FOLLOWING_AIMS
from warhost.story.questbook import Quest, Questbook
from warhost.story.tables import StoryTables
from warhost.story.wording import Wordsmith

MOST_OFFERS = 5  # of one giver; a weightier quest displaces the least


def best_offer(
    index: int,
    view: TaleView,
    questbook: Questbook,
    tables: StoryTables,
    book: Rulebook,
    smith: Wordsmith,
    tick: int,
) -> Quest | None:
    """The weightiest quest that this giver could add, and that none has offered lately."""
    giver, candidates = tables.givers[index], []
    own = questbook.offers_of(index)
    least = min(it.weight for it in own) if len(own) >= MOST_OFFERS else 0
    recent = [it for it in questbook.quests.values() if it.offered_until > tick]
    for name in giver.spec.quests:
        rule = tables.quests[name]
        if any(fits := view.of_kinds(rule.spec.on)):
            weighed = view.weigh(book, rule.program)
            for column in np.flatnonzero(weighed[0] * fits > least).tolist():
                candidates.append((weighed[:, column].tolist(), name, view.tales[column]))
    for figures, name, tale in sorted(candidates, key=lambda it: -it[0][0]):
        if name in tale.offered or any(it.is_about(name, tale) for it in recent):
            continue
        spec, (weight, difficulty, reputation, *reward) = tables.quests[name].spec, figures
        words = smith.words(
            giver.voice, giver.name, tale, smith.locate(giver.voice, tale.x, tale.y)
        )
        questbook.offered += 1
        return Quest(
            id=questbook.offered,
            name=name,
            giver=index,
            tale=replace(tale),
            subjects=tale.subjects if spec.aim in FOLLOWING_AIMS else tale.threads()[0],
            targets=tale.members if spec.aim in FOLLOWING_AIMS else [],
            title=sentence(spec.title, words),
            text=sentence(spec.text, words),
            deed=spec.deed and say(spec.deed, words),
            weight=weight,
            difficulty=round(difficulty, 1),
            reputation=round(reputation),
            reward=dict(zip(spec.reward, map(round, reward), strict=True)),
            offered_until=tick + ticks(spec.offered_for),
            marker=(tale.x, tale.y),
            scene=(tale.x, tale.y),
        )
    return None
