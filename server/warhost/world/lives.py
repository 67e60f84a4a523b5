"""Death, respawn and recovery."""

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, kernel, routine
from warhost.core.records import Ints
from warhost.core.schema import TICK_S
from warhost.world.afflictions import restate
from warhost.world.bodies import (
    BEAT_TICKS,
    GENERATION,
    LONG_AGO,
    NEVER,
    NO_ROW,
    NOBODY,
    Intent,
    State,
    held_row,
    on_beat,
)
from warhost.world.events import Happened, Log, note_body
from warhost.world.fighters import aim
from warhost.world.kinds import NO_SLOT
from warhost.world.motors import halt
from warhost.world.population import Population
from warhost.world.threat import clear_threats


@helper
def _go_still(people: Population, row: int) -> None:
    body, motor, fighter = people.bodies[row], people.motors[row], people.fighters[row]
    halt(motor)
    aim(fighter, NOBODY, NO_SLOT, False)
    motor.step_x = motor.step_y = people.afflictions.counts[row] = fighter.busy_until = 0
    body.retreating = body.surrendered = fighter.casting = False
    restate(people.afflictions, row, motor, fighter)
    clear_threats(people.threat, row, people.bodies)


@helper
def restore(people: Population, row: int) -> None:
    """Make a body whole and rested, with no grudge against anyone."""
    body = people.bodies[row]
    body.health, people.energies[row].spent = people.kinds[body.archetype].max_health, 0
    people.wounds[row].attacker, people.wounds[row].tick = NOBODY, LONG_AGO
    for slot in range(len(people.cooldowns)):
        if people.cooldowns[slot, row] < NEVER:  # or else it is a player's, and locked
            people.cooldowns[slot, row] = 0
    _go_still(people, row)


@kernel
def bring_to_life(people: Population, first: int, stop: int) -> None:
    """Stand these rows at their homes."""
    for row in range(first, stop):
        body, life = people.bodies[row], people.lives[row]
        if body.state == State.FREE or not life.is_player:
            body.id = max(body.id, row) + GENERATION
            for flag in range(people.qualities.flags.shape[1]):
                people.qualities.flags[row, flag] = 0
        body.x, body.y, life.respawned_tick = life.home_x, life.home_y, LONG_AGO
        body.state, body.intent = State.ALIVE, Intent.IDLE
        restore(people, row)


@kernel
def call_up(people: Population, first: int, stop: int, log: Log, tick: int) -> None:
    """Bring back whoever of these rows is not alive."""
    for row in range(first, stop):
        if people.bodies[row].state != State.ALIVE:
            bring_to_life(people, row, row + 1)
            people.lives[row].respawned_tick = tick
            note_body(log, Happened.SPAWNED, people.bodies[row], NO_ROW, 0)


@kernel
def remove(people: Population, row: int) -> None:
    """Take a body out of the world without a death. A player's row is free for another."""
    body, life = people.bodies[row], people.lives[row]
    body.state = State.FREE if life.is_player else State.GONE
    body.health, body.intent, life.died_tick = 0, Intent.DEAD, LONG_AGO
    _go_still(people, row)


@kernel
def begin_lives(people: Population, rows: Ints, held_back: NDArray[np.bool_]) -> None:
    for index in range(len(rows)):
        bring_to_life(people, rows[index], rows[index] + 1)
        if held_back[index]:
            remove(people, rows[index])


@routine
def bury(people: Population, fallen: Ints, log: Log, tick: int) -> None:
    for row in fallen:
        body, killer = people.bodies[row], held_row(people.bodies, people.wounds[row].attacker)
        body.state, body.intent, people.lives[row].died_tick = State.CORPSE, Intent.DEAD, tick
        people.motors[row].step_x = people.motors[row].step_y = 0
        note_body(log, Happened.DIED, body, NO_ROW if killer == row else killer, 0)
        if (killer != NO_ROW) & (killer != row):
            note_body(log, Happened.KILLED, people.bodies[killer], row, 0)


@routine
def lay_to_rest(people: Population, fallen: Ints) -> None:
    """Not until hooks have run, since they may ask what the dead were doing."""
    for row in fallen:
        if people.bodies[row].state == State.CORPSE:
            _go_still(people, row)


@routine
def renew(
    people: Population, rows: int, log: Log, recover_ticks: int, corpse_ticks: int, tick: int
) -> None:
    """Heal those left alone, clear corpses, and respawn whoever is due."""
    for row in range(rows):
        body = people.bodies[row]
        if not on_beat(row, tick) or body.state == State.FREE:
            continue
        if body.state == State.ALIVE:
            kind = people.kinds[body.archetype]
            if kind.recovery > 0 and tick - people.wounds[row].tick >= recover_ticks:
                regained = kind.max_health * kind.recovery * BEAT_TICKS * TICK_S
                body.health = min(body.health + regained, kind.max_health)
            continue
        life = people.lives[row]
        if tick - life.died_tick >= life.respawn_ticks and not life.held:
            call_up(people, row, row + 1, log, tick)
        elif tick - life.died_tick >= corpse_ticks:
            body.state = State.GONE
