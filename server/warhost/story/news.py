"""Quest givers: each in turn picks the happening it most wants to tell, and words it."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from warhost.core.schema import TICKS_PER_S, ticks
from warhost.core.state import State
from warhost.rules.dice import Purpose
from warhost.rules.picking import roll_for
from warhost.rules.program import Rulebook
from warhost.rules.weighing import choose, weigh
from warhost.story.barks import Speech
from warhost.story.bearings import Gazetteer, Whereabouts
from warhost.story.chronicle import Chronicle, Happening
from warhost.story.facts import Fact, Tidings
from warhost.story.phrases import say
from warhost.story.schema import VoiceSpec
from warhost.tactics.tactics import Tactics
from warhost.terrain.places import landmarks_among
from warhost.world import bodies
from warhost.world.events import NO_FACTION, Happened
from warhost.world.players import Players
from warhost.world.schema import ANYWHERE
from warhost.world.world import World

RECENT_NEWS = 20
MOST_BULLETINS = 4  # from hooks, in one tick

News = dict[str, Any]


@dataclass(frozen=True)
class Giver:
    name: str
    spawn: int
    voice: VoiceSpec
    program: int


@dataclass(frozen=True)
class StoryTables:
    givers: Sequence[Giver]
    factions_called: Sequence[str]
    spawns_called: Sequence[str | None]
    voices: Mapping[str, VoiceSpec]
    lines: Sequence[tuple[str, str]]  # that hooks say and announce, each with its hook's name
    announcer: VoiceSpec | None  # words the places in them, if any is news


class Newsroom:
    def __init__(
        self, world: World, players: Players, tactics: Tactics, tables: StoryTables, book: Rulebook
    ) -> None:
        self.speech = Speech(world, players, tables.voices, tables.lines, tables.factions_called)
        self._world, self._squads, self._tables, self._book = world, tactics.squads, tables, book
        self._drills = tactics.tables.drills
        self._spawn_of_squad = [group.spawn for group in tactics.groups]
        first_rows = {group.spawn: group.rows.start for group in world.groups}
        self._rows = [first_rows[giver.spawn] for giver in tables.givers]
        landmarks, whole = (
            landmarks_among(world.tables.places.values()),
            world.tables.places[ANYWHERE],
        )
        if all(place.shape == "line" for place in landmarks):
            landmarks.append(replace(whole, shape="point", points=(whole.centre,)))
        self._gazetteer = Gazetteer(landmarks)
        self._chronicle = Chronicle()
        self._quiet_until = [0] * len(tables.givers)
        self._stale_until: dict[str, int] = {}  # by what was told, of whom, and where
        self._times_told: dict[str, int] = {}  # by story, to take its phrases in turn
        self.published = 0
        self.recent: deque[News] = deque(maxlen=RECENT_NEWS)

    def report(self) -> list[News]:
        """Read this tick's events, and return what the givers have to say."""
        world = self._world
        told = self._bulletins() if self._tables.announcer and world.log.used[0] else []
        if self._rows and world.log.used[0]:
            self._chronicle.read(world.events, world.tick)
        turns = range(world.tick % TICKS_PER_S, len(self._rows), TICKS_PER_S)
        return told + [news for index in turns if (news := self._take_turn(index))]

    def _bulletins(self) -> list[News]:
        """The news that hooks have asked for: each line once, and no giver needs to be alive."""
        world, voice, factions = self._world, self._tables.announcer, self._world.bodies["faction"]
        assert voice is not None
        asked = world.events[world.events["kind"] == Happened.ANNOUNCED.value]
        firsts = np.sort(np.unique(asked["what"], return_index=True)[1])
        told = []
        for event in asked[firsts[:MOST_BULLETINS]]:
            (hook, phrase), x, y = self._tables.lines[event.what], float(event.x), float(event.y)
            place = self._gazetteer.locate(x, y, voice.near)
            text = say(phrase, {**self.speech.words_for(event), "where": _in_words(voice, place)})
            sides = (
                factions[event.subject],
                NO_FACTION if event.other < 0 else factions[event.other],
            )
            told.append(self._publish(None, text, hook, sides, 1, (x, y), place, voice))
        return told

    def _publish(
        self,
        giver: str | None,
        text: str,
        story: str,
        sides: tuple[int, int],
        size: int,
        spot: tuple[float, float],
        place: Whereabouts,
        voice: VoiceSpec,
    ) -> News:
        factions = self._world.tables.names.of("faction")
        self.published += 1
        news = {
            "seq": self.published,
            "tick": self._world.tick,
            "giver": giver,
            "text": text[:1].upper() + text[1:],
            "story": story,
            "faction": factions[sides[0]],
            "against": None if sides[1] == NO_FACTION else factions[sides[1]],
            "size": size,
            "x": round(spot[0], 1),
            "y": round(spot[1], 1),
            "landmark": place.landmark.name,
            "bearing": voice.bearings[place.bearing],
        }
        self.recent.append(news)
        return news

    def _take_turn(self, index: int) -> News | None:
        world, giver, body = (
            self._world,
            self._tables.givers[index],
            self._world.bodies[self._rows[index]],
        )
        happenings = self._chronicle.current(self._squads)
        if (
            not happenings
            or world.tick < self._quiet_until[index]
            or body.state != bodies.State.ALIVE
        ):
            return None
        program = self._book.programs[giver.program]
        tidings = Tidings(
            world, body, happenings, self._squads[[each.squad for each in happenings]]
        )
        weights = weigh(self._book, program, Fact, tidings.look_up, len(happenings))
        kinds = [Happened[story.on.upper()].value for story in giver.voice.stories.values()]
        weights *= np.equal.outer(kinds, [each.kind for each in happenings])
        roll = roll_for(program, world.seed, index, index, Purpose.STORY.value, world.tick)
        chosen = choose(program, weights, roll)
        if chosen is None:
            return None
        option, column = divmod(chosen, len(happenings))
        happening = self._chronicle.untold.pop(happenings[column].squad)
        news = self._tell(giver, list(giver.voice.stories)[option], happening)
        if news is not None:
            self._quiet_until[index] = world.tick + ticks(giver.voice.pause)
        return news

    def _tell(self, giver: Giver, story: str, happening: Happening) -> News | None:
        """Word a happening from where its squad is now, unless the same was said lately."""
        world, voice, squad = self._world, giver.voice, self._squads[happening.squad]
        x, y, size = self._scene_of(happening)
        if size == 0 and happening.kind != Happened.WIPED_OUT:
            return None  # it has just been wiped out, which its next report will say
        place = self._gazetteer.locate(x, y, voice.near)

        self._stale_until = {key: end for key, end in self._stale_until.items() if end > world.tick}
        gist = f"{story}/{squad.faction}/{place.landmark.name}"
        if gist in self._stale_until:
            return None
        self._stale_until[gist] = world.tick + ticks(voice.repeat_after)

        called = self._tables.factions_called
        known_enemy = happening.against != NO_FACTION
        who: dict[str, str | int] = {"faction": called[squad.faction], "size": size}
        words = who | {
            "band": self._tables.spawns_called[self._spawn_of_squad[happening.squad]]
            or say(voice.band, who),
            "enemy": called[happening.against] if known_enemy else "",
            "where": _in_words(voice, place),
            "destination": _in_words(
                voice, self._gazetteer.locate(float(squad.goal_x), float(squad.goal_y), voice.near)
            ),
            "giver": giver.name,
        }
        phrases = voice.stories[story].phrases
        self._times_told[story] = times = self._times_told.get(story, world.seed) + 1
        text = say(phrases[times % len(phrases)], words)
        sides = squad.faction, happening.against
        return self._publish(giver.name, text, story, sides, size, (x, y), place, voice)

    def _scene_of(self, happening: Happening) -> tuple[float, float, int]:
        """Where a squad is now, and how many of it are there; or where it fell."""
        squad = self._squads[happening.squad]
        members = self._world.bodies[squad["members"][: squad.headcount]]
        members = members[members["state"] == bodies.State.ALIVE.value]
        if happening.kind == Happened.WIPED_OUT or not len(members):
            return happening.x, happening.y, 0
        # A squad's middle may be a spot where nobody stands, so one of its members marks the place.
        x, y = (squad.enemy_x, squad.enemy_y) if squad.engaged else (squad.x, squad.y)
        there = members[np.hypot(members["x"] - x, members["y"] - y).argmin()]
        earshot_m = self._drills[squad.drill].earshot_m
        together = np.hypot(members["x"] - there.x, members["y"] - there.y) <= earshot_m
        return float(there.x), float(there.y), int(together.sum())

    def state(self) -> State:
        return {
            "untold": list(self._chronicle.untold.values()),
            "quiet_until": self._quiet_until,
            "stale_until": self._stale_until,
            "times_told": self._times_told,
            "published": self.published,
            "recent": list(self.recent),
        }

    def resume(self, state: State) -> None:
        self._chronicle.untold = {each[0]: Happening(*each) for each in state["untold"]}
        self._quiet_until, self._stale_until = state["quiet_until"], state["stale_until"]
        self._times_told, self.published = state["times_told"], state["published"]
        self.recent = deque(state["recent"], maxlen=RECENT_NEWS)


def _in_words(voice: VoiceSpec, place: Whereabouts) -> str:
    words: dict[str, str | int | bool] = {
        "landmark": voice.middle if place.landmark.name == ANYWHERE else place.landmark.called,
        "bearing": voice.bearings[place.bearing],
        "distance": round(place.distance_m),
        "inside": place.inside,
        "line": place.line.called if place.line else "",
        "on_line": place.on_line,
    }
    return say(voice.where, words)
