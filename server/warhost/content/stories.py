"""Compiles a world's givers, voices and quests for the story tier."""

import numpy as np

from warhost.content.definition import Definition
from warhost.content.schema import Spawn
from warhost.hooks.compiler import Hookbook
from warhost.rules.compiler import RuleCompiler
from warhost.rules.schema import Choice, Option
from warhost.story.quest_schema import QuestSpec
from warhost.story.tables import Giver, QuestRule, SpawnNotes, StoryTables


def giver_spawns(defined: Definition) -> list[Spawn]:
    return [
        Spawn.model_construct(
            faction=giver.faction,
            at=giver.at,
            units={giver.archetype: 1},
            spread=0,
            respawn=giver.respawn,
            tactics="",
        )
        for giver in defined.givers.values()
    ]


def compile_story(
    defined: Definition, spawns: list[Spawn], hooks: Hookbook, rules: RuleCompiler
) -> StoryTables:
    """The givers' spawns follow the world's own."""
    geography = defined.geography
    voices = {giver.voice: defined.voices[giver.voice] for giver in defined.givers.values()}
    programs = {
        name: rules.add(voice, voice.stories.values(), voice) for name, voice in voices.items()
    }
    givers = [
        Giver(
            name,
            spec,
            spawn,
            defined.names.index("faction", spec.faction),
            *geography.places[spec.at].anchor(geography.terrain),
            voices[spec.voice],
            programs[spec.voice],
        )
        for spawn, (name, spec) in enumerate(defined.givers.items(), start=len(defined.spawns))
    ]
    given = {name for giver in givers for name in giver.spec.quests}
    announces = any(deed.news for hook in defined.hooks.values() for deed in hook.do)
    announcers = [*voices.values(), *defined.voices.values()] if announces else []
    return StoryTables(
        givers=givers,
        quests={name: _rule(it, rules) for name, it in defined.quests.items() if name in given},
        factions_called=[it.called or _spaced(name) for name, it in defined.factions.items()],
        archetypes_called=[
            it.called or f"{_spaced(name)}s" for name, it in defined.archetypes.items()
        ],
        sights=np.array([it.sight for it in defined.archetypes.values()], np.float32),
        spawns=[_notes(defined, it) for it in spawns],
        voices=defined.voices,
        lines=hooks.lines,
        announcer=next(iter(announcers), None),
    )


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _rule(spec: QuestSpec, rules: RuleCompiler) -> QuestRule:
    figures = spec.difficulty, spec.reputation, *spec.reward.values()
    options = [spec, *(Option.model_construct(weight=it) for it in figures)]
    return QuestRule(spec, rules.add(spec, options, Choice.model_construct()))


def _notes(defined: Definition, spawn: Spawn) -> SpawnNotes:
    traits = (trait for name in spawn.roster for trait in defined.archetypes[name].traits)
    return SpawnNotes(
        called=spawn.called,
        headcount=sum(spawn.roster.values()),
        traits=frozenset(defined.names.index("trait", it) for it in traits),
        roams=spawn.habitat is not None,
        expendable=spawn.expendable,
        is_loose_band=not spawn.squad and bool(spawn.called or spawn.habitat),
    )
