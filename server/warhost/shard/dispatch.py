"""Sends each tick's snapshots.

Merely visiting a socket's Python objects costs as much as writing to it, since they have left the
cache. So one with nothing else to be sent goes in an express lane, where it is only a descriptor.
"""

import numpy as np

from warhost.core.schema import TICKS_PER_S
from warhost.shard.express import LONGEST_PREFIX, send_until_one_is_full
from warhost.shard.post import Post
from warhost.shard.roster import Roster
from warhost.shard.session import Session
from warhost.shard.switchboard import Switchboard
from warhost.shard.views import Batch
from warhost.world.bodies import NEVER
from warhost.world.shedding import HALF_THE_SNAPSHOTS
from warhost_protocol.layout import LARGEST_SNAPSHOT
from warhost_protocol.messages import STALLED_AFTER_S

SILENT_BEATS = 3 * TICKS_PER_S  # a link can die without closing


class Dispatch:
    def __init__(self, board: Switchboard, roster: Roster, post: Post) -> None:
        self._board, self._roster, self._post, self._tally = board, roster, post, board.tally
        self._descriptors, self._published = np.zeros(board.world.capacity, np.int32), 0
        self._pings = np.zeros(board.world.capacity, np.uint8)  # to go out with the next snapshot
        self._packet = np.zeros(LONGEST_PREFIX + LARGEST_SNAPSHOT, np.uint8)

    def send_snapshots(self) -> None:
        world, until, tally = self._board.world, self._board.express_until, self._tally
        views, beat = self._board.views, self._board.beat
        if not self._roster.playing:
            return
        rows = world.first_player + np.flatnonzero(
            self._roster.is_watching[world.first_player : len(world.bodies)]
        )
        slowdown = 2 if world.shedding >= HALF_THE_SNAPSHOTS else 1
        if slowdown > 1 or self._published != self._post.published:
            until[rows], self._published = 0, self._post.published
        stopping = rows[until[rows] <= beat].tolist()
        ordinary = [it for it in stopping if self._tend(self._roster.playing[it], it, slowdown)]
        express = rows[until[rows] > beat]
        tally.snapshots += len(express) + len(ordinary)
        tally.skipped += len(rows) - len(express) - len(ordinary)
        tally.done("send")
        with views.of_this_tick():
            for batch in views.snapshots(express, self._board.acks, tally):
                tally.done("views")
                self._write(batch)
                tally.done("send")
            for batch in views.snapshots(ordinary, self._board.acks, tally):
                tally.done("views")
                for row, frame in batch.frames():
                    self._roster.playing[row].send_snapshot(frame)
                tally.done("send")

    def _tend(self, session: Session, row: int, slowdown: int) -> bool:
        """Whether it is due a snapshot in the ordinary lane. One that is behind is skipped."""
        pace, beat = session.pace, self._board.beat
        if beat < pace.due_beat or not session.is_open:
            return False
        if session.is_behind():
            if beat - pace.due_beat > STALLED_AFTER_S * TICKS_PER_S:
                session.end_as_too_slow()
            elif beat - session.heard_beat > SILENT_BEATS and session.avatar:
                self._board.to_stop.append(session.avatar.id)
                session.heard_beat = NEVER
            return False
        pace.due_beat = beat + pace.stride * slowdown
        if session.news_after != self._published:
            self._post.deliver(session)
        if session.outbox:
            session.flush()
        is_plain = pace.due_beat == beat + 1 and session.mirror is None
        is_current = not session.outbox and session.news_after in (None, self._published)
        if is_plain and is_current and (descriptor := session.link.descriptor()) is not None:
            self._descriptors[row], self._pings[row] = descriptor, beat >= pace.ping_beat
            if beat >= pace.ping_beat:
                pace.pinged(beat)
            next_visit = min(pace.ping_beat, pace.waits_from_beat + 1, beat + TICKS_PER_S)
            self._board.express_until[row] = max(next_visit, beat + 1)
            return False
        if beat >= pace.ping_beat:
            session.ping()
        return not session.outbox

    def _write(self, batch: Batch) -> None:
        self._tally.bytes_sent += int(batch.ends[-1])
        index, packet = 0, self._packet
        while index < len(batch.rows):
            index, sent, size = send_until_one_is_full(
                self._descriptors, self._pings, *batch, index, packet
            )
            if sent < size:
                row, index = int(batch.rows[index]), index + 1
                self._board.express_until[row] = 0
                self._roster.playing[row].link.send_raw(packet[sent:size].tobytes())
