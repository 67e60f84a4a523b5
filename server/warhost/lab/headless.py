"""Runs a world as fast as it will go."""

from dataclasses import dataclass
from time import process_time

from warhost.core.schema import TICKS_PER_S
from warhost.simulation import Simulation
from warhost.story.news import News
from warhost.world.events import Happened


@dataclass(frozen=True)
class Report:
    world: str
    seed: int
    tick: int
    npcs: int
    digest: str
    deaths: int  # since the world began, as are the retreats
    retreats: int
    cpu_ms_per_tick: float
    news: list[News]  # of this run


def run(simulation: Simulation, seconds: float) -> Report:
    world, steps, started = simulation.world, round(seconds * TICKS_PER_S), process_time()
    news = [each for _ in range(steps) for each in simulation.step().news]
    spent_s = process_time() - started
    return Report(
        world=simulation.content.definition.header.id,
        seed=world.seed,
        tick=world.tick,
        npcs=world.npcs,
        digest=simulation.digest(),
        deaths=int(world.log.totals[Happened.DIED]),
        retreats=int(world.log.totals[Happened.RETREATED]),
        cpu_ms_per_tick=round(1000 * spent_s / max(steps, 1), 3),
        news=news,
    )
