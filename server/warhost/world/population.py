"""Everything that the world keeps for each body, in arrays that share their rows."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import record
from warhost.world.abilities import Abilities
from warhost.world.afflictions import Afflictions
from warhost.world.aiming import Gunnery
from warhost.world.bodies import Bodies
from warhost.world.fighters import Blows, Cooldowns, Energies, Fighters, Wounds
from warhost.world.kinds import Kinds
from warhost.world.motors import Motors
from warhost.world.qualities import Qualities
from warhost.world.threat import Threat

LIFE = record(
    died_tick=np.int64,
    respawned_tick=np.int64,  # LONG_AGO in a first life
    respawn_ticks=np.int64,  # or NEVER
    home_x=np.float32,
    home_y=np.float32,
    held=np.bool_,  # written by tactics: wait for the squad to come home
    is_player=np.bool_,  # who returns as themselves, where an NPC is replaced
)

Life = Annotated[Any, LIFE]
Lives = Annotated[NDArray[Any], LIFE]


class Population(NamedTuple):
    bodies: Bodies
    motors: Motors
    fighters: Fighters
    wounds: Wounds
    lives: Lives
    cooldowns: Cooldowns
    energies: Energies
    casts: Blows
    gunnery: Gunnery
    afflictions: Afflictions
    threat: Threat
    qualities: Qualities
    kinds: Kinds
    abilities: Abilities
