"""Who counts as a member of a faction. A section of wall is its owner's, but is not one."""

import numpy as np
from numpy.typing import NDArray

from warhost.world.bodies import State
from warhost.world.world import World

NO_FACTION = -1


def allegiances(world: World) -> NDArray[np.intp]:
    """By row."""
    factions = world.bodies["faction"].astype(np.intp)
    if world.walls:
        factions[world.walls.rows] = NO_FACTION
    return factions


def count_the_living(world: World) -> NDArray[np.intp]:
    """By faction."""
    living = allegiances(world)[world.bodies["state"] == State.ALIVE.value]
    return np.bincount(living[living != NO_FACTION], minlength=len(world.stances))
