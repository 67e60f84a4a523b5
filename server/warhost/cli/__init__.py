"""The `warhost` command. Each command imports its own machinery, so that `--help` stays quick."""

import typer

from warhost.cli import check, new, serve, sim
from warhost.cli.output import reporting_errors

app = typer.Typer(
    help="Warhost hosts an MMO world whose NPCs fight like players.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve.serve, new.new, check.check, sim.sim):
    app.command()(reporting_errors(command))


def main() -> None:
    app(prog_name="warhost")
