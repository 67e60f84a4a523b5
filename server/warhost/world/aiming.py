"""Where a shot at an area really falls: as far as it was lobbed, and less wide with practice."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper
from warhost.core.records import ByteTable, record
from warhost.rules.dice import Purpose, draw
from warhost.terrain.lines import length
from warhost.world.abilities import NO_STAT, Ability
from warhost.world.bodies import Body, row_of
from warhost.world.fighters import Blow
from warhost.world.qualities import Qualities, stat_of

GUNNERY = record(
    body=np.int64,  # the id it belongs to
    target=np.int64,
    lands_tick=np.int64,  # this and the next are of its latest shot
    shot_m=np.float32,
    practice=np.int32,  # shots at that target
    loosed=np.int32,  # in all
)

Gunner = Annotated[Any, GUNNERY]
Gunnery = Annotated[NDArray[Any], GUNNERY]


@helper
def go_astray(
    blow: Blow,
    ability: Ability,
    body: Body,
    gunner: Gunner,
    qualities: Qualities,
    ground: ByteTable,
    tick: int,
) -> None:
    """Move the middle of a blow that has been aimed true."""
    if gunner.body != body.id:
        gunner.body, gunner.target, gunner.shot_m = body.id, blow.target, 0
        gunner.practice = 0
    if gunner.target != blow.target:
        gunner.target, gunner.practice = blow.target, 0
    x, y = float(blow.x), float(blow.y)
    if ability.lobs != NO_STAT:
        metres = min(max(stat_of(qualities, body, row_of(body.id), ability.lobs), 0), ability.range)
        share = metres / max(length(x - body.x, y - body.y), 1e-6)
        x, y = body.x + (x - body.x) * share, body.y + (y - body.y) * share
    wide_m = ability.least_miss + ability.first_miss * ability.miss_kept**gunner.practice
    angle = 2 * math.pi * draw(qualities.seed, body.id, Purpose.MISS, tick)
    blow.x = min(max(x + wide_m * math.cos(angle), 0), ground.shape[1] - 0.5)
    blow.y = min(max(y + wide_m * math.sin(angle), 0), ground.shape[0] - 0.5)
    gunner.practice += 1
