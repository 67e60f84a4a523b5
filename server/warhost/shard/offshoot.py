"""An object that lives in a process of its own, so that its work never holds up a tick."""

import asyncio
import gc
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from threading import Lock
from typing import IO, Any, Concatenate, Generic, ParamSpec, TypeVar

from warhost.core.errors import UserError
from warhost.storage.store import StoreError

Worker = TypeVar("Worker")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

NICENESS = 5  # a shard that shares a core with it gets three quarters

logger = logging.getLogger(__name__)


class Offshoot(Generic[Worker]):
    """Pickles pass only between this process and the child, which starts when first called."""

    def __init__(self, make: Callable[[], Worker], job: str, is_urgent: bool = False) -> None:
        self._make, self._job, self._is_urgent = make, job, is_urgent
        self._process: subprocess.Popen[bytes] | None = None
        self._turn, self._is_closed = Lock(), False

    async def call(
        self,
        method: Callable[Concatenate[Worker, Arguments], Result],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Result:
        """A UserError is raised here as it was there."""
        result: Result = await asyncio.to_thread(self._exchange, (method, arguments, named))
        if isinstance(result, UserError):
            raise result
        return result

    def _exchange(self, call: object) -> Any:
        with self._turn:
            try:
                process = self._running()
                assert process.stdin and process.stdout
                _send(call, process.stdin)
                return pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self._kill()
                if not self._is_closed:
                    logger.error(f"the process that {self._job} has stopped")
                raise StoreError(f"the process that {self._job} has stopped; try again") from None

    def _running(self) -> subprocess.Popen[bytes]:
        if self._is_closed:
            raise EOFError
        if self._process is None or self._process.poll() is not None:
            code = f"from {__name__} import serve; serve({self._is_urgent})"
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", code],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=0,  # against Ctrl-C. A new session would undo its niceness
            )
            assert self._process.stdin
            _send(self._make, self._process.stdin)
        return self._process

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.poll()

    def close(self) -> None:
        """It does not wait, since a large process takes longer to end than a tick can spare."""
        self._is_closed = True
        self._kill()


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def serve(is_urgent: bool) -> None:
    """Until the parent's end of the pipe closes, however that process ends."""
    calls, results = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # nothing that is printed may get among the results
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    if is_urgent:
        gc.disable()  # it collects once it has answered
    worker = pickle.load(calls)()
    while calls.peek():  # type: ignore[union-attr]
        method, arguments, named = pickle.load(calls)
        try:
            _send(method(worker, *arguments, **named), results)
        except UserError as error:
            _send(error, results)
        if is_urgent:
            gc.collect()
