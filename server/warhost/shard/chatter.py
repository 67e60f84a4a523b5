"""Barks, players' chat and map pings. None of it changes the world."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from warhost.shard.roster import Avatar, Roster
from warhost.shard.session import Session
from warhost.shard.switchboard import Switchboard
from warhost.world.players import Refusal
from warhost_protocol.messages import Ping, Say

MOST_SPEAKERS = 256  # in one tick, of barks and of chat
MOST_BARKS_HEARD, MOST_CHAT_HEARD = 4, 8  # by one player in one tick


class Chatter:
    def __init__(self, board: Switchboard, roster: Roster) -> None:
        self._board, self._roster = board, roster
        self._aloud: list[tuple[Avatar, bytes]] = []

    def take(self, avatar: Avatar, remark: Say | Ping) -> Refusal | None:
        world = self._board.world
        height, width = world.tables.terrain.cost.shape
        if isinstance(remark, Ping) and not (0 <= remark.x <= width and 0 <= remark.y <= height):
            return Refusal("off_map", f"the map is {width} by {height}")
        if len(self._aloud) >= MOST_SPEAKERS or not avatar.remarks.spend(self._board.beat):
            return Refusal("too_chatty", "wait a second before you say or ping more")
        origin = {"id": avatar.id, "name": avatar.name, "tick": world.tick}
        data, hearers = to_json(remark.model_dump(exclude={"seq"}) | origin), [avatar.id]
        if isinstance(remark, Say) and remark.to == "near":
            self._aloud.append((avatar, data))
        else:
            hearers = self._board.simulation.story.parties.of(avatar.id)
        for member in map(self._roster.by_id.get, hearers):
            if member and member.session:
                member.session.send_text(data)
        return None

    def spread(self) -> None:
        aloud, self._aloud = self._aloud, []
        if aloud:
            speakers = self._board.world.bodies[[avatar.row for avatar, _ in aloud]]
            for index, hearers in self._hearers(speakers, MOST_CHAT_HEARD):
                for session in hearers:
                    if session.avatar is not aloud[index][0]:
                        session.send_text(aloud[index][1])
        speech = self._board.simulation.story.speech
        if self._roster.playing and len(barks := speech.utterances()[:MOST_SPEAKERS]):
            for index, hearers in self._hearers(barks, MOST_BARKS_HEARD):
                data = to_json(
                    {"type": "bark", **speech.in_words(barks[index], self._board.world.tick)}
                )
                for session in hearers:
                    if not session.is_behind():
                        session.send_text(data)

    def _hearers(self, speakers: NDArray[Any], most: int) -> Iterator[tuple[int, list[Session]]]:
        rows, sessions = (
            np.array(list(self._roster.playing), int),
            list(self._roster.playing.values()),
        )
        bodies, view_m = self._board.world.bodies, self._board.world.tables.players.view
        dx = speakers["x"][:, None] - bodies["x"][rows]
        dy = speakers["y"][:, None] - bodies["y"][rows]
        heard = dx * dx + dy * dy <= view_m * view_m
        heard &= heard.cumsum(axis=0, dtype=np.int16) <= most
        for index in np.flatnonzero(heard.any(axis=1)).tolist():
            yield index, [sessions[it] for it in np.flatnonzero(heard[index]).tolist()]
