"""One game socket: what it has asked for, and the limits on it."""

from collections import deque
from dataclasses import dataclass
from time import monotonic
from typing import Any, Protocol

from pydantic_core import to_json

from warhost.world.bodies import GENERATION
from warhost_protocol.messages import MESSAGES_PER_S, BadMessageError, Close, Message, parse
from warhost_protocol.mirror import Mirror

BURST = 2 * MESSAGES_PER_S


class Link(Protocol):
    """A socket, none of whose methods waits."""

    def send_text(self, data: bytes) -> None: ...

    def send_binary(self, data: bytes) -> None: ...

    def close(self, code: int, reason: str) -> None: ...

    def abort(self) -> None: ...

    def is_backed_up(self) -> bool: ...


@dataclass(eq=False)
class Avatar:
    """A player in the world, who outlives any one socket."""

    id: int
    resume: str
    session: "Session | None" = None
    leaves_at_tick: int = 0  # if it still has no session by then

    @property
    def row(self) -> int:
        return self.id % GENERATION


class Session:
    def __init__(self, link: Link, tick: int) -> None:
        self.link = link
        self.is_open = True
        self.inbox: deque[Message] = deque()
        self.avatar: Avatar | None = None
        self.mirror: Mirror | None = None  # for a client that wants JSON
        self.news_after: int | None = None  # the last `seq` sent, if it wants news
        self.fresh_tick = tick  # when it opened, or was last sent a snapshot
        self._allowance, self._heard_at = float(BURST), monotonic()

    def count_frame(self) -> None:
        now = monotonic()
        self._allowance = min(self._allowance + (now - self._heard_at) * MESSAGES_PER_S, BURST) - 1
        self._heard_at = now
        if self._allowance < 0 and self.is_open:
            self.end(Close.TOO_FAST, "too_fast", f"send at most {MESSAGES_PER_S} messages a second")

    def receive(self, data: str | bytes) -> None:
        self.count_frame()
        if not self.is_open:
            return
        try:
            self.inbox.append(parse(data))
        except BadMessageError as error:
            self.refuse("bad_message", str(error))

    def send(self, message: Any) -> None:
        self.link.send_text(to_json(message))

    def send_snapshot(self, frame: bytes) -> None:
        if self.mirror is None:
            self.link.send_binary(frame)
        else:
            self.send(self.mirror.apply(frame))

    def refuse(self, code: str, message: str) -> None:
        self.send({"type": "error", "code": code, "message": message})

    def end(self, close: Close, code: str, message: str) -> None:
        self.refuse(code, message)
        self.link.close(close, code)
        self.is_open = False
