from typing import NamedTuple

from warhost.agents.agents import Agents
from warhost.hooks.hooks import Hooks
from warhost.story.story import Story
from warhost.strategy.strategy import Strategy
from warhost.tactics.tactics import Tactics
from warhost.world.players import Players
from warhost.world.world import World


class Tiers(NamedTuple):
    """All that has state, each under the name that it is saved by."""

    world: World
    players: Players
    agents: Agents
    tactics: Tactics
    strategy: Strategy
    story: Story
    hooks: Hooks
