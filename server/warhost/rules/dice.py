"""Stateless dice: a draw depends on what it is for, never on the order of evaluation."""

from enum import IntEnum

import numpy as np

from warhost.core.kernels import kernel


class Purpose(IntEnum):
    SPOT_X = 0
    SPOT_Y = 1
    NERVE = 2
    ACTION = 3
    TARGET = 4
    WANDER_X = 5
    WANDER_Y = 6
    PLAY = 7
    GOAL = 8
    PLACE = 9
    STORY = 10
    START = 11
    STAT = 12
    LUCK = 13
    PERSONALITY = 14
    WHIM = 15
    IMPULSE = 16
    BARK = 17
    MISS = 18
    RESTART = 19
    FORESIGHT = 24


@kernel
def draw(seed: int, entity: int, purpose: int, counter: int) -> float:
    """Uniform in [0, 1), in steps of 2**-24 so that it stays below 1 as a float32."""
    state = np.uint64(0)
    for part in (seed, purpose, entity, counter):
        # One round of SplitMix64 for each part.
        state = (state ^ np.uint64(part)) + np.uint64(0x9E3779B97F4A7C15)
        state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        state ^= state >> np.uint64(31)
    return float(state >> np.uint64(40)) / (1 << 24)
