"""One game socket: what it has asked for, what waits to be sent, and the limits on both."""

from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol

from pydantic_core import to_json

from warhost.shard.allowance import Allowance
from warhost.shard.pace import Pace
from warhost.shard.switchboard import Switchboard
from warhost.simulation import Command
from warhost_protocol.messages import MESSAGES_PER_S, BadMessageError, Close, Join, Message, parse
from warhost_protocol.mirror import Mirror
from warhost_protocol.parts import LARGEST_FRAME, split

if TYPE_CHECKING:
    from warhost.shard.roster import Avatar

MOST_WAITING = 2000  # messages for a client that is behind


# A command, and what to do with its result unless that is None.
Request = tuple[Command, Callable[[Any], None] | None]


class Link(Protocol):
    """A socket, none of whose methods waits."""

    def send_texts(self, messages: list[bytes]) -> None: ...

    def send_binary(self, data: bytes) -> None: ...

    def descriptor(self) -> int | None:
        """Where frames may be written directly, until it is next sent anything or is lost."""

    def send_raw(self, data: bytes) -> None: ...

    def ping(self) -> None: ...

    def close(self, code: int, reason: str) -> None: ...

    def is_backed_up(self) -> bool: ...


class Session:
    join: Join  # its latest

    def __init__(self, link: Link, board: Switchboard, may_be_guest: bool) -> None:
        self.link, self._board, self.may_be_guest = link, board, may_be_guest
        self.is_open, self.ended_for = True, "dropped"
        self.is_waiting = self.wants_any_shard = False  # the first is for the store
        self.resume = ""
        self.catalogue: str | None = None  # the digest of that which it has
        self.inbox: deque[Message] = deque()
        self.outbox: deque[bytes] = deque()  # frames
        self.avatar: Avatar | None = None
        self.mirror: Mirror | None = None  # for a client that wants JSON
        self.news_after: int | None = None  # the last `seq` sent, if it wants news
        self.refused_joins, self.heard_beat = 0, board.beat
        self.opened_beat, self.pace = board.beat, Pace(board.beat)
        self._allowance = Allowance(MESSAGES_PER_S, 2 * MESSAGES_PER_S)
        self.ping()

    def count_frame(self) -> None:
        self.heard_beat = self._board.beat
        if not self._allowance.spend(monotonic()):
            self.end(Close.TOO_FAST, "too_fast", f"send at most {MESSAGES_PER_S} messages a second")

    def receive(self, data: str | bytes) -> None:
        self.count_frame()
        if not self.is_open:
            return
        try:
            self.inbox.append(parse(data))
        except BadMessageError as error:
            self.refuse("bad_message", str(error), error.seq)
        self._board.stirred[self] = None

    def stop_waiting(self) -> None:
        self.is_waiting, self._board.stirred[self] = False, None

    def ping(self) -> None:
        self.pace.pinged(self._board.beat)
        self.link.ping()

    def receive_pong(self) -> None:
        self.count_frame()
        self.pace.answered(self._board.beat)
        if self.pace.stride > 1:
            self.leave_express_lane()

    def lose(self) -> None:
        self.is_open, self._board.stirred[self] = False, None
        self.leave_express_lane()

    def leave_express_lane(self) -> None:
        if self.avatar:
            self._board.express_until[self.avatar.row] = 0

    def is_behind(self) -> bool:
        return self._board.beat > self.pace.waits_from_beat or self.link.is_backed_up()

    def send(self, message: Any) -> None:
        self.send_text(to_json(message))

    def send_text(self, data: bytes) -> None:
        if not self.outbox:
            self.leave_express_lane()
        self.outbox += split(data)
        if len(self.outbox) > MOST_WAITING:
            self.end_as_too_slow()

    def flush(self) -> None:
        """Send what waits, or a frame's worth of it, so that a large map holds up nobody."""
        frames, size = [], 0
        while self.outbox and size < LARGEST_FRAME:
            frames.append(self.outbox.popleft())
            size += len(frames[-1])
        self._board.tally.bytes_sent += size
        self.link.send_texts(frames)

    def send_snapshot(self, frame: bytes) -> None:
        if self.mirror is None:
            self._board.tally.bytes_sent += len(frame)
            self.link.send_binary(frame)
        else:
            self.mirror.apply(frame)
            self.send(self.mirror.snapshot())
            self.flush()

    def refuse(self, code: str, message: str, seq: int | None = None) -> None:
        self.send_text(self._error(code, message, seq))

    def _error(self, code: str, message: str, seq: int | None = None, **more: str) -> bytes:
        self._board.tally.errors[code] += 1
        return to_json({"type": "error", "code": code, "message": message, "seq": seq, **more})

    def end(self, close: Close, code: str, message: str, **more: str) -> None:
        if self.is_open:
            self.flush()
            self.link.send_texts([self._error(code, message, None, **more)])
            self.close(close, code)

    def end_as_too_slow(self) -> None:
        self.outbox.clear()
        self.end(Close.TOO_SLOW, "too_slow", "this socket has fallen too far behind")

    def close(self, close: Close, reason: str) -> None:
        self.link.close(close, reason)
        self.ended_for = reason
        self.lose()
