"""A report as one HTML page, which needs no other file."""

import base64
import io
import math
from functools import reduce
from operator import getitem
from typing import Any

from jinja2 import Environment, PackageLoader
from matplotlib.figure import Figure

from warhost_client.crowd.report import Report
from warhost_client.crowd.tables import figure_tables, headline, verdict_tables

COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#999999"
PANELS = {
    "Playing": {"": "playing"},
    "Input to effect, ms": {"p50": "input_ms.p50", "p99": "input_ms.p99"},
    "Gap between snapshots, ms": {"p50": "gap_ms.p50", "p99": "gap_ms.p99"},
    "Joining, ms": {"p50": "join_ms.p50", "p99": "join_ms.p99"},
    "Bytes a second to each": {"": "bytes_per_s"},
    "The generator's CPU, in cores": {"": "generator.cpu"},
    "The generator's own lag, ms": {"p99": "generator.lag_ms.p99", "max": "generator.lag_ms.max"},
    "The server's ticks a second": {"": "server.tick_rate"},
}


def page_for(report: Report) -> str:
    pages = Environment(loader=PackageLoader("warhost_client.crowd", "."), autoescape=True)
    return pages.get_template("page.html").render(
        report=report,
        headline=headline(report),
        tables=[*verdict_tables(report), *figure_tables(report)],
        plots=_plots(report),
    )


def _series(report: Report, name: str) -> list[float]:
    values: Any = (reduce(getitem, name.split("."), it) for it in report["timeline"])
    return [math.nan if it is None else it for it in values]


def _plots(report: Report) -> str:
    figure, timeline = Figure((11, 8), layout="constrained"), report["timeline"]
    seconds, (*panels, last) = [it["second"] for it in timeline], figure.subplots(3, 3).flat
    for axes, (title, lines) in zip(panels, PANELS.items(), strict=True):
        axes.set_title(title, loc="left", fontsize=10)
        for (label, name), colour in zip(lines.items(), COLOURS, strict=False):
            axes.plot(seconds, _series(report, name), ".-", color=colour, label=label, ms=3, lw=1)
        if len(lines) > 1:
            axes.legend(frameon=False, fontsize=8)
    last.set_title("The server's tick by phase, ms", loc="left", fontsize=10)
    if means := report["server"]["phase_ms"]:
        costliest = sorted(means, key=lambda it: -(means[it] or 0))[: len(COLOURS) - 1]
        phases = [it["server"]["phase_ms"] for it in timeline]
        layers = [[it.get(name) or 0 for it in phases] for name in costliest]
        layers.append(
            [sum(ms or 0 for name, ms in it.items() if name not in costliest) for it in phases]
        )
        last.stackplot(seconds, layers, labels=[*costliest, "other"], colors=COLOURS)
        last.legend(frameon=False, fontsize=8, loc="upper left", bbox_to_anchor=(1, 1))
    for axes in (*panels, last):
        axes.axvspan(0, report["plan"]["warm_up"], color="#eeeeee", zorder=0)
        axes.set(xlim=(0, max(seconds, default=1)), ylim=(0, 1.08 * abs(axes.get_ylim()[1])))
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8)
    drawing = io.BytesIO()
    figure.savefig(drawing, format="svg")
    return f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"
