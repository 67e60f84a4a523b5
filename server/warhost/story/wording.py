"""A tale in a voice's words, and as the facts that a client can pin on a map or translate."""

from dataclasses import replace
from typing import Any

from warhost.core.schema import TICK_S
from warhost.story.bearings import COMPASS, Fix, Gazetteer
from warhost.story.facts import Setting
from warhost.story.phrases import Listed, Words, say, sentence
from warhost.story.schema import PLACE_WORDS, VoiceSpec
from warhost.story.tables import StoryTables
from warhost.story.tales import NO_BAND, Tale
from warhost.terrain.places import landmarks_among
from warhost.world.events import NO_FACTION
from warhost.world.schema import ANYWHERE

ROUNDED_TO_M = 10


class Wordsmith:
    def __init__(self, setting: Setting, tables: StoryTables) -> None:
        self._world, self._spawns, self._sites = setting.world, setting.spawns, setting.sites
        self._tables, self._places = tables, setting.world.tables.places
        landmarks, whole = landmarks_among(self._places.values()), self._places[ANYWHERE]
        if all(place.shape == "line" for place in landmarks):
            landmarks.append(replace(whole, shape="point", points=(whole.centre,)))
        self._gazetteer = Gazetteer(landmarks)

    def locate(self, voice: VoiceSpec, x: float, y: float) -> list[Fix]:
        """From the spot as it is published, so that a client that works it out will agree."""
        return self._gazetteer.locate(round(x, 1), round(y, 1), voice.near)

    def site_called(self, site: int | None) -> str:
        return "" if site is None else self._places[self._sites[site].name].called

    def words(self, voice: VoiceSpec, giver: str, tale: Tale, fixes: list[Fix]) -> Words:
        called = self._tables.factions_called
        count: Words = {
            "faction": called[tale.faction],
            "size": tale.size,
            "number": _spelt(voice, tale.size),
        }
        bound_for = self.locate(voice, *tale.bound_for) if tale.bound_for else None
        return {
            **count,
            "them": say(voice.them, count),
            "band": self._band_called(tale) or say(voice.band, count),
            "enemy": "" if tale.against == NO_FACTION else called[tale.against],
            "where": where(voice, fixes),
            "destination": where(voice, bound_for[:1]) if bound_for else "",
            "giver": giver,
            "site": self.site_called(tale.site),
            "prey": "" if tale.prey is None else self._tables.archetypes_called[tale.prey],
            "deal": (tale.deal or "").replace("_", " "),
            "deed": tale.deed or "",
            "times": tale.times,
            "times_number": _spelt(voice, tale.times),
            "heroes": Listed(tale.heroes),
        }

    def _band_called(self, tale: Tale) -> str | None:
        """Several together go by their faction, unless they are beasts."""
        spawn = None if tale.band == NO_BAND else self._spawns[tale.band]
        return spawn.called if spawn and (tale.bands <= 1 or spawn.roams) else None

    def dated(self, voice: VoiceSpec, tale: Tale, text: str) -> str:
        """Old news is worded as old."""
        age_s = (self._world.tick - tale.tick) * TICK_S
        if age_s < voice.old_after:
            return text
        minutes = max(round(age_s / 60), 1)
        words: Words = {"news": text, "minutes": minutes, "number": _spelt(voice, minutes)}
        return sentence(voice.old[tale.id % len(voice.old)], words, tale.heroes)

    def facts(self, tale: Tale, fixes: list[Fix]) -> dict[str, Any]:
        names = self._world.tables.names
        return {
            "kind": tale.kind.value,
            "witnessed": tale.tick,
            "faction": names.name("faction", tale.faction),
            "against": None if tale.against == NO_FACTION else names.name("faction", tale.against),
            "band": self._band_called(tale),
            "size": tale.size,
            **position(tale.x, tale.y, fixes),
            "bound_for": tale.bound_for and [round(it, 1) for it in tale.bound_for],
            "site": None if tale.site is None else self._sites[tale.site].name,
            "prey": None if tale.prey is None else names.name("archetype", tale.prey),
            "times": tale.times,
            "deal": tale.deal,
            "heroes": list(tale.heroes),
        }


def position(x: float, y: float, fixes: list[Fix]) -> dict[str, Any]:
    landmarks = [
        {
            "landmark": it.landmark.name,
            "bearing": None if it.bearing is None else COMPASS[it.bearing],
            "distance": round(it.gap_m, 1),
        }
        for it in fixes
    ]
    return {"x": round(x, 1), "y": round(y, 1), "where": landmarks}


def where(voice: VoiceSpec, fixes: list[Fix]) -> str:
    second = fixes[1] if len(fixes) > 1 else None
    words = {
        **_words_of(voice, fixes[0]),
        **{f"second_{name}": word for name, word in _words_of(voice, second).items()},
        "second_is_long": second is not None and second.landmark.shape == "line",
    }
    return say(voice.where, words)


def _words_of(voice: VoiceSpec, fix: Fix | None) -> Words:
    if fix is None:
        return dict(PLACE_WORDS)
    return {
        "landmark": voice.middle if fix.landmark.name == ANYWHERE else fix.landmark.called,
        "bearing": "" if fix.bearing is None else voice.bearings[fix.bearing],
        "distance": ROUNDED_TO_M * round(fix.gap_m / ROUNDED_TO_M),
        "inside": fix.gap_m == 0,
    }


def _spelt(voice: VoiceSpec, number: int) -> str:
    return voice.numbers[number] if number < len(voice.numbers) else str(number)
