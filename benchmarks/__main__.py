"""`python -m benchmarks [NAME]`. Run it on a machine that is otherwise idle."""

import json
import platform
import secrets
import sys
from importlib import import_module
from typing import Annotated

import typer

from benchmarks.figures import Figure
from warhost.cli.options import AsJson
from warhost.cli.output import reporting_errors
from warhost.core.errors import UserError, unknown_name

NAMES = (
    "skirmish",
    "paths",
    "startup",
    "anomalies",
    "search",
    "tactics",
    "strategy",
    "wars",
    "history",
    "story",
    "crowd",
    "zone",
    "far_off",
    "recovery",
    "replay",
    "soak",
    "reload",
    "studio",
    "interfaces",
    "learning",
    "lore",
    "planning",
    "sieges",
    "tuning",
    "odds",
)


def main(
    name: Annotated[
        str | None, typer.Argument(help=f"One of {', '.join(NAMES)}. All if not given.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="The first seed. A fresh one if not given.")
    ] = None,
    runs: Annotated[int, typer.Option(min=2, help="Runs behind each figure.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Each figure is a mean with its 95% interval. A missed target is a non-zero exit."""
    if name not in (None, *NAMES):
        raise UserError(unknown_name("benchmark", str(name), NAMES))
    first = secrets.randbelow(10**8) if seed is None else seed
    print(
        f"{platform.machine()}, Python {platform.python_version()}, --seed {first}", file=sys.stderr
    )
    results: dict[str, dict[str, Figure]] = {}
    for each in [name] if name else NAMES:
        results[each] = import_module(f"benchmarks.{each}").measure(range(first, first + runs))
        for key, figure in results[each].items():
            print(f"{each + '.' + key:40} {figure}", file=sys.stderr if as_json else sys.stdout)
    if as_json:
        print(
            json.dumps(
                {
                    each: {key: it.value for key, it in figures.items()}
                    for each, figures in results.items()
                }
            )
        )
    if not all(figure.is_met for figures in results.values() for figure in figures.values()):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(reporting_errors(main))
