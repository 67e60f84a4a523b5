"""Sockets arriving and going: who is let in, as whom, and what becomes of them after.

A join may wait for the store several times. Meanwhile its socket's other messages wait too.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from warhost.core.errors import unknown_name
from warhost.core.schema import TICKS_PER_S, ticks
from warhost.directing.characters import Arrive, Progress
from warhost.shard.admission import Login, TurnedAwayError, check_resume, identify, unknown_resume
from warhost.shard.minutes import Chore
from warhost.shard.office import Office
from warhost.shard.roster import Avatar, key_in
from warhost.shard.session import Link, Request, Session
from warhost.shard.welcoming import Usher
from warhost.storage.characters import Record, record_in
from warhost.storage.store import DamagedError, Held
from warhost.world import players
from warhost.world.shedding import NO_NEWCOMERS
from warhost.world.sheets import Sheet
from warhost_protocol.messages import JOIN_WITHIN_S, Close, Join

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key

SPARE_SOCKETS = 256  # beyond the player limit, for those joining or resuming
JOINS_A_TICK = 25
MOST_RETRIES = 3  # of a join on one socket, which could otherwise keep others queuing
ALWAYS_ADMITTED = 20  # so few players are not what overloads a shard
CANNOT_SAVE = "this shard cannot save; try again later"
IN_COMBAT_TICKS = 10 * TICKS_PER_S

logger = logging.getLogger(__name__)


class Reception:
    def __init__(self, office: Office, usher: Usher, keys: Sequence["Key"]) -> None:
        self._board, self._roster, self._registry, self._minutes, self._directory = office
        self._usher, self._keys = usher, keys
        self.waiting: dict[Session, None] = {}  # those that have no player yet
        self.arrivals: list[Request] = []
        self._joins = 0  # in this tick

    def connect(self, link: Link, may_be_guest: bool, wants_any_shard: bool) -> Session:
        session, sockets = Session(link, self._board, may_be_guest), len(self._roster.playing)
        session.wants_any_shard = wants_any_shard
        if sockets + len(self.waiting) >= self._board.world.tables.players.limit + SPARE_SOCKETS:
            session.end(Close.TRY_LATER, "full", "this shard has all the sockets it can take")
        else:
            self.waiting[session] = None
        return session

    def begin_tick(self) -> None:
        self._joins = 0

    def has_time_to_join(self) -> bool:
        return self._joins < JOINS_A_TICK

    def join(self, session: Session, join: Join) -> None:
        self._joins += 1
        session.is_waiting, session.join = True, join
        self._try(self._begin, session, join)

    def _try(self, step: Callable[..., None], session: Session, *arguments: Any) -> None:
        try:
            step(session, *arguments)
        except TurnedAwayError as refusal:
            self.turn_away(session, refusal)

    def _begin(self, session: Session, join: Join) -> None:
        login = identify(join, session.may_be_guest, self._keys)
        if login and not join.enter:
            self._usher.describe_world(session)
            session.stop_waiting()
            return
        key = login.key if login else key_in(join.resume or "")
        if self._minutes.is_stalled and (login or key not in self._roster.by_key):
            raise TurnedAwayError("unavailable", CANNOT_SAVE, Close.TRY_LATER)
        if key in self._registry.busy:
            self._come_back(session, join)
        elif avatar := self._roster.by_key.get(key):
            if join.resume is None:
                self._take_over(session, avatar)
            else:
                check_resume(join.resume, avatar.resumes, avatar.account, session.may_be_guest)
                self._welcome(session, avatar, join.resume)
        elif login is None:
            self._registry.peek(key, partial(self._try, self._trace, session, join))
        elif session.wants_any_shard and (choices := self._directory.open_shards()):
            self._choose_shard(session, join, choices)
        else:
            self._check_load()
            if login.account is None:
                self._enter(session, join, login, Held(self._directory.shard, b""))
            else:
                self._registry.claim(key, partial(self._try, self._enter, session, join, login))

    def _take_over(self, session: Session, avatar: Avatar) -> None:
        """With a new resume token, or the first login would just resume it back."""

        def withdraw() -> None:
            avatar.withdraw(resume)
            self._registry.touch(avatar)

        resume = avatar.reissue()
        self._registry.touch(avatar)
        self._welcome(session, avatar, resume, withdraw)

    def _come_back(self, session: Session, join: Join) -> None:
        session.inbox.appendleft(join)
        session.stop_waiting()

    @property
    def takes_newcomers(self) -> bool:
        return (
            self._board.world.shedding < NO_NEWCOMERS or len(self._roster.by_id) < ALWAYS_ADMITTED
        )

    def _check_load(self) -> None:
        if not self.takes_newcomers:
            advice = "this shard is overloaded; try again later"
            raise TurnedAwayError("overloaded", advice, Close.TRY_LATER)

    def _choose_shard(self, session: Session, join: Join, choices: list[str]) -> None:
        def go(session: Session, shard: str) -> None:
            session.wants_any_shard = False
            if shard != self._directory.shard:
                raise self._directory.way_to(shard)
            self._come_back(session, join)

        self._directory.count_in(choices[0])
        if party := join.party:
            reserve = Chore(
                lambda store: store.place_party(party, choices), partial(self._try, go, session)
            )
            self._minutes.chores.append(reserve)
        else:
            go(session, choices[0])

    def _trace(self, session: Session, join: Join, held: Held | None) -> None:
        """One who resumes and is not here may be on their way here, or in another shard."""
        record = held and _readable(held)
        if held is None or record is None or record.whereabouts == "away":
            raise unknown_resume()
        check_resume(join.resume or "", record.resumes, record.account, session.may_be_guest)
        key = record.progress.sheet.key
        if held.holder not in (self._directory.shard, ""):
            raise self._directory.way_to(held.holder)
        if self._registry.has_in_hand(key):
            return self._come_back(session, join)
        login = Login(key, record.progress.name, record.account, None)
        return self._registry.claim(key, partial(self._try, self._enter, session, join, login))

    def _enter(self, session: Session, join: Join, login: Login, held: Held) -> None:
        try:
            if held.holder != self._directory.shard:
                raise self._directory.way_to(held.holder)
            record = _readable(held)
            if join.resume is not None and record is None:  # forgotten since it was traced
                raise unknown_resume()
            command = self._arrival(login, record)
        except TurnedAwayError:
            self._put_back(login, held)
            raise
        self.arrivals.append(
            (command, partial(self._try, self._arrive, session, join, login, held))
        )

    def _put_back(self, login: Login, held: Held) -> None:
        if login.account is None and held.data:  # held by nobody, it would never be forgotten
            self._registry.busy.discard(login.key)
        else:
            self._registry.put_back(login.key, held)

    def _arrival(self, login: Login, record: Record | None) -> Arrive:
        classes = self._board.world.tables.players.classes
        progress = record.progress if record else Progress(login.name, Sheet(key=login.key))
        chosen = login.player_class or progress.sheet.player_class
        if chosen != progress.sheet.player_class and chosen not in classes:
            raise TurnedAwayError("no_class", unknown_name("class", str(chosen), classes), None)
        progress = replace(progress, sheet=replace(progress.sheet, player_class=chosen))
        if record and record.shard == self._directory.shard:
            return Arrive(progress)
        place = record.arrives_at if record and record.bound_for == self._directory.shard else None
        return Arrive(replace(progress, spot=None, quests=[]), place)

    def _arrive(
        self, session: Session, join: Join, login: Login, held: Held, result: players.Result
    ) -> None:
        if isinstance(result, players.Refusal):
            self._put_back(login, held)
            raise TurnedAwayError(result.code, result.message, Close.TRY_LATER)
        assert result is not None
        avatar = Avatar(result, login.name, login.key, login.account)
        self._registry.admit(avatar, record_in(held))
        self._roster.detach(avatar, self._board.beat + JOIN_WITHIN_S * TICKS_PER_S)
        self._welcome(session, avatar, join.resume or avatar.reissue())

    def _welcome(
        self,
        session: Session,
        avatar: Avatar,
        resume: str,
        if_gone: Callable[[], None] = lambda: None,
    ) -> None:
        """Not until all that it says is saved."""
        if avatar.saved_by > self._minutes.saved_batch:
            again = partial(self._welcome, session, avatar, resume, if_gone)
            self._minutes.after(avatar.saved_by, again)
        elif self._roster.by_key.get(avatar.key) is not avatar:
            self._come_back(session, session.join)
        elif session.is_open:
            self._try(self._seat, session, avatar, resume)
        else:
            if_gone()

    def _seat(self, session: Session, avatar: Avatar, resume: str) -> None:
        check_resume(resume, avatar.resumes, avatar.account, session.may_be_guest)
        if former := avatar.session:
            self._roster.detach(avatar, 0)
            self._board.to_stop.append(avatar.id)
            former.end(Close.REPLACED, "replaced", "this player has logged in on another socket")
        del self.waiting[session]
        session.resume = resume
        self._usher.seat(session, avatar)
        logger.info(
            "joined", extra={**_describe(avatar), "resumed": session.join.resume is not None}
        )

    def turn_away(self, session: Session, refusal: TurnedAwayError) -> None:
        session.refused_joins += 1
        session.stop_waiting()
        if refusal.close or session.refused_joins > MOST_RETRIES:
            logger.info("turned away", extra={"code": refusal.code})
            close = refusal.close or Close.NOT_ALLOWED
            session.end(close, refusal.code, refusal.message, **refusal.more)
        else:
            session.refuse(refusal.code, refusal.message)

    def part_with(self, session: Session) -> Iterator[players.Command]:
        """Its player stands where they are for a while, and can be hurt."""
        self.waiting.pop(session, None)
        if avatar := session.avatar:
            world = self._board.world
            at_peace = world.tick - world.people.wounds[avatar.row].tick > IN_COMBAT_TICKS
            at_once = session.ended_for == "left" and at_peace
            linger_ticks = 0 if at_once else ticks(world.tables.players.linger)
            self._roster.detach(avatar, self._board.beat + linger_ticks)
            logger.info("disconnected", extra={**_describe(avatar), "why": session.ended_for})
            yield players.Stop(avatar.id)

    def tend_waiting(self) -> None:
        for session in self.waiting:
            if session.outbox and not session.link.is_backed_up():
                session.flush()
            if self._board.beat - session.opened_beat <= JOIN_WITHIN_S * TICKS_PER_S:
                continue
            if session.is_waiting:
                session.end(Close.TRY_LATER, "unavailable", CANNOT_SAVE)
            elif session.inbox:  # it has asked, and a storm of others is ahead of it
                session.end(Close.TRY_LATER, "overloaded", "too many are joining; try again later")
            else:
                session.end(Close.NO_JOIN, "no_join", f"join within {JOIN_WITHIN_S} seconds")


def _readable(held: Held) -> Record | None:
    try:
        return record_in(held)
    except DamagedError as error:
        logger.error("damaged character")
        raise TurnedAwayError("unavailable", str(error)) from None


def _describe(avatar: Avatar) -> dict[str, object]:
    return {"player": avatar.id, "character": avatar.name, "account": avatar.account}
