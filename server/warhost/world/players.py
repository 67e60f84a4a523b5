"""Players: bodies under the same rules as any other, driven by commands instead of a brain."""

import math
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from warhost.core.carrying import Carrier
from warhost.core.errors import unknown_name
from warhost.core.schema import TICK_S, ticks
from warhost.core.state import State as Saved
from warhost.core.state import from_plain, to_plain
from warhost.rules.dice import Purpose, draw
from warhost.terrain.ground import are_walkable, nearest_on_island
from warhost.world import controls
from warhost.world.abilities import Aim
from warhost.world.bodies import GENERATION, NO_ROW, Stance, State, find_living
from warhost.world.carrying import edited_kinds
from warhost.world.kinds import NO_SLOT
from warhost.world.lives import bring_to_life, remove
from warhost.world.motors import Mode
from warhost.world.sheets import Sheet, archetype_for, wear
from warhost.world.tables import WorldTables
from warhost.world.world import World

FARTHEST_SUBSTITUTE = 32  # a click on a wall walks to the nearest ground within this many cells
GO, STEER, HALT = Mode.GO.value, Mode.STEER.value, Mode.HALT.value


@dataclass(frozen=True)
class Join:
    name: str
    player_class: str | None = None
    place: str | None = None  # exactly there, instead of about the world's start
    spot: tuple[float, float] | None = None  # likewise, if it can be stood on


@dataclass(frozen=True)
class Leave:
    player: int


@dataclass(frozen=True)
class Move:
    player: int
    x: float
    y: float


@dataclass(frozen=True)
class Steer:
    """Until told otherwise. A direction shorter than one is a slower pace."""

    player: int
    dx: float
    dy: float


@dataclass(frozen=True)
class Stop:
    player: int


@dataclass(frozen=True)
class Use:
    player: int
    target: int | None  # None for themselves
    ability: str | None = None


@dataclass(frozen=True)
class Refusal:
    code: str
    message: str


Command = Join | Leave | Move | Steer | Stop | Use
Result = int | Refusal | None  # a join gives the new player's id


class Skill(NamedTuple):
    slot: int
    aims: frozenset[int]
    cost: float


def _skills(tables: WorldTables, archetype: int) -> dict[str | None, Skill]:
    """By the ability's name. None stands for all that are not special."""
    kind = tables.kinds[archetype]
    own = kind.abilities[: kind.ability_count].tolist()
    abilities = tables.abilities[own]
    ordinary = frozenset(abilities["aim"][~abilities["special"]].tolist())
    return {None: Skill(NO_SLOT, ordinary, 0)} | {
        tables.names.name("ability", index): Skill(slot, frozenset([int(it.aim)]), float(it.cost))
        for slot, (index, it) in enumerate(zip(own, abilities, strict=True))
    }


