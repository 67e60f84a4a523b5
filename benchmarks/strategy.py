"""What strategy is worth against a faction that only rushes, and what it costs."""

import gc
import tempfile
from collections.abc import Sequence
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray

from benchmarks import theatres
from benchmarks.figures import Figure
from benchmarks.paths import MAPS
from warhost.content.compiled import Content, load_content
from warhost.content.reading import BUNDLED
from warhost.core.errors import UserError
from warhost.core.schema import ticks
from warhost.simulation import Simulation, prepare

DUEL_MAPS = {
    "greenvale": BUNDLED / "greenvale" / "greenvale.tmx",
    "den520d": MAPS / "den520d.map",
    "Aftershock": MAPS / "Aftershock.map",
}
DUELS_A_RUN = 10  # on each map
DUEL_S = 20 * 60
FACTIONS, SQUADS, WAR_S = 8, 500, 4 * 60


def _loaded(world: dict[str, object]) -> Content:
    with tempfile.TemporaryDirectory() as folder:
        content = load_content(theatres.write(world, Path(folder)))
    prepare(content)
    return content


def owners_after(world: dict[str, Any], seed: int, seconds: int) -> NDArray[np.bool_]:
    """Whether each site is ours when time is up, or once one side has them all."""
    simulation = Simulation(_loaded(world), seed)
    owners = simulation.strategy.theatre.sites.owners
    for _ in range(seconds):
        for _ in range(ticks(1)):
            simulation.step()
        if owners.min() == owners.max():
            break
    return np.asarray(owners == simulation.world.tables.names.index("faction", "ours"))


def wins(map_name: str, seed: int) -> bool:
    """It ends with more of the sites. A draw is no win."""
    is_ours = owners_after(theatres.duel(DUEL_MAPS[map_name], seed), seed, DUEL_S)
    return bool(2 * is_ours.sum() > len(is_ours))


def great_war(seed: int) -> dict[str, Any]:
    return theatres.great_war(DUEL_MAPS["Aftershock"], seed, FACTIONS, SQUADS)


def cost_ms(world: dict[str, Any], seed: int) -> tuple[float, float, float]:
    """The mean and the worst of a tick's strategy and influence maps, and the rest of the mean."""
    simulation, spent = Simulation(_loaded(world), seed), np.zeros(ticks(WAR_S) + 1)

    def time(owner: object, name: str) -> None:
        method = getattr(owner, name)

        def timed(*arguments: object) -> None:
            started = process_time()
            method(*arguments)
            spent[simulation.world.tick] += process_time() - started

        setattr(owner, name, timed)

    time(simulation.strategy, "command")
    time(simulation.strategy, "remember")
    time(simulation.world.influence, "update")  # which nothing else in this world reads
    gc.collect()
    gc.freeze()  # as a server does
    started = process_time()
    for _ in range(ticks(WAR_S)):
        simulation.step()
    whole_ms = 1000 * (process_time() - started) / ticks(WAR_S)
    gc.unfreeze()
    return 1000 * spent.mean(), 1000 * spent.max(), whole_ms - 1000 * spent.mean()


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    if not MAPS.is_dir():
        raise UserError(f"this needs the maps in {MAPS}")
    mean, worst, rest = zip(*(cost_ms(great_war(it), it) for it in seeds), strict=True)
    first = seeds[0] // 2 * 2
    duels = range(first, first + DUELS_A_RUN * len(seeds))
    won = {name: Parallel(-1)(delayed(wins)(name, it) for it in duels) for name in DUEL_MAPS}
    return {
        "vs_nearest": Figure([it for each in won.values() for it in each], at_least=0.8),
        **{f"vs_nearest.{name}": Figure(each, at_least=0.8) for name, each in won.items()},
        "mean_ms": Figure(mean, at_most=1),
        "worst_ms": Figure(worst, at_most=5),
        "rest_of_tick_ms": Figure(rest),
    }
