"""One of the crowd: a bot on a socket, and a stopwatch on both."""

import asyncio
import struct
from collections import Counter, defaultdict
from time import monotonic
from typing import Any

from picows import WSFrame, WSTransport

from warhost_client.bots import Bot
from warhost_client.client import BINARY, Client, Receiver
from warhost_client.crowd.samples import Unanswered
from warhost_client.player import Data, RefusedError
from warhost_protocol.layout import HEADER

JOIN_WITHIN_S = 30
NO_CONNECTION = "no_connection"
OVERDUE_S = 0.1  # a shorter wait that is cut short says nothing

_ACK_AT = HEADER["kind"].itemsize + HEADER["tick"].itemsize
_read_u32 = struct.Struct("<I").unpack_from


class Ledger:
    """What a process's users have seen since it last reported."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.counts: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()
        self.times: dict[str, list[float]] = defaultdict(list)
        self.gaps: list[float] = []
        self.bytes = 0


class _Stopwatch(Receiver):
    """Small, because thousands take turns in the cache. One that only counts goes no further."""

    __slots__ = "_ledger", "_unanswered", "is_running", "is_waiting", "last_snapshot", "only_counts"

    def __init__(self, user: "User", last_snapshot: float) -> None:
        super().__init__(user)
        self._ledger, self._unanswered = user.ledger, user.unanswered
        self.is_running, self.last_snapshot = bool(user.expected_since), last_snapshot
        self.is_waiting = self.only_counts = False

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if self.is_running and frame.msg_type is BINARY:
            ledger, now = self._ledger, monotonic()
            ledger.bytes += frame.payload_size
            ledger.gaps.append(now - self.last_snapshot)
            self.last_snapshot = now
            if self.is_waiting:
                (ack,) = _read_u32(frame.get_payload_as_memoryview(), _ACK_AT)
                ledger.times["input"] += self._unanswered.answered_by(ack, now)
                self.is_waiting = bool(self._unanswered.inputs)
            if self.only_counts and frame.fin:
                return
        super().on_ws_frame(transport, frame)


class User(Client):
    interpolates = False
    bot: Bot

    def __init__(self, url: str, name: str, ledger: Ledger, decodes: bool, **who: Any) -> None:
        super().__init__(url, name, **who)
        self.ledger, self.decodes = ledger, decodes
        self.expected_since: float | None = None  # while snapshots and answers are owed to it
        self.unanswered, self._turn_due = Unanswered(), 0.0
        self._stopwatch = _Stopwatch(self, 0)
        self._joining: asyncio.Task[None] | None = None
        self._join_due, self._undecoded = 0.0, list[bytes]()
        self._missed: list[float] = []  # when turns were due, while it had no socket
        self.on("error", self._count_error)
        self.on("disconnect", self._count_drop)
        self.on("quest", self._count_quest)

    def arrive(self, due: float) -> None:
        self._joining, self._join_due = asyncio.create_task(self._arrive(due)), due

    async def _arrive(self, due: float) -> None:
        self.ledger.counts["joins"] += 1
        try:
            async with asyncio.timeout(JOIN_WITHIN_S):
                await self.connect()
        except (OSError, RefusedError) as error:
            self.ledger.counts["failed_joins"] += 1
            self.ledger.errors[getattr(error, "code", NO_CONNECTION)] += 1
            if isinstance(error, TimeoutError):
                self.ledger.times["join"].append(monotonic() - due)
        else:
            self.expected_since = self._stopwatch.last_snapshot = monotonic()
            self._stopwatch.is_running = True
            self.ledger.times["join"].append(self.expected_since - due)

    @property
    def is_joining(self) -> bool:
        return self._joining is not None and not self._joining.done()

    def take_turn(self, due: float) -> None:
        if self.is_playing and self.expected_since:
            self._turn_due = due
            self._catch_up()
            self._time_missed_turns(monotonic())
            self.bot.act()
        elif self.expected_since:
            self.ledger.counts.update(["inputs", "lost_inputs"])
            self._missed.append(due)

    def _time_missed_turns(self, now: float) -> None:
        while self._missed:
            self.ledger.times["input"].append(now - self._missed.pop())

    def send(self, kind: str, **fields: object) -> int | None:
        if (seq := super().send(kind, **fields)) and self.expected_since:
            self.ledger.counts["inputs"] += 1
            self.unanswered.inputs.append((seq, self._turn_due))
            self._stopwatch.is_waiting = True
        return seq

    def new_receiver(self) -> Receiver:
        self._stopwatch = _Stopwatch(self, self._stopwatch.last_snapshot)
        return self._stopwatch

    def take(self, data: bytes, is_snapshot: bool) -> None:
        """Decoding a turn's snapshots in a row costs far less than each on arrival."""
        if is_snapshot and self.is_playing and self.expected_since:
            self._undecoded.append(data)
            return
        self.ledger.bytes += len(data) if self.expected_since and not is_snapshot else 0
        self._catch_up()
        super().take(data, is_snapshot)
        self._stopwatch.only_counts = self.is_playing and not self.decodes

    def _catch_up(self) -> None:
        frames, self._undecoded = self._undecoded, []
        for frame in frames:
            self.receive_snapshot(frame)

    def settle(self, now: float) -> None:
        """Enter how long it has been owed snapshots, and what it sees."""
        if self.expected_since:
            counts = self.ledger.counts
            counts["user_ms"] += round(1000 * (now - self.expected_since))
            self.expected_since = now
            if self.decodes and self.is_playing:
                counts.update(looks=1, in_view=len(self.entities), fighting=_is_fighting(self))

    def go(self, *, for_good: bool) -> None:
        """On purpose, so what is on its way is not lost, though it may be late already."""
        now = monotonic()
        self.settle(now)
        waits = self.unanswered.give_up(now)
        self.ledger.times["input"] += (overdue := [it for it in waits if it > OVERDUE_S])
        self.ledger.counts["inputs"] -= len(waits) - len(overdue)
        self._time_silence(now)
        self.expected_since, self._stopwatch.is_running = None, False
        if self._joining:
            self._joining.cancel()
        (self.leave if for_good else self.close)()

    def write_off(self, now: float) -> None:
        """The run is over: whatever it still waits for has taken at least this long."""
        self._lose_inputs(now)
        if self.is_joining:
            self.ledger.counts["failed_joins"] += 1
            self.ledger.times["join"].append(now - self._join_due)
        self._time_silence(now)

    def _time_silence(self, now: float) -> None:
        self._time_missed_turns(now)
        if self.expected_since and (gap := now - self._stopwatch.last_snapshot) > OVERDUE_S:
            self.ledger.times["unfinished_gap"].append(gap)

    @property
    def is_waiting(self) -> bool:
        return bool(self.unanswered.inputs) or self.is_joining

    def _lose_inputs(self, now: float) -> None:
        waits = self.unanswered.give_up(now)
        self.ledger.counts["lost_inputs"] += len(waits)
        self.ledger.times["input"] += waits

    def disconnected(self) -> None:
        self._undecoded.clear()
        super().disconnected()

    def _count_drop(self, cause: Exception | None) -> None:
        self.ledger.counts["disconnects"] += 1
        self._lose_inputs(monotonic())

    def _count_error(self, error: Data) -> None:
        self.ledger.errors[error["code"]] += 1
        if error["code"] == "bad_message":  # the bot's own doing, and never acknowledged
            self.unanswered.forget(error["seq"])

    def _count_quest(self, quest: Data) -> None:
        self.ledger.counts[f"quests_{quest['status']}"] += 1


def set_reading(client: Client, reads: bool) -> None:
    """To play a slow reader."""
    if client.socket and not (transport := client.socket.underlying_transport).is_closing():
        (transport.resume_reading if reads else transport.pause_reading)()


def _is_fighting(user: User) -> bool:
    return user.me["intent"] in ("fighting", "healing")
