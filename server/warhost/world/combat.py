"""Abilities being used: chosen, cast and let fly. All of a tick's are chosen before any lands."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import ByteTable, Ints, record
from warhost.core.schema import TICK_S
from warhost.terrain.lines import is_clear, length
from warhost.world.abilities import NO_ABILITY, Aim
from warhost.world.afflictions import restate
from warhost.world.aiming import go_astray
from warhost.world.bodies import NO_ROW, NOBODY, Body, Stance, living_row, row_of
from warhost.world.events import Happened, Log, note_body
from warhost.world.fighters import BLOW, Blow, Blows, energy_of
from warhost.world.kinds import NO_SLOT, slot_of
from warhost.world.motors import Mode, Motor
from warhost.world.population import Population

CAST_LEEWAY = 1.25  # a target that stays within so many times the range is still hit
LANDING, FLYING, SHOWN, FALLEN = range(4)  # what `Volley.counts` counts

# What clients are shown: a hit, or a projectile that will land in so many ticks.
STRIKE = record(
    source=np.uint32,
    target=np.uint32,
    ability=np.uint32,
    flight_ticks=np.uint32,
    x=np.float32,  # where it was aimed
    y=np.float32,
    amount=np.float32,  # of health lost or gained
)

Strikes = Annotated[NDArray[Any], STRIKE]


class Volley(NamedTuple):
    """Only `flying` outlives the tick."""

    landing: Blows
    flying: Blows
    strikes: Strikes
    fallen: Ints  # rows
    counts: NDArray[np.int64]


def new_volley(rows: int) -> Volley:
    flying = np.zeros(2 * rows + 256, BLOW)
    landing, strikes = np.zeros(rows + len(flying), BLOW), np.zeros(len(flying), STRIKE)
    return Volley(landing, flying, strikes, np.zeros(rows, np.int32), np.zeros(4, np.int64))


@inlined
def show_strike(volley: Volley, blow: Blow, target: int, flight_ticks: int, amount: float) -> None:
    if volley.counts[SHOWN] < len(volley.strikes):
        strike = volley.strikes[volley.counts[SHOWN]]
        strike.source, strike.target, strike.x, strike.y = (
            row_of(blow.source),
            target,
            blow.x,
            blow.y,
        )
        strike.ability, strike.flight_ticks, strike.amount = blow.ability, flight_ticks, amount
        volley.counts[SHOWN] += 1


@inlined
def is_ready(people: Population, row: int, slot: int, tick: int) -> bool:
    """Whether a body has waited out an ability's cooldown, and can pay for it."""
    kind = people.kinds[people.bodies[row].archetype]
    cost = people.abilities[kind.abilities[slot]].cost
    rested = tick >= people.cooldowns[slot, row]
    return bool(rested and (cost == 0 or cost <= energy_of(people.energies[row], kind, tick)))


@inlined
def stop_casting(people: Population, row: int, tick: int) -> None:
    fighter = people.fighters[row]
    fighter.casting, fighter.busy_until = False, tick
    restate(people.afflictions, row, people.motors[row], fighter)


@helper
def interrupt(people: Population, log: Log, row: int, by: int, tick: int) -> None:
    """A broken cast costs no energy, but its cooldown runs."""
    if people.fighters[row].casting:
        ability, body = people.casts[row].ability, people.bodies[row]
        slot = slot_of(people.kinds[body.archetype], ability)
        people.cooldowns[slot, row] = tick + people.abilities[ability].cooldown_ticks
        stop_casting(people, row, tick)
        note_body(log, Happened.INTERRUPTED, body, by, ability)


@inlined
def push_back(people: Population, row: int, tick: int) -> None:
    """Set a cast back for a blow taken, though never past its start."""
    cast, fighter = people.casts[row], people.fighters[row]
    ability = people.abilities[cast.ability]
    if ability.pushback_ticks > 0:
        due = min(cast.due_tick + ability.pushback_ticks, tick + ability.cast_ticks)
        cast.due_tick = fighter.busy_until = due
        restate(people.afflictions, row, people.motors[row], fighter)


