"""What looking ahead is worth against the same faction without it, and what it costs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from benchmarks import theatres
from benchmarks.figures import Figure
from benchmarks.paths import MAPS
from benchmarks.strategy import DUEL_MAPS, cost_ms, great_war, owners_after
from warhost.core.errors import UserError

WARS_A_RUN = 42  # even on each map, so that every layout is played from both ends
WAR_S = 10 * 60
TIMED = 3
STRATEGIES = {"mcts": "generals", "ahtn": "marshals"}


def even_duel(seed: int, strategy: dict[str, Any]) -> dict[str, Any]:
    """Two factions alike in all but strategy. The other's is the standard `conquerors`."""
    maps = list(DUEL_MAPS.values())
    world = theatres.duel(maps[seed // 2 % len(maps)], seed)
    world["factions"]["ours"]["strategy"] = "tried"
    world["factions"]["theirs"] = {"base": "theirs 0", "strategy": "conquerors", "economy": "ours"}
    return world | {"strategies": {"tried": strategy}}


def score(seed: int, strategy: dict[str, Any]) -> float:
    """1 for more sites at the end, and a half for as many."""
    is_ours = owners_after(even_duel(seed, strategy), seed, WAR_S)
    return float(1 + np.sign(2 * is_ours.sum() - len(is_ours))) / 2


def costs(name: str, seeds: Sequence[int]) -> dict[str, Figure]:
    """In a duel, and with every faction of `strategy`'s great war searching."""
    strategy, figures = {"extends": STRATEGIES[name]}, {}
    for size in ("duel", "great_war"):
        worlds = [
            even_duel(it, strategy) if size == "duel" else _searching(it, name) for it in seeds
        ]
        mean, worst, _ = zip(*map(cost_ms, worlds, seeds), strict=True)
        figures[f"{name}.{size}.mean_ms"] = Figure(mean, at_most=1)
        figures[f"{name}.{size}.worst_ms"] = Figure(worst, at_most=5)
    return figures


def _searching(seed: int, name: str) -> dict[str, Any]:
    world = great_war(seed)
    for faction in world["factions"].values():
        faction["strategy"] = STRATEGIES[name]
    return world


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    if not MAPS.is_dir():
        raise UserError(f"this needs the maps in {MAPS}")
    first = seeds[0] // 2 * 2
    wars = range(first, first + WARS_A_RUN * len(seeds))

    def scores(strategy: dict[str, Any]) -> list[float]:
        return list(Parallel(-1)(delayed(score)(it, strategy) for it in wars))

    return {
        **costs("mcts", seeds[:TIMED]),
        **costs("ahtn", seeds[:TIMED]),
        "mcts_vs_greedy": Figure(scores({"extends": "generals"}), at_least=0.6),
        "ahtn_vs_htn": Figure(scores({"extends": "marshals"}), at_least=0.6),
        # Their goals are bolder than those of `conquerors`, which might be what wins.
        "unsearched": Figure(scores({"extends": "generals", "foresight": {"search": None}})),
    }
