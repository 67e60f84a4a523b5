"""Everything that the world tier needs of a world's content."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import ByteTable, Floats, FloatTable, IntTable
from warhost.core.schema import Names
from warhost.terrain.atlas import Atlas
from warhost.terrain.features import Features
from warhost.terrain.ground import Terrain
from warhost.terrain.places import Place
from warhost.terrain.zones import Zones
from warhost.world.abilities import Abilities, Effects
from warhost.world.areas import Areas
from warhost.world.factions import Bases
from warhost.world.kinds import Kinds
from warhost.world.layers import Layers
from warhost.world.schema import PhysicsSpec, PlayersSpec, SpawnSpec
from warhost.world.walls.layout import Layout


@dataclass(frozen=True)
class WorldTables:
    names: Names
    atlas: Atlas
    terrain: Terrain
    zones: Zones
    features: Features
    places: Mapping[str, Place]
    abilities: Abilities
    effects: Effects
    kinds: Kinds
    immunities: FloatTable  # [archetype, effect]
    traits: FloatTable  # [archetype, trait]
    stats: FloatTable  # [archetype, stat]
    spreads: FloatTable  # [archetype, stat]
    learnable: IntTable
    leanings: FloatTable  # [personality, stat]
    faction_traits: FloatTable
    stances: ByteTable  # as declared
    sanctuary: ByteTable  # [y, x]: within a safe area; empty if the world has none
    bases: Bases
    areas: Areas
    layers: Layers
    ground_deposits: Mapping[int, Floats]  # by layer, then zone
    portals: Areas
    start: NDArray[np.int16]  # the x and y of each cell where players may appear
    spawns: Sequence[SpawnSpec]
    spawn_keys: list[str]
    players: PlayersSpec
    physics: PhysicsSpec
    keeps_threat: bool  # some brain in use has a memory
    walls: Layout | None

    @property
    def players_faction(self) -> int:
        return self.names.index("faction", self.players.faction)
