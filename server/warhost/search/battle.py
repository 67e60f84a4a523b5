"""The forward model's state and rules: orders that take time, carried out all at once."""

from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined
from warhost.core.records import record
from warhost.search.model import Model, UnitType

MOST_UNITS = 64  # a side
LONGEST_STEP = 16  # pixels
PASS_TICKS = 20  # for a unit that can do nothing
STALEMATE_ROUNDS = 200  # in which nobody is hurt
FOREVER = (1 << 31) - 1

# An order below STEP attacks the enemy at that index. The next four step in these directions.
STEP = MOST_UNITS
WAYS = ((-1, 0), (1, 0), (0, 1), (0, -1))
WAIT = STEP + len(WAYS)


class Did(IntEnum):
    NOTHING = 0
    STOOD = 1  # it attacked, or waited to
    STEPPED = 2


UNIT = record(
    x=np.int32,  # pixels, as of now
    y=np.int32,
    health=np.float32,
    unbooked=np.float32,  # its health, less the attacks ordered on it in this round
    ticks_per_point=np.float32,  # of the damage that it deals
    free_at=np.int32,  # when it takes its next order
    ready_at=np.int32,  # when it can next attack
    reach_squared=np.int32,
    from_x=np.int32,  # this and the next four describe its latest step
    from_y=np.int32,
    set_off_at=np.int32,
    step_x=np.int8,
    step_y=np.int8,
    archetype=np.uint16,
    place=np.uint8,  # its index at the start, before the dead were dropped
    script=np.uint8,
    order=np.uint8,
    did=np.uint8,
)
BATTLE = record(
    units=(UNIT, (2, MOST_UNITS)),  # first, because numpy does not align a nested record
    seed=np.int64,
    now=np.int32,
    rounds=np.int32,  # played so far
    hurt_round=np.int32,  # the latest in which anyone was hurt
    width=np.int32,
    height=np.int32,
    counts=(np.int32, 2),  # of the living. This and the next two are by side
    free_at=(np.int32, 2),  # the earliest among its units
    steps=(np.int32, 2),
    chose_last=np.int32,  # this and the next are for tree searches, where sides choose in turn
    holding=np.bool_,  # that side's orders wait for the other's
    legal=(np.uint8, WAIT + 1),  # scratch space for `list_orders`
)

Unit = Annotated[Any, UNIT]
Battle = Annotated[Any, BATTLE]
Battles = Annotated[NDArray[Any], BATTLE]


@inlined
def clear_field(battle: Battle, width: int, height: int, seed: int) -> None:
    battle.seed, battle.width, battle.height = seed, width, height
    battle.now = battle.rounds = battle.hurt_round = 0
    for side in range(2):
        battle.counts[side] = battle.free_at[side] = battle.steps[side] = 0


@inlined
def enlist(model: Model, battle: Battle, side: int, archetype: int, x: int, y: int) -> Unit:
    """Add a unit that is whole, free and ready."""
    unit, kind = battle.units[side, battle.counts[side]], model.types[archetype]
    unit.archetype, unit.place, unit.x, unit.y = archetype, battle.counts[side], x, y
    unit.health, unit.ticks_per_point = kind.max_health, 1 / kind.damage_per_tick
    unit.reach_squared, unit.did = kind.reach * kind.reach, Did.NOTHING
    unit.free_at = unit.ready_at = 0
    battle.counts[side] += 1
    return unit


@helper
def copy_battle(battle: Battle, copy: Battle) -> None:
    copy.seed, copy.width, copy.height = battle.seed, battle.width, battle.height
    copy.now, copy.rounds, copy.hurt_round = battle.now, battle.rounds, battle.hurt_round
    copy.chose_last, copy.holding = battle.chose_last, battle.holding
    for side in range(2):
        copy.counts[side], copy.free_at[side] = battle.counts[side], battle.free_at[side]
        copy.steps[side] = battle.steps[side]
        for index in range(battle.counts[side]):
            copy.units[side, index] = battle.units[side, index]


@inlined
def is_over(battle: Battle) -> bool:
    wiped_out = battle.counts[0] == 0 or battle.counts[1] == 0
    return bool(wiped_out or battle.rounds - battle.hurt_round >= STALEMATE_ROUNDS)


@inlined
def squared_gap(unit: Unit, other: Unit) -> int:
    dx, dy = int(other.x) - int(unit.x), int(other.y) - int(unit.y)
    return dx * dx + dy * dy


