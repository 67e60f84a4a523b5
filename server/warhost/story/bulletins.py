"""The news that hooks ask for. It is told at once, and no giver needs to be alive."""

from collections.abc import Iterator

import numpy as np

from warhost.story.barks import Speech
from warhost.story.feed import News
from warhost.story.phrases import sentence
from warhost.story.tables import StoryTables
from warhost.story.tales import Kind, Tale
from warhost.story.wording import Wordsmith, where
from warhost.world.events import NO_FACTION, Happened, events_of
from warhost.world.world import World

MOST_BULLETINS = 4  # in one tick, each a different line


def bulletins(
    world: World, tables: StoryTables, speech: Speech, smith: Wordsmith
) -> Iterator[News]:
    voice, factions = tables.announcer, world.bodies["faction"]
    assert voice is not None
    asked = events_of(world.log, Happened.ANNOUNCED)
    firsts = np.sort(np.unique(asked["what"], return_index=True)[1])
    for _, subject, other, line, x, y in (events := asked[firsts[:MOST_BULLETINS]]).tolist():
        (hook, phrase), fixes = tables.lines[line], smith.locate(voice, x, y)
        words = {
            **speech.words_for(events[events["what"] == line][0], voice.npc),
            "where": where(voice, fixes),
        }
        against = NO_FACTION if other < 0 else factions.item(other)
        tale = Tale(Kind.ANNOUNCED, world.tick, x, y, factions.item(subject), against, size=1)
        tale.heroes = speech.players_among(subject, other)
        told = {"giver": None, "text": sentence(phrase, words, tale.heroes), "story": hook}
        yield told | smith.facts(tale, fixes) | {"quest": None}
