"""`python -m benchmarks.interfaces WORLD [SEED]`: every timing on one world, slowest first."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.interfaces.commands import time_commands
from benchmarks.interfaces.visit import visit
from benchmarks.interfaces.worlds import WORLDS, write_world
from warhost.cli.output import reporting_errors
from warhost.core.errors import UserError, unknown_name


def main(name: str, seed: Annotated[int, typer.Argument()] = 1) -> None:
    if name not in WORLDS:
        raise UserError(unknown_name("world", name, WORLDS))
    with tempfile.TemporaryDirectory() as folder:
        world = write_world(name, Path(folder, name), seed)
        kinds = visit(world)
        kinds["commands_s"] |= time_commands(world)
    for kind, timings in kinds.items():
        print(kind)
        for call in sorted(timings, key=timings.__getitem__, reverse=True):
            print(f"{timings[call]:10.2f}  {call}")


if __name__ == "__main__":
    typer.run(reporting_errors(main))
