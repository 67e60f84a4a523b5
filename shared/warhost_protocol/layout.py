"""The binary snapshot: a header, each section's rows in the order of `SECTIONS`, and then names.

Everything is little-endian and packed. An entity in view holds a one-byte slot from when it
enters until it leaves, and each snapshot changes the one before it on the same socket.
"""

import numpy as np

SNAPSHOT = 1  # the header's `kind`
MOST_IN_VIEW = 255
UNITS_PER_M = 16
FULL_HEALTH = 255  # 0 is dead; anyone alive has at least 1
FULL_ENERGY = 255
FULL_TURN = 256  # from east, through south
SPEED_UNITS = 100  # to a metre a second
AMOUNT_UNITS = 10  # to a point of health
NO_SLOT = 255
ENDLESS = 65535  # ticks: so many or more
LONGEST_NAME = 128  # bytes
NOTHING_MORE, CASTING, UNDER_EFFECT = range(3)  # a status's `kind`


def _packed(**fields: str) -> np.dtype[np.void]:
    return np.dtype((np.record, list(fields.items())))


LEAVE = _packed(slot="u1")
ENTER = _packed(
    slot="u1",
    id="<i8",
    archetype="<u2",
    faction="u1",
    x="<u2",
    y="<u2",
    facing="u1",
    health="u1",
    intent="<u2",
    name_bytes="u1",
)
STEPPER = _packed(bits="u1")  # one bit a slot, lowest first: those who have a STEP
STEP = _packed(nibbles="u1")  # dx low and dy high, each from -8 to 7
LEAP = _packed(slot="u1", dx="i1", dy="i1")
TURN = _packed(slot="u1", facing="u1")
HEALTH = _packed(slot="u1", health="u1")
INTENT = _packed(slot="u1", intent="<u2")
HIT = _packed(source="u1", target="u1", ability="<u2")
STRIKE = _packed(
    source="u1", target="u1", ability="<u2", flight="<u2", x="<u2", y="<u2", amount="<u4"
)
# An entity's statuses in one snapshot replace all that it had.
STATUS = _packed(slot="u1", kind="u1", what="<u2", ticks="<u2", target="u1", x="<u2", y="<u2")
COOLDOWN = _packed(ability="<u2", ticks="<u2")

SECTIONS = {
    "leaves": LEAVE,
    "enters": ENTER,
    "steppers": STEPPER,
    "steps": STEP,
    "leaps": LEAP,
    "turns": TURN,
    "healths": HEALTH,
    "intents": INTENT,
    "hits": HIT,
    "strikes": STRIKE,
    "statuses": STATUS,
    "cooldowns": COOLDOWN,
}
HEADER = _packed(
    kind="u1", tick="<u4", ack="<u4", energy="u1", speed="<u2", **dict.fromkeys(SECTIONS, "u1")
)
LARGEST_SNAPSHOT = HEADER.itemsize + MOST_IN_VIEW * (
    LONGEST_NAME + sum(each.itemsize for each in SECTIONS.values())
)
