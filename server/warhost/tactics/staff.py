"""What the squads' kernels share beside the field itself."""

from typing import NamedTuple

from warhost.core.records import ByteTable, FloatTable
from warhost.rules.program import Rulebook
from warhost.tactics.detours import Flood
from warhost.tactics.tables import Drills, Plays
from warhost.world.neighbours import Found, Grid


class Staff(NamedTuple):
    """The rules that squads go by, and scratch space."""

    drills: Drills
    plays: Plays
    stances: ByteTable
    book: Rulebook
    sheet: FloatTable
    flood: Flood
    grid: Grid
    found: Found
    first_player: int
    seed: int
