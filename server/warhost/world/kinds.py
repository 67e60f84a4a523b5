"""Archetypes, as the table that kernels read."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined
from warhost.core.records import record
from warhost.world.bodies import Body

MOST_ABILITIES = 8
NO_SLOT = -1

KIND = record(
    max_health=np.float32,
    speed=np.float32,
    recovery=np.float32,  # share of full health regained a second, once left alone
    dps=np.float32,  # of its most damaging ability
    healing=np.float32,  # a second, of its best heal
    output=np.float32,  # the sum of those two
    reach=np.float32,  # of its most damaging ability: where it stops to fight
    heal_reach=np.float32,
    longest_reach=np.float32,
    shield_m=np.float32,  # the width that it covers for allies behind it
    max_energy=np.float32,
    energy_per_s=np.float32,
    ability_count=np.int32,
    abilities=(np.uint32, MOST_ABILITIES),
)

Kind = Annotated[Any, KIND]
Kinds = Annotated[NDArray[Any], KIND]


@inlined
def strength_of(body: Body, kinds: Kinds) -> float:
    """What a body is worth in a fight: how long it lasts times what it does meanwhile."""
    return float(body.health * kinds[body.archetype].output)


@inlined
def slot_of(kind: Kind, ability: int) -> int:
    """Where an archetype keeps an ability, or NO_SLOT if it lacks it."""
    for slot in range(kind.ability_count):
        if kind.abilities[slot] == ability:
            return slot
    return NO_SLOT
