"""The lay of the land. A vast map takes seconds to analyse, so it is never done beside a tick."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.terrain.atlas import Atlas
from warhost.terrain.features import Features
from warhost.terrain.regions import Chokepoint, Region

LONGEST_SIDE = 512


class Lay(NamedTuple):
    step: int  # cells to each of `region_at`
    region_at: NDArray[np.int32]
    regions: list[Region]
    chokepoints: list[Chokepoint]
    features: Features


def lay_of(atlas: Atlas) -> Lay:
    found = atlas.analysis
    step = math.ceil(max(found.region_at.shape) / LONGEST_SIDE)
    coarse = found.region_at[::step, ::step].copy()
    return Lay(step, coarse, found.regions, found.chokepoints, atlas.features)
