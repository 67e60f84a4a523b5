"""Each body's part in a fight: whom it is after, and what it has ready."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined
from warhost.core.records import record
from warhost.core.schema import TICK_S
from warhost.world.kinds import NO_SLOT, Kind

FIGHTER = record(
    target=np.int64,  # an enemy to hit or an ally to help, whenever it is in range
    busy_until=np.int64,
    only_slot=np.int32,  # or NO_SLOT, for the first that is ready and not special
    once=np.bool_,  # `only_slot` is dropped when it has been used
    casting=np.bool_,  # until `busy_until`
    stunned=np.bool_,
)
WOUND = record(attacker=np.int64, tick=np.int64)  # the latest
ENERGY = record(tick=np.int64, spent=np.float32)  # how far below full it was on that tick
# An ability on its way: being cast, in flight, or about to land.
BLOW = record(
    source=np.int64,
    target=np.int64,
    due_tick=np.int64,
    ability=np.uint32,
    x=np.float32,  # the middle of its area, and the way that an arc opens
    y=np.float32,
    facing_x=np.float32,
    facing_y=np.float32,
)

Fighter = Annotated[Any, FIGHTER]
Fighters = Annotated[NDArray[Any], FIGHTER]
Wounds = Annotated[NDArray[Any], WOUND]
Energy = Annotated[Any, ENERGY]
Energies = Annotated[NDArray[Any], ENERGY]
Blow = Annotated[Any, BLOW]
Blows = Annotated[NDArray[Any], BLOW]
Cooldowns = Annotated[NDArray[np.int64], 2]  # [ability slot, row]: the tick when it is ready


@inlined
def aim(fighter: Fighter, target: int, slot: int, once: bool) -> None:
    fighter.target, fighter.only_slot, fighter.once = target, slot, once and slot != NO_SLOT


@inlined
def energy_of(energy: Energy, kind: Kind, tick: int) -> float:
    """Worked out when asked for, so that regaining it costs nothing."""
    regained = (tick - energy.tick) * TICK_S * kind.energy_per_s
    return float(kind.max_energy - max(energy.spent - regained, 0.0))
