"""Threat tables: how much each NPC holds against each enemy.

A table is a chain of entries from one shared pool, so a boss can remember a whole raid while the
NPCs that nobody has hit cost nothing.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined
from warhost.core.records import record
from warhost.world.bodies import NO_ROW, NOBODY, Bodies, living_row

END = 0  # entry 0 is never handed out: its `next` is the first free one
ENTRIES_AN_NPC, SPARE_ENTRIES = 6, 2048
LONGEST_TABLE = 128
TOKEN_THREAT = 0.01  # enough to be on the table

TABLE = record(taunter=np.int64, taunt_until=np.int64, first=np.int32)
ENTRY = record(enemy=np.int64, amount=np.float32, next=np.int32)


class Threat(NamedTuple):
    tables: Annotated[NDArray[Any], TABLE]  # by NPC; empty if no brain in use has a memory
    entries: Annotated[NDArray[Any], ENTRY]


def new_threat(npcs: int) -> Threat:
    entries = np.zeros(npcs * ENTRIES_AN_NPC + SPARE_ENTRIES, ENTRY)
    entries["next"][:-1] = np.arange(1, len(entries))
    return Threat(np.zeros(npcs, TABLE), entries)


@inlined
def threat_of(threat: Threat, row: int, enemy: int) -> float:
    at = threat.tables[row].first if row < len(threat.tables) else END
    while at != END and threat.entries[at].enemy != enemy:
        at = threat.entries[at].next
    return float(threat.entries[at].amount)


@inlined
def taunter_of(threat: Threat, row: int, tick: int) -> int:
    taunted = row < len(threat.tables) and tick < threat.tables[row].taunt_until
    return int(threat.tables[row].taunter) if taunted else NOBODY


@helper
def two_greatest(threat: Threat, row: int) -> tuple[int, int]:
    """The enemies at the top of a table, or NOBODY."""
    entries, best, second = threat.entries, END, END
    at = threat.tables[row].first if row < len(threat.tables) else END
    while at != END:
        if entries[at].amount > entries[best].amount:
            best, second = at, best
        elif entries[at].amount > entries[second].amount:
            second = at
        at = entries[at].next
    return entries[best].enemy, entries[second].enemy


@helper
def add_threat(threat: Threat, row: int, enemy: int, amount: float) -> None:
    """With no room for another entry, the least gives way."""
    if row >= len(threat.tables):
        return
    table, entries = threat.tables[row], threat.entries
    at, least, length = table.first, table.first, 0
    while at != END and entries[at].enemy != enemy:
        least = at if entries[at].amount < entries[least].amount else least
        at, length = entries[at].next, length + 1
    if at == END:
        at = least
        if length < LONGEST_TABLE and entries[END].next != END:
            at = entries[END].next
            entries[END].next, entries[at].next, table.first = entries[at].next, table.first, at
        if at == END:
            return
        entries[at].enemy, entries[at].amount = enemy, 0
    entries[at].amount = max(entries[at].amount + amount, TOKEN_THREAT)


@helper
def taunt(threat: Threat, row: int, taunter: int, until: int) -> None:
    """It only lifts the taunter to the top, so that taunting in turns breeds no threat."""
    if row < len(threat.tables):
        greatest, _ = two_greatest(threat, row)
        behind = threat_of(threat, row, greatest) - threat_of(threat, row, taunter)
        add_threat(threat, row, taunter, behind)
        threat.tables[row].taunter, threat.tables[row].taunt_until = taunter, until


@helper
def drop_threats(threat: Threat, row: int, bodies: Bodies, within_m: float) -> None:
    """Keep only the enemies who are alive and that near. Below zero, keep none."""
    if row >= len(threat.tables):
        return
    table, entries, body = threat.tables[row], threat.entries, bodies[row]
    at, table.first = table.first, END
    last = END
    while at != END:
        following, other = entries[at].next, living_row(bodies, entries[at].enemy)
        squared = (bodies[other].x - body.x) ** 2 + (bodies[other].y - body.y) ** 2
        if other == NO_ROW or squared > within_m * abs(within_m):
            entries[at].next, entries[END].next = entries[END].next, at
            if entries[at].enemy == table.taunter:
                table.taunt_until = 0
        else:
            if last == END:
                table.first = at
            else:
                entries[last].next = at
            last, entries[at].next = at, END
        at = following


@inlined
def clear_threats(threat: Threat, row: int, bodies: Bodies) -> None:
    drop_threats(threat, row, bodies, -1.0)
