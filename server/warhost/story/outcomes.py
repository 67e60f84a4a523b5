"""What a completed quest does to the world that strategists and habitats read."""

import numpy as np

from warhost.story.quest_schema import QuestSpec
from warhost.story.tales import Tale
from warhost.strategy.managers.economy import gain
from warhost.strategy.strategy import Strategy
from warhost.world.world import World


def change_world(
    world: World, strategy: Strategy, spec: QuestSpec, tale: Tale, faction: int
) -> None:
    """Around the spot of its tale. `faction` is the giver's."""
    names, spots = world.tables.names, world.tables.zones.spots
    near = np.hypot(spots["x"] - tale.x, spots["y"] - tale.y)
    for name in spec.then.clears:
        layer = names.index("layer", name)
        world.influence.clear(layer, near <= spec.radius + world.tables.layers[layer].spread_m)
    for name, amount in spec.then.marks.items():
        world.influence.mark(
            names.index("layer", name), world.tables.players_faction, tale.x, tale.y, amount
        )
    if realm := strategy.realms.get(faction):
        gain(realm, spec.then.supplies)
