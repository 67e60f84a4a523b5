from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from warhost.cli.options import AsJson, Seed
from warhost.cli.output import compile_progress, print_json, tracked

if TYPE_CHECKING:
    from warhost.lab.scenarios.running import Verdict

SEEDS_SHOWN = 5


def run_scenarios(
    path: Annotated[Path, typer.Argument(help="A scenario file, or a folder of *.scenario.yaml.")],
    seed: Seed = 1,
    runs: Annotated[
        int | None, typer.Option(min=1, max=100_000, help="Instead of each file's own.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play scenario files over many seeds, and check what they expect."""
    from warhost.lab.scenarios.loading import find_scenarios, load_scenarios
    from warhost.lab.scenarios.running import judge
    from warhost.simulation import prepare

    scenarios = load_scenarios(find_scenarios(path))
    for scenario in scenarios:
        with compile_progress() as progress:
            prepare(scenario.content, progress)
    verdicts = [
        it
        for each in tracked(scenarios, len(scenarios), "Playing")
        for it in judge(each, seed, runs)
    ]
    failed = sum(not it.passed for it in verdicts)
    if as_json:
        print_json(
            {
                "passed": len(verdicts) - failed,
                "failed": failed,
                "expectations": [asdict(it) for it in verdicts],
            }
        )
    else:
        print("\n".join(map(_in_words, verdicts)))
        print(f"{len(verdicts) - failed} met, {failed} not")
    if failed:
        raise typer.Exit(1)


def _in_words(verdict: "Verdict") -> str:
    low, high = verdict.interval
    said = (
        f"{'ok  ' if verdict.passed else 'FAIL'} {verdict.file}:{verdict.line}: {verdict.says}\n"
        f"     in {verdict.held:.0%} of runs (95% interval {low:.0%} to {high:.0%}), "
        f"of {verdict.needed:.0%} needed"
    )
    seeds = ", ".join(map(str, verdict.failing_seeds[:SEEDS_SHOWN]))
    return said if verdict.passed else f"{said}; not on seeds such as {seeds}"
