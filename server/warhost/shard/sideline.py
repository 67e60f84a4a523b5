"""Long work in Python, done in slices between ticks.

An ordinary thread would take the interpreter for milliseconds at each of a tick's thousands of
writes. This one stops at its next call whenever the loop is not standing aside for it.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Event, Thread
from typing import TypeVar

from warhost.shard.clock import Clock

SLICE_S = 0.004
PATIENCE_S = 0.5  # after which it goes on regardless, in case the loop wants a lock that it holds

Result = TypeVar("Result")


async def on_the_side(clock: Clock, work: Callable[[], Result]) -> Result:
    """`work` must change nothing that a tick uses."""
    may_run, is_over, outcome = Event(), Event(), Future[Result]()

    def give_way(*_: object) -> None:
        if not may_run.is_set():
            if not may_run.wait(PATIENCE_S):
                may_run.set()
            if is_over.is_set():
                raise SystemExit

    def run() -> None:
        sys.settrace(give_way)
        try:
            result = work()
        except Exception as error:
            sys.settrace(None)
            outcome.set_exception(error)
        else:
            sys.settrace(None)
            outcome.set_result(result)

    Thread(target=run, daemon=True).start()
    try:
        while not outcome.done():
            if clock.due_in_s < SLICE_S:
                await clock.lull()
            may_run.set()
            wait([outcome], SLICE_S)
            may_run.clear()
            await asyncio.sleep(0)
    finally:
        is_over.set()
    return outcome.result()
