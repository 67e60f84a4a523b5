"""The squads' state, and their phase of the tick."""

import numpy as np

from warhost.agents.agents import Agents
from warhost.core.state import State
from warhost.rules.program import Rulebook, blank_sheet
from warhost.tactics import marching, plays, situation
from warhost.tactics.compiler import TacticsTables
from warhost.tactics.squads import NO_GOAL, NO_PLAY, SQUAD, Task
from warhost.world.bodies import NO_ROW
from warhost.world.events import NO_FACTION
from warhost.world.placement import Group
from warhost.world.world import World


class Tactics:
    def __init__(self, world: World, agents: Agents, tables: TacticsTables, book: Rulebook) -> None:
        self._world, self._agents, self.tables, self._book = world, agents, tables, book
        self.groups = groups = [group for group in world.groups if tables.spawns[group.spawn].squad]
        self.spawns = [tables.spawns[group.spawn] for group in groups]
        self.squads = np.zeros(len(groups), SQUAD)
        self._due = np.zeros(len(groups), np.int32)
        self._sheet = blank_sheet(book)
        for index, group in enumerate(groups):
            self._muster(index, group)

    def _muster(self, index: int, group: Group) -> None:
        squad, tables, route = self.squads[index], self.tables, self.tables.routes[group.spawn]
        members = self._world.bodies[group.rows.start : group.rows.stop]
        members["squad"] = index
        kinds = self._world.tables.kinds[members["archetype"]]
        squad.faction, squad.drill = (
            members[0].faction,
            tables.drill_names.index(self.spawns[index].tactics),
        )
        squad.headcount, squad.reserve = len(members), bool(self.spawns[index].reserve)
        squad["members"][: len(members)] = group.rows
        squad.full_strength = (kinds["max_health"] * (kinds["dps"] + kinds["healing"])).sum()
        squad.x = squad.home_x = squad.goal_x = group.x
        squad.y = squad.home_y = squad.goal_y = group.y
        squad.task, squad.goal, squad.arrived = Task.PATROL if route else Task.HOLD, NO_GOAL, True
        squad.route_start, squad.route_count, squad.route_at = route.start, len(route), -1
        squad.route_step = 1 if index % 2 else -1
        squad.leader, squad.ward, squad.play, squad.enemy_faction = (
            NO_ROW,
            NO_ROW,
            NO_PLAY,
            NO_FACTION,
        )

    def command(self) -> None:
        if not len(self.squads):
            return
        world, agents, tables = self._world, self._agents, self.tables
        bodies, kinds, cost, log = (
            world.bodies,
            world.tables.kinds,
            world.tables.terrain.cost,
            world.log,
        )
        count = situation.survey(
            self.squads,
            tables.drills,
            tables.troops,
            bodies,
            kinds,
            world.lives,
            agents.minds,
            agents.senses,
            log,
            self._due,
            world.tick,
        )
        due = self._due[:count], self.squads, tables.drills, tables.plays
        plays.choose_plays(*due, self._book, self._sheet, bodies, cost, log, world.seed, world.tick)
        plays.run_plays(
            *due,
            tables.troops,
            bodies,
            agents.orders,
            world.tables.stances,
            cost,
            world.grid,
            world.found,
            world.tick,
        )
        marching.march(
            *due, tables.waypoints, bodies, kinds, world.motors, agents.orders, cost, log
        )

    def state(self) -> State:
        return {"squads": self.squads}
