"""What can be heard: the latest blow, and the latest shout, in each patch of the map."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined
from warhost.core.records import record
from warhost.world.bodies import LONG_AGO

PATCH_M = 12

SOUND = record(tick=np.int64, bark_tick=np.int64, x=np.float32, y=np.float32)


class Noise(NamedTuple):
    patches: Annotated[NDArray[Any], SOUND]
    columns: int


def new_noise(width: int, height: int) -> Noise:
    columns = width // PATCH_M + 1
    patches = np.zeros(columns * (height // PATCH_M + 1), SOUND)
    patches["tick"] = patches["bark_tick"] = LONG_AGO
    return Noise(patches, columns)


@inlined
def patch_at(noise: Noise, x: float, y: float) -> int:
    return int(y) // PATCH_M * noise.columns + int(x) // PATCH_M


@inlined
def make_noise(noise: Noise, x: float, y: float, tick: int) -> None:
    sound = noise.patches[patch_at(noise, x, y)]
    sound.tick, sound.x, sound.y = tick, x, y


@helper
def listen(
    noise: Noise, x: float, y: float, within_m: float, since: int
) -> tuple[bool, float, float]:
    """Whether a blow has landed that near since a tick, and where the nearest did."""
    lines = len(noise.patches) // noise.columns
    left, top = int(max(x - within_m, 0.0)) // PATCH_M, int(max(y - within_m, 0.0)) // PATCH_M
    right = min(int(x + within_m) // PATCH_M, noise.columns - 1)
    heard, nearest, at_x, at_y = False, within_m * within_m, x, y
    for line in range(top, min(int(y + within_m) // PATCH_M + 1, lines)):
        for patch in range(line * noise.columns + left, line * noise.columns + right + 1):
            sound = noise.patches[patch]
            if sound.tick >= since and (sound.x - x) ** 2 + (sound.y - y) ** 2 <= nearest:
                heard, nearest = True, (sound.x - x) ** 2 + (sound.y - y) ** 2
                at_x, at_y = sound.x, sound.y
    return heard, at_x, at_y
