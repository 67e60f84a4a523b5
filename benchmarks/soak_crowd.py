"""Bots that come and go without end, each holding the shard to what it was told."""

import asyncio
import json
import random
import traceback
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any, Self

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.ledger import Data, Ledger, Witness
from benchmarks.processes import ShardProcess
from warhost_client import Client, RefusedError
from warhost_client.bots import Bot, Fighter, Haunt, Quester
from warhost_client.client import PASSING
from warhost_client.crowd.users import set_reading

TURN_S, RETRY_S = 0.5, 2
NEWCOMERS, SLOW_READERS = 0.25, 0.1  # of all visits
READS_ONE_TURN_IN = 6  # a slow reader does
ENDINGS = {"left": 5, "resumed": 3, "vanished": 1, "stalled": 1}  # of a spell of play, by weight


@dataclass(frozen=True)
class Habits:
    spell_s: float  # of play, on average
    linger_s: float  # the world's
    stall_s: float


class Visitor(Witness):
    """One who logs out, and so gives quests up, and who may be slow to read a welcome."""

    _rank_at_login = quests_given_up = 0

    @property
    def rank_due(self) -> int:
        return self._rank_at_login

    def start_afresh(self) -> None:
        super().start_afresh()
        self._rank_at_login = self.rank
        self.quests_given_up += len(self.accepted - self.ended)
        self.accepted &= self.ended


class Churn(Ledger):
    """Each seat is filled by one character after another. Three seats make a party."""

    def __init__(self, shard: ShardProcess, seats: int, habits: Habits, seed: int) -> None:
        super().__init__(shard, 0)
        self._seats, self._habits, self._dice = seats, habits, random.Random(seed)
        self._logged_out: list[Visitor] = []
        self._founded, self._doors_shut_until = 0, 0.0
        self.counts = Counter[str]()

    async def __aenter__(self) -> Self:
        jobs: list[Coroutine[Any, Any, None]] = [self._promote(), self._follow()]
        for first in range(0, self._seats, Fighter.crew_size):
            kind, crew = self._dice.choice([Fighter, Quester, Quester]), list[Bot]()
            places = range(min(Fighter.crew_size, self._seats - first))
            jobs += (self._fill_seat(kind, crew, place) for place in places)
        self._tasks = list(map(asyncio.create_task, jobs))
        return self

    def raise_any_failure(self) -> None:
        for task in self._tasks:
            if task.done():
                task.result()

    async def _promote(self) -> None:
        while not self.witnesses:  # noqa: ASYNC110
            await asyncio.sleep(TURN_S)
        await super()._promote()

    async def _fill_seat(self, kind: type[Bot], crew: list[Bot], place: int) -> None:
        dice = self._dice
        await asyncio.sleep(dice.uniform(0, self._habits.spell_s / 4))
        while True:
            try:
                visitor = await self._log_in()
                bot = kind(visitor.client, Haunt(), crew, dice.getrandbits(32))
                crew[place : place + 1] = [bot]
                await self._visit(visitor, bot)
            except Exception:  # it fails the run, and the rest of the hour is still worth having
                traceback.print_exc()
                self.counts["exceptions"] += 1
                await asyncio.sleep(RETRY_S)
            else:
                self._logged_out.append(visitor)

    async def _log_in(self) -> Visitor:
        dice, away = self._dice, self._logged_out
        if away and dice.random() > NEWCOMERS:
            visitor = away.pop(dice.randrange(len(away)))
            visitor.start_afresh()
            await self._connect(visitor)
            self.counts["returned"] += 1
        else:
            self._founded += 1
            visitor = Visitor(self.shard.ws, f"Bot {self._founded}")
            await self._connect(visitor)
            self.witnesses.append(visitor)
            self.counts["new"] += 1
        return visitor

    async def _connect(self, visitor: Visitor) -> None:
        while True:
            try:
                return await visitor.client.connect()
            except RefusedError as error:
                if error.code not in PASSING:
                    raise
                self.counts["turned_away"] += 1
                self._doors_shut_until = monotonic() + 2 * RETRY_S
            await asyncio.sleep(self._dice.uniform(0, 2 * RETRY_S))

    async def _visit(self, visitor: Visitor, bot: Bot) -> None:
        dice, client, ending = self._dice, visitor.client, "resumed"
        is_slow = dice.random() < SLOW_READERS
        self.counts["read_slowly"] += is_slow
        while ending == "resumed":
            await self._play(client, bot, is_slow)
            (ending,) = dice.choices(list(ENDINGS), list(ENDINGS.values()))
            if monotonic() < self._doors_shut_until:  # or an overload would thin the crowd out
                ending = "resumed"
            if ending == "left":
                client.leave()
            else:
                client.close()
            if ending == "resumed":
                player = client.id
                await asyncio.sleep(dice.uniform(0, self._habits.linger_s / 3))
                await self._connect(visitor)
                self.counts["resumed_as_another"] += client.id != player
            elif ending == "stalled":
                await self._stall(client.resume)
            self.counts[ending] += 1

    async def _play(self, client: Client, bot: Bot, is_slow: bool) -> None:
        dice = self._dice
        until, turn = monotonic() + self._habits.spell_s * dice.uniform(0.1, 1.9), 0
        while monotonic() < until:
            await asyncio.sleep(TURN_S * dice.uniform(0.5, 1.5))
            if not client.is_playing:
                await client.until(lambda: client.is_playing)  # or raises whatever ended it
            bot.act()
            if is_slow:
                set_reading(client, (turn := turn + 1) % READS_ONE_TURN_IN == 0)
        set_reading(client, True)

    async def _stall(self, resume: str | None) -> None:
        """Not with the SDK, which would give the socket up before the shard did."""
        with suppress(WebSocketException):
            async with connect(self.shard.ws, ping_interval=None, proxy=None) as socket:
                await socket.send(json.dumps({"type": "join", "resume": resume}))
                await socket.recv()
                socket.transport.pause_reading()
                try:
                    await asyncio.sleep(self._habits.stall_s)
                finally:
                    socket.transport.abort()

    def send_everyone_home(self) -> None:
        """The backend reads on."""
        self.raise_any_failure()
        promoting, _, *seats = self._tasks
        for task in (promoting, *seats):
            task.cancel()
        for witness in self.witnesses:
            witness.client.leave()

    @property
    def acknowledgements(self) -> int:
        given_up = sum(it.quests_given_up for it in self.witnesses if isinstance(it, Visitor))
        return super().acknowledgements + given_up

    async def audit(self) -> tuple[set[str], set[str]]:
        """Events that have outlived the retention are taken as the backend read them."""
        kept = await asyncio.to_thread(self.shard.events)
        oldest = min(map(_number_of, kept), default=1)
        expired = [it for it in self.events.values() if _number_of(it) < oldest]
        events = {it["id"]: it for it in [*expired, *kept]}
        lost, doubled = await asyncio.to_thread(self._reconcile, events)
        unread = set(range(1, oldest)) - set(map(_number_of, expired))
        return lost | {f"event {it}" for it in unread}, doubled


def _number_of(event: Data) -> int:
    return int(event["id"].partition("-")[0])
