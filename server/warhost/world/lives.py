"""Death, respawn and recovery."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, kernel
from warhost.core.records import record
from warhost.core.schema import TICK_S
from warhost.world.bodies import BEAT_TICKS, GENERATION, NOBODY, Bodies, Intent, State, on_beat
from warhost.world.combat import ANY_ABILITY, Cooldowns, Fighters, Strikes, Wounds
from warhost.world.events import NO_FACTION, Happened, Log, note
from warhost.world.kinds import Kinds
from warhost.world.motors import Motors, halt

NEVER = 1 << 60
LONG_AGO = -(1 << 40)

LIFE = record(
    died_tick=np.int64,
    respawn_ticks=np.int64,  # or NEVER
    home_x=np.float32,
    home_y=np.float32,
    held=np.bool_,  # written by tactics: wait for the squad to come home
    keeps_id=np.bool_,  # a player returns as themselves; an NPC is replaced
)

Life = Annotated[Any, LIFE]
Lives = Annotated[NDArray[Any], LIFE]


class Population(NamedTuple):
    bodies: Bodies
    motors: Motors
    fighters: Fighters
    wounds: Wounds
    lives: Lives
    cooldowns: Cooldowns


@helper
def _go_still(people: Population, row: int) -> None:
    motor, fighter = people.motors[row], people.fighters[row]
    halt(motor)
    motor.step_x = motor.step_y = 0
    fighter.target, fighter.only_slot = NOBODY, ANY_ABILITY
    people.bodies[row].retreating = False


@kernel
def bring_to_life(people: Population, kinds: Kinds, first: int, stop: int) -> None:
    """Stand these rows at their homes, whole and rested."""
    for row in range(first, stop):
        body, life = people.bodies[row], people.lives[row]
        if body.state == State.FREE or not life.keeps_id:
            body.id = max(body.id, row) + GENERATION
        body.x, body.y, body.health = life.home_x, life.home_y, kinds[body.archetype].max_health
        body.state, body.intent = State.ALIVE, Intent.IDLE
        people.wounds[row].attacker, people.wounds[row].tick = NOBODY, LONG_AGO
        for slot in range(len(people.cooldowns)):
            people.cooldowns[slot, row] = 0
        _go_still(people, row)


@kernel
def remove(people: Population, row: int) -> None:
    people.bodies[row].state = State.FREE
    _go_still(people, row)


@kernel
def count_the_dead(people: Population, strikes: Strikes, log: Log, tick: int) -> None:
    for index in range(len(strikes)):
        row = strikes[index].target
        body = people.bodies[row]
        if body.health <= 0 and body.state == State.ALIVE:
            body.state, body.intent, people.lives[row].died_tick = State.CORPSE, Intent.DEAD, tick
            _go_still(people, row)
            killer = people.bodies[people.wounds[row].attacker & (GENERATION - 1)]
            note(log, Happened.DIED, row, killer.faction, body.x, body.y)


@kernel
def renew(
    people: Population, kinds: Kinds, log: Log, recover_ticks: int, corpse_ticks: int, tick: int
) -> None:
    """Heal those left alone, clear corpses, and respawn whoever is due."""
    for row in range(len(people.bodies)):
        body = people.bodies[row]
        if not on_beat(row, tick) or body.state == State.FREE:
            continue
        if body.state == State.ALIVE:
            kind = kinds[body.archetype]
            if kind.recovery > 0 and tick - people.wounds[row].tick >= recover_ticks:
                regained = kind.max_health * kind.recovery * BEAT_TICKS * TICK_S
                body.health = min(body.health + regained, kind.max_health)
            continue
        life = people.lives[row]
        if tick - life.died_tick >= life.respawn_ticks and not life.held:
            bring_to_life(people, kinds, row, row + 1)
            note(log, Happened.SPAWNED, row, NO_FACTION, body.x, body.y)
        elif tick - life.died_tick >= corpse_ticks:
            body.state = State.GONE
