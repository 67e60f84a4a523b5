"""Log lines: an event and its fields, as JSON or as text."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from logging.handlers import QueueHandler
from queue import Full, Queue
from threading import Thread

MOST_WAITING = 10_000
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "color_message"}


class _Lines(logging.Formatter):
    def __init__(self, as_json: bool, shard: str) -> None:
        super().__init__()
        self._as_json, self._shard = as_json, shard

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, event = record.levelname.lower(), record.getMessage()
        fields = {key: it for key, it in vars(record).items() if key not in _STANDARD}
        trace = self.formatException(record.exc_info) if record.exc_info else ""
        if self._as_json:
            line = {"time": time, "level": level, "shard": self._shard, "event": event, **fields}
            return json.dumps(line | ({"traceback": trace} if trace else {}), default=str)
        pairs = " ".join(f"{key}={it!r}" for key, it in fields.items() if it is not None)
        return f"{time} {level:7} {event} {pairs}\n{trace}".rstrip()


class _Dropping(QueueHandler):
    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            super().enqueue(record)


@contextmanager
def logging_to_stderr(level: str, as_json: bool, shard: str) -> Iterator[None]:
    """A thread does the writing, so that a pipe which nobody reads cannot stop the tick."""
    waiting: Queue[logging.LogRecord | None] = Queue(MOST_WAITING)

    def write() -> None:
        with open(sys.stderr.fileno(), "wb", closefd=False) as stream:
            for record in iter(waiting.get, None):
                stream.write(f"{record.getMessage()}\n".encode(errors="replace"))
                stream.flush()

    handler, writer = _Dropping(waiting), Thread(target=write, daemon=True)
    handler.setFormatter(_Lines(as_json, shard))
    logging.getLogger().addHandler(handler)
    logging.getLogger("warhost").setLevel(level.upper())  # libraries' chatter could hold tokens
    writer.start()
    try:
        yield
    finally:
        with suppress(Full):
            waiting.put_nowait(None)
        writer.join(timeout=1)
