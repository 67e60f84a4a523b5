"""The squads' state, and their phase of the tick."""

from typing import Any

import numpy as np

from warhost.agents.agents import Agents
from warhost.core.state import State
from warhost.rules.explaining import Explainer
from warhost.rules.program import Rulebook, blank_sheet
from warhost.search.model import SearchTables
from warhost.tactics import marching, plays, situation, storming
from warhost.tactics.compiler import TacticsTables
from warhost.tactics.controlling import Control, Controllers
from warhost.tactics.detours import new_flood
from warhost.tactics.facts import squad_fact
from warhost.tactics.lore.explaining import advice_to
from warhost.tactics.lore.lore import Lore, schools_in
from warhost.tactics.mustering import muster
from warhost.tactics.odds.foreseeing import foresee
from warhost.tactics.odds.tables import Odds
from warhost.tactics.ordering import Field
from warhost.tactics.schema import SquadSpawnSpec
from warhost.tactics.squads import MOST_FOES, MOST_TURNS, NO_GOAL, NO_PLAY, PART, SQUAD, Squad, Task
from warhost.tactics.staff import Staff
from warhost.world.walls.layout import NO_SECTION
from warhost.world.world import World

PHRASES = {
    "running": "it is already running “{}”",
    "tasked": "its task is to {}",
    "has_ward": "it has a ward",
    "flank_room": "there is room to flank",
    "pincer_room": "there is room on both sides",
}


class Tactics:
    def __init__(
        self,
        world: World,
        agents: Agents,
        tables: TacticsTables,
        search: SearchTables | None,
        odds: Odds | None,
        book: Rulebook,
    ) -> None:
        self._world, self._agents, self.tables = world, agents, tables
        self.groups = groups = world.seating.groups([bool(it.squad) for it in tables.spawns])
        self.spawns = [tables.spawns[group.spawn] for group in groups]
        self.squads = np.zeros(len(groups), SQUAD)
        self.assaults = np.zeros(len(groups) if world.walls else 0, storming.ASSAULT)
        self.assaults["section"] = NO_SECTION
        self._due = np.zeros(len(groups), np.int32)
        known, (marks, tallies) = world.tables, np.zeros((2, MOST_FOES), np.float32)
        self._field = Field(
            bodies=world.all_bodies,
            kinds=known.kinds,
            fighters=world.fighters,
            motors=world.motors,
            minds=agents.minds,
            troops=tables.troops,
            orders=agents.orders,
            parts=np.zeros(world.first_player if groups else 0, PART),
            room=world.terrain.room,
            sight_room=world.terrain.sight_room,
            islands=known.terrain.island,
            marks=marks,
            tallies=tallies,
        )
        self._staff = Staff(
            drills=tables.drills,
            plays=tables.plays,
            stances=world.stances,
            book=book,
            sheet=blank_sheet(book),
            flood=new_flood(),
            grid=world.grid,
            found=world.found,
            first_player=world.first_player,
            seed=world.seed,
        )
        self._explainers: dict[str, Explainer] = {}
        muster(world, tables, groups, self.squads)
        self.lore = (
            Lore(world, tables, book, self.squads, self.spawns) if schools_in(tables) else None
        )
        self._odds, self._seer = odds, odds and odds.new_seer()
        controls = [self._control(it, search) for it in tables.spawns] if search else []
        self._controllers = search and Controllers(
            world,
            self._field,
            self.squads,
            tables.plays,
            [controls[it.spawn] for it in groups],
            search,
        )

    def _control(self, spawn: SquadSpawnSpec, search: SearchTables) -> Control | None:
        if (controller := self.tables.controller_of(spawn)) is None:
            return None
        spec, names = self.tables.specs[spawn.tactics], self._world.tables.names
        objections = (search.why_not(names.index("archetype", it)) for it in spawn.roster)
        objection = next(filter(None, objections), None)
        return Control(controller, spec.evaluation, spec.work, spec.fallback, objection)

    def command(self) -> None:
        if not len(self.squads):
            return
        world, field, staff, tables = self._world, self._field, self._staff, self.tables
        squads, due, log, tick = self.squads, self._due, world.log, world.tick
        count = situation.survey(
            field, staff, squads, world.lives, self._agents.senses, log, due, tick
        )
        if (one_in := (far_off := self._agents.far_off).one_in) > 1:
            count = situation.thin_out(squads, staff, due, count, far_off.watched, one_in, tick)
        if self._seer:
            foresee(self._seer, field, staff, squads, due, count)
        plays.run_plays(field, staff, world.people, squads, due, count, log, tick)
        if self.lore:
            self.lore.study(due[:count])
        marching.march(field, staff, squads, due, count, tables.waypoints, tables.chokepoints)
        if self._controllers and count:
            self._controllers.command(due[:count])
        if world.walls and count:
            storming.face_walls(field, world.walls.ramparts, squads, self.assaults, due, count)

    def explain(self, index: int) -> dict[str, Any]:
        """A squad's goal and play, and in a fight how each play stands with it now."""
        squad, names, tick = self.squads[index], self._world.tables.names, self._world.tick
        tactics, first = self.spawns[index].tactics, self.tables.drills[squad.drill].first_play
        plays = list(self.tables.specs[tactics].plays)
        play = None if squad.play == NO_PLAY else plays[squad.play - first]
        barred = zip(squad["barred"].tolist(), squad["barred_until"].tolist(), strict=True)
        return {
            "id": index,
            "tactics": tactics,
            "task": Task(squad.task).name.lower(),
            "goal": None if squad.goal == NO_GOAL else names.of("goal")[squad.goal],
            "play": play,
            "failed": [plays[play - first] for play, until in barred if until > tick],
            "advice": advice_to(self.lore, index) if self.lore else None,
            "control": self._controllers.explain(index) if self._controllers else None,
            "odds": self._odds and self._odds.explain(squad, names),
            **(self._working(squad, tactics, play) if squad.engaged else {}),
        }

    def _working(self, squad: Squad, tactics: str, play: str | None) -> dict[str, Any]:
        world, spec = self._world, self.tables.specs[tactics]
        if tactics not in self._explainers:
            self._explainers[tactics] = Explainer(spec, spec.plays, spec, world.tables.names)
        explainer = self._explainers[tactics]
        sheet = explainer.sheet(
            lambda fact, argument: squad_fact(
                squad, self.tables.plays, int(fact), argument, world.tick
            )
        )
        because = explainer.because(sheet, play, PHRASES) if play else ""
        return explainer.working(sheet) | {"because": because or None}

    def way_of_flanker(self, row: int) -> list[tuple[float, float]]:
        """From its next turn to the enemy."""
        part, order = self._field.parts[row], self._agents.orders[row]
        squad = self.squads[self._world.bodies[row].squad]
        turns = slice(part.wing * MOST_TURNS, part.wing * MOST_TURNS + max(part.turn - 1, 0))
        later = zip(squad["turn_xs"][turns].tolist(), squad["turn_ys"][turns].tolist(), strict=True)
        enemy = float(squad.enemy_x), float(squad.enemy_y)
        return [(float(order.x), float(order.y)), *reversed(list(later)), enemy]

    def state(self) -> State:
        learnt = self.lore.state() if self.lore else {}
        return {
            "squads": self.squads,
            "parts": self._field.parts,
            "assaults": self.assaults,
            **learnt,
        }
