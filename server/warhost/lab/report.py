"""A batch of runs as one HTML page, which needs no other file."""

import base64
import io
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from warhost.core.errors import UserError
from warhost.core.schema import TICK_S
from warhost.lab.batch import Comparison
from warhost.lab.headless import Run

COLOURS = ("#0072b2", "#d55e00")
PANELS_ACROSS, MOST_PANELS = 4, 24
STYLE: Any = {
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
}

Batches = Sequence[tuple[str, Sequence[Run]]]  # each world's label and runs


def write_report(
    batches: Batches, outcomes: Mapping[str, Comparison], seconds: float, path: Path
) -> None:
    with rc_context(STYLE):
        plots = {"alive": _plot_alive(batches), "spread": _plot_spread(batches, list(outcomes))}
    template = Environment(loader=PackageLoader("warhost.lab", "."), autoescape=True).get_template(
        "report.html"
    )
    page = template.render(
        batches=batches, outcomes=outcomes, seconds=seconds, plots=plots, tick_s=TICK_S
    )
    try:
        path.write_text(page, "utf-8")
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None


def _panels(titles: Sequence[str]) -> tuple[Figure, list[tuple[str, Axes]]]:
    titles = titles[:MOST_PANELS]
    lines = max(math.ceil(len(titles) / PANELS_ACROSS), 1)
    figure = Figure((10, 0.4 + 2.1 * lines), layout="constrained")
    return figure, [
        (title, figure.add_subplot(lines, PANELS_ACROSS, index, title=title))
        for index, title in enumerate(titles, start=1)
    ]


def _plot_alive(batches: Batches) -> str:
    figure, panels = _panels(
        list(dict.fromkeys(name for _, runs in batches for name in runs[0].alive))
    )
    for faction, axes in panels:
        for (_, runs), colour in zip(batches, COLOURS, strict=False):
            if faction in runs[0].alive:
                seconds = np.array(runs[0].census_ticks) * TICK_S
                counts = np.array([run.alive[faction] for run in runs])
                axes.fill_between(
                    seconds, *np.percentile(counts, [10, 90], axis=0), color=colour, alpha=0.2, lw=0
                )
                axes.plot(seconds, counts.mean(axis=0), color=colour)
        axes.set_xlabel("seconds")
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return _as_data_url(figure)


def _plot_spread(batches: Batches, names: Sequence[str]) -> str:
    figure, panels = _panels(names)
    for name, axes in panels:
        for side, ((_, runs), colour) in enumerate(zip(batches, COLOURS, strict=False)):
            across = side + np.linspace(-0.25, 0.25, len(runs) + 2)[1:-1]
            axes.scatter(
                across, [run.outcomes().get(name, 0) for run in runs], 14, colour, alpha=0.7, lw=0
            )
        axes.set(xticks=[], xlim=(-0.6, len(batches) - 0.4))
    return _as_data_url(figure)


def _as_data_url(figure: Figure) -> str:
    drawing = io.BytesIO()
    figure.savefig(drawing, format="svg")
    return f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"
