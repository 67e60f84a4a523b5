"""What a shard's sessions share."""

from typing import TYPE_CHECKING

import numpy as np

from warhost.core.carrying import Carrier
from warhost.shard.stage import Stage
from warhost.shard.tally import Tally
from warhost.shard.views import Views
from warhost.simulation import Simulation
from warhost.world.world import World

if TYPE_CHECKING:
    from warhost.shard.session import Session


class Switchboard:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.tally = stage, Tally()
        self.beat = 0  # sockets keep time by this, since the world may be paused or hurried
        self.acks = np.zeros(self.world.capacity, np.uint32)  # this and the next are by row
        self.express_until = np.zeros(self.world.capacity, np.int64)
        self.to_stop: list[int] = []  # players whose last order nobody stands behind now
        self.stirred: dict[Session, None] = {}  # those with messages, or just closed, in order

    @property
    def simulation(self) -> Simulation:
        return self.stage.simulation

    @property
    def world(self) -> World:
        return self.stage.simulation.world

    @property
    def views(self) -> Views:
        return self.stage.views

    def renumber(self, stage: Stage, carrier: Carrier) -> None:
        self.stage, acks = stage, self.acks
        self.acks = np.zeros(self.world.capacity, np.uint32)
        self.express_until = np.zeros(self.world.capacity, np.int64)
        carrier.copy_between(acks, self.acks, ["row"], (), {})
        self.to_stop = carrier.renumbered("id", self.to_stop).tolist()
