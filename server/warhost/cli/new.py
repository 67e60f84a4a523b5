import shlex
from pathlib import Path
from typing import Annotated

import typer

from warhost.cli.options import AsJson
from warhost.cli.output import print_json


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the world.")],
    map_file: Annotated[
        Path | None,
        typer.Option("--map", metavar="FILE", help="A Tiled, Moving AI or text map to build on."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a small living world, around any map."""
    from warhost.content.definition import read_definition
    from warhost.content.reading import WORLD_FILE
    from warhost.lab.founding import found_world

    collision = found_world(folder, map_file)
    read_definition(folder)  # the map's own spawns may have mistakes, which are best heard of now
    if as_json:
        print_json({"world": str(folder / WORLD_FILE), "collision": collision})
    else:
        print(f"Wrote {folder / WORLD_FILE}. Blocked cells: {collision}.")
        print(f"Run it with: warhost serve {shlex.quote(str(folder))}")
