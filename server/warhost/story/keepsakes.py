"""Tales and quests name things by number. This puts them in other numbers, or in words."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import replace
from typing import Any

from warhost.core.carrying import GONE, Legend
from warhost.story.bands import Bands
from warhost.story.questbook import Keepsake, Quest
from warhost.story.tales import Tale

Recast = Callable[[str, int], int]  # a kind and a number, to another number or GONE

SUBJECT_KINDS = {
    "band": "band",
    "site": "site",
    "siege": "site",
    "treaty": "faction",
    "deed": "giver",
}
FIELD_KINDS = {
    "faction": "faction",
    "against": "faction",
    "band": "band",
    "site": "site",
    "prey": "archetype",
}


def recast_subject(subject: str, recast: Recast) -> str | None:
    word, *rest = subject.split(" ")
    count = 2 if word == "treaty" else int(word in SUBJECT_KINDS)
    numbers = sorted(recast(SUBJECT_KINDS[word], int(it)) for it in rest[:count])
    return None if GONE in numbers else " ".join([word, *map(str, numbers), *rest[count:]])


def _recast_all(subjects: Iterable[str], recast: Recast) -> list[str]:
    return [it for subject in subjects if (it := recast_subject(subject, recast))]


def recast_tale(tale: Tale, recast: Recast) -> Tale | None:
    """None if it is about something that is gone."""
    named = {it: number for it in FIELD_KINDS if (number := getattr(tale, it)) not in (None, GONE)}
    numbers: dict[str, Any] = {it: recast(FIELD_KINDS[it], number) for it, number in named.items()}
    if GONE in numbers.values():
        return None
    witnesses = [it for each in tale.witnesses if (it := recast("faction", each)) != GONE]
    return replace(
        tale, witnesses=witnesses, subjects=_recast_all(tale.subjects, recast), **numbers
    )


def _recast_quest(quest: Quest, recast: Recast) -> Quest | None:
    giver, tale = recast("giver", quest.giver), recast_tale(quest.tale, recast)
    if giver == GONE or tale is None:
        return None
    return replace(quest, giver=giver, tale=tale, subjects=_recast_all(quest.subjects, recast))


class Glossary:
    """What the numbers stand for under one content."""

    def __init__(self, legend: Legend, bands: Bands) -> None:
        self._legend, self._bands = legend, bands

    def _name(self, kind: str, number: int) -> str:
        if kind != "band":
            return str(self._legend[kind][number])
        band = self._bands[number]
        return f"{band['first_row']} {self._legend['spawn'][band['spawn']]}"

    def _number(self, kind: str, name: str) -> int:
        if kind != "band":
            return self._legend[kind].index(name) if name in self._legend[kind] else GONE
        there = (self._bands["first_row"] == int(name.partition(" ")[0])).nonzero()[0].tolist()
        return next((it for it in there if self._name(kind, it) == name), GONE)

    def pack(self, quest: Quest) -> Keepsake:
        keepsake = Keepsake(quest, {})

        def note(kind: str, number: int) -> int:
            keepsake.names[f"{kind} {number}"] = self._name(kind, number)
            return number

        _recast_quest(quest, note)
        return keepsake

    def unpack(self, keepsake: Keepsake) -> Quest | None:
        """None while the world lacks anything that it names."""
        if keepsake.quest.name not in self._legend["quest"]:
            return None
        return _recast_quest(
            deepcopy(keepsake.quest),
            lambda kind, number: self._number(kind, keepsake.names[f"{kind} {number}"]),
        )