@inlined
def _is_outrun(body: Body, motor: Motor, target: Body, its_motor: Motor, speed: float) -> bool:
    """Whether a body is running after a target that is running away: it must catch up to strike."""
    dx, dy = target.x - body.x, target.y - body.y
    running = length(dx, dy) * speed * TICK_S / 2
    pursues = (motor.mode == Mode.CHASE) & (motor.step_x * dx + motor.step_y * dy > running)
    return bool(pursues & (its_motor.step_x * dx + its_motor.step_y * dy > running))


@inlined
def _may_stop(body: Body, motor: Motor) -> bool:
    to_go = length(motor.goal_x - body.x, motor.goal_y - body.y) - motor.stop_m
    return bool(motor.mode in (Mode.HALT, Mode.CHASE) or (motor.mode == Mode.GO and to_go <= 1))


@inlined
def _choose(people: Population, stances: ByteTable, row: int, other: int, tick: int) -> int:
    """The ability that a body would use now on another whom it could see, or NO_ABILITY."""
    body, target, fighter = people.bodies[row], people.bodies[other], people.fighters[row]
    kind = people.kinds[body.archetype]
    squared = (target.x - body.x) ** 2 + (target.y - body.y) ** 2
    if squared > kind.longest_reach * kind.longest_reach:
        return NO_ABILITY
    motor = people.motors[row]
    if _is_outrun(body, motor, target, people.motors[other], kind.speed):
        return NO_ABILITY
    stance = stances[body.faction, target.faction]
    needy = fighter.once or target.health < people.kinds[target.archetype].max_health
    for slot in range(kind.ability_count):
        ability = people.abilities[kind.abilities[slot]]
        wanted = not ability.special if fighter.only_slot == NO_SLOT else fighter.only_slot == slot
        suits = (
            stance == Stance.ENEMY if ability.aim == Aim.ENEMY else stance == Stance.ALLY and needy
        )
        in_range = squared <= ability.range * ability.range
        possible = in_range and (ability.cast_ticks == 0 or fighter.once or _may_stop(body, motor))
        if wanted and suits and possible and is_ready(people, row, slot, tick):
            return int(kind.abilities[slot])
    return NO_ABILITY


@inlined
def _take_aim(
    people: Population, ground: ByteTable, blow: Blow, index: int, row: int, other: int, tick: int
) -> None:
    """An area is fixed now, and not when it lands, so that it can be stepped out of."""
    ability, body, target = people.abilities[index], people.bodies[row], people.bodies[other]
    blow.source, blow.target, blow.ability = body.id, target.id, index
    blow.x, blow.y = (body.x, body.y) if ability.around_self else (target.x, target.y)
    blow.facing_x, blow.facing_y = target.x - body.x, target.y - body.y
    if ability.strays:
        go_astray(blow, ability, body, people.gunnery[row], people.qualities, ground, tick)


@inlined
def _let_fly(people: Population, volley: Volley, log: Log, row: int, tick: int) -> None:
    """Pay for the blow that has been written at the end of `landing`, and send it."""
    blow, body = volley.landing[volley.counts[LANDING]], people.bodies[row]
    ability, kind = people.abilities[blow.ability], people.kinds[body.archetype]
    people.cooldowns[slot_of(kind, blow.ability), row] = tick + ability.cooldown_ticks
    fighter = people.fighters[row]
    fighter.busy_until = max(fighter.busy_until, tick + ability.busy_ticks)
    if ability.cost > 0:
        energy = people.energies[row]
        energy.spent = kind.max_energy - energy_of(energy, kind, tick) + ability.cost
        energy.tick = tick
    other = row_of(blow.target)
    note_body(log, Happened.USED, body, other, blow.ability)
    if ability.strays:
        gunner = people.gunnery[row]
        gunner.shot_m, gunner.lands_tick = length(blow.x - body.x, blow.y - body.y), tick
        gunner.loosed += 1
    if ability.flight_speed == 0 or volley.counts[FLYING] == len(volley.flying):
        volley.counts[LANDING] += 1
        return
    target = people.bodies[other]
    x, y = (blow.x, blow.y) if ability.radius > 0 else (target.x, target.y)
    flight_ticks = max(math.ceil(length(x - body.x, y - body.y) / ability.flight_speed / TICK_S), 1)
    blow.due_tick = tick + flight_ticks
    if ability.strays:
        people.gunnery[row].lands_tick = blow.due_tick
    volley.flying[volley.counts[FLYING]] = blow
    volley.counts[FLYING] += 1
    show_strike(volley, blow, other, flight_ticks, 0.0)


