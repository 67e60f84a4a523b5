"""What a player's commands do to their body, and what it carries on doing between them."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, kernel, routine
from warhost.core.records import ByteTable, record
from warhost.terrain.lines import length
from warhost.world.abilities import Aim
from warhost.world.bodies import NO_ROW, NOBODY, Body, Intent, Stance, State, living_row
from warhost.world.combat import is_ready, stop_casting
from warhost.world.events import Happened, Log, note_body
from warhost.world.fighters import Fighter, aim
from warhost.world.kinds import NO_SLOT
from warhost.world.motors import Mode, Motor, chase, drive, halt
from warhost.world.population import Population

ARRIVED_M = 0.05
EARLY_TICKS = 10  # a special ability asked for this long before it is ready is waited for

# What a player goes back to once a special ability has been used.
HABIT = record(target=np.int64, slot=np.int32, set_aside=np.bool_, closes_in=np.bool_)

Habit = Annotated[Any, HABIT]
Habits = Annotated[NDArray[Any], HABIT]


@kernel
def arrive(log: Log, body: Body) -> None:
    note_body(log, Happened.SPAWNED, body, NO_ROW, 0)


@kernel
def puppet(
    motor: Motor, fighter: Fighter, mode: int, x: float, y: float, target: int, reach_m: float
) -> None:
    """For an NPC that an admin has possessed."""
    if mode == Mode.CHASE:
        chase(motor, target, reach_m, 1.0)
    else:
        drive(motor, mode, x, y, ARRIVED_M, 1.0)
    aim(fighter, target, NO_SLOT, False)


@inlined
def _habit_of(people: Population, habits: Habits, row: int) -> Habit:
    return habits[row - len(people.bodies)]  # players' rows are the last


@routine
def stop(people: Population, habits: Habits, row: int, tick: int) -> None:
    habit = _habit_of(people, habits, row)
    if people.fighters[row].casting:
        stop_casting(people, row, tick)
    halt(people.motors[row])
    aim(people.fighters[row], NOBODY, NO_SLOT, False)
    habit.target, habit.set_aside = NOBODY, False


@routine
def walk(
    people: Population,
    habits: Habits,
    row: int,
    mode: int,
    x: float,
    y: float,
    pace: float,
    tick: int,
) -> None:
    if people.fighters[row].casting and mode != Mode.HALT:
        stop_casting(people, row, tick)
    people.motors[row].fresh = True
    _habit_of(people, habits, row).closes_in = False
    drive(people.motors[row], mode, x, y, ARRIVED_M, pace)


@helper
def _close_in(people: Population, stances: ByteTable, row: int, other: int, slot: int) -> None:
    body, target = people.bodies[row], people.bodies[other]
    kind, hostile = people.kinds[body.archetype], stances[body.faction, target.faction]
    reach = kind.reach if hostile == Stance.ENEMY else kind.heal_reach
    if slot != NO_SLOT:
        reach = people.abilities[kind.abilities[slot]].range
    people.motors[row].fresh = True
    chase(people.motors[row], target.id, reach, 1.0)


@routine
def engage(
    people: Population,
    habits: Habits,
    stances: ByteTable,
    row: int,
    other: int,
    slot: int,
    tick: int,
) -> bool:
    """False, with nothing changed, for a special ability that is not nearly ready."""
    kind, target = people.kinds[people.bodies[row].archetype], people.bodies[other].id
    habit = _habit_of(people, habits, row)
    special = slot != NO_SLOT and people.abilities[kind.abilities[slot]].special
    if (
        special
        and people.fighters[row].casting
        and people.casts[row].ability == kind.abilities[slot]
    ):
        return True  # pressed twice
    if special and not is_ready(people, row, slot, tick + EARLY_TICKS):
        return False
    if not special:
        habit.target, habit.slot = target, slot
    elif people.abilities[kind.abilities[slot]].aim == Aim.ENEMY and habit.target != target:
        habit.target, habit.slot = target, NO_SLOT
    habit.set_aside = special
    aim(people.fighters[row], target, slot, special)
    if not (special and other == row):
        habit.closes_in = True
        _close_in(people, stances, row, other, slot)
    return True


@inlined
def _in_view(people: Population, body: Body, entity: int, view_m: float) -> int:
    other = living_row(people.bodies, entity)
    near = length(people.bodies[other].x - body.x, people.bodies[other].y - body.y) <= view_m
    return other if near else NO_ROW


@routine
def tend(
    people: Population,
    habits: Habits,
    stances: ByteTable,
    first: int,
    view_m: float,
) -> None:
    """End what players have finished or lost sight of, and show what they are doing."""
    for row in range(first, first + len(habits)):
        body, motor, fighter = people.bodies[row], people.motors[row], people.fighters[row]
        habit = habits[row - first]
        if body.state != State.ALIVE:
            habit.target, habit.set_aside = NOBODY, False
            continue
        to_go = length(motor.goal_x - body.x, motor.goal_y - body.y)
        if motor.mode == Mode.GO and to_go <= motor.stop_m:
            halt(motor)
        other = _in_view(people, body, fighter.target, view_m)
        if habit.set_aside and (other == NO_ROW or not fighter.once):
            other, habit.set_aside = _in_view(people, body, habit.target, view_m), False
            aim(fighter, habit.target, habit.slot, False)
            if other != NO_ROW and habit.closes_in:
                _close_in(people, stances, row, other, habit.slot)
        if other != NO_ROW:
            hostile = stances[body.faction, people.bodies[other].faction] == Stance.ENEMY
            body.intent = Intent.FIGHTING if hostile else Intent.HEALING
            continue
        fighter.target = habit.target = NOBODY
        if motor.mode == Mode.CHASE:
            halt(motor)
        body.intent = Intent.IDLE if motor.mode == Mode.HALT else Intent.WALKING
