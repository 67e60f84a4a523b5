"""The space in which one snapshot is put together, and what its player was last sent."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import record
from warhost_protocol import layout
from warhost_protocol.layout import MOST_IN_VIEW

OUT_OF_VIEW, NO_SLOT_YET = 0, -1  # in `slot_of`, where slots count from 1
PARTS = (layout.HEADER, *layout.SECTIONS)
ROW_BYTES = tuple(each.itemsize for each in PARTS)

SENT = record(
    id=np.int64, x=np.uint16, y=np.uint16, intent=np.uint16, health=np.uint8, revision=np.uint8
)

Sent = Annotated[NDArray[Any], SENT]


class Draft(NamedTuple):
    """One snapshot's parts while it is written. `raw` is the same memory, a line to a part."""

    header: Annotated[NDArray[Any], layout.HEADER]
    leaves: Annotated[NDArray[Any], layout.LEAVE]
    enters: Annotated[NDArray[Any], layout.ENTER]
    moves: Annotated[NDArray[Any], layout.MOVE]
    changes: Annotated[NDArray[Any], layout.CHANGE]
    strikes: Annotated[NDArray[Any], layout.STRIKE]
    statuses: Annotated[NDArray[Any], layout.STATUS]
    raw: Annotated[NDArray[np.uint8], 2]


def new_draft() -> Draft:
    raw = np.zeros((len(PARTS), MOST_IN_VIEW * max(ROW_BYTES)), np.uint8)
    parts = [np.frombuffer(line, each, MOST_IN_VIEW) for line, each in zip(raw, PARTS, strict=True)]
    return Draft._make([*parts, raw])
