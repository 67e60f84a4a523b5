from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from warhost.cli.explanations import print_explanation
from warhost.cli.options import (
    MOST_RUNS,
    AsJson,
    Seed,
    Settings,
    World,
    check_seconds,
    params_from,
    writable,
)
from warhost.cli.output import clock, compile_progress, print_json, print_outcomes, tracked
from warhost.cli.wars import print_war
from warhost.core.errors import UserError

if TYPE_CHECKING:
    from warhost.lab.batch import Comparison
    from warhost.lab.headless import Run

ANOMALIES_SHOWN = 10


def sim(
    world: World = "greenvale",
    seconds: Annotated[float, typer.Option(help="How much of the world's time to run.")] = 60,
    seed: Seed = 1,
    runs: Annotated[
        int, typer.Option(min=1, max=MOST_RUNS, help="So many seeds, from --seed up.")
    ] = 1,
    vs: Annotated[
        str | None, typer.Option(metavar="WORLD", help="Compare with this, on the same seeds.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a report with plots.")
    ] = None,
    load: Annotated[
        Path | None, typer.Option(help="Carry on from a saved state, with its seed.")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Save the state at the end.")] = None,
    why: Annotated[
        int | None,
        typer.Option(metavar="ID", help="Explain this NPC's next decision, after the run."),
    ] = None,
    war: Annotated[
        bool,
        typer.Option("--war", help="After the run, list its history and each faction's goals."),
    ] = False,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Run a world without a server, as fast as it will go."""
    from warhost.content.compiled import load_content
    from warhost.lab import batch, headless
    from warhost.simulation import Simulation, prepare
    from warhost.storage.snapshots import load_snapshot, save_snapshot
    from warhost.strategy.explaining import describe_war

    check_seconds(seconds)
    labels = [world, vs] if vs else [world]
    is_batch = runs * len(labels) > 1
    if is_batch and (load or save or why or war):
        raise UserError(
            "--load, --save, --why and --war are for one run; leave out --runs and --vs"
        )
    writable(save, "--save")
    writable(html, "--html")
    contents = [load_content(label, params_from(settings)) for label in labels]
    for content in contents:
        with compile_progress() as progress:
            prepare(content, progress)

    explanation = state_of_war = None
    if is_batch:
        coming = batch.run_seeds(
            [it.definition for it in contents], range(seed, seed + runs), seconds
        )
        done = list(tracked(coming, runs * len(labels), "Running"))
    else:
        simulation = load_snapshot(contents[0], load) if load else Simulation(contents[0], seed)
        done = [headless.run(simulation, seconds)]
        if save:
            save_snapshot(simulation, save)
        if war:
            state_of_war = describe_war(simulation.strategy, simulation.players.names)
        if why is not None:
            explanation = headless.next_decision(simulation, why)
    ours, theirs = done[:runs], done[runs:]
    outcomes = batch.compare(ours, theirs)
    if html:
        from warhost.lab.report import write_report

        write_report(list(zip(labels, (ours, theirs), strict=False)), outcomes, seconds, html)

    if as_json:
        print_json(
            _batch_as_json(ours, theirs, outcomes)
            if is_batch
            else asdict(done[0]) | {"why": explanation, "war": state_of_war}
        )
        return
    if is_batch:
        print_outcomes(labels, outcomes)
    else:
        _print_run(done[0])
    _print_anomalies(done)
    if state_of_war:
        print_war(state_of_war, done[0].history)
    if explanation:
        print_explanation(explanation)


def _batch_as_json(
    ours: list["Run"], theirs: list["Run"], outcomes: dict[str, "Comparison"]
) -> object:
    """The first run's keys as they would be alone, with the whole batch beside them."""

    def brief(run: "Run") -> object:
        return {"seed": run.seed, "digest": run.digest, "outcomes": run.outcomes()}

    return asdict(ours[0]) | {
        "anomalies": [
            {"world": run.world, "seed": run.seed, **asdict(it)}
            for run in ours + theirs
            for it in run.anomalies
        ],
        "anomaly_count": sum(run.anomaly_count for run in ours + theirs),
        "outcomes": {name: asdict(it) for name, it in outcomes.items()},
        "runs": [brief(run) for run in ours],
        "vs_runs": [brief(run) for run in theirs],
    }


def _print_run(run: "Run") -> None:
    for news in run.news:
        print(f"{clock(news['tick']):>6}  {news['giver'] or 'Rumour'}: {news['text']}")
    print(
        f"{run.npcs:,} NPCs, {run.deaths:,} deaths and {run.retreats:,} retreats by tick "
        f"{run.tick:,}, at {run.cpu_ms_per_tick} ms a tick. Digest {run.digest}."
    )


def _print_anomalies(runs: list["Run"]) -> None:
    found = [(run, it) for run in runs for it in run.anomalies][:ANOMALIES_SHOWN]
    for run, it in found:
        doing = (
            f"set off the runaway hook {it.hook!r}"
            if it.hook
            else f"is {it.kind.replace('_', ' ')}"
        )
        print(
            f"Anomaly in {run.world}, seed {run.seed}, at {clock(it.tick)}: "
            f"{it.archetype} {it.id} {doing} "
            f"at ({it.x}, {it.y}), showing {it.intent!r}"
        )
    if unshown := sum(run.anomaly_count for run in runs) - len(found):
        print(f"There are {unshown:,} more anomalies.")
