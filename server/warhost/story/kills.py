"""Who has a share in each NPC's death."""

import math
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from warhost.core.schema import TICKS_PER_S
from warhost.story.parties import Parties
from warhost.world.bodies import GENERATION, State
from warhost.world.events import WHOLE_HEALTH, Happened, events_of
from warhost.world.world import World

FORGETS_TICKS = 60 * TICKS_PER_S  # once nobody has harmed it for so long


class Kill(NamedTuple):
    npc: int
    shares: dict[int, float]  # by player, of its health; 0 for one who was only in the party


@dataclass
class Kills:
    shares: dict[int, dict[int, float]] = field(default_factory=dict)  # by NPC, then by player

    def count(self, world: World, parties: Parties, present: Container[int]) -> Iterator[Kill]:
        """Call it once the tick's events are all in."""
        log, ids = world.log, world.all_bodies["id"]
        for _, victim, striker, share, *_ in events_of(log, Happened.DEALT).tolist():
            if victim < world.first_player:
                shares, player = self.shares.setdefault(ids.item(victim), {}), ids.item(striker)
                shares[player] = shares.get(player, 0) + share / WHOLE_HEALTH
        if not self.shares:
            return
        for row in events_of(log, Happened.RESET)["subject"].tolist():
            self.shares.pop(ids.item(row), None)
        for _, row, _, _, x, y in events_of(log, Happened.DIED).tolist():
            shares = {
                key: it for key, it in self.shares.pop(ids.item(row), {}).items() if key in present
            }
            for friend in [it for player in shares for it in parties.of(player)]:
                if math.dist(world.spot_of(friend), (x, y)) <= world.tables.players.view:
                    shares.setdefault(friend, 0)
            if shares:
                yield Kill(ids.item(row), shares)

    def forget_the_healed(self, world: World) -> None:
        npcs = np.array(list(self.shares), np.int64)
        rows = npcs % GENERATION
        is_alive = (world.bodies["id"][rows] == npcs) & (world.bodies["state"][rows] == State.ALIVE)
        is_recent = world.tick - world.people.wounds["tick"][rows] < FORGETS_TICKS
        for npc in npcs[~(is_alive & is_recent)].tolist():
            del self.shares[npc]
