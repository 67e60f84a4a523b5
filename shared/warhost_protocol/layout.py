"""The binary snapshot: a header, then each section's rows in the order of `SECTIONS`.

Everything is little-endian and packed. An entity in view holds a one-byte slot from when it
enters until it leaves, and each snapshot changes the one before it on the same socket.
"""

import numpy as np

SNAPSHOT = 1  # the header's `kind`
MOST_IN_VIEW = 255
UNITS_PER_M = 16
FULL_HEALTH = 255  # 0 is dead; anyone alive has at least 1
FULL_ENERGY = 255
NO_SLOT = 255
ENDLESS = 65535  # ticks: so many or more
FULL_TURN = 65536  # from east, through south
NOTHING_MORE, CASTING, UNDER_EFFECT = range(3)  # a status's `kind`


def _packed(**fields: str) -> np.dtype[np.void]:
    return np.dtype((np.record, list(fields.items())))


HEADER = _packed(
    kind="u1",
    tick="<u4",
    energy="u1",
    leaves="u1",
    enters="u1",
    moves="u1",
    changes="u1",
    strikes="u1",
    statuses="u1",
)
LEAVE = _packed(slot="u1")
ENTER = _packed(
    slot="u1", id="<i8", archetype="<u2", faction="u1", x="<u2", y="<u2", health="u1", intent="<u2"
)
MOVE = _packed(slot="u1", dx="i1", dy="i1")
CHANGE = _packed(slot="u1", health="u1", intent="<u2")
STRIKE = _packed(source="u1", target="u1", ability="<u2", flight="<u2", x="<u2", y="<u2")
# An entity's statuses in one snapshot replace all that it had.
STATUS = _packed(
    slot="u1", kind="u1", what="<u2", ticks="<u2", target="u1", x="<u2", y="<u2", facing="<u2"
)

SECTIONS = (LEAVE, ENTER, MOVE, CHANGE, STRIKE, STATUS)
LARGEST_SNAPSHOT = HEADER.itemsize + MOST_IN_VIEW * sum(each.itemsize for each in SECTIONS)
