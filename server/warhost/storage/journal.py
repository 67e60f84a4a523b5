"""The journal: each command that a shard obeyed, and what came of them that must not be lost."""

import zlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple, get_args

from warhost.core.state import from_plain
from warhost.simulation import Command, Simulation
from warhost.storage.versions import Edition

COMMANDS: dict[str, type] = {it.__name__: it for it in get_args(Command)}


class Turn(NamedTuple):
    tick: int  # the world's, afterwards
    is_held: bool  # no time passed
    written: list[tuple[str, Any]]

    @classmethod
    def of(cls, tick: int, is_held: bool, commands: list[Command]) -> "Turn":
        return cls(tick, is_held, [(type(it).__name__, vars(it)) for it in commands])

    def commands(self, wanted: Any = object) -> list[Command]:
        kinds = {name for name, it in COMMANDS.items() if issubclass(it, wanted)}
        return [from_plain(COMMANDS[name], it) for name, it in self.written if name in kinds]


@dataclass
class Batch:
    """Some ticks in a row. Those on which nothing was commanded are left out."""

    edition: Edition | None = None  # that the shard changed to, before them
    turns: list[Turn] = field(default_factory=list)
    tick: int = 0
    pulse: int = 0
    # These stand on their own, for when the commands cannot be replayed.
    news: list[str] = field(default_factory=list)
    slain: list[tuple[int, int]] = field(default_factory=list)  # by players: the id, and when
    offered: int = 0  # the latest quest's id
    owners: dict[str, str | None] = field(default_factory=dict)

    def end_at(self, simulation: Simulation) -> None:
        world, sites = simulation.world, simulation.strategy.theatre.sites
        self.tick, self.pulse = world.tick, pulse_of(simulation)
        self.offered = simulation.story.quests.book.offered
        factions = [*world.tables.names.of("faction"), None]
        owners = zip(sites.all, sites.owners.tolist(), strict=True)
        self.owners = {site.name: factions[owner] for site, owner in owners}


def pulse_of(simulation: Simulation) -> int:
    """Far cheaper than a digest, and nothing can go astray for long without showing in a body."""
    bodies = simulation.world.bodies
    assert bodies.itemsize == sum(bodies.dtype[it].itemsize for it in bodies.dtype.names or ())
    return zlib.crc32(bodies.view("u1").data)
