"""Places worth considering: the peaks of an influence layer."""

import numpy as np

from warhost.core.records import Ints
from warhost.world.land import ZoneFact
from warhost.world.world import World

MOST_PEAKS = 64  # of each layer
MOST_SIFTED = 4096


def peaks(world: World, layer: int, faction: int, site_size: float) -> Ints:
    """The highest zone in each square of `site_size`, highest first."""
    values = world.influence.read(ZoneFact.INFLUENCE, layer, faction)
    zones = np.flatnonzero(values > 0)
    if len(zones) > MOST_SIFTED:
        zones = zones[values[zones] >= np.partition(values[zones], -MOST_SIFTED)[-MOST_SIFTED]]
    zones = zones[np.argsort(-values[zones], kind="stable")]
    spots = world.tables.zones.spots[zones]
    squares = (spots["y"] // site_size).astype(np.int64) << 32 | (spots["x"] // site_size).astype(
        np.int64
    )
    _, firsts = np.unique(squares, return_index=True)
    return zones[np.sort(firsts)[:MOST_PEAKS]].astype(np.int32)
