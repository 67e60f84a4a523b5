"""Turns what players have sent since the last tick into that tick's commands."""

from collections.abc import Iterator
from functools import partial

from warhost.shard.chatter import Chatter
from warhost.shard.commands import command_for
from warhost.shard.office import Office
from warhost.shard.portals import Portals
from warhost.shard.reception import Reception
from warhost.shard.roster import Avatar
from warhost.shard.session import Request, Session
from warhost.simulation import Command
from warhost.world import players
from warhost_protocol import messages
from warhost_protocol.messages import Close


class Intake:
    def __init__(self, office: Office, reception: Reception, chatter: Chatter) -> None:
        self._board, self._roster, self._registry, self._minutes, _ = office
        self._reception, self._chatter = reception, chatter
        self._portals = Portals(office, reception)

    def requests(self) -> Iterator[Request]:
        board, reception = self._board, self._reception
        yield from ((players.Stop(it), None) for it in board.to_stop)
        board.to_stop.clear()
        reception.begin_tick()
        stirred, board.stirred = board.stirred, {}
        for session in stirred:
            yield from self._read(session)
            if not session.is_open:
                yield from ((it, None) for it in reception.part_with(session))
            elif session.inbox and not session.is_waiting:
                board.stirred[session] = None
        arrivals, reception.arrivals = reception.arrivals, []
        yield from arrivals
        yield from ((it, None) for it in self._portals.travellers())
        yield from ((self._registry.send_off(it), None) for it in self._roster.overdue(board.beat))

    def _read(self, session: Session) -> Iterator[Request]:
        inbox = session.inbox
        # What a player sent just before their socket went still counts.
        while inbox and not session.is_waiting and (session.is_open or session.avatar):
            message = inbox.popleft()
            if not isinstance(message, messages.Join):
                if not session.avatar:
                    session.refuse("not_joined", "send a join first", message.seq)
                elif command := self._take(session, session.avatar, message):
                    yield command, partial(_refuse, session, message.seq)
            elif session.avatar:
                session.refuse("already_joined", "this socket already has a player")
            else:
                if self._reception.has_time_to_join():
                    self._reception.join(session, message)
                else:
                    inbox.appendleft(message)
                return

    def _take(self, session: Session, avatar: Avatar, message: messages.Input) -> Command | None:
        self._board.tally.inputs += 1
        if message.seq:
            self._board.acks[avatar.row] = message.seq
        if isinstance(message, messages.Action):
            if not self._minutes.is_stalled:
                return command_for(avatar.id, message)
            session.refuse("unavailable", "the world stands still until it can save", message.seq)
        elif isinstance(message, messages.Leave):
            session.inbox.clear()
            session.close(Close.LEFT, "left")
        elif refusal := self._chatter.take(avatar, message):
            _refuse(session, message.seq, refusal)
        return None


def _refuse(session: Session, seq: int | None, refusal: players.Refusal) -> None:
    session.refuse(refusal.code, refusal.message, seq)
