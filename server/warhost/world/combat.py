"""Abilities in use. All of a tick's strikes are chosen before any lands."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import ByteTable, record
from warhost.core.schema import TICK_S
from warhost.terrain.lines import is_clear, length
from warhost.world.bodies import NO_ROW, NOBODY, Bodies, Body, Stance, living_row
from warhost.world.kinds import Abilities, Kinds
from warhost.world.motors import Mode, Motor, Motors

ANY_ABILITY = -1

FIGHTER = record(
    target=np.int64,  # an enemy to hit or an ally to heal, whenever it is in range
    busy_until=np.int64,
    only_slot=np.int32,  # or ANY_ABILITY, for the first that is ready
)
WOUND = record(attacker=np.int64, tick=np.int64)  # the latest
STRIKE = record(source=np.uint32, target=np.uint32, ability=np.uint32)

Fighter = Annotated[Any, FIGHTER]
Fighters = Annotated[NDArray[Any], FIGHTER]
Wounds = Annotated[NDArray[Any], WOUND]
Strikes = Annotated[NDArray[Any], STRIKE]
Cooldowns = Annotated[NDArray[np.int64], 2]  # [ability slot, row]: the tick when it is ready


@inlined
def _is_outrun(body: Body, motor: Motor, target: Body, its_motor: Motor, speed: float) -> bool:
    """Whether a body is running after a target that is running away: it must catch up to strike."""
    dx, dy = target.x - body.x, target.y - body.y
    running = length(dx, dy) * speed * TICK_S / 2
    pursues = (motor.mode == Mode.CHASE) & (motor.step_x * dx + motor.step_y * dy > running)
    return bool(pursues & (its_motor.step_x * dx + its_motor.step_y * dy > running))


@kernel
def choose_strikes(
    bodies: Bodies,
    motors: Motors,
    fighters: Fighters,
    cooldowns: Cooldowns,
    kinds: Kinds,
    abilities: Abilities,
    stances: ByteTable,
    cover: ByteTable,
    room: ByteTable,
    strikes: Strikes,
    tick: int,
) -> int:
    """Fill `strikes`, in order of source, and return how many there are."""
    count = 0
    for row in range(len(bodies)):
        fighter = fighters[row]
        if (fighter.target == NOBODY) | (tick < fighter.busy_until):
            continue
        target_row = living_row(bodies, fighter.target)
        if target_row == NO_ROW:
            continue
        body, target = bodies[row], bodies[target_row]
        kind = kinds[body.archetype]
        squared = (target.x - body.x) ** 2 + (target.y - body.y) ** 2
        if squared > kind.longest_reach * kind.longest_reach:
            continue
        if _is_outrun(body, motors[row], target, motors[target_row], kind.speed):
            continue
        stance = stances[body.faction, target.faction]
        to_heal = stance == Stance.ALLY and target.health < kinds[target.archetype].max_health
        for slot in range(kind.ability_count):
            ability = abilities[kind.abilities[slot]]
            suits = to_heal if ability.heals else stance == Stance.ENEMY
            wanted = fighter.only_slot == ANY_ABILITY or fighter.only_slot == slot
            in_range = squared <= ability.range * ability.range
            if not (suits and wanted and in_range and tick >= cooldowns[slot, row]):
                continue
            if is_clear(cover, room, body.x, body.y, target.x, target.y):
                cooldowns[slot, row] = tick + ability.cooldown_ticks
                fighter.busy_until = tick + ability.busy_ticks
                strike = strikes[count]
                strike.source, strike.target, strike.ability = row, target_row, kind.abilities[slot]
                count += 1
            break
    return count


@kernel
def land_strikes(
    strikes: Strikes, bodies: Bodies, wounds: Wounds, kinds: Kinds, abilities: Abilities, tick: int
) -> None:
    for healing in (True, False):  # heals first, so that row order decides no death
        for index in range(len(strikes)):
            strike = strikes[index]
            ability, target = abilities[strike.ability], bodies[strike.target]
            if ability.heals != healing:
                continue
            if healing:
                target.health = min(
                    target.health + ability.amount, kinds[target.archetype].max_health
                )
            elif target.health > 0:
                target.health = max(target.health - ability.amount, 0)
                wound = wounds[strike.target]
                wound.attacker, wound.tick = bodies[strike.source].id, tick