class Players:
    def __init__(self, world: World) -> None:
        self._world = world
        self._spec = world.tables.players
        self.names: dict[int, str] = {}
        self.sheets: dict[int, Sheet] = {}
        self._departed: dict[int, str] = {}  # in this tick, whose hooks may yet name them
        self._habits = np.zeros(world.capacity - world.first_player, controls.HABIT)
        self._skills_of = cache(partial(_skills, world.tables))

    def begin_tick(self) -> None:
        self._departed.clear()

    def name_of(self, entity: int) -> str | None:
        return self.names.get(entity, self._departed.get(entity))

    def obey(self, command: Command) -> Result:
        if isinstance(command, Join):
            return self._join(command)
        if command.player not in self.names:
            return Refusal("not_joined", "this player is not in the world")
        world, row = self._world, command.player % GENERATION
        if isinstance(command, Leave):
            self._departed[command.player] = self.names.pop(command.player)
            del self.sheets[command.player]
            remove(world.people, row)
            return None
        if find_living(world.bodies, command.player) == NO_ROW:
            return Refusal("dead", "you are dead until you respawn")
        if isinstance(command, Move):
            return self._move(row, command)
        if isinstance(command, Steer):
            return self._steer(row, command)
        if isinstance(command, Use):
            return self._use(row, command)
        controls.stop(world.people, self._habits, row, world.tick)
        return None

    def tend(self) -> None:
        world = self._world
        if self.names:
            habits = self._habits[: len(world.bodies) - world.first_player]
            controls.tend(world.people, habits, world.stances, world.first_player, self._spec.view)

    def _join(self, command: Join) -> Result:
        world, spec = self._world, self._spec
        if len(self.names) + len(self._departed) >= spec.limit:
            return Refusal("full", f"this world holds {spec.limit} players, and is full")
        if command.player_class not in (None, *spec.classes):
            return Refusal(
                "no_class", unknown_name("class", str(command.player_class), spec.classes)
            )
        free = world.all_bodies["state"][world.first_player :] == State.FREE.value
        free[[entity % GENERATION - world.first_player for entity in self._departed]] = False
        row = world.first_player + int(np.argmax(free))
        world.use_rows(max(len(world.bodies), row + 1))
        body = world.bodies[row]
        sheet = Sheet(command.player_class)
        body.archetype, body.faction = (
            archetype_for(world.tables, sheet),
            world.tables.players_faction,
        )
        world.settle(range(row, row + 1), *self._arrival(row, command), spec.respawn)
        world.lives[row].is_player, self._habits[row - world.first_player] = True, 0
        bring_to_life(world.people, row, row + 1)
        if command.spot and are_walkable(world.tables.terrain, *command.spot):
            body.x, body.y = command.spot
        controls.arrive(world.log, body)
        self.names[int(body.id)] = command.name
        self.outfit(int(body.id), sheet)
        return int(body.id)

    def outfit(self, player: int, sheet: Sheet) -> None:
        self.sheets[player] = sheet
        wear(self._world, player % GENERATION, sheet)

    def _arrival(self, row: int, join: Join) -> tuple[float, float, float]:
        """A point, and how far from it they may appear."""
        world, (xs, ys) = self._world, self._world.tables.start
        if join.place is not None and join.place in world.tables.places:
            return *world.tables.places[join.place].anchor(world.tables.terrain), 0
        cell = int(draw(world.seed, row, Purpose.START.value, world.tick) * len(xs))
        return xs.item(cell) + 0.5, ys.item(cell) + 0.5, self._spec.spread

    def _move(self, row: int, command: Move) -> Result:
        world, islands = self._world, self._world.tables.terrain.island
        body = world.bodies[row]
        island = islands[int(body.y), int(body.x)]
        found, x, y = nearest_on_island(islands, island, command.x, command.y, FARTHEST_SUBSTITUTE)
        if not found:
            return Refusal("unreachable", f"there is no way to ({command.x:g}, {command.y:g})")
        controls.walk(world.people, self._habits, row, GO, x, y, 1.0, world.tick)
        return None

    def _steer(self, row: int, command: Steer) -> Result:
        world, size = self._world, math.hypot(command.dx, command.dy)
        mode, x, y = (STEER, command.dx / size, command.dy / size) if size else (HALT, 0.0, 0.0)
        controls.walk(world.people, self._habits, row, mode, x, y, min(size, 1.0), world.tick)
        return None

    def _use(self, row: int, command: Use) -> Result:
        world, bodies = self._world, self._world.bodies
        skills = self._skills_of(bodies["archetype"].item(row))
        if (skill := skills.get(command.ability)) is None:
            known = filter(None, skills)
            return Refusal("no_ability", unknown_name("ability", str(command.ability), known))
        unlocked = self.sheets[command.player].abilities
        if command.ability and unlocked is not None and command.ability not in unlocked:
            return Refusal("no_ability", f"you have not unlocked {command.ability}")
        on_self = command.target is None or Aim.SELF in skill.aims
        other = row if on_self else find_living(bodies, command.target or 0)
        xs, ys, factions = bodies["x"], bodies["y"], bodies["faction"]
        spots = [(xs.item(it), ys.item(it)) for it in (row, other)]
        if other == NO_ROW or math.dist(*spots) > self._spec.view:
            return Refusal("no_target", "no such living target is in view")
        stance = world.stances.item(factions.item(row), factions.item(other))
        harms = stance == Stance.ENEMY
        if stance == Stance.NEUTRAL or all((it == Aim.ENEMY) != harms for it in skill.aims):
            return Refusal("bad_target", "you can only harm enemies and help allies")
        safe = world.tables.sanctuary
        if harms and len(safe) and any(safe.item(int(y), int(x)) for x, y in spots):
            return Refusal("safe_area", "there is no fighting in, into or out of a safe area")
        people, slot = world.people, skill.slot
        if controls.engage(people, self._habits, world.stances, row, other, slot, world.tick):
            return None
        if (cooling := people.cooldowns[slot, row] - world.tick) > controls.EARLY_TICKS:
            return Refusal("not_ready", f"{command.ability} is ready in {cooling * TICK_S:.2f} s")
        return Refusal("no_energy", f"{command.ability} costs {skill.cost:g} energy")

    def state(self) -> Saved:
        sheets = to_plain(dict[int, Sheet], self.sheets)
        return {"names": list(self.names.items()), "sheets": sheets, "habits": self._habits}

    def carry(self, carrier: Carrier) -> None:
        world, names = self._world, dict(carrier.old["names"])
        carrier.copy("habits", target="id")
        for rows, *_ in edited_kinds(world, carrier, "archetype.abilities"):
            self._habits["slot"][rows[rows >= world.first_player] - world.first_player] = NO_SLOT
        sheets = from_plain(dict[int, Sheet], carrier.old["sheets"])
        ids = carrier.renumbered("id", list(names)).tolist()
        self.names = dict(zip(ids, names.values(), strict=True))
        self.sheets = dict(zip(ids, map(sheets.__getitem__, names), strict=True))
        rows = np.array(ids, np.intp) % GENERATION
        world.all_bodies["faction"][rows] = world.tables.players_faction
        world.lives["respawn_ticks"][rows] = ticks(self._spec.respawn)
        is_reclassed = carrier.differs("classes")
        for row, sheet in zip(rows.tolist(), self.sheets.values(), strict=True):
            if is_reclassed or sheet.stats or sheet.abilities is not None:
                wear(world, row, sheet)
        if is_reclassed:
            self._habits["slot"] = NO_SLOT
