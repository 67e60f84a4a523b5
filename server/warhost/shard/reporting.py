"""What came of a tick goes to the minutes, and to players once it is safe to tell them."""

from functools import partial
from typing import Any

from warhost.shard.office import Office
from warhost.shard.roster import Avatar
from warhost.shard.session import Session
from warhost.simulation import Outcome
from warhost.story.feed import News
from warhost.story.hearsay import Hear
from warhost.story.kills import Kill
from warhost.world.bodies import GENERATION

PROMISES = {"quest", "sheet"}  # notices that say a character has changed


class Reporter:
    def __init__(self, office: Office) -> None:
        self._board, self._roster, self._registry, self._minutes, self._directory = office

    def report(self, outcome: Outcome) -> None:
        for player, message in outcome.notices:
            if avatar := self._roster.by_id.get(player):
                self._notify(avatar, message)
        for kill in outcome.kills:
            self._note_kill(kill)
        if outcome.news:
            self._minutes.batch.news += self._board.simulation.story.feed.items[
                -len(outcome.news) :
            ]
        for news in filter(self._travels, outcome.news if self._directory.listings else ()):
            self._minutes.spread(Hear(self._directory.shard, news))

    def _notify(self, avatar: Avatar, message: dict[str, Any]) -> None:
        """What a player misses while away is in their next welcome, and a marker comes again."""
        if message["type"] in PROMISES:
            self._registry.touch(avatar)
        if message["type"] == "quest" and message["status"] == "completed":
            facts = {"quest": message["id"]} | {
                it: message[it] for it in ("name", "reward", "renown")
            }
            self._minutes.note_event(self._board.world.tick, "reward", _who(avatar) | facts)
        if message["type"] == "party":
            self._board.views.set_party(avatar.row, 1 + message["members"][0]["id"] % GENERATION)
        if (session := avatar.session) is None:
            return
        if avatar.saved_by > self._minutes.saved_batch and message["type"] != "marker":
            self._minutes.after(avatar.saved_by, partial(_send, session, message))
        elif message["type"] != "marker" or self._takes_markers(avatar, session):
            session.send(message)

    def _takes_markers(self, avatar: Avatar, session: Session) -> bool:
        knows_its_quests = self._roster.is_watching[avatar.row]
        return (
            avatar.saved_by <= self._minutes.saved_batch
            and knows_its_quests
            and not session.is_behind()
        )

    def _note_kill(self, kill: Kill) -> None:
        world, names = self._board.world, self._board.world.tables.names
        body, avatars = world.bodies[kill.npc % GENERATION], self._roster.by_id
        facts = {
            "npc": kill.npc,
            "archetype": names.name("archetype", body.archetype),
            "faction": names.name("faction", body.faction),
            "x": round(float(body.x), 1),
            "y": round(float(body.y), 1),
            "credited": [
                _who(avatars[player]) | {"share": round(share, 3)}
                for player, share in kill.shares.items()
                if player in avatars
            ],
        }
        self._minutes.note_event(world.tick, "kill", facts)
        self._minutes.batch.slain.append((kill.npc, world.tick))

    def _travels(self, news: News) -> bool:
        givers = self._board.simulation.content.story.givers
        voices = (it.voice for it in givers if it.name == news["giver"] and "shard" not in news)
        return any(voice.stories[news["story"]].travels for voice in voices)


def _who(avatar: Avatar) -> dict[str, object]:
    return {"account": avatar.account, "character": avatar.name}


def _send(session: Session, message: dict[str, Any]) -> None:
    if session.is_open:
        session.send(message)
