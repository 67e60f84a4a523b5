"""Does a zone's war go the same when those far from any player think less often?"""

import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from joblib import Parallel, delayed

from benchmarks.figures import Figure
from benchmarks.vales import Entry, write_zone
from benchmarks.zone import FAR, FEW, SMALL_ACROSS
from warhost.content.compiled import load_content
from warhost.simulation import Simulation, prepare
from warhost.world.events import Happened

TICKS, LIKENESS = 4200, 0.1
OUTCOMES = Happened.DIED, Happened.ENGAGED, Happened.ROUTED, Happened.WIPED_OUT


def _outcomes(seed: int, more: Entry) -> list[int]:
    with TemporaryDirectory() as name:
        world = write_zone(Path(name), FEW, seed, SMALL_ACROSS) | more
        Path(name, "world.yaml").write_text(json.dumps(world))
        prepare(content := load_content(Path(name)))
    simulation = Simulation(content, seed)
    for _ in range(TICKS):
        simulation.step()
    return list(simulation.world.log.totals[[*OUTCOMES]])


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    usual, far = (Parallel(-1)(delayed(_outcomes)(it, more) for it in seeds) for more in ({}, FAR))
    return {
        f"{kind.name.lower()}_ratio": Figure(ratios.tolist(), 1 - LIKENESS, 1 + LIKENESS)
        for kind, ratios in zip(OUTCOMES, np.divide(far, usual).T, strict=True)
    }
