"""One of the crowd: a bot on a socket, and a stopwatch on both."""

import asyncio
import struct
from collections import Counter, defaultdict
from time import monotonic
from typing import Any

from warhost_client.bots import Bot
from warhost_client.client import Client
from warhost_client.crowd.samples import Unanswered
from warhost_client.player import Data, RefusedError
from warhost_protocol.layout import HEADER
from warhost_protocol.messages import Input

JOIN_WITHIN_S = 30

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


class User(Client):
    bot: Bot

    def __init__(self, url: str, name: str, ledger: Ledger, decodes: bool, **who: Any) -> None:
        super().__init__(url, name, **who)
        self.ledger, self.decodes = ledger, decodes
        self.expected_since: float | None = None  # while snapshots and answers are owed to it
        self._unanswered, self._turn_due, self._last_snapshot = Unanswered(), 0.0, 0.0
        self._joining: asyncio.Task[None] | None = None
        self._join_due = 0.0
        self.on("error", lambda error: ledger.errors.update([error["code"]]))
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
            self.ledger.errors[getattr(error, "code", type(error).__name__)] += 1
        else:
            self.expected_since = self._last_snapshot = monotonic()
            self.ledger.times["join"].append(self.expected_since - due)

    @property
    def is_joining(self) -> bool:
        return self._joining is not None and not self._joining.done()

    def take_turn(self, due: float) -> None:
        if self.is_playing and self.expected_since:
            self._turn_due = due
            self.bot.act()
        elif self.expected_since:
            self.ledger.counts.update(["inputs", "lost_inputs"])

    def send(self, message: Input) -> int | None:
        if (seq := super().send(message)) and self.expected_since:
            self.ledger.counts["inputs"] += 1
            self._unanswered.inputs.append((seq, self._turn_due))
        return seq

    def take(self, data: bytes, is_snapshot: bool) -> None:
        if self.expected_since:
            ledger = self.ledger
            ledger.bytes += len(data)
            if is_snapshot:
                now = monotonic()
                ledger.gaps.append(now - self._last_snapshot)
                self._last_snapshot = now
                if self._unanswered.inputs:
                    (ack,) = _read_u32(data, _ACK_AT)
                    ledger.times["input"] += self._unanswered.answered_by(ack, now)
                if self.is_playing and not self.decodes:
                    return
        super().take(data, is_snapshot)

    def settle(self, now: float) -> None:
        """Enter how long it has been owed snapshots, and what it sees."""
        if self.expected_since:
            counts = self.ledger.counts
            counts["user_ms"] += round(1000 * (now - self.expected_since))
            self.expected_since = now
            if self.decodes and self.is_playing:
                counts.update(looks=1, in_view=len(self.entities), fighting=_is_fighting(self))

    def go(self, *, for_good: bool) -> None:
        """On purpose, so nothing that is still on its way counts as lost."""
        self.settle(monotonic())
        self.ledger.counts["inputs"] -= len(self._unanswered.give_up(0))
        self.expected_since = None
        if self._joining:
            self._joining.cancel()
        (self.leave if for_good else self.close)()

    def write_off(self, now: float) -> None:
        """The run is over: whatever it still waits for has taken at least this long."""
        self._lose_inputs(now)
        if self.is_joining:
            self.ledger.counts["failed_joins"] += 1
            self.ledger.times["join"].append(now - self._join_due)
        elif self.expected_since:
            self.ledger.times["unfinished_gap"].append(now - self._last_snapshot)

    @property
    def is_waiting(self) -> bool:
        return bool(self._unanswered.inputs) or self.is_joining

    def _lose_inputs(self, now: float) -> None:
        waits = self._unanswered.give_up(now)
        self.ledger.counts["lost_inputs"] += len(waits)
        self.ledger.times["input"] += waits

    def _count_drop(self, cause: Exception | None) -> None:
        self.ledger.counts["disconnects"] += 1
        self._lose_inputs(monotonic())

    def _count_quest(self, quest: Data) -> None:
        self.ledger.counts[f"quests_{quest['status']}"] += 1


def _is_fighting(user: User) -> bool:
    return user.me["intent"] in ("fighting", "healing")
