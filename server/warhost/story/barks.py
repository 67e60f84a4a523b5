"""What NPCs say aloud. It is put into words only if there is someone to hear."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from warhost.rules.dice import Purpose, draw
from warhost.story.phrases import Words, say
from warhost.story.schema import VoiceSpec
from warhost.world.bodies import NO_ROW
from warhost.world.events import Happened, events_of
from warhost.world.players import Players
from warhost.world.world import World

Bark = dict[str, Any]


class Speech:
    def __init__(
        self,
        world: World,
        players: Players,
        voices: Mapping[str, VoiceSpec],
        lines: Sequence[tuple[str, str]],
        factions_called: Sequence[str],
    ) -> None:
        self._world, self._players, self._lines = world, players, lines
        self._voices, self._factions_called = list(voices.values()), factions_called
        self._archetypes = world.tables.names.of("archetype")
        self._occasions = world.tables.names.of("bark")

    def utterances(self) -> NDArray[Any]:
        """This tick's events in which someone speaks."""
        return events_of(self._world.log, Happened.BARKED, Happened.SAID)

    def in_words(self, event: Any, tick: int) -> Bark:
        world, speaker = self._world, int(self._world.bodies[event["subject"]].id)
        if event["kind"] == Happened.SAID:
            occasion, phrase = self._lines[event["what"]]
        else:
            index, voice = divmod(int(event["what"]), len(self._voices))
            occasion = self._occasions[index]
            phrases = self._voices[voice].barks[occasion]
            roll = draw(world.seed, speaker, Purpose.BARK.value, tick)
            phrase = phrases[int(roll * len(phrases))]
        text = say(phrase, self.words_for(event))
        return {"id": speaker, "tick": tick, "occasion": occasion, "text": text}

    def words_for(self, event: Any, npc: str = "{{ archetype }}") -> Words:
        bodies, called = self._world.bodies, self._factions_called
        alone = event["other"] == NO_ROW
        return {
            "who": self._name(event["subject"], npc),
            "faction": called[bodies[event["subject"]].faction],
            "target": "" if alone else self._name(event["other"], npc),
            "enemy": "" if alone else called[bodies[event["other"]].faction],
        }

    def players_among(self, *rows: int) -> list[str]:
        ids = (self._world.bodies["id"].item(row) for row in rows if row != NO_ROW)
        return list(filter(None, map(self._players.name_of, ids)))

    def _name(self, row: int, npc: str) -> str:
        body = self._world.bodies[row]
        kind: str = self._archetypes[body.archetype].replace("_", " ")
        return self._players.name_of(int(body.id)) or say(npc, {"archetype": kind})
