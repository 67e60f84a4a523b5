"""Everything that an NPC's facts are read from, and that its actions change."""

from typing import NamedTuple

from warhost.agents.learning.tables import Learning
from warhost.agents.minds import Memories, Minds, Orders, Senses
from warhost.agents.tables import BrainTables
from warhost.core.kernels import inlined
from warhost.core.records import ByteTable, Ints, IntTable
from warhost.terrain.cover import Hiding
from warhost.terrain.ground import Terrain
from warhost.terrain.zones import Zones
from warhost.world.areas import Areas
from warhost.world.factions import Base, Bases
from warhost.world.land import Land
from warhost.world.population import Life, Population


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
    hiding: Hiding
    learning: Learning
    seed: int


@inlined
def refuge(base: Base, life: Life) -> tuple[float, float, float]:
    """Where an NPC falls back to, and how near is near enough: its base, or else its home."""
    return (base.x, base.y, base.radius * 0.5) if base.exists else (life.home_x, life.home_y, 1.0)
