"""The war scenarios of the test suite, over many more seeds."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.figures import Figure
from warhost.lab.scenarios.loading import SUFFIX, find_scenarios, load_scenarios
from warhost.lab.scenarios.running import judge
from warhost.simulation import prepare

FOLDER = Path(__file__).parents[1] / "tests" / "scenarios" / "war"
SEEDS_A_RUN = 10


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    """Each figure is the share of seeds on which all of a scenario's expectations hold together."""
    figures, played = {}, range(seeds[0], seeds[0] + SEEDS_A_RUN * len(seeds))
    for scenario in load_scenarios(find_scenarios(FOLDER)):
        prepare(scenario.content)
        verdicts = judge(scenario, played.start, len(played))
        failing = {seed for verdict in verdicts for seed in verdict.failing_seeds}
        name = scenario.path.name.removesuffix(SUFFIX)
        figures[name] = Figure([seed not in failing for seed in played], at_least=0.8)
    return figures
