"""The `warhost` command. Each command imports its own machinery, so that `--help` stays quick."""

from collections.abc import Callable
from typing import Annotated

import typer

from warhost.cli import (
    backups,
    check,
    crowd,
    duel,
    maps,
    new,
    replay,
    scenarios,
    schema,
    serve,
    sim,
    token,
    train,
    tune,
)
from warhost.cli.output import reporting_errors

app = typer.Typer(
    help="Warhost hosts an MMO world whose NPCs fight like players.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve.serve,
    "new": new.new,
    "check": check.check,
    "schema": schema.schema,
    "map": maps.describe_map,
    "sim": sim.sim,
    "duel": duel.duel,
    "test": scenarios.run_scenarios,
    "tune": tune.tune,
    "train": train.train,
    "replay": replay.replay,
    "backup": backups.backup,
    "restore": backups.restore,
    "token": token.token,
    "crowd": crowd.crowd,
}
for name, command in COMMANDS.items():
    app.command(name)(reporting_errors(command))


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        from warhost.storage.shelf import this_build

        print(f"warhost {version('warhost')}, build {this_build()}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="With its build's digest.")
    ] = False,
) -> None:
    pass


def main() -> None:
    app(prog_name="warhost")
