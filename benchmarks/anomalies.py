"""How often an NPC of Greenvale looks broken, in half an hour of the world's time."""

from collections.abc import Sequence

from benchmarks.figures import Figure
from warhost.content.compiled import load_content
from warhost.lab.batch import run_seeds
from warhost.simulation import prepare

SECONDS = 30 * 60


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    content = load_content("greenvale")
    prepare(content)
    runs = list(run_seeds([content.definition], range(seeds[0], seeds[-1] + 1), SECONDS))
    return {
        "per_run": Figure([run.anomaly_count for run in runs], at_most=0),
        "deaths": Figure([run.deaths for run in runs]),
    }
