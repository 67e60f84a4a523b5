"""A picture of a map's regions and chokepoints."""

from pathlib import Path

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import NDArray

from warhost.core.errors import UserError
from warhost.terrain.mapfile import MapFile
from warhost.terrain.regions import Analysis

# Pale, so that the chokepoints stand out by darkness as well as by hue.
REGION_COLOURS = ("#dfe8c8", "#bcd9ea", "#e3cfe8", "#bfe3d3", "#efd5cb", "#cfd2f0", "#e6e6e6")
DEAD_END, WALL, WATER, STRAY, CHOKEPOINT = "#f6d56b", "#3a3f47", "#4a6b93", "#8b9097", "#d0102c"
INCHES, DPI = 10, 110
MOST_LABELLED = 120


def draw_analysis(source: MapFile, analysis: Analysis, title: str, path: Path) -> None:
    height, width = source.blocked.shape
    figure = Figure(
        (INCHES, 1 + INCHES * min(max(height / width, 0.2), 1.2)), DPI, layout="constrained"
    )
    axes = figure.subplots()
    axes.imshow(_pixels(source, analysis), extent=(0, width, height, 0))
    axes.add_collection(
        LineCollection([it.ends for it in analysis.chokepoints], colors=CHOKEPOINT, linewidths=3)
    )
    for number, region in enumerate(analysis.regions[:MOST_LABELLED]):
        axes.text(region.x, region.y, str(number), ha="center", va="center", fontsize=8)
    counts = f"{len(analysis.regions)} regions, {len(analysis.chokepoints)} chokepoints"
    axes.set_title(f"{title}: {counts}", parse_math=False)
    key = [
        Line2D([], [], color=CHOKEPOINT, linewidth=3, label="Chokepoint"),
        Patch(color=REGION_COLOURS[0], label="Region"),
        Patch(color=DEAD_END, label="Dead end"),
        Patch(color=WALL, label="Blocked"),
    ]
    figure.legend(handles=key, loc="outside lower center", ncols=len(key), frameon=False)
    try:
        figure.savefig(path, format="png")
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None


def _pixels(source: MapFile, analysis: Analysis) -> NDArray[np.uint8]:
    colours: list[str] = []
    for number, region in enumerate(analysis.regions):
        earlier = [min(analysis.chokepoints[way].regions) for way in region.chokepoints]
        taken = {colours[neighbour] for neighbour in earlier if neighbour < number}
        free = [colour for colour in REGION_COLOURS if colour not in taken] or REGION_COLOURS
        colours.append(DEAD_END if region.dead_end else free[number % len(free)])
    palette = (np.array([to_rgb(it) for it in (*colours, WATER, WALL, STRAY)]) * 255).astype(
        np.uint8
    )
    is_water = np.array([ground.name == "water" for ground in source.grounds])[source.ground]
    # Counted from the end, where a cell of no region finds STRAY.
    shades = np.where(source.blocked, np.where(is_water, -3, -2), analysis.region_at)
    return np.asarray(palette[shades])
