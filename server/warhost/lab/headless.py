"""Runs a world as fast as it will go, and notes what came of it."""

from dataclasses import dataclass
from time import process_time

from warhost.agents.explaining import Explanation
from warhost.core.errors import UserError
from warhost.core.schema import TICKS_PER_S
from warhost.lab.anomalies import Anomaly, Watcher
from warhost.simulation import Simulation
from warhost.story.feed import News
from warhost.strategy.annals import ROUTINE, Entry, Turn
from warhost.world.census import NO_FACTION, allegiances, count_the_living
from warhost.world.events import Happened

CENSUSES = 60


@dataclass(frozen=True)
class Run:
    world: str
    seed: int
    tick: int
    npcs: int
    digest: str
    deaths: int  # since the world began, as are the retreats and routs
    retreats: int
    routs: int
    cpu_ms_per_tick: float
    news: list[News]  # from here on, of this run alone
    history: list[Entry]
    anomalies: list[Anomaly]
    anomaly_count: int
    census_ticks: list[int]
    alive: dict[str, list[int]]  # by faction, at each census

    def outcomes(self) -> dict[str, float]:
        """The figures that are compared across seeds and worlds."""
        totals = {"deaths": self.deaths, "retreats": self.retreats, "routs": self.routs}
        taken = sum(it["turn"] in (Turn.CAPTURED, Turn.RAZED) for it in self.history)
        told = {"sites taken": taken, "news": len(self.news), "anomalies": self.anomaly_count}
        return {**totals, **told, **{f"{name} alive": it[-1] for name, it in self.alive.items()}}


def run(simulation: Simulation, seconds: float) -> Run:
    world, watcher, steps = simulation.world, Watcher(simulation), round(seconds * TICKS_PER_S)
    census_ticks = sorted({world.tick + steps * part // CENSUSES for part in range(CENSUSES + 1)})
    factions = world.tables.names.of("faction")
    news: list[News] = []
    history: list[Entry] = []
    counts, spent_s = [], 0.0
    for census_tick in census_ticks:
        while world.tick < census_tick:
            started = process_time()
            news += simulation.step().news
            spent_s += process_time() - started
            watcher.look()
            history += (it for it in simulation.strategy.annals.fresh if it["turn"] not in ROUTINE)
        counts.append(count_the_living(world))
    peopled = set(allegiances(world).tolist()) - {NO_FACTION}
    return Run(
        world=simulation.content.definition.header.id,
        seed=world.seed,
        tick=world.tick,
        npcs=world.npcs,
        digest=simulation.digest(),
        deaths=int(world.log.totals[Happened.DIED]),
        retreats=int(world.log.totals[Happened.RETREATED]),
        routs=int(world.log.totals[Happened.ROUTED]),
        cpu_ms_per_tick=round(1000 * spent_s / max(steps, 1), 3),
        news=news,
        history=history,
        anomalies=watcher.anomalies,
        anomaly_count=watcher.count,
        census_ticks=census_ticks,
        alive={factions[index]: [int(it[index]) for it in counts] for index in sorted(peopled)},
    )


def next_decision(simulation: Simulation, entity: int) -> Explanation:
    """Run on until an NPC next decides, and explain that."""
    for _ in range(simulation.ticks_between_decisions(entity)):
        if explanations := simulation.step(why=[entity]).explanations:
            return explanations[0]
    raise UserError(f"NPC {entity} died before its next decision")
