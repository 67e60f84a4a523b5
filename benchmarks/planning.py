"""What looking ahead is worth against the same faction without it, and what it costs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from benchmarks import theatres
from benchmarks.figures import Figure
from benchmarks.paths import MAPS
from benchmarks.strategy import DUEL_MAPS, FACTIONS, SQUADS, cost_ms, owners_after
from warhost.core.errors import UserError

WARS_A_RUN = 42  # even on each map, so that every layout is played from both ends
WAR_S = 10 * 60
SEARCHES = {"mcts_vs_greedy": "generals", "ahtn_vs_htn": "marshals"}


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


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    if not MAPS.is_dir():
        raise UserError(f"this needs the maps in {MAPS}")
    first, figures = seeds[0] // 2 * 2, {}
    wars = range(first, first + WARS_A_RUN * len(seeds))
    for name, strategy in SEARCHES.items():
        scores = Parallel(-1)(delayed(score)(it, {"extends": strategy}) for it in wars)
        figures[name] = Figure(scores, at_least=0.6)
    return figures
