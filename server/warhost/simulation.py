"""The tick. A pure function of content, seed and commands: no clock, and no input or output."""

from collections.abc import Sequence
from typing import NamedTuple

from warhost.agents.agents import Agents
from warhost.content.compiled import Content
from warhost.core.compiling import Progress, prepare_kernels
from warhost.core.state import State, digest
from warhost.story.news import News, Newsroom
from warhost.strategy.manager import Strategy
from warhost.tactics.tactics import Tactics
from warhost.world.players import Command, Players, Result
from warhost.world.world import World


class Outcome(NamedTuple):
    results: list[Result]  # one for each command
    news: list[News]


class Simulation:
    def __init__(self, content: Content, seed: int) -> None:
        self.content = content
        self.world = world = World(content.world, content.book, seed)
        self.players = Players(world)
        self.agents = Agents(world, content.brains, content.book)
        self.tactics = Tactics(world, self.agents, content.tactics, content.book)
        self.strategy = Strategy(world, self.tactics, content.doctrines, content.book)
        self.newsroom = Newsroom(world, self.tactics, content.story, content.book)

    def step(self, commands: Sequence[Command] = ()) -> Outcome:
        world = self.world
        world.begin_tick()
        results = [self.players.apply(command) for command in commands]
        world.find_neighbours()
        self.agents.perceive()
        self.strategy.command()
        self.tactics.command()
        self.agents.decide()
        world.steer()
        world.fight()  # from where everyone stood when they chose between a step and a blow
        world.move()
        self.players.tend()
        world.spread_influence()
        return Outcome(results, self.newsroom.report())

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
            ("story", self.newsroom),
        ):
            tier.resume({key: saved[f"{name}/{key}"] for key in tier.state()})

    def digest(self) -> str:
        return digest(self.state())

    def _tiers(self) -> dict[str, World | Players | Agents | Tactics | Strategy | Newsroom]:
        return {
            "world": self.world,
            "players": self.players,
            "agents": self.agents,
            "tactics": self.tactics,
            "strategy": self.strategy,
            "story": self.newsroom,
        }


def prepare(content: Content, progress: Progress = lambda done, total: None) -> None:
    """Ready the kernels that this content needs, so that none compiles during a tick."""
    prepare_kernels(
        () if content.tactics.drill_names else ("warhost.tactics", "warhost.strategy"), progress
    )
