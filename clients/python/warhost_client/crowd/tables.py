"""A report in words and rows, for the terminal and the page alike."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from warhost_client.crowd.report import Report
from warhost_client.crowd.samples import PERCENTILES

BLAME = {
    None: "The crowd held.",
    "server": "The server did not hold.",
    "generator": "The generator fell behind, so this run does not measure the server.",
}
LIMITS = {
    None: "No larger crowd was tried.",
    "server": "Beyond that, the server gave way.",
    "generator": "Beyond that, the generator gave way, so the server may hold more.",
    "thresholds": "Beyond that, a threshold failed.",
}
COMPARED = (".p50", ".p99", "_arrived", "bytes_per_s", "server.cpu_ms", "server.tick_ms", "playing")


class Table(NamedTuple):
    heading: list[str]
    rows: list[list[str]]


def shown(value: float | None, style: str = ",.1f") -> str:
    return "-" if value is None else format(value, style)


def headline(report: Report) -> str:
    if limit := report.get("limit"):
        return f"The largest crowd that held was {limit['users']:,}. {LIMITS[limit['limited_by']]}"
    return BLAME[report["blame"]] + (" It was stopped early." if report["interrupted"] else "")


def figure_tables(figures: dict[str, Any]) -> Iterator[Table]:
    generator, server = figures["generator"], figures["server"]
    times = {
        "Joining": figures["join_ms"],
        "Input to effect": figures["input_ms"],
        "Gap between snapshots": figures["gap_ms"],
        "The generator's own lag": generator["lag_ms"],
    }
    yield Table(
        ["Milliseconds", *(it.replace("p999", "p99.9") for it in PERCENTILES)],
        [[name, *map(shown, it.values())] for name, it in times.items()],
    )
    yield Table(
        ["The crowd", ""],
        [
            ["Playing", f"{figures['playing']:,}"],
            ["Joins that failed", f"{figures['failed_joins']:,} of {figures['joins']:,}"],
            ["Sockets dropped", f"{figures['disconnects']:,}"],
            ["Inputs that arrived", shown(figures["inputs_arrived"], ".1%")],
            ["Snapshots that arrived", shown(figures["snapshots_arrived"], ".1%")],
            ["Bytes a second to each", shown(figures["bytes_per_s"], ",.0f")],
            ["Entities in view", shown(figures["in_view"])],
            ["Fighting", shown(figures["fighting"], ".0%")],
            ["Quests completed", f"{figures['quests_completed']:,} of {figures['quests_taken']:,}"],
            ["Its busiest process's CPU", shown(generator["cpu"], ".0%")],
        ],
    )
    if server["tick_rate"] is not None:
        phases = sorted(server["phase_ms"].items(), key=lambda it: -(it[1] or 0))
        yield Table(
            ["The server", ""],
            [
                ["Ticks a second", shown(server["tick_rate"])],
                ["Shedding level", shown(server["shedding"], ".0f")],
                ["CPU a tick, with sockets, ms", shown(server["cpu_ms"])],
                ["Tick, ms", shown(server["tick_ms"])],
                *([f"  {phase}", shown(it, ".2f")] for phase, it in phases[:6]),
            ],
        )
    if errors := figures["errors"]:
        yield Table(["Errors", ""], [[code, f"{count:,}"] for code, count in errors.items()])


def verdict_tables(report: Report) -> Iterator[Table]:
    if compared := report["baseline"]:
        rows = [
            [name, shown(it["before"], ",g"), shown(it["now"], ",g"), shown(it["ratio"], ".2f")]
            for name, it in compared.items()
            if name.endswith(COMPARED)
        ]
        yield Table(["Against the baseline", "Before", "Now", "Ratio"], rows)
    if thresholds := report["thresholds"]:
        rows = [
            [it["threshold"], shown(it["value"], ",g"), "holds" if it["holds"] else "FAILS"]
            for it in thresholds
        ]
        yield Table(["Threshold", "Measured", ""], rows)
    if limit := report.get("limit"):
        rows = [[f"{it['users']:,}", " ".join(it["reasons"]) or "Held"] for it in limit["tries"]]
        yield Table(["Users", "Outcome"], rows)
