import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from warhost.cli.options import AsJson, Seed, seconds_from
from warhost.cli.output import compile_progress, counting, print_json
from warhost.core.errors import UserError

RUNS, CHECK, PERSONALITIES = 1200, 600, 4
TUNED_WITHIN, BRED_WITHIN = 5, 20


def tune(
    scenario: Annotated[Path, typer.Argument(help="A run is won if its expectations hold.")],
    values: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME=LOW..HIGH...",
            help="Paths such as archetypes.orc.health=60..400; or with --breed, stats.",
        ),
    ],
    wins: Annotated[
        str | None, typer.Option(metavar="SHARE", help="How often it should be won, such as 60%.")
    ] = None,
    lasts: Annotated[
        str | None, typer.Option(metavar="TIME", help="How long a win should take, such as 40s.")
    ] = None,
    within: Annotated[
        int | None,
        typer.Option(min=1, max=100, help="Points that --wins may miss by: 5, or 20 with --breed."),
    ] = None,
    breed: Annotated[
        str | None, typer.Option(metavar="ARCHETYPE", help="Breed personalities for this one.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(min=2, max=8, help="Personalities to breed: 4 if not given.")
    ] = None,
    runs: Annotated[int, typer.Option(min=100, max=100_000, help="To search with.")] = RUNS,
    check: Annotated[
        int, typer.Option(min=30, max=100_000, help="Runs on fresh seeds, to measure the answer.")
    ] = CHECK,
    seed: Seed = 1,
    write: Annotated[
        bool, typer.Option("--write", help="Change the files too, if the target is reached.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Evolve a world's numbers toward a target, or breed personalities, and print a diff."""
    from warhost.lab.tuning import aiming, breeding, wording
    from warhost.lab.tuning.encounters import read_encounter
    from warhost.lab.tuning.knobs import spans_from
    from warhost.simulation import prepare

    if count and not breed:
        raise UserError("--count is the number of personalities, so it needs --breed")
    target = aiming.Target(
        None if wins is None else _share(wins),
        None if lasts is None else seconds_from(lasts, "--lasts"),
        (within or (BRED_WITHIN if breed else TUNED_WITHIN)) / 100,
    )
    spans, effort = spans_from(values), aiming.Effort(seed, runs, check)
    encounter = read_encounter(scenario)
    with compile_progress() as progress:
        prepare(encounter.scenario.content, progress)
    with counting(runs + check, "Playing") as played:
        result = (
            breeding.breed(encounter, breed, spans, count or PERSONALITIES, target, effort, played)
            if breed
            else aiming.tune(encounter, spans, target, effort, played)
        )
    diff, folder = encounter.diff(result.edits, Path.cwd())
    if as_json:
        if write and result.reached:
            encounter.write(result.edits)
        outline = {"reached": result.reached, "diff": diff, "apply_in": str(folder)}
        print_json(outline | wording.as_data(result))
    else:
        typer.echo(diff.encode(), nl=False)  # as bytes, to keep the files' own line endings
        print(wording.in_words(result, target), file=sys.stderr)
        if write and result.reached:
            encounter.write(result.edits)
        elif folder != Path.cwd():
            print(f"Apply the diff in {folder}.", file=sys.stderr)
    for warning in encounter.new_warnings(result.edits):
        print(f"Warning: with this change, {warning}.", file=sys.stderr)
    if not result.reached:
        raise typer.Exit(1)


def _share(text: str) -> float:
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = math.nan
    if not 0 <= share <= 1:
        raise UserError(f"--wins takes a share, such as 60% or 0.6, not {text!r}")
    return share
