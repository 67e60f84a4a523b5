"""What a shard has done and not yet saved, and whom to tell once it has."""

import secrets
import time
from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pydantic_core import to_json

from warhost.core.schema import TICKS_PER_S
from warhost.simulation import Command, Simulation
from warhost.storage.journal import Batch, Turn
from warhost.storage.packing import pack
from warhost.storage.shelf import Position
from warhost.storage.store import EVENTS, JOURNAL, NEWS, NEXT, Change, Entry, Held, Store

BEATS_A_BATCH = 5  # when nobody is waiting for it
MOST_UNSAVED_BEATS = 60 * TICKS_PER_S


class Chore(NamedTuple):
    """Work for the store, done off the loop, in order, and as often as it takes."""

    do: Callable[[Store], Any]
    then: Callable[[Any], None]


class Minutes:
    def __init__(self, position: Position, published: int) -> None:
        self.position = position
        self.saved_batch, self.saved_event = position.batch, position.event
        self.published = published  # news that is safe to tell
        self.chores: deque[Chore] = deque()
        self.unsaved_beats = 0
        # In each event's id, so that one lost with a restore is never confused with a later one.
        self._run = secrets.token_hex(6)
        self._waiting: dict[int, list[Callable[[], None]]] = defaultdict(list)
        self._open()

    def _open(self) -> None:
        self.batch, self._beats = Batch(), 0
        self._change = Change({JOURNAL: [], EVENTS: [], NEWS: []})

    @property
    def number(self) -> int:
        """Of the open batch."""
        return self.position.batch + 1

    @property
    def is_stalled(self) -> bool:
        return self.unsaved_beats >= MOST_UNSAVED_BEATS

    @property
    def is_due(self) -> bool:
        return self._is_awaited or self._beats >= BEATS_A_BATCH

    @property
    def has_any(self) -> bool:
        return self._is_awaited or self._beats > 0

    @property
    def _is_awaited(self) -> bool:
        change, batch = self._change, self.batch
        stored = change.values or change.characters or change.appends[EVENTS]
        return bool(self.number in self._waiting or stored or batch.news or batch.edition)

    def note_turn(self, tick: int, is_held: bool, commands: list[Command]) -> None:
        if commands:
            self.batch.turns.append(Turn.of(tick, is_held, commands))
        self._beats += 1
        self.unsaved_beats += 1

    def note_event(self, tick: int, kind: str, facts: dict[str, Any]) -> None:
        events = self._change.appends[EVENTS]
        number = self.position.event + len(events) + 1
        stamp = {"id": f"{number}-{self._run}", "kind": kind, "time": time.time(), "tick": tick}
        events.append(Entry(number, to_json(stamp | facts)))

    def spread(self, word: Any) -> None:
        self._change.appends[NEWS].append(Entry(NEXT, to_json(word)))

    def keep(self, name: str, value: Any) -> None:
        self._change.values[name] = None if value is None else to_json(value)

    def keep_character(self, key: str, held: Held | None) -> None:
        self._change.characters[key] = held

    def after(self, batch: int, tell: Callable[[], None]) -> None:
        if batch <= self.saved_batch:
            tell()
        else:
            self._waiting[batch].append(tell)

    def once_saved(self, tell: Callable[[], None]) -> None:
        self.after(self.number, tell)

    def cut(self, simulation: Simulation) -> None:
        """Close the open batch. Call it only between two ticks."""
        change, was = self._change, self.position
        self.batch.end_at(simulation)
        change.appends[JOURNAL].append(entry := Entry(self.number, pack(self.batch)))
        events = change.appends[EVENTS]
        self.position = Position(
            entry.number,
            was.event + len(events),
            was.journal_bytes + len(entry.data),
            was.event_bytes + sum(len(it.data) for it in events),
        )
        settle = partial(self._settle, self.position, simulation.story.feed.published, self._beats)
        self.chores.append(Chore(lambda store: store.write(change), settle))
        self._open()

    def _settle(self, saved: Position, published: int, beats: int, _: object) -> None:
        self.saved_batch, self.saved_event, self.published = saved.batch, saved.event, published
        self.unsaved_beats -= beats
        for tell in self._waiting.pop(saved.batch, ()):
            tell()
