"""Who fights whom, and where each faction is at home."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import kernel
from warhost.core.records import ByteTable, record, table
from warhost.core.schema import Names
from warhost.rules.program import LARGEST
from warhost.terrain.ground import Terrain
from warhost.terrain.lines import length
from warhost.terrain.places import Place
from warhost.world.bodies import Stance
from warhost.world.schema import FactionSpec

BASE = record(x=np.float32, y=np.float32, radius=np.float32, exists=np.bool_)

Base = Annotated[Any, BASE]
Bases = Annotated[NDArray[Any], BASE]


def compile_stances(specs: Mapping[str, FactionSpec], names: Names) -> ByteTable:
    """[faction, other]. Feelings are mutual, whichever of the two declares them."""
    stances = np.eye(len(specs), dtype=np.uint8) * np.uint8(Stance.ALLY)
    for index, spec in enumerate(specs.values()):
        for others, stance in ((spec.allied_with, Stance.ALLY), (spec.hostile_to, Stance.ENEMY)):
            indexes = [names.index("faction", other) for other in others]
            stances[index, indexes] = stances[indexes, index] = stance
    return stances


def compile_bases(
    specs: Mapping[str, FactionSpec], places: Mapping[str, Place], terrain: Terrain
) -> Bases:
    def base(spec: FactionSpec) -> dict[str, Any]:
        if spec.base is None:
            return {}
        x, y = places[spec.base].anchor(terrain)
        return {"x": x, "y": y, "radius": places[spec.base].extent, "exists": True}

    return table(BASE, map(base, specs.values()))


@kernel
def base_distance(base: Base, x: float, y: float) -> float:
    return max(length(x - base.x, y - base.y) - base.radius, 0.0) if base.exists else LARGEST
