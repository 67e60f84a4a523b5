"""The tick. A pure function of content, seed and commands: no clock, and no input or output."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from warhost.agents import carrying as carrying_minds
from warhost.agents.agents import Agents
from warhost.agents.explaining import Explanation, Introspection
from warhost.content.compiled import Content
from warhost.core.carrying import Carrier, Legend
from warhost.core.compiling import Progress, prepare_kernels
from warhost.core.state import State, digest
from warhost.directing import characters, edits
from warhost.directing.editor import Editor
from warhost.directing.tiers import Tiers
from warhost.hooks.hooks import Hooks, Runaway
from warhost.search.controllers import unused_kernels
from warhost.story import carrying as carrying_story
from warhost.story.errands import Errand, Notice
from warhost.story.feed import News
from warhost.story.hearsay import Hear
from warhost.story.keepsakes import Glossary
from warhost.story.kills import Kill
from warhost.story.story import Story
from warhost.strategy import carrying as carrying_war
from warhost.strategy.explaining import goal_of_squad
from warhost.strategy.strategy import Strategy
from warhost.tactics import carrying as carrying_squads
from warhost.tactics.tactics import Tactics
from warhost.world import carrying as carrying_bodies
from warhost.world import players
from warhost.world.bodies import GENERATION
from warhost.world.players import Leave, Players, Result
from warhost.world.seating import Seating, seat
from warhost.world.shedding import Shed
from warhost.world.world import World

WALL_KERNELS = ["warhost.world.walls", "warhost.agents.overlooking", "warhost.tactics.storming"]

Command = players.Command | Errand | Shed | Hear | characters.Command | edits.Command


class Outcome(NamedTuple):
    results: list[Result]  # one for each command
    news: list[News]
    notices: list[Notice]
    explanations: list[Explanation]
    kills: list[Kill]


class Simulation:
    def __init__(self, content: Content, seed: int, seating: Seating | None = None) -> None:
        self.content = content
        self.world = world = World(
            content.world, content.book, seed, seating or seat(content.world, seed)
        )
        self.players = Players(world)
        self.agents = Agents(world, content.agents, content.book)
        self.tactics = Tactics(
            world, self.agents, content.tactics, content.search, content.odds, content.book
        )
        self.strategy = Strategy(world, self.agents, self.tactics, content.strategy, content.book)
        self.story = Story(
            world, self.players, self.tactics, self.strategy, content.story, content.book
        )
        self.hooks = Hooks(world, self.agents, content.hooks, content.book)
        self.tiers = Tiers(
            world, self.players, self.agents, self.tactics, self.strategy, self.story, self.hooks
        )
        self.legend, self.editor = self._legend(), Editor(self.tiers)
        glossary = Glossary(self.legend, self.story.witnesses.bands)
        self.characters = characters.Characters(self.tiers, glossary)
        self._introspection = Introspection(world, self.agents, content.brains_in_use)
        self.runaway: Runaway | None = None  # in the latest tick

    def step(
        self,
        commands: Sequence[Command] = (),
        why: Collection[int] = (),
        done: Callable[[str], None] = lambda phase: None,
    ) -> Outcome:
        """`why` holds the ids of NPCs to explain, if this is a tick on which they decide."""
        world = self.world
        world.tick += 1
        results = self._begin(commands)
        done("commands")
        world.find_neighbours()
        self.agents.perceive()
        done("perceive")
        self.strategy.command()
        done("strategy")
        self.tactics.command()
        done("tactics")
        self.agents.decide()
        explanations = self._explain(why) if why else []
        self.agents.act()
        done("decide")
        world.steer()
        done("move")
        world.fight()  # from where everyone stood when they chose between a step and a blow
        self.agents.watch_players()
        done("fight")
        world.move()
        self.players.tend()
        done("move")
        self.agents.greet_newcomers()
        self.runaway = self.hooks.fire()
        done("hooks")
        world.end_tick()
        self.strategy.remember()
        done("strategy")
        news, kills = self.story.report(), self.story.count_kills()
        done("story")
        return Outcome(results, news, list(self.story.notices), explanations, kills)

    def hold(self, commands: Sequence[Command]) -> Outcome:
        """Obey commands while the world is paused."""
        results = self._begin(commands)
        self.world.find_neighbours()  # the last tick's are stale, and no snapshot holds them
        self.agents.greet_newcomers()
        self.runaway = self.hooks.fire()
        return Outcome(results, [], list(self.story.notices), [], [])

    def _begin(self, commands: Sequence[Command]) -> list[Result]:
        self.world.clear_events()
        self.players.begin_tick()
        self.story.notices.clear()
        return list(map(self._obey, commands))

    def _obey(self, command: Command) -> Result:
        if isinstance(command, players.Command):
            result = self.players.obey(command)
            if isinstance(command, Leave):
                self.story.forget(command.player)
            return result
        if isinstance(command, Errand):
            return self.story.obey(command)
        if isinstance(command, characters.Command):
            return self.characters.obey(command)
        if isinstance(command, Shed):
            self.world.shedding = command.level
        elif isinstance(command, Hear):
            self.story.hearsay.take(command)
        else:
            return self.editor.obey(command)
        return None

    def ticks_between_decisions(self, entity: int) -> int:
        """For a living NPC. Anyone else is a UserError."""
        body, brains = (
            self.world.bodies[self.editor.row_of(entity, npcs_only=True)],
            self.agents.tables,
        )
        return int(brains.brains[brains.natures[body.archetype].brain].think_ticks)

    def explain_standing(self, entity: int) -> Explanation:
        """For a living NPC, between two of its decisions."""
        row = self.editor.row_of(entity, npcs_only=True)
        return self._introspection.standing(row) | self._chain_of_command(row)

    def _explain(self, entities: Collection[int]) -> list[Explanation]:
        due = self.agents.due
        rows, ids = due.rows[: due.starts[-1]], self.world.bodies["id"]
        return [
            self._introspection.decision(position) | self._chain_of_command(rows[position])
            for entity in sorted(entities)
            for position in np.flatnonzero(rows == entity % GENERATION).tolist()
            if ids[rows[position]] == entity
        ]

    def _chain_of_command(self, row: int) -> Explanation:
        squad = self.world.bodies["squad"].item(row)
        return {
            "squad": None if squad < 0 else self.tactics.explain(squad),
            "faction_goal": goal_of_squad(self.strategy, squad),
        }

    def state(self) -> State:
        """Everything that the future depends on. The arrays are the live ones, not copies."""
        tiers = self.tiers._asdict().items()
        return {
            f"{name}/{key}": value for name, tier in tiers for key, value in tier.state().items()
        }

    def digest(self) -> str:
        return digest(self.state())

    def _legend(self) -> Legend:
        content, world = self.content, self.world
        return {
            "content": [content.definition.fingerprint],
            "intent": content.intents,
            **carrying_bodies.legend(world),
            **carrying_minds.legend(world, self.agents, content.brains_in_use),
            **carrying_squads.legend(world, self.tactics),
            **carrying_war.legend(world, self.strategy),
            **carrying_story.legend(content.story),
            **self.hooks.legend(),
        }

    def succeed(self, state: State, legend: Legend) -> Carrier:
        """Carry on from a state of this or any other content. It must have been seated after it."""
        carrier, world = Carrier(state, self.state(), legend, self.legend), self.world
        carrying_bodies.carry(world, carrier.under("world/"))
        self.players.carry(carrier.under("players/"))
        carrying_minds.carry(world, self.agents, carrier.under("agents/"))
        carrying_squads.carry(world, self.tactics, carrier.under("tactics/"))
        carrying_war.carry(world, self.strategy, carrier.under("strategy/"))
        carrying_story.carry(world, self.story, carrier.under("story/"))
        self.hooks.carry(carrier.under("hooks/"))
        world.find_neighbours()  # for questions that come before its first tick
        return carrier


def successor(content: Content, seed: int, state: State, legend: Legend) -> Simulation:
    before = carrying_bodies.seating_of(state, "world/")
    simulation = Simulation(content, seed, seat(content.world, seed, before))
    simulation.succeed(state, legend)
    return simulation


def prepare(content: Content, progress: Progress = lambda done, total: None) -> None:
    """Ready the kernels that this content needs, so that none compiles during a tick."""
    unused = [*unused_kernels(content.tactics.controllers)]
    unused += [] if content.tactics.specs else ["warhost.tactics"]
    unused += [] if content.strategy.is_used else ["warhost.strategy", "warhost.terrain.ways"]
    unused += [] if any(content.strategy.habitats) else ["warhost.strategy.herds"]
    searches = {it.doctrine.spec.foresight.search for it in content.strategy.charters} - {None}
    unused += [f"warhost.strategy.foresight.{it}" for it in {"mcts", "ahtn"} - searches]
    unused += [] if searches else ["warhost.strategy.foresight"]
    unused += [] if content.search else ["warhost.tactics.controlling"]
    unused += [] if content.odds else ["warhost.tactics.odds"]
    unused += [] if content.story.givers else ["warhost.story"]
    unused += [] if content.agents.lessons["count"].any() else ["warhost.agents.learning.climbing"]
    unused += [] if len(content.agents.harms) else ["warhost.agents.learning.habits"]
    unused += [] if content.world.walls else WALL_KERNELS
    prepare_kernels(unused, progress)
