"""The strategic manager: gives each of a faction's free squads a goal and a site."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from warhost.core.records import Ints
from warhost.core.schema import Names, ticks
from warhost.core.state import State
from warhost.rules.compiler import RuleCompiler
from warhost.rules.dice import Purpose
from warhost.rules.picking import roll_for
from warhost.rules.program import Rulebook
from warhost.rules.weighing import choose, weigh
from warhost.strategy.facts import Fact, Prospects
from warhost.strategy.schema import CommandSpec, StrategySpec
from warhost.strategy.sites import MOST_PEAKS, peaks
from warhost.tactics.squads import Task
from warhost.tactics.tactics import Tactics
from warhost.world.events import NO_FACTION, Happened, note
from warhost.world.layers import REFRESH_TICKS
from warhost.world.world import World

NO_ZONE = -1
SQUADS_A_TICK = 5  # a large faction's review is spread over ticks, and takes longer if it must


@dataclass(frozen=True)
class Doctrine:
    faction: int
    spec: StrategySpec
    program: int


def compile_doctrines(
    factions: Mapping[str, CommandSpec],
    specs: Mapping[str, StrategySpec],
    rules: RuleCompiler,
    names: Names,
) -> list[Doctrine]:
    chosen = {name: specs[each.strategy] for name, each in factions.items() if each.strategy}
    return [
        Doctrine(names.index("faction", name), spec, rules.add(spec, spec.goals.values(), spec))
        for name, spec in chosen.items()
    ]


class Manager:
    def __init__(self, world: World, tactics: Tactics, doctrine: Doctrine, book: Rulebook) -> None:
        self._world, self._squads, self._book = world, tactics.squads, book
        self._faction, self._spec = doctrine.faction, doctrine.spec
        self._program = book.programs[doctrine.program]
        self._commanded = [
            index
            for index, spawn in enumerate(tactics.spawns)
            if self._squads[index].faction == self._faction and spawn.goal_key is None
        ]
        self._turns = -(-len(self._commanded) // SQUADS_A_TICK)
        self.peaks = np.full((len(self._spec.watches), MOST_PEAKS), NO_ZONE, np.int32)
        self._period = max(ticks(self._spec.think), self._turns)

    def command(self) -> None:
        world = self._world
        # Factions take turns, the first of them once the maps have had time to fill.
        turn = (world.tick - 2 * REFRESH_TICKS - self._faction * 3) % self._period
        if turn >= self._turns:
            return
        if turn % REFRESH_TICKS == 0:  # no oftener than the maps change
            for kept, name in zip(self.peaks, self._spec.watches, strict=True):
                layer = world.tables.names.index("layer", name)
                found = peaks(world, layer, self._faction, self._spec.site_size)
                kept[: len(found)], kept[len(found) :] = found, NO_ZONE
        zones = self.peaks[self.peaks != NO_ZONE]
        for position in range(turn, len(self._commanded), self._turns):
            self._review(position, zones)

    def _review(self, position: int, zones: Ints) -> None:
        index = self._commanded[position]
        world, squad = self._world, self._squads[index]
        if not squad.alive:
            return
        prospects = self._prospects(index, zones)
        weights = weigh(self._book, self._program, Fact, prospects.look_up, len(prospects.zones))
        roll = roll_for(self._program, world.seed, index, position, Purpose.GOAL.value, world.tick)
        chosen = choose(self._program, weights, roll)
        if chosen is None:
            return
        option, site = divmod(chosen, len(prospects.zones))
        name, spec = list(self._spec.goals.items())[option]
        goal, x, y = world.tables.names.index("goal", name), prospects.xs[site], prospects.ys[site]
        moves = (x, y) != (squad.goal_x, squad.goal_y)
        if moves or goal != squad.goal:
            squad.goal, squad.task, squad.goal_tick = goal, Task[spec.do.upper()], world.tick
        if moves:
            squad.goal_x, squad.goal_y, squad.arrived = x, y, False
            if not squad.engaged and not squad.routed:
                note(world.log, Happened.SET_OUT.value, index, NO_FACTION, squad.x, squad.y)

    def _prospects(self, index: int, zones: Ints) -> Prospects:
        """The squad's home, its current site, and the peaks that it can walk to."""
        tables, squad = self._world.tables, self._squads[index]
        spots = tables.zones.spots[zones]
        spots = spots[
            spots["island"] == tables.terrain.island[int(squad.home_y), int(squad.home_x)]
        ]
        xs = np.concatenate([[squad.home_x, squad.goal_x], spots["x"]])
        ys = np.concatenate([[squad.home_y, squad.goal_y], spots["y"]])
        site_zones = tables.zones.zone_at[ys.astype(int), xs.astype(int)]
        return Prospects(self._world, self._squads, index, xs, ys, site_zones, self._spec.site_size)


class Strategy:
    """Every faction's manager. What they decide is written on the squads."""

    def __init__(
        self, world: World, tactics: Tactics, doctrines: list[Doctrine], book: Rulebook
    ) -> None:
        factions = world.tables.names.of("faction")
        self._managers = {
            factions[it.faction]: Manager(world, tactics, it, book) for it in doctrines
        }

    def command(self) -> None:
        for manager in self._managers.values():
            manager.command()

    def state(self) -> State:
        return {f"{faction}/peaks": manager.peaks for faction, manager in self._managers.items()}
