"""The event log: what happened during this tick, for the tiers above to read at its end."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import record
from warhost.world.bodies import Body, row_of

NO_FACTION = -1
WHOLE_HEALTH = 1_000_000
# Each kind happens to a body about once a tick at most. Only hooks can use up the rest.
EVENTS_A_ROW, SPARE_EVENTS = 20, 1024


class Happened(IntEnum):
    DIED = 0
    KILLED = 1
    SPAWNED = 2
    HURT = 3
    USED = 4  # `what` is an ability
    INTERRUPTED = 5  # likewise
    FIGHT_BEGAN = 6  # it has taken a target, after a time with none
    FIGHT_ENDED = 7
    RETREATED = 8
    BEGAN = 9  # an action's name
    PHASE = 10
    RESET = 11
    ENTERED = 12  # a place
    LEFT = 13
    FLAGGED = 14
    BARKED = 15  # an occasion and a voice
    SAID = 16  # a line
    ANNOUNCED = 17  # likewise
    DEALT = 18  # damage by a player, in parts of WHOLE_HEALTH
    # From here on the subject is a squad, and the other is a faction.
    ENGAGED = 19
    ROUTED = 20
    WIPED_OUT = 21


# These are frequent, and are only counted unless something asks for them.
ON_REQUEST = {
    *(Happened.KILLED, Happened.HURT, Happened.USED, Happened.INTERRUPTED, Happened.FIGHT_BEGAN),
    *(Happened.FIGHT_ENDED, Happened.RETREATED, Happened.BEGAN, Happened.DEALT),
}

EVENT = record(
    kind=np.int32,
    subject=np.int32,  # a row
    other=np.int32,  # the other party's, or NO_ROW
    what=np.int32,
    x=np.float32,
    y=np.float32,
)

Event = Annotated[Any, EVENT]


class Log(NamedTuple):
    events: Annotated[NDArray[Any], EVENT]
    used: NDArray[np.int64]  # of this tick's events: how many, and then a bit for each kind
    totals: NDArray[np.int64]  # by kind, since the world began
    kept: NDArray[np.bool_]  # by kind


def new_log(rows: int) -> Log:
    events = np.zeros(rows * EVENTS_A_ROW + SPARE_EVENTS, EVENT)
    kept = np.array([kind not in ON_REQUEST for kind in Happened])
    return Log(events, np.zeros(2, np.int64), np.zeros(len(Happened), np.int64), kept)


def ask_for(log: Log, kinds: Iterable[int]) -> None:
    log.kept[list(kinds)] = True


def has_any(log: Log, *kinds: int) -> bool:
    return bool(log.used.item(1) & _bits(kinds))


def events_of(log: Log, *kinds: int) -> NDArray[Any]:
    """Those of this tick so far, in order."""
    if not has_any(log, *kinds):
        return log.events[:0]
    events = log.events[: log.used[0]]
    return np.asarray(events[_bits(kinds) >> events["kind"] & 1 == 1])


@cache
def _bits(kinds: tuple[int, ...]) -> int:
    return sum({1 << kind for kind in kinds})


@inlined
def _note(log: Log, kind: int, subject: int, other: int, what: int, x: float, y: float) -> None:
    log.totals[kind] += 1
    if log.kept[kind] and log.used[0] < len(log.events):
        event = log.events[log.used[0]]
        event.kind, event.subject, event.other, event.what = kind, subject, other, what
        event.x, event.y = x, y
        log.used[0] += 1
        log.used[1] |= 1 << kind


@inlined
def note_body(log: Log, kind: int, body: Body, other: int, what: int) -> None:
    _note(log, kind, row_of(body.id), other, what, body.x, body.y)


@kernel
def note(log: Log, kind: int, squad: int, against: int, x: float, y: float) -> None:
    _note(log, kind, squad, against, 0, x, y)