@inlined
def _still_has_its_mark(people: Population, sight_room: ByteTable, row: int) -> bool:
    cast, body = people.casts[row], people.bodies[row]
    ability, other = people.abilities[cast.ability], living_row(people.bodies, cast.target)
    if ability.radius > 0 or other == NO_ROW:
        return bool(ability.radius > 0)
    target = people.bodies[other]
    near = length(target.x - body.x, target.y - body.y) <= ability.range * CAST_LEEWAY
    return bool(near and is_clear(sight_room, body.x, body.y, target.x, target.y))


@inlined
def _bring_down_projectiles(volley: Volley, tick: int) -> None:
    aloft = 0
    for index in range(volley.counts[FLYING]):
        if volley.flying[index].due_tick <= tick:
            volley.landing[volley.counts[LANDING]] = volley.flying[index]
            volley.counts[LANDING] += 1
        else:
            volley.flying[aloft] = volley.flying[index]
            aloft += 1
    volley.counts[FLYING] = aloft


@routine
def use_abilities(
    people: Population,
    rows: int,
    volley: Volley,
    stances: ByteTable,
    sight_room: ByteTable,
    log: Log,
    tick: int,
) -> None:
    """Fill `volley.landing` with this tick's blows."""
    volley.counts[LANDING] = volley.counts[SHOWN] = volley.counts[FALLEN] = 0
    _bring_down_projectiles(volley, tick)
    for row in range(rows):
        fighter = people.fighters[row]
        idle = (fighter.target == NOBODY) & (not fighter.casting)
        busy = tick < fighter.busy_until
        if fighter.once and not fighter.casting:
            kind = people.kinds[people.bodies[row].archetype]
            busy &= not people.abilities[kind.abilities[fighter.only_slot]].quick
        if idle | busy | fighter.stunned:
            continue
        if fighter.casting:
            stop_casting(people, row, tick)
            if not _still_has_its_mark(people, sight_room, row):
                continue
            volley.landing[volley.counts[LANDING]] = people.casts[row]
        else:
            other = living_row(people.bodies, fighter.target)
            index = NO_ABILITY if other == NO_ROW else _choose(people, stances, row, other, tick)
            if index == NO_ABILITY:
                continue
            body, target, ability = (
                people.bodies[row],
                people.bodies[other],
                people.abilities[index],
            )
            if not is_clear(sight_room, body.x, body.y, target.x, target.y):
                continue
            if fighter.once:
                fighter.only_slot, fighter.once = NO_SLOT, False
            if ability.cast_ticks > 0:
                _take_aim(people, sight_room, people.casts[row], index, row, other, tick)
                people.casts[row].due_tick = fighter.busy_until = tick + ability.cast_ticks
                fighter.casting = True
                people.motors[row].step_x = people.motors[row].step_y = 0
                restate(people.afflictions, row, people.motors[row], fighter)
                continue
            _take_aim(
                people, sight_room, volley.landing[volley.counts[LANDING]], index, row, other, tick
            )
        _let_fly(people, volley, log, row, tick)
