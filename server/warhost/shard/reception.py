"""Sockets arriving and going: who is let in, as whom, and what becomes of them after."""

import logging
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from warhost.core.schema import TICKS_PER_S, ticks
from warhost.shard.admission import Newcomer, TurnedAwayError, identify
from warhost.shard.catalogue import Catalogue
from warhost.shard.post import Post
from warhost.shard.roster import Avatar, Character, Roster
from warhost.shard.session import Link, Session, Switchboard
from warhost.shard.views import Views
from warhost.simulation import Simulation
from warhost.world import players
from warhost.world.shedding import NO_NEWCOMERS
from warhost_protocol import VERSION
from warhost_protocol.messages import JOIN_WITHIN_S, Close, Join
from warhost_protocol.mirror import Mirror

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key

SPARE_SOCKETS = 256  # beyond the player limit, for those joining or resuming
JOINS_A_TICK = 25
MOST_RETRIES = 3  # of a join on one socket, which could otherwise keep others queuing
ALWAYS_ADMITTED = 20  # so few players are not what overloads a shard
IN_COMBAT_TICKS = 10 * TICKS_PER_S

logger = logging.getLogger(__name__)


class Reception:
    def __init__(
        self,
        simulation: Simulation,
        board: Switchboard,
        views: Views,
        post: Post,
        keys: Sequence["Key"],
    ) -> None:
        self._simulation, self._world, self._keys = simulation, simulation.world, keys
        self._board, self._views, self._post = board, views, post
        self.roster, self.catalogue = Roster(self._world.capacity), Catalogue(simulation)
        self.waiting: dict[Session, None] = {}  # those that have no player yet
        self._joins, self._arriving = 0, set[Character | None]()  # in this tick

    def connect(self, link: Link, may_be_guest: bool) -> Session:
        session, sockets = Session(link, self._board, may_be_guest), len(self.roster.playing)
        if sockets + len(self.waiting) >= self._world.tables.players.limit + SPARE_SOCKETS:
            session.end(Close.TRY_LATER, "full", "this shard has all the sockets it can take")
        else:
            self.waiting[session] = None
        return session

    def begin_tick(self) -> None:
        self._joins = 0
        self._arriving.clear()

    def has_time_to_join(self) -> bool:
        return self._joins < JOINS_A_TICK

    def join(self, session: Session, join: Join) -> Newcomer | None:
        """Returns whoever needs a body, who must then `arrive`."""
        self._joins += 1
        try:
            who = identify(join, session.may_be_guest, self._keys, self.roster)
        except TurnedAwayError as refusal:
            self._turn_away(session, refusal)
            return None
        if isinstance(who, Avatar):
            if join.resume is None:
                self.roster.reissue(who)  # or the first login would just resume it back
            self._welcome(session, who, join)
        elif who.character and who.character in self._arriving:
            session.inbox.appendleft(join)  # next tick, it will replace the other
        elif self._world.shedding >= NO_NEWCOMERS and len(self.roster.by_id) >= ALWAYS_ADMITTED:
            advice = "this shard is overloaded; try again later"
            self._turn_away(session, TurnedAwayError("overloaded", advice, Close.TRY_LATER))
        else:
            self._arriving.add(who.character)
            return who
        return None

    def arrive(self, session: Session, join: Join, who: Newcomer, result: players.Result) -> None:
        if isinstance(result, players.Refusal):
            close = Close.TRY_LATER if result.code == "full" else None
            self._turn_away(session, TurnedAwayError(result.code, result.message, close))
        elif result is not None:
            avatar = Avatar(result, who.name, who.character)
            self.roster.add(avatar)
            self._views.set_name(avatar.row, who.name)
            self._views.set_party(avatar.row, 0)
            self._welcome(session, avatar, join)

    def _turn_away(self, session: Session, refusal: TurnedAwayError) -> None:
        session.refused_joins += 1
        if refusal.close or session.refused_joins > MOST_RETRIES:
            logger.info("turned away", extra={"code": refusal.code})
            session.end(refusal.close or Close.NOT_ALLOWED, refusal.code, refusal.message)
        else:
            session.refuse(refusal.code, refusal.message)

    def _welcome(self, session: Session, avatar: Avatar, join: Join) -> None:
        if former := avatar.session:
            self.roster.detach(avatar, 0)
            self._board.to_stop.append(avatar.id)
            former.end(Close.REPLACED, "replaced", "this player has logged in on another socket")
        del self.waiting[session]
        self.roster.attach(avatar, session)
        self._views.reset(avatar.row)
        self._board.acks[avatar.row] = self._board.express_until[avatar.row] = 0
        self._board.tally.joins += 1
        logger.info("joined", extra={**_describe(avatar), "resumed": join.resume is not None})
        session.mirror = Mirror(self.catalogue.entries) if join.format == "json" else None
        session.send(
            {
                "type": "welcome",
                "protocol": VERSION,
                "id": avatar.id,
                "name": avatar.name,
                "resume": avatar.resume,
                "tick": self._world.tick,
                "tick_rate": TICKS_PER_S,
                "history": self._post.history,
                "catalogue": self.catalogue.digest,
                **self._simulation.story.journal(avatar.id),
            }
        )
        if join.catalogue != self.catalogue.digest:
            session.outbox += self.catalogue.frames
        if join.news:
            self._post.subscribe(session, join.news_after, join.history)

    def part_with(self, session: Session) -> Iterator[players.Command]:
        """Its player stands where they are for a while, and can be hurt."""
        self.waiting.pop(session, None)
        if avatar := session.avatar:
            world = self._world
            at_peace = world.tick - world.people.wounds[avatar.row].tick > IN_COMBAT_TICKS
            at_once = session.ended_for == "left" and at_peace
            linger_ticks = 0 if at_once else ticks(world.tables.players.linger)
            self.roster.detach(avatar, world.tick + linger_ticks)
            logger.info("disconnected", extra={**_describe(avatar), "why": session.ended_for})
            yield players.Stop(avatar.id)

    def departures(self) -> list[players.Command]:
        return [players.Leave(it.id) for it in self.roster.remove_overdue(self._world.tick)]

    def tend_waiting(self) -> None:
        for session in self.waiting:
            if session.outbox and not session.link.is_backed_up():
                session.flush()
            overdue = self._world.tick - session.opened_tick > JOIN_WITHIN_S * TICKS_PER_S
            if overdue and session.inbox:  # it has asked, and a storm of others is ahead of it
                session.end(Close.TRY_LATER, "overloaded", "too many are joining; try again later")
            elif overdue:
                session.end(Close.NO_JOIN, "no_join", f"join within {JOIN_WITHIN_S} seconds")


def _describe(avatar: Avatar) -> dict[str, object]:
    account = avatar.character[0] if avatar.character else None
    return {"player": avatar.id, "character": avatar.name, "account": account}
