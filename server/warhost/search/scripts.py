"""Scripts: fixed rules that give a unit its order. And battles played on by them."""

import math
from enum import IntEnum

from warhost.core.kernels import helper, inlined
from warhost.rules.dice import Purpose, draw
from warhost.search.battle import (
    FOREVER,
    MOST_UNITS,
    STEP,
    WAIT,
    WAYS,
    Battle,
    Unit,
    can_step,
    carry_out,
    is_over,
    list_orders,
    squared_gap,
    step_length,
)
from warhost.search.model import Model

NO_TARGET = -1


class Script(IntEnum):
    RANDOM = 0
    ATTACK_CLOSEST = 1
    ATTACK_WEAKEST = 2
    KITING = 3
    ATTACK_VALUE = 4
    NOK_AV = 5  # attack value, with no overkill
    KITING_AV = 6
    CLUSTER = 7  # closes ranks and never attacks, so it is of use only within a search
    SEARCHED = 8  # a tree search has given it one order; after that it plays NOK-AV


@inlined
def follow(battle: Battle, side: int, script: int) -> None:
    for index in range(battle.counts[side]):
        battle.units[side, index].script = script


@inlined
def roll(battle: Battle, side: int, place: int, faces: int) -> int:
    """A whole number below `faces`, for one unit at this moment."""
    return int(faces * draw(battle.seed, side * MOST_UNITS + place, Purpose.ACTION, battle.now))


@inlined
def best_target(battle: Battle, side: int, unit: Unit, script: int) -> int:
    """The enemy in reach that a script would attack. A tie goes to whichever is free first."""
    best, lowest, soonest = NO_TARGET, math.inf, FOREVER
    for index in range(battle.counts[1 - side]):
        enemy = battle.units[1 - side, index]
        gap = squared_gap(unit, enemy)
        health = enemy.unbooked if script == Script.NOK_AV else enemy.health
        if script == Script.ATTACK_CLOSEST or script == Script.KITING:
            cost = float(gap)
        elif script == Script.ATTACK_WEAKEST:
            cost = health
        else:
            cost = health * enemy.ticks_per_point
        better = (cost < lowest) | ((cost == lowest) & (enemy.free_at < soonest))
        if better & (gap <= unit.reach_squared) & (health > 0):
            best, lowest, soonest = index, cost, enemy.free_at
    return best


@inlined
def nearest_enemy(battle: Battle, side: int, unit: Unit) -> Unit:
    # The index rides in the low bits, so that one running minimum finds both.
    least = 1 << 62
    for index in range(battle.counts[1 - side]):
        least = min(least, squared_gap(unit, battle.units[1 - side, index]) * MOST_UNITS + index)
    return battle.units[1 - side, least & (MOST_UNITS - 1)]


@inlined
def _step_along(model: Model, battle: Battle, side: int, unit: Unit, dx: int, dy: int) -> int:
    """The legal step that goes furthest in a direction, or WAIT if there is none."""
    if dx == 0 and dy == 0:  # any way would do, but the same one for both sides would favour one
        dx = 2 * side - 1
    length = step_length(model.types[unit.archetype], unit, battle.now)
    order, furthest = WAIT, -(1 << 62)
    for way in range(len(WAYS)):
        gain = WAYS[way][0] * dx + WAYS[way][1] * dy
        if (gain > furthest) & can_step(battle, unit, way, length):
            order, furthest = STEP + way, gain
    return order


@inlined
def _fighting_order(model: Model, battle: Battle, side: int, unit: Unit, script: int) -> int:
    ready = unit.ready_at <= battle.now
    target = best_target(battle, side, unit, script) if ready else NO_TARGET
    if target != NO_TARGET:
        return target
    enemy, sign = nearest_enemy(battle, side, unit), 1
    if not ready and squared_gap(unit, enemy) <= unit.reach_squared:
        if script != Script.KITING and script != Script.KITING_AV:
            return WAIT
        sign = -1
    dx, dy = sign * (enemy.x - unit.x), sign * (enemy.y - unit.y)
    return _step_along(model, battle, side, unit, dx, dy)


@helper
def _order_by_script(model: Model, battle: Battle, side: int, unit: Unit) -> int:
    if unit.script == Script.SEARCHED:
        unit.script = Script.NOK_AV
        return int(unit.order)
    if unit.script == Script.RANDOM:
        choices = list_orders(model, battle, side, unit)
        return int(battle.legal[roll(battle, side, unit.place, choices)])
    if unit.script == Script.CLUSTER:
        dx = dy = 0
        for index in range(battle.counts[side]):
            dx += battle.units[side, index].x - unit.x
            dy += battle.units[side, index].y - unit.y
        return _step_along(model, battle, side, unit, dx, dy)
    return _fighting_order(model, battle, side, unit, unit.script)


@helper
def give_orders(model: Model, battle: Battle, side: int) -> None:
    """Each free unit of a side takes an order from its script. Every attack is booked."""
    for index in range(battle.counts[1 - side]):
        battle.units[1 - side, index].unbooked = battle.units[1 - side, index].health
    for index in range(battle.counts[side]):
        unit = battle.units[side, index]
        if unit.free_at != battle.now:
            continue
        if unit.script == Script.NOK_AV:  # nearly all of a playout, so it has a copy of its own
            unit.order = _fighting_order(model, battle, side, unit, Script.NOK_AV)
        else:
            unit.order = _order_by_script(model, battle, side, unit)
        if unit.order < STEP:
            target = battle.units[1 - side, unit.order]
            target.unbooked -= model.damage[unit.archetype, target.archetype]


@helper
def play(model: Model, battle: Battle, until_tick: int, until_round: int) -> int:
    """Everyone follows their script until either limit, or the end. Returns the work done."""
    work = 0
    while battle.now < until_tick and battle.rounds < until_round and not is_over(battle):
        for side in range(2):
            if battle.free_at[side] == battle.now:
                give_orders(model, battle, side)
        work += carry_out(model, battle)
    return work
