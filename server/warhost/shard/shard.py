"""A simulation with players attached: messages become commands, and each tick is sent back out."""

import logging
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from warhost.agents.explaining import Explanation
from warhost.core.schema import TICKS_PER_S, ticks
from warhost.shard.catalogue import catalogue
from warhost.shard.commands import command_for
from warhost.shard.post import Post
from warhost.shard.session import Avatar, Link, Session
from warhost.shard.views import Views
from warhost.simulation import Command, Simulation
from warhost.story.errands import Notice
from warhost.world import players
from warhost_protocol import messages
from warhost_protocol.messages import JOIN_WITHIN_S, STALLED_AFTER_S, Close
from warhost_protocol.mirror import Mirror

SPARE_SOCKETS = 256  # beyond the player limit, for those joining or resuming
STRIKES_KEPT_TICKS = 4
MOST_BARKS, MOST_BARKS_HEARD = 256, 4  # in one tick: in all, and by one player

logger = logging.getLogger(__name__)

Request = tuple[Command, Session | None, messages.Message | None]


class Shard:
    def __init__(self, simulation: Simulation, name: str) -> None:
        self.simulation, self.name, self.world = simulation, name, simulation.world
        self.catalogue = catalogue(simulation.content)
        self.catalogue["givers"] = simulation.story.givers()
        self.recent_strikes: deque[tuple[int, NDArray[Any]]] = deque(maxlen=STRIKES_KEPT_TICKS)
        self._views, self._post = Views(self.world), Post(simulation.story.feed)
        self.catalogue["history"] = self._post.history
        self._sessions: list[Session] = []
        self._avatars: dict[str, Avatar] = {}  # by resume token
        self._by_id: dict[int, Avatar] = {}
        self._lingering: dict[str, Avatar] = {}
        self._askers: dict[int, list[Callable[[Explanation], None]]] = {}  # by the NPC's id
        self._runaway_hooks: set[str] = set()  # reported already

    def connect(self, link: Link) -> Session:
        session = Session(link, self.world.tick)
        if len(self._sessions) >= self.world.tables.players.limit + SPARE_SOCKETS:
            session.end(Close.TRY_LATER, "full", "this shard has all the sockets it can take")
        else:
            self._sessions.append(session)
        return session

    @contextmanager
    def asking_why(self, entity: int, answer: Callable[[Explanation], None]) -> Iterator[None]:
        """While this lasts, `answer` is called with that NPC's next decision."""
        askers = self._askers.setdefault(entity, [])
        askers.append(answer)
        try:
            yield
        finally:
            askers.remove(answer)
            if not askers and self._askers.get(entity) is askers:
                del self._askers[entity]

    def tick(self) -> None:
        requests = [*self._incoming(), *self._departures()]
        outcome = self.simulation.step([command for command, _, _ in requests], self._askers)
        for explanation in outcome.explanations:
            for answer in self._askers.pop(explanation["id"]):
                answer(explanation)
        self._report_runaway()
        self.recent_strikes.append((self.world.tick, self.world.strikes.copy()))
        self._deliver(outcome.notices)
        for (_, session, message), result in zip(requests, outcome.results, strict=True):
            if session and isinstance(result, players.Refusal):
                session.refuse(result.code, result.message)
            elif session and isinstance(message, messages.Join) and isinstance(result, int):
                avatar = Avatar(result, secrets.token_urlsafe(24))
                self._avatars[avatar.resume] = self._by_id[avatar.id] = avatar
                self._welcome(session, avatar, message)
        self._send_snapshots()

    def _report_runaway(self) -> None:
        runaway = self.simulation.runaway
        if runaway and runaway.hook not in self._runaway_hooks:
            self._runaway_hooks.add(runaway.hook)
            logger.warning("Hooks keep setting each other off; %r was cut short.", runaway.hook)

    def _incoming(self) -> Iterator[Request]:
        for session in self._sessions:
            while session.inbox and session.is_open:
                message = session.inbox.popleft()
                if isinstance(message, messages.Join):
                    if session.avatar:
                        session.refuse("already_joined", "this socket already has a player")
                    elif message.resume is not None:
                        self._resume(session, message)
                    else:
                        yield (
                            players.Join(message.name or "", message.player_class),
                            session,
                            message,
                        )
                        break  # what follows waits a tick, for there to be a player
                elif session.avatar:
                    yield command_for(session.avatar.id, message), session, message
                else:
                    session.refuse("not_joined", "send a join first")

    def _departures(self) -> Iterator[Request]:
        """An avatar whose socket is gone stands where it is for a while, and can be hurt."""
        for session in self._sessions:
            if not session.is_open and (avatar := session.avatar):
                session.avatar = avatar.session = None
                avatar.leaves_at_tick = self.world.tick + ticks(self.world.tables.players.linger)
                self._lingering[avatar.resume] = avatar
                yield players.Stop(avatar.id), None, None
        self._sessions = [session for session in self._sessions if session.is_open]
        for avatar in [
            it for it in self._lingering.values() if it.leaves_at_tick <= self.world.tick
        ]:
            del self._avatars[avatar.resume], self._by_id[avatar.id], self._lingering[avatar.resume]
            yield players.Leave(avatar.id), None, None

    def _resume(self, session: Session, join: messages.Join) -> None:
        avatar = self._avatars.get(join.resume or "")
        if avatar is None:
            session.refuse(
                "unknown_resume", "that player has left the world; join without `resume`"
            )
            return
        if avatar.session:
            avatar.session.avatar = None
            avatar.session.end(Close.REPLACED, "replaced", "another socket has resumed this player")
        self._lingering.pop(avatar.resume, None)
        self._welcome(session, avatar, join)

    def _welcome(self, session: Session, avatar: Avatar, join: messages.Join) -> None:
        session.avatar, avatar.session, session.fresh_tick = avatar, session, self.world.tick
        session.mirror = Mirror(self.catalogue) if join.format == "json" else None
        self._views.reset(avatar.row)
        own = {"id": avatar.id, "resume": avatar.resume, "tick": self.world.tick}
        archetype = self.catalogue["archetypes"][self.world.bodies[avatar.row].archetype]
        abilities = self.simulation.content.definition.archetypes[archetype].abilities
        journal = self.simulation.story.journal(avatar.id)
        session.send(
            {"type": "welcome", **own, "own_abilities": abilities, **journal, **self.catalogue}
        )
        if join.news:
            self._post.subscribe(session, join.news_after, join.history)

    def _deliver(self, notices: list[Notice]) -> None:
        """What a player misses while away is in their next welcome, and a marker comes again."""
        for player, message in notices:
            session = avatar.session if (avatar := self._by_id.get(player)) else None
            if session and not (message["type"] == "marker" and session.link.is_backed_up()):
                session.send(message)

    def _send_snapshots(self) -> None:
        """A client that is behind is skipped: its next snapshot covers the gap."""
        ready, rows, tick = [], [], self.world.tick
        for session in self._sessions:
            if not session.is_open:
                continue
            if not session.avatar:
                if tick - session.fresh_tick > JOIN_WITHIN_S * TICKS_PER_S:
                    session.end(Close.NO_JOIN, "no_join", f"join within {JOIN_WITHIN_S} seconds")
            elif not session.link.is_backed_up():
                session.fresh_tick = tick
                self._post.deliver(session)
                ready.append(session)
                rows.append(session.avatar.row)
            elif tick - session.fresh_tick > STALLED_AFTER_S * TICKS_PER_S:
                session.link.abort()
                session.is_open = False
        for session, frame in zip(ready, self._views.snapshots(rows), strict=True):
            session.send_snapshot(frame)
        if ready:
            self._send_barks(ready, rows)

    def _send_barks(self, sessions: list[Session], rows: list[int]) -> None:
        speech, view_m = self.simulation.story.speech, self.world.tables.players.view
        utterances = speech.utterances()[:MOST_BARKS]
        if not len(utterances):
            return
        xs, ys = self.world.bodies["x"][rows], self.world.bodies["y"][rows]
        dx, dy = utterances["x"][:, None] - xs, utterances["y"][:, None] - ys
        heard = dx * dx + dy * dy <= view_m * view_m
        heard &= heard.cumsum(axis=0) <= MOST_BARKS_HEARD
        for index in np.flatnonzero(heard.any(axis=1)):
            data = to_json({"type": "bark", **speech.in_words(utterances[index])})
            for listener in np.flatnonzero(heard[index]):
                sessions[listener].link.send_text(data)
