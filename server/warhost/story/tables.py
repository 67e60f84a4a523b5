"""This tier's content, compiled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from warhost.core.records import Floats
from warhost.story.quest_schema import QuestSpec
from warhost.story.schema import GiverSpec, VoiceSpec


@dataclass(frozen=True)
class Giver:
    name: str
    spec: GiverSpec
    spawn: int
    faction: int
    x: float
    y: float
    voice: VoiceSpec
    program: int  # weighs the voice's stories


@dataclass(frozen=True)
class QuestRule:
    spec: QuestSpec
    program: int  # its weight, difficulty, reputation and each part of its reward


@dataclass(frozen=True)
class SpawnNotes:
    called: str | None
    headcount: int
    traits: frozenset[int]
    roams: bool
    expendable: bool
    is_loose_band: bool  # followed like a squad, though it is none


@dataclass(frozen=True)
class StoryTables:
    givers: Sequence[Giver]
    quests: Mapping[str, QuestRule]
    factions_called: Sequence[str]
    archetypes_called: Sequence[str]  # in the plural
    sights: Floats  # by archetype
    spawns: Sequence[SpawnNotes]
    voices: Mapping[str, VoiceSpec]
    lines: Sequence[tuple[str, str]]  # that hooks say and announce, each with its hook's name
    announcer: VoiceSpec | None  # words the places in them, if any is news
