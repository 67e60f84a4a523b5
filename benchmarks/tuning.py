"""How near `warhost tune` lands on seeds that it did not tune on, and how long it takes."""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figures import Figure
from warhost.content.compiled import load_content
from warhost.simulation import prepare

MANUAL = Path(__file__).parents[1] / "docs" / "tuning.md"  # its example is the encounter
VALUES = "archetypes.orc.health=60..400", "abilities.axe.damage=4..30"
WINS, SECONDS = 0.6, 40
SEEDS_APART = 10_000  # more than one tuning plays, so that no two share a run


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    (example,) = re.findall(r"```yaml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    misses, time_misses, times = [], [], []
    with TemporaryDirectory() as folder:
        path = Path(folder, "ford.scenario.yaml")
        path.write_text(example)
        prepare(load_content(path))
        command = [sys.executable, "-m", "warhost", "tune", str(path), *VALUES, "--json"]
        command += [f"--wins={WINS}", f"--lasts={SECONDS}"]
        for seed in seeds:
            started = perf_counter()
            # A miss exits with 1, and must be counted all the same.
            finished = subprocess.run(
                [*command, f"--seed={seed * SEEDS_APART}"], stdout=subprocess.PIPE, check=False
            )
            times.append(perf_counter() - started)
            after = json.loads(finished.stdout)["after"]
            misses.append(100 * abs(after["wins"] - WINS))
            time_misses.append(abs(after["seconds"]["mean"] - SECONDS))
    return {
        "miss_points": Figure(misses, at_most=5),
        "fight_miss_s": Figure(time_misses, at_most=SECONDS / 10),
        "seconds": Figure(times, at_most=120),
    }
