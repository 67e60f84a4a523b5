"""The event log: what happened during this tick, for the tiers above to read at its end."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import kernel
from warhost.core.records import record

NO_FACTION = -1
MOST_EVENTS_A_ROW = 6  # a body dies, spawns and retreats once a tick at most; its squad adds three


class Happened(IntEnum):
    DIED = 0
    SPAWNED = 1
    RETREATED = 2
    # From here on the subject is a squad.
    SET_OUT = 3
    ARRIVED = 4
    ENGAGED = 5
    DISENGAGED = 6
    ROUTED = 7
    WIPED_OUT = 8


EVENT = record(
    kind=np.int32,
    subject=np.int32,  # a row or a squad
    against=np.int32,  # the other side's faction
    x=np.float32,
    y=np.float32,
)


class Log(NamedTuple):
    events: Annotated[NDArray[Any], EVENT]
    used: NDArray[np.int64]  # one number: events this tick
    totals: NDArray[np.int64]  # by kind, since the world began


def new_log(rows: int) -> Log:
    events = np.zeros(rows * MOST_EVENTS_A_ROW, EVENT)
    return Log(events, np.zeros(1, np.int64), np.zeros(len(Happened), np.int64))


@kernel
def note(log: Log, kind: int, subject: int, against: int, x: float, y: float) -> None:
    event = log.events[log.used[0]]
    event.kind, event.subject, event.against, event.x, event.y = kind, subject, against, x, y
    log.used[0] += 1
    log.totals[kind] += 1
