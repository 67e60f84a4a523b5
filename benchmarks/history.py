"""Four hours of Greenvale with no players: does the war go on, and does anything run away?"""

import gc
import json
import sys
from collections.abc import Sequence

import numpy as np
from joblib import Parallel, delayed

from benchmarks.figures import Figure
from warhost.content.compiled import load_content
from warhost.core.schema import ticks
from warhost.simulation import Simulation, prepare
from warhost.strategy.annals import Turn
from warhost.world.bodies import State

HOURS = 4
CENSUS_S = 10


def _plain_state_bytes(simulation: Simulation) -> int:
    """Its arrays are of a fixed size."""
    values = [it for it in simulation.state().values() if not isinstance(it, np.ndarray)]
    return len(json.dumps(values))


def live(seed: int) -> dict[str, float]:
    content = load_content("greenvale")
    prepare(content)
    simulation, names = Simulation(content, seed), content.definition.names
    bodies = simulation.world.bodies
    # Recruits and buildings come and go by choice. What is spawned must never be gone for good.
    spawned = {
        it for spawn in content.definition.spawns if not spawn.reserve for it in spawn.roster
    }
    species = [names.index("archetype", it) for it in sorted(spawned)]
    factions = np.unique(bodies["faction"])
    absent, longest, taken, blocks = np.zeros(len(species) + len(factions)), 0.0, [0] * HOURS, []
    for hour in range(HOURS):
        for _ in range(3600 // CENSUS_S):
            for _ in range(ticks(CENSUS_S)):
                simulation.step()
                taken[hour] += sum(
                    it["turn"] == Turn.CAPTURED for it in simulation.strategy.annals.fresh
                )
            living = bodies[bodies["state"] == State.ALIVE.value]
            there = np.concatenate(
                [np.isin(species, living["archetype"]), np.isin(factions, living["faction"])]
            )
            absent = np.where(there, 0, absent + CENSUS_S)
            longest = max(longest, absent.max())
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    return {
        "sites_taken": sum(taken),
        "sites_taken_in_the_last_hour": taken[-1],
        "longest_extinction_s": longest,
        "python_objects_growth": blocks[-1] / blocks[0] - 1,
        "plain_state_kb": _plain_state_bytes(simulation) / 1000,
    }


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    runs = Parallel(-1)(delayed(live)(seed) for seed in seeds)
    targets: dict[str, dict[str, float]] = {
        "sites_taken": {"at_least": 1},
        "sites_taken_in_the_last_hour": {"at_least": 1},
        "longest_extinction_s": {"at_most": 15 * 60},
        "python_objects_growth": {"at_most": 0.01},
    }
    return {key: Figure([run[key] for run in runs], **targets.get(key, {})) for key in runs[0]}
