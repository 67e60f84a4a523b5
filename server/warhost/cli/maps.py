from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from warhost.cli.options import AsJson
from warhost.cli.output import print_json

MOST_LISTED = 20


def describe_map(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A map file, or a world for its map.")
    ],
    png: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Draw regions and chokepoints.")
    ] = None,
    paths: Annotated[
        Path | None,
        typer.Option(metavar="SCEN", help="Find the shortest paths of a Moving AI scenario."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Report a map's regions, chokepoints and dead ends."""
    from warhost.lab import surveying
    from warhost.terrain.formats.scenarios import read_scenario
    from warhost.terrain.regions import analyse

    source = surveying.map_of(file)
    height, width = source.blocked.shape
    queries = read_scenario(paths, width, height) if paths else []
    analysis = analyse(source.blocked)
    lengths = surveying.shortest_lengths(source, queries)
    if png:
        from warhost.lab.drawing import draw_analysis

        draw_analysis(source, analysis, Path(file).name, png)
    blocked = int(source.blocked.sum())
    if as_json:
        print_json(
            {
                "width": width,
                "height": height,
                "blocked": blocked,
                "collision": source.collision,
                "objects": [
                    {"name": it.name, "class": it.kind, "shape": it.shape, "points": it.points}
                    for it in source.objects
                ],
                "regions": [asdict(region) for region in analysis.regions],
                "chokepoints": [asdict(chokepoint) for chokepoint in analysis.chokepoints],
                "lengths": lengths,
            }
        )
        return
    dead_ends = sum(region.dead_end for region in analysis.regions)
    print(f"Size: {width} x {height}")
    print(f"Blocked: {blocked:,} ({blocked / (width * height):.0%}), by {source.collision}")
    print(f"Objects: {len(source.objects):,}")
    print(f"Regions: {len(analysis.regions):,}, of which dead ends: {dead_ends:,}")
    print(f"Chokepoints: {len(analysis.chokepoints):,}")
    for it in sorted(analysis.chokepoints, key=lambda it: it.width)[:MOST_LISTED]:
        one, other = it.regions
        print(
            f"  {it.width:4.1f} m wide at ({it.x:g}, {it.y:g}), between regions {one} and {other}"
        )
    if len(analysis.chokepoints) > MOST_LISTED:
        print(f"  and {len(analysis.chokepoints) - MOST_LISTED:,} wider ones, which --json lists")
    if paths:
        print(f"Paths: {surveying.agreement(queries, lengths)}")
    if png:
        print(f"Drawing: {png}")
