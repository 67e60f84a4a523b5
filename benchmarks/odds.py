"""How often a trained network, Lanchester's law and LTD2 name the winner, and what that is worth.

Each seed trains its own network on Greenvale, as `warhost train` does.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from joblib import Parallel, cpu_count, delayed

from benchmarks.figures import Figure
from warhost.cli.train import CHECK, FIGHTS
from warhost.content.compiled import load_content
from warhost.content.definition import Definition, read_definition
from warhost.core.schema import TICKS_PER_S
from warhost.lab.training import training
from warhost.lab.training.armies import CLOSE, WIDE, Match, draw_matches
from warhost.lab.training.filing import write_network
from warhost.lab.training.proving import FIELDS, begin, fielding, proving_ground
from warhost.lab.training.trials import Array
from warhost.simulation import prepare
from warhost.world.bodies import State

LOPSIDED_FIGHTS = 5 * FIELDS
ENCOUNTERS = 4 * FIELDS
HOMES_APART_M = 90  # far enough for a warband to pull back or retire
ENCOUNTER_S = 60
WORLD = """
include: [greenvale, odds.yaml]
tactics:
  warband_network: {extends: warband, network: odds}
  wary:  # the manual's
    extends: warband
    plays:
      decline: {leave: home, allow: power < 1 and gap < 14 and in_melee == 0, weight: 200}
  wary_network: {extends: wary, network: odds}
"""


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    school = training.open_school(load_content("greenvale"), None)
    prepare(school.sample_content)
    samples: dict[str, list[float]] = defaultdict(list)
    for seed in seeds:
        for key, value in _run(school, seed).items():
            samples[key].append(value)
    targets = {"close_gain": {"at_least": 0}, "training_s": {"at_most": 120}}
    return {key: Figure(it, **targets.get(key, {})) for key, it in samples.items()}


def _run(school: training.School, seed: int) -> dict[str, float]:
    started = perf_counter()
    close = training.unseen(school, CHECK, CLOSE, seed, _unwatched)
    weights = training.train(school, FIGHTS, seed, _unwatched)
    figures = {"training_s": perf_counter() - started}
    wide = training.unseen(school, LOPSIDED_FIGHTS, WIDE, seed, _unwatched)
    sets = {
        "close": close.only(close.seconds == 0),
        "under_way": close.only(close.seconds > 0),
        "wide": wide.only(wide.seconds == 0),
    }
    for name, samples in sets.items():
        right = {key: float(it.mean()) for key, it in training.marks(weights, samples).items()}
        right["gain"] = right["network"] - right["lanchester"]
        figures |= {f"{name}_{key}": it for key, it in right.items()}
    with TemporaryDirectory() as folder:
        network = training.as_content(school, weights)
        write_network(Path(folder, "odds.yaml"), "odds", network)
        Path(folder, "world.yaml").write_text(WORLD)
        home = read_definition(folder)
    matches = draw_matches(
        school.strengths, ENCOUNTERS, CLOSE, True, np.random.default_rng([seed, 2])
    )
    for tactics in ("warband", "wary"):
        off, on = (_losses(home, it, matches, seed) for it in (tactics, f"{tactics}_network"))
        for name, losses in (("off", off), ("on", on), ("change", on - off)):
            own, enemy = losses.mean(axis=0).tolist()
            figures[f"{tactics}_{name}_lost"] = own
            figures[f"{tactics}_{name}_exchange"] = enemy - own
    return figures


def _unwatched(fights: int) -> None:
    """There is no progress bar."""


def _losses(home: Definition, tactics: str, matches: list[Match], seed: int) -> Array:
    """By match and side, the share of its strength that died. The east is a plain warband."""
    ground = proving_ground(home, [home.tactics[tactics], home.tactics["warband"]], HOMES_APART_M)
    prepare(fielding(ground, matches[:1]))
    jobs = (
        delayed(_meet)(ground, matches[at : at + FIELDS], seed * ENCOUNTERS + at)
        for at in range(0, len(matches), FIELDS)
    )
    return np.concatenate(Parallel(cpu_count(), mmap_mode="c")(jobs))


def _meet(ground: Definition, matches: list[Match], seed: int) -> Array:
    fights = begin(ground, matches, seed)
    strength, bodies = fights.strength, fights.simulation.world.bodies
    died = np.zeros(len(bodies), bool)
    for _ in range(ENCOUNTER_S):
        fights.play(TICKS_PER_S, np.ones(len(matches), bool))
        died |= bodies["state"] == State.CORPSE.value
    return fights.by_army(strength * died) / fights.by_army(strength)
