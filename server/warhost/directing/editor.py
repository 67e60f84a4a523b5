"""Carries out an admin's edits, or refuses them."""

import numpy as np

from warhost.agents.minds import NO_ACTION, POSSESSED
from warhost.core.errors import UserError, position_of
from warhost.core.schema import ticks
from warhost.directing.edits import (
    Command,
    Edit,
    Force,
    ForceAction,
    ForceGoal,
    ForcePersonality,
    ForcePlay,
    Possess,
    Release,
    Remove,
    SetFlags,
    SetOwner,
    SetStock,
    SetValues,
    Teleport,
)
from warhost.directing.tiers import Tiers
from warhost.strategy.explaining import realm_named
from warhost.strategy.ledger import NO_OWNER, NO_SITE, spot_at
from warhost.strategy.managers import goals
from warhost.terrain.ground import are_walkable
from warhost.world import lives
from warhost.world.bodies import NO_ROW, NOBODY, Intent, Stance, State, find_living
from warhost.world.controls import puppet
from warhost.world.motors import Mode
from warhost.world.players import Refusal, Result
from warhost.world.qualities import WORLD

BAD_EDIT = "bad_edit"  # it is never sent to a player


class Editor:
    def __init__(self, tiers: Tiers) -> None:
        self._tiers, self._world, self._names = tiers, tiers.world, tiers.world.tables.names

    def obey(self, command: Command) -> Result:
        """A refusal changes nothing."""
        try:
            return self._force(command) if isinstance(command, Force) else self._edit(command)
        except UserError as error:
            return Refusal(BAD_EDIT, str(error))

    def row_of(self, entity: int, npcs_only: bool = False) -> int:
        row = find_living(self._world.bodies, entity) if 0 < entity < 2**62 else NO_ROW
        if row == NO_ROW or (npcs_only and row >= self._world.first_player):
            raise UserError(f"no living {'NPC' if npcs_only else 'body'} has the id {entity}")
        return row

    def _edit(self, command: Edit) -> Result:
        world = self._world
        match command:
            case Remove():
                lives.remove(world.people, row := self.row_of(command.npc, npcs_only=True))
                world.lives[row].died_tick = world.tick
            case Teleport():
                row = self.row_of(command.entity)
                if world.walls and row in world.walls.rows:
                    raise UserError("that is part of a wall, which only its landmark can move")
                body, motor = world.bodies[row], world.motors[row]
                body.x, body.y = self._walkable(command.x, command.y)
                motor.mode, motor.on_route, motor.wants_route = Mode.HALT, False, False
            case SetValues():
                self._set_values(self.row_of(command.entity), command)
            case SetFlags():
                self._set_flags(WORLD, command.flags)
            case SetStock():
                realm = realm_named(self._tiers.strategy, command.faction)
                if realm.charter.economy is None:
                    raise UserError(f"{command.faction} has no economy")
                for resource in command.stock:
                    position_of("resource", resource, self._names.of("resource"))
                realm.ledger.treasury.stock |= command.stock
            case SetOwner():
                sites, factions = self._tiers.strategy.theatre.sites, self._names.of("faction")
                site = position_of("site", command.site, (it.name for it in sites.all))
                owner = (
                    position_of("faction", command.faction, factions)
                    if command.faction
                    else NO_OWNER
                )
                self._tiers.strategy.give(site, owner)
        return None

    def _walkable(self, x: float, y: float) -> tuple[float, float]:
        x, y = (float(self._world.bodies.dtype["x"].type(it)) for it in (x, y))
        if not are_walkable(self._world.tables.terrain, x, y):
            raise UserError(f"nobody can stand at ({x:g}, {y:g})")
        return x, y

    def _set_values(self, row: int, command: SetValues) -> None:
        world, body = self._world, self._world.bodies[row]
        self._set_flags(row, command.flags)
        if command.health is not None:
            body.health = command.health * world.tables.kinds[body.archetype].max_health
        if command.morale is not None:
            memory = self._tiers.agents.scene.memories[row]
            memory.shock, memory.shock_tick = command.morale, world.tick

    def _set_flags(self, line: int, flags: dict[str, bool]) -> None:
        columns = [position_of("flag", it, self._names.of("flag")) for it in flags]
        self._world.people.qualities.flags[line, columns] = list(flags.values())

    def _force(self, command: Force) -> Result:
        tiers, until_tick = self._tiers, self._world.tick
        until_tick += 0 if isinstance(command, Release) else ticks(command.seconds)
        match command:
            case ForceAction():
                archetype = self._world.bodies[self.row_of(command.npc, npcs_only=True)].archetype
                actions = self._actions_of(archetype)
                position_of("action", command.action, actions)
                tiers.agents.forced.put([command.npc], actions[command.action], until_tick)
            case ForcePersonality():
                self._force_personality(command, until_tick)
            case Possess():
                self._drive(self.row_of(command.npc, npcs_only=True), command)
                tiers.agents.forced.put([command.npc], POSSESSED, until_tick)
            case Release():
                self.row_of(command.npc, npcs_only=True)
                tiers.agents.forced.put([command.npc], NO_ACTION, until_tick)
            case ForcePlay():
                if not 0 <= command.squad < len(tiers.tactics.squads):
                    raise UserError(f"no squad has the number {command.squad}")
                squad, drills = tiers.tactics.squads[command.squad], tiers.tactics.tables
                plays = drills.specs[tiers.tactics.spawns[command.squad].tactics].plays
                play = drills.drills[squad.drill].first_play + position_of(
                    "play", command.play, plays
                )
                squad.forced_play, squad.forced_until = play, until_tick
            case ForceGoal():
                return self._force_goal(command, until_tick)
        return None

    def _actions_of(self, archetype: int) -> dict[str, int]:
        tables = self._tiers.agents.tables
        brain, firsts = tables.natures["brain"].item(archetype), tables.brains["first_action"]
        stop = firsts.item(brain + 1) if brain + 1 < len(firsts) else None
        own = enumerate(tables.actions["name"][firsts[brain] : stop].tolist(), firsts.item(brain))
        return {self._names.name("action", name): action for action, name in own}

    def _force_personality(self, command: ForcePersonality, until_tick: int) -> None:
        world = self._world
        personality = position_of("personality", command.personality, self._names.of("personality"))
        npcs = world.bodies[: world.first_player]
        has_it = world.people.qualities.personalities[: len(npcs)] == personality
        npcs = npcs[has_it & (npcs["state"] == State.ALIVE.value)]
        if not len(npcs):
            raise UserError(f"no living NPC has the personality {command.personality!r}")
        archetypes, kinds = np.unique(npcs["archetype"], return_inverse=True)
        known = [self._actions_of(it) for it in archetypes]
        position_of("action", command.action, {name for it in known for name in it})
        actions = np.array([it.get(command.action, NO_ACTION) for it in known])[kinds]
        able = actions != NO_ACTION
        self._tiers.agents.forced.put(npcs["id"][able], actions[able], until_tick)

    def _drive(self, row: int, command: Possess) -> None:
        world, body = self._world, self._world.bodies[row]
        mode, intent, spot = Mode.HALT, Intent.IDLE, (0.0, 0.0)
        if command.target is not None:
            other = world.bodies[self.row_of(command.target)]
            if world.stances[body.faction, other.faction] != Stance.ENEMY:
                raise UserError("that is no enemy of its faction")
            mode, intent = Mode.CHASE, Intent.FIGHTING
        elif command.spot:
            mode, intent, spot = Mode.GO, Intent.WALKING, self._walkable(*command.spot)
        target, reach_m = command.target or NOBODY, world.tables.kinds[body.archetype].reach
        puppet(world.motors[row], world.fighters[row], mode.value, *spot, target, reach_m)
        body.intent = intent

    def _force_goal(self, command: ForceGoal, until_tick: int) -> int:
        realm, tables = realm_named(self._tiers.strategy, command.faction), self._world.tables
        position_of("goal", command.goal, realm.charter.doctrine.goals)
        sites = {it.name: index for index, it in enumerate(realm.theatre.sites.all)}
        if isinstance(command.at, str):
            position_of("place", command.at, tables.places)
            place = tables.places[command.at]
            if not len(place.footing(tables.terrain)[0]):
                raise UserError(f"nobody can stand at {command.at}")
            spot = spot_at(*place.anchor(tables.terrain), sites.get(command.at, NO_SITE))
        else:
            spot = spot_at(*self._walkable(*command.at))
        if not realm.bounds.within([spot]):
            raise UserError(f"that is beyond where {command.faction} may go")
        return goals.force(realm, command.goal, spot, until_tick).id
