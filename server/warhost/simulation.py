"""The tick. A pure function of content, seed and commands: no clock, and no input or output."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from warhost.agents.agents import Agents
from warhost.agents.explaining import Explanation, explain
from warhost.content.compiled import Content
from warhost.core.compiling import Progress, prepare_kernels
from warhost.core.errors import UserError
from warhost.core.state import State, digest
from warhost.hooks.hooks import Hooks, Runaway
from warhost.search.controllers import unused_kernels
from warhost.story.errands import Errand, Notice
from warhost.story.feed import News
from warhost.story.story import Story
from warhost.strategy.explaining import goal_of_squad
from warhost.strategy.strategy import Strategy
from warhost.tactics.tactics import Tactics
from warhost.world import players
from warhost.world.bodies import NO_ROW, find_living
from warhost.world.players import Leave, Players, Result
from warhost.world.shedding import Shed
from warhost.world.world import World

Command = players.Command | Errand | Shed


class Outcome(NamedTuple):
    results: list[Result]  # one for each command
    news: list[News]
    notices: list[Notice]
    explanations: list[Explanation]


class Simulation:
    def __init__(self, content: Content, seed: int) -> None:
        self.content = content
        self.world = world = World(content.world, content.book, seed)
        self.players = Players(world)
        self.agents = Agents(world, content.agents, content.book)
        self.tactics = Tactics(world, self.agents, content.tactics, content.search, content.book)
        self.strategy = Strategy(world, self.agents, self.tactics, content.strategy, content.book)
        self.story = Story(
            world, self.players, self.tactics, self.strategy, content.story, content.book
        )
        self.hooks = Hooks(world, self.agents, content.hooks, content.book)
        self.runaway: Runaway | None = None  # in the latest tick

    def step(
        self,
        commands: Sequence[Command] = (),
        why: Collection[int] = (),
        done: Callable[[str], None] = lambda phase: None,
    ) -> Outcome:
        """`why` holds the ids of NPCs to explain, if this is a tick on which they decide."""
        world = self.world
        world.begin_tick()
        self.players.begin_tick()
        self.story.notices.clear()
        results = list(map(self._obey, commands))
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
        news = self.story.report()
        done("story")
        return Outcome(results, news, list(self.story.notices), explanations)

    def _obey(self, command: Command) -> Result:
        if isinstance(command, Shed):
            self.world.shedding = command.level
            return None
        if isinstance(command, Errand):
            return self.story.obey(command)
        result = self.players.obey(command)
        if isinstance(command, Leave):
            self.story.forget(command.player)
        return result

    def ticks_between_decisions(self, entity: int) -> int:
        """For a living NPC. Anyone else is a UserError."""
        row = find_living(self.world.bodies, entity) if 0 < entity < 2**62 else NO_ROW
        if not 0 <= row < self.world.npcs:
            raise UserError(f"no living NPC has the id {entity}")
        brains = self.agents.tables
        return int(
            brains.brains[brains.natures[self.world.bodies[row].archetype].brain].think_ticks
        )

    def _explain(self, entities: Collection[int]) -> list[Explanation]:
        due = self.agents.due
        ids = self.world.bodies["id"][due.rows[: due.starts[-1]]]
        positions = np.flatnonzero(np.isin(ids, list(entities))).tolist()
        squads = self.world.bodies["squad"][due.rows[positions]].tolist()
        return [
            explain(self.world, self.agents, self.content.brains_in_use, position)
            | {"squad": None if squad < 0 else self.tactics.explain(squad)}
            | {"faction_goal": goal_of_squad(self.strategy, squad)}
            for position, squad in zip(positions, squads, strict=True)
        ]

    def state(self) -> State:
        """Everything that the future depends on. The arrays are the live ones, not copies."""
        tiers = self._tiers().items()
        return {
            f"{name}/{key}": value for name, tier in tiers for key, value in tier.state().items()
        }

    def resume(self, saved: State) -> None:
        """Carry on from a saved state, whose arrays have been copied into those of `state()`."""
        for name, tier in (
            ("world", self.world),
            ("players", self.players),
            ("strategy", self.strategy),
            ("story", self.story),
        ):
            tier.resume({key: saved[f"{name}/{key}"] for key in tier.state()})

    def digest(self) -> str:
        return digest(self.state())

    def _tiers(self) -> dict[str, World | Players | Agents | Tactics | Strategy | Story | Hooks]:
        return {
            "world": self.world,
            "players": self.players,
            "agents": self.agents,
            "tactics": self.tactics,
            "strategy": self.strategy,
            "story": self.story,
            "hooks": self.hooks,
        }


def prepare(content: Content, progress: Progress = lambda done, total: None) -> None:
    """Ready the kernels that this content needs, so that none compiles during a tick."""
    unused = [*unused_kernels(content.tactics.controllers)]
    unused += [] if content.tactics.specs else ["warhost.tactics"]
    unused += [] if content.strategy.is_used else ["warhost.strategy", "warhost.terrain.ways"]
    unused += [] if content.search else ["warhost.tactics.controlling"]
    unused += [] if content.story.givers else ["warhost.story"]
    prepare_kernels(unused, progress)
