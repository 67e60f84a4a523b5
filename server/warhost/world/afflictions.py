"""Timed effects: which each body is under, and what they do to it."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined
from warhost.core.records import Bytes, FloatTable, record
from warhost.core.schema import TICKS_PER_S
from warhost.world.abilities import Effects
from warhost.world.fighters import Fighter
from warhost.world.motors import Motor

MOST_HELD = 8  # on one body; one more displaces whichever would end first
PULSE_TICKS = TICKS_PER_S
NOT_HELD = -1

HELD = record(
    source=np.int64, until=np.int64, pulse_tick=np.int64, effect=np.int32, shield=np.float32
)


class Afflictions(NamedTuple):
    effects: Effects
    immunities: FloatTable  # [archetype, effect]
    counts: Bytes  # by row
    held: Annotated[NDArray[Any], HELD]  # MOST_HELD to a row
    revisions: Bytes  # by row: it changes with the body's effects or cast, which views then resend


def new_afflictions(effects: Effects, immunities: FloatTable, rows: int) -> Afflictions:
    counts, revisions = np.zeros((2, rows), np.uint8)
    return Afflictions(effects, immunities, counts, np.zeros(rows * MOST_HELD, HELD), revisions)


@inlined
def find_held(afflictions: Afflictions, row: int, effect: int) -> int:
    """An index into `held`, or NOT_HELD."""
    for index in range(row * MOST_HELD, row * MOST_HELD + afflictions.counts[row]):
        if afflictions.held[index].effect == effect:
            return index
    return NOT_HELD


@helper
def restate(afflictions: Afflictions, row: int, motor: Motor, fighter: Fighter) -> None:
    """Call it whenever a body's effects or cast have changed."""
    speed, stunned = 1.0, False
    for index in range(row * MOST_HELD, row * MOST_HELD + afflictions.counts[row]):
        effect = afflictions.effects[afflictions.held[index].effect]
        speed, stunned = speed * effect.speed, stunned or effect.stuns
    fighter.stunned = stunned
    motor.haste = -100 if stunned or fighter.casting else round(100 * min(speed, 2.0)) - 100
    afflictions.revisions[row] = (afflictions.revisions[row] + 1) & 255


@helper
def hold(
    afflictions: Afflictions, row: int, effect: int, source: int, until: int, tick: int
) -> None:
    """An effect that is held already is renewed, and does not stack."""
    index, first = find_held(afflictions, row, effect), row * MOST_HELD
    if index == NOT_HELD:
        index = first + afflictions.counts[row]
        if afflictions.counts[row] < MOST_HELD:
            afflictions.counts[row] += 1
        else:
            index = first
            for other in range(first, first + MOST_HELD):
                if afflictions.held[other].until < afflictions.held[index].until:
                    index = other
        afflictions.held[index].pulse_tick, afflictions.held[index].until = tick + PULSE_TICKS, 0
    held = afflictions.held[index]
    held.effect, held.source, held.until = effect, source, max(held.until, until)
    held.shield = afflictions.effects[effect].shield


@inlined
def release(afflictions: Afflictions, row: int, index: int) -> None:
    afflictions.counts[row] -= 1
    afflictions.held[index] = afflictions.held[row * MOST_HELD + afflictions.counts[row]]


@helper
def factors(afflictions: Afflictions, row: int) -> tuple[float, float, bool]:
    """On the damage that a body deals and that it takes, and whether it is immune."""
    dealt, taken, immune = 1.0, 1.0, False
    for index in range(row * MOST_HELD, row * MOST_HELD + afflictions.counts[row]):
        effect = afflictions.effects[afflictions.held[index].effect]
        dealt, taken, immune = dealt * effect.dealt, taken * effect.taken, immune or effect.immune
    return dealt, taken, immune


@helper
def absorb(afflictions: Afflictions, row: int, damage: float, tick: int) -> float:
    """What gets past a body's shields. One that is used up ends."""
    for index in range(row * MOST_HELD, row * MOST_HELD + afflictions.counts[row]):
        held = afflictions.held[index]
        if held.shield > 0:
            soaked = min(held.shield, damage)
            held.shield, damage = held.shield - soaked, damage - soaked
            held.until = held.until if held.shield > 0 else tick
    return damage