@inlined
def step_length(kind: UnitType, unit: Unit, now: int) -> int:
    """No further than it can go before its weapon is ready. 0 if it cannot move."""
    spare_ticks = unit.ready_at - now if unit.ready_at > now else kind.cooldown_ticks
    return min(max(int(spare_ticks * kind.speed), 1), LONGEST_STEP) if kind.speed > 0 else 0


@inlined
def can_step(battle: Battle, unit: Unit, way: int, length: int) -> bool:
    x, y = unit.x + WAYS[way][0] * length, unit.y + WAYS[way][1] * length
    return bool((length > 0) & (x >= 0) & (x <= battle.width) & (y >= 0) & (y <= battle.height))


@helper
def list_orders(model: Model, battle: Battle, side: int, unit: Unit) -> int:
    """Put a free unit's legal orders in `battle.legal`, and return how many: one at least."""
    count, ready = 0, unit.ready_at <= battle.now
    for index in range(battle.counts[1 - side] if ready else 0):
        battle.legal[count] = index
        count += squared_gap(unit, battle.units[1 - side, index]) <= unit.reach_squared
    length = step_length(model.types[unit.archetype], unit, battle.now)
    for way in range(len(WAYS)):
        battle.legal[count] = STEP + way
        count += can_step(battle, unit, way, length)
    battle.legal[count] = WAIT
    return count if ready and count > 0 else count + 1


@inlined
def _attack(model: Model, battle: Battle, unit: Unit, target: Unit) -> None:
    kind, before = model.types[unit.archetype], target.health
    target.health -= model.damage[unit.archetype, target.archetype]
    if target.health < before:
        battle.hurt_round = battle.rounds
    lock = kind.repeat_lock_ticks if unit.did == Did.STOOD else kind.first_lock_ticks
    penalty = kind.move_penalty_ticks if unit.did == Did.STEPPED else 0
    unit.free_at, unit.ready_at = battle.now + lock, battle.now + kind.cooldown_ticks + penalty
    unit.did = Did.STOOD


@inlined
def _step(kind: UnitType, unit: Unit, way: int, now: int) -> None:
    length = step_length(kind, unit, now)
    unit.from_x, unit.from_y, unit.set_off_at = unit.x, unit.y, now
    unit.step_x, unit.step_y = WAYS[way][0] * length, WAYS[way][1] * length
    unit.free_at, unit.did = now + max(int(length / kind.speed), 1), Did.STEPPED


@inlined
def _obey(model: Model, battle: Battle, side: int, unit: Unit) -> None:
    if unit.order < STEP:
        _attack(model, battle, unit, battle.units[1 - side, unit.order])
    elif unit.order < WAIT:
        _step(model.types[unit.archetype], unit, unit.order - STEP, battle.now)
        battle.steps[side] += 1
    elif unit.ready_at > battle.now:
        unit.free_at, unit.did = unit.ready_at, Did.STOOD
    else:
        unit.free_at, unit.did = battle.now + PASS_TICKS, Did.NOTHING


@inlined
def _drop_the_dead(battle: Battle, side: int) -> None:
    living, soonest = 0, FOREVER
    for index in range(battle.counts[side]):
        unit = battle.units[side, index]
        if unit.health > 0:
            soonest = min(soonest, unit.free_at)
            if living < index:
                battle.units[side, living] = unit
            living += 1
    battle.counts[side], battle.free_at[side] = living, soonest


@inlined
def _walk_on(unit: Unit, now: int) -> None:
    share = (now - unit.set_off_at) / (unit.free_at - unit.set_off_at)
    unit.x, unit.y = unit.from_x + int(unit.step_x * share), unit.from_y + int(unit.step_y * share)


@helper
def carry_out(model: Model, battle: Battle) -> int:
    """Every free unit obeys its order, even one killed meanwhile, and time jumps to the next.

    Returns how many acted, which is the unit that all work is counted in.
    """
    acted, now = 0, battle.now
    battle.rounds += 1
    for side in range(2):
        for index in range(battle.counts[side] if battle.free_at[side] == now else 0):
            unit = battle.units[side, index]
            if unit.free_at == now:
                _obey(model, battle, side, unit)
                acted += 1
    for side in range(2):
        _drop_the_dead(battle, side)
    if battle.counts[0] > 0 and battle.counts[1] > 0:
        battle.now = now = min(battle.free_at[0], battle.free_at[1])
        for side in range(2):
            for index in range(battle.counts[side]):
                if battle.units[side, index].did == Did.STEPPED:
                    _walk_on(battle.units[side, index], now)
    return acted
