"""The space in which one snapshot is put together."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined
from warhost.core.records import Bytes, ByteTable
from warhost_protocol import layout
from warhost_protocol.layout import MOST_IN_VIEW

OUT_OF_VIEW, NO_SLOT_YET = 0, -1  # in `slot_of`, where slots count from 1
PARTS = (layout.HEADER, *layout.SECTIONS.values())
ROW_BYTES = tuple(each.itemsize for each in PARTS)
COUNTS_AT = layout.HEADER.itemsize - len(layout.SECTIONS)


class Draft(NamedTuple):
    """One snapshot's parts while it is written. `raw` is the same memory, a line to a part."""

    header: Annotated[NDArray[Any], layout.HEADER]
    leaves: Annotated[NDArray[Any], layout.LEAVE]
    enters: Annotated[NDArray[Any], layout.ENTER]
    steppers: Annotated[NDArray[Any], layout.STEPPER]
    steps: Annotated[NDArray[Any], layout.STEP]
    leaps: Annotated[NDArray[Any], layout.LEAP]
    turns: Annotated[NDArray[Any], layout.TURN]
    healths: Annotated[NDArray[Any], layout.HEALTH]
    intents: Annotated[NDArray[Any], layout.INTENT]
    hits: Annotated[NDArray[Any], layout.HIT]
    strikes: Annotated[NDArray[Any], layout.STRIKE]
    statuses: Annotated[NDArray[Any], layout.STATUS]
    cooldowns: Annotated[NDArray[Any], layout.COOLDOWN]
    raw: ByteTable


def new_draft() -> Draft:
    rows = MOST_IN_VIEW + 1  # a row is written before it is known to be wanted
    raw = np.zeros((len(PARTS), rows * max(ROW_BYTES)), np.uint8)
    parts = [np.frombuffer(line, each, rows) for line, each in zip(raw, PARTS, strict=True)]
    return Draft._make([*parts, raw])


@inlined
def copy_out(draft: Draft, out: Bytes, end: int) -> int:
    """Append the parts to `out`, and return its new end."""
    for part in range(len(ROW_BYTES)):
        size = ROW_BYTES[part] * (int(draft.raw[0, COUNTS_AT + part - 1]) if part else 1)
        for byte in range(size):
            out[np.uint64(end + byte)] = draft.raw[part, byte]
        end += size
    return end
