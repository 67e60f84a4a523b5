"""Players: bodies under the same rules as any other, driven by commands instead of a brain."""

from dataclasses import dataclass

import numpy as np

from warhost.core.errors import unknown_name
from warhost.core.kernels import kernel
from warhost.core.records import ByteTable
from warhost.core.state import State as Saved
from warhost.rules.dice import Purpose, draw
from warhost.terrain.ground import nearest_on_island
from warhost.terrain.lines import length
from warhost.world.bodies import (
    GENERATION,
    NO_ROW,
    NOBODY,
    Intent,
    Stance,
    State,
    find_living,
    living_row,
)
from warhost.world.combat import ANY_ABILITY
from warhost.world.lives import Population, bring_to_life, remove
from warhost.world.motors import Mode, Motor, chase, drive, halt
from warhost.world.world import World

FARTHEST_SUBSTITUTE = 32  # a click on a wall walks to the nearest ground within this many cells
ARRIVED_M = 0.05


@dataclass(frozen=True)
class Join:
    name: str
    place: str | None = None  # exactly there, instead of about the world's start


@dataclass(frozen=True)
class Leave:
    player: int


@dataclass(frozen=True)
class Move:
    player: int
    x: float
    y: float


@dataclass(frozen=True)
class Stop:
    player: int


@dataclass(frozen=True)
class Use:
    player: int
    target: int
    ability: str | None = None


@dataclass(frozen=True)
class Refusal:
    code: str
    message: str


Command = Join | Leave | Move | Stop | Use
Result = int | Refusal | None  # a join gives the new player's id


class Players:
    def __init__(self, world: World) -> None:
        self._world = world
        self._spec = world.tables.players
        self._start = world.tables.places[self._spec.start].footing(world.tables.terrain)
        self.names: dict[int, str] = {}

    def apply(self, command: Command) -> Result:
        if isinstance(command, Join):
            return self._join(command)
        if command.player not in self.names:
            return Refusal("not_joined", "this player is not in the world")
        world, row = self._world, command.player % GENERATION
        if isinstance(command, Leave):
            del self.names[command.player]
            remove(world.people, row)
            return None
        if find_living(world.bodies, command.player) == NO_ROW:
            return Refusal("dead", "you are dead until you respawn")
        if isinstance(command, Move):
            return self._move(row, command)
        if isinstance(command, Use):
            return self._use(row, command)
        _stop(world.people, row)
        return None

    def tend(self) -> None:
        world = self._world
        if self.names:
            _tend(world.people, world.tables.stances, world.npcs, self._spec.view)

    def _join(self, command: Join) -> Result:
        world, spec, names = self._world, self._spec, self._world.tables.names
        if len(self.names) >= spec.limit:
            return Refusal("full", f"this world holds {spec.limit} players, and is full")
        row = world.npcs + int(np.argmax(world.all_bodies["state"][world.npcs :] == State.FREE))
        world.use_rows(max(len(world.bodies), row + 1))
        body = world.bodies[row]
        body.archetype = names.index("archetype", spec.archetype)
        body.faction = names.index("faction", spec.faction)
        world.settle(range(row, row + 1), *self._arrival(row, command.place), spec.respawn)
        world.lives[row].keeps_id = True
        bring_to_life(world.people, world.tables.kinds, row, row + 1)
        self.names[int(body.id)] = command.name
        return int(body.id)

    def _arrival(self, row: int, place: str | None) -> tuple[float, float, float]:
        """A point, and how far from it they may appear."""
        world, (xs, ys) = self._world, self._start
        if place is not None:
            return *world.tables.places[place].anchor(world.tables.terrain), 0
        cell = int(draw(world.seed, row, Purpose.START.value, world.tick) * len(xs))
        return xs[cell] + 0.5, ys[cell] + 0.5, self._spec.spread

    def _move(self, row: int, command: Move) -> Result:
        world, islands = self._world, self._world.tables.terrain.island
        body = world.bodies[row]
        island = islands[int(body.y), int(body.x)]
        found, x, y = nearest_on_island(islands, island, command.x, command.y, FARTHEST_SUBSTITUTE)
        if not found:
            return Refusal("unreachable", f"there is no way to ({command.x:g}, {command.y:g})")
        _walk(world.motors[row], x, y)
        return None

    def _use(self, row: int, command: Use) -> Result:
        world, tables = self._world, self._world.tables
        body, target_row = world.bodies[row], find_living(world.bodies, command.target)
        target = world.bodies[target_row]
        if target_row == NO_ROW or np.hypot(target.x - body.x, target.y - body.y) > self._spec.view:
            return Refusal("no_target", "no such living target is in view")
        kind, all_names = tables.kinds[body.archetype], tables.names.of("ability")
        own = [all_names[index] for index in kind.abilities[: kind.ability_count]]
        stance = tables.stances[body.faction, target.faction]
        slot, heals = ANY_ABILITY, stance == Stance.ALLY
        reach = kind.heal_reach if heals else kind.reach
        suits = (kind.healing if heals else kind.dps) > 0
        if command.ability is not None:
            if command.ability not in own:
                return Refusal("no_ability", unknown_name("ability", command.ability, own))
            slot = own.index(command.ability)
            ability = tables.abilities[kind.abilities[slot]]
            reach, suits = ability.range, ability.heals == heals
        if stance == Stance.NEUTRAL or not suits:
            return Refusal("bad_target", "you can only strike enemies and heal allies")
        _engage(world.people, row, command.target, slot, reach)
        return None

    def state(self) -> Saved:
        return {"names": list(self.names.items())}

    def resume(self, state: Saved) -> None:
        self.names = dict(state["names"])


@kernel
def _stop(people: Population, row: int) -> None:
    halt(people.motors[row])
    people.fighters[row].target = NOBODY


@kernel
def _walk(motor: Motor, x: float, y: float) -> None:
    motor.fresh = True
    drive(motor, Mode.GO, x, y, ARRIVED_M, 1.0)


@kernel
def _engage(people: Population, row: int, target: int, slot: int, reach: float) -> None:
    people.motors[row].fresh = True
    chase(people.motors[row], target, reach, 1.0)
    people.fighters[row].target, people.fighters[row].only_slot = target, slot


@kernel
def _tend(people: Population, stances: ByteTable, first: int, view_m: float) -> None:
    """End what players have finished or lost sight of, and show what they are doing."""
    bodies = people.bodies
    for row in range(first, len(bodies)):
        body, motor, fighter = bodies[row], people.motors[row], people.fighters[row]
        if body.state != State.ALIVE:
            continue
        if (
            motor.mode == Mode.GO
            and length(motor.goal_x - body.x, motor.goal_y - body.y) <= motor.stop_m
        ):
            halt(motor)
        other = living_row(bodies, fighter.target)
        if other != NO_ROW and length(bodies[other].x - body.x, bodies[other].y - body.y) <= view_m:
            hostile = stances[body.faction, bodies[other].faction] == Stance.ENEMY
            body.intent = Intent.FIGHTING if hostile else Intent.HEALING
            continue
        fighter.target = NOBODY
        if motor.mode == Mode.CHASE:
            halt(motor)
        body.intent = Intent.WALKING if motor.mode == Mode.GO else Intent.IDLE
