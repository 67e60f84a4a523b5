"""Everything that an NPC's facts are read from, and that its actions change."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.agents.learning.tables import Learning
from warhost.agents.minds import Memories, Minds, Orders, Senses
from warhost.agents.tables import BrainTables
from warhost.core.kernels import inlined
from warhost.core.records import ByteTable, Ints, IntTable
from warhost.terrain.cover import Hiding
from warhost.terrain.ground import Terrain
from warhost.terrain.lines import length
from warhost.terrain.zones import Zones
from warhost.world.areas import Areas
from warhost.world.factions import Base, Bases
from warhost.world.land import Land
from warhost.world.population import Life, Population

BASE_SERVES_M = 250  # those whose homes are further from it fall back to those instead


class Scene(NamedTuple):
    people: Population
    tables: BrainTables
    minds: Minds
    memories: Memories
    senses: Senses
    orders: Orders
    patient_of: Ints  # by row
    crowds: IntTable  # [whether they are enemies, row]: how many have it as their target
    places_in_crowd: Ints  # by row: how many came before it
    stances: ByteTable
    sanctuary: ByteTable
    bases: Bases
    areas: Areas
    land: Land
    zones: Zones
    terrain: Terrain
    askers: Annotated[NDArray[np.uint32], 2]  # scratch space for `judge`
    hiding: Hiding
    learning: Learning
    seed: int


@inlined
def refuge(base: Base, life: Life) -> tuple[float, float, float]:
    """Where an NPC falls back to, and how near is near enough: its base, or else its home."""
    serves = base.exists and length(base.x - life.home_x, base.y - life.home_y) <= BASE_SERVES_M
    return (base.x, base.y, base.radius * 0.5) if serves else (life.home_x, life.home_y, 1.0)
