"""One process of a crowd. Everything that it does is due at a time fixed beforehand."""

import asyncio
import gc
import heapq
import itertools
import multiprocessing
import random
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing.queues import Queue
from multiprocessing.synchronize import Event
from time import monotonic, process_time
from typing import Any

from warhost_client.bots import Bot
from warhost_client.crowd.plan import Plan, kind_of
from warhost_client.crowd.samples import Sample, with_those_hidden
from warhost_client.crowd.users import Ledger, User, set_reading
from warhost_client.player import Data
from warhost_protocol.limits import allow_many_sockets

NAP_S = 0.003
RARELY = 100_000  # new objects to a collection, which would otherwise be a stall of our own
GRACE_S = 2  # for the last answers
SLOW_READS_S, SLOW_STALLS_S = 2, 8
GOLDEN = 0.6180339887  # its multiples spread evenly, however many are taken

Job = Callable[[float], object]


@dataclass(frozen=True)
class Brief:
    url: str
    plan: Plan
    catalogue: Data
    tick_rate: int
    tokens: list[str]  # one for each user, or none


class Worker:
    def __init__(self, brief: Brief, number: int, report: Callable[[int, Sample], None]) -> None:
        self._brief, self._plan, self._number, self._report = brief, brief.plan, number, report
        self._dice = random.Random(f"{self._plan.seed}/{number}")
        self._ledger, self._slow_ledger = Ledger(), Ledger()
        self._agenda: list[tuple[float, int, Job]] = []
        self._order, self._users = itertools.count(), dict(self._muster())
        self._start = self._reported_at = self._cpu_s = 0.0

    def _muster(self) -> Iterator[tuple[int, User]]:
        brief, plan = self._brief, self._plan
        for name, indexes in plan.crews()[self._number :: plan.processes]:
            kind, crew = kind_of(name), list[Bot]()
            for place, index in enumerate(indexes):
                is_slow = _is_among(index, plan.slow_readers)
                user = User(
                    brief.url,
                    f"Bot {index + 1}",
                    self._slow_ledger if is_slow else self._ledger,
                    decodes=not _is_among(index, plan.count_only),
                    token=brief.tokens[index] if brief.tokens else None,
                    player_class=kind.choose_class(brief.catalogue, place),
                )
                user.bot = kind(user, plan.haunt, crew, plan.seed * 10**6 + index)
                crew.append(user.bot)
                yield index, user

    def _at(self, due: float, job: Job) -> None:
        heapq.heappush(self._agenda, (due, next(self._order), job))

    def _every(self, first: float, interval_s: Callable[[], float], job: Job) -> None:
        def repeat(due: float) -> None:
            job(due)
            self._at(due + interval_s(), repeat)

        self._at(first, repeat)

    def _schedule(self, index: int, user: User) -> None:
        plan, arrival = self._plan, self._start + index / self._plan.spawn_rate
        self._at(arrival, user.arrive)
        turn_s = 1 / plan.input_rate
        self._every(arrival + index * GOLDEN % 1 * turn_s, lambda: turn_s, user.take_turn)
        if mean_s := plan.churn:

            def stay_s() -> float:
                return self._dice.expovariate(1 / mean_s)

            self._every(arrival + stay_s(), stay_s, lambda due: _come_back(user, due, True))
        if user.ledger is self._slow_ledger:
            cycle_s = SLOW_READS_S + SLOW_STALLS_S
            self._every(arrival + SLOW_READS_S, lambda: cycle_s, lambda _: set_reading(user, False))
            self._every(arrival + cycle_s, lambda: cycle_s, lambda _: set_reading(user, True))

    def _storm(self, due: float) -> None:
        for user in self._users.values():
            if user.expected_since:
                _come_back(user, due, False)

    async def run(self, start: float, is_stopped: Callable[[], bool]) -> None:
        plan, self._start, end = self._plan, start, start + self._plan.run_time
        for index, user in self._users.items():
            self._schedule(index, user)
        if storm_s := plan.storm_every:
            self._every(start + storm_s, lambda: storm_s, self._storm)
        gc.freeze()
        gc.set_threshold(RARELY)
        self._reported_at, self._cpu_s, second = start, process_time(), 0
        while (now := monotonic()) < end:
            if now >= start + second + 1:
                self._send_sample(second)
                second, end = int(now - start), now if is_stopped() else end
            while self._agenda and self._agenda[0][0] <= now:
                due, _, job = heapq.heappop(self._agenda)
                job(due)
            await asyncio.sleep(NAP_S)
            self._ledger.times["lag"].append(monotonic() - now - NAP_S)
        await self._finish(second)

    async def _finish(self, second: int) -> None:
        users, until = self._users.values(), monotonic() + GRACE_S
        keen = [it for it in users if it.ledger is self._ledger]
        while any(it.is_waiting for it in keen) and monotonic() < until:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        for user in users:
            user.write_off(monotonic())
        self._send_sample(second)
        for user in users:
            set_reading(user, True)
            user.go(for_good=True)
        await asyncio.sleep(0.2)

    def _send_sample(self, second: int) -> None:
        now, cpu_s, ledger, sample = monotonic(), process_time(), self._ledger, Sample()
        for user in self._users.values():
            user.settle(now)
        ledger.counts["playing"] = sum(it.is_playing for it in self._users.values())
        ledger.counts.update(snapshots=len(ledger.gaps), bytes=ledger.bytes)
        gaps = ledger.gaps + ledger.times.pop("unfinished_gap", [])
        ledger.times["gap"] = with_those_hidden(gaps, 1 / self._brief.tick_rate)
        for name, seconds in ledger.times.items():
            sample.record(name, seconds)
        sample.counts, sample.errors = ledger.counts, ledger.errors + self._slow_ledger.errors
        sample.cpu = {self._number: [cpu_s - self._cpu_s, now - self._reported_at]}
        self._reported_at, self._cpu_s = now, cpu_s
        ledger.clear()
        self._slow_ledger.clear()
        self._report(second, sample)


def _is_among(index: int, share: float) -> bool:
    return int((index + 1) * share + 1e-9) > int(index * share + 1e-9)


def _come_back(user: User, due: float, as_another: bool) -> None:
    if not user.is_joining:
        user.go(for_good=as_another)
        user.arrive(due)


def work(
    brief: Brief, number: int, reports: "Queue[Any]", starts: "Queue[float]", stop: Event
) -> None:
    """Reports `ready`, samples, and then `done`; or a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    allow_many_sockets()
    try:
        worker = Worker(brief, number, lambda second, sample: reports.put((second, sample)))
        reports.put("ready")
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(worker.run(starts.get(timeout=120), lambda: stop.is_set() or _is_orphan()))
        reports.put("done")
    except Exception:
        reports.put(traceback.format_exc())


def _is_orphan() -> bool:
    parent = multiprocessing.parent_process()
    return parent is not None and not parent.is_alive()


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
