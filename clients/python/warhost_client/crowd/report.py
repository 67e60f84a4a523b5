"""A run's figures, and what broke first."""

from collections.abc import Iterator
from typing import Any

from warhost_client.crowd.running import Run
from warhost_client.crowd.samples import Sample, merged
from warhost_client.crowd.scraping import server_figures

FORMAT = 1
MUST_ARRIVE = 0.98
MOST_CPU = 0.9
MOST_LAG_MS = {"p99": 50, "max": 250}

Report = dict[str, Any]


def _ratio(part: float, whole: float, digits: int = 4) -> float | None:
    return round(part / whole, digits) if whole > 0 else None


def figures_of(steady: Sample, whole: Sample, tick_rate: int) -> dict[str, Any]:
    """Joins, drops and errors count from the start, and the rest from the end of the warm-up."""
    counts, user_s = steady.counts, steady.counts["user_ms"] / 1000
    expected = user_s * tick_rate
    return {
        "join_ms": whole.percentiles_ms("join"),
        "input_ms": steady.percentiles_ms("input"),
        "gap_ms": steady.percentiles_ms("gap"),
        **{key: whole.counts[key] for key in ("joins", "failed_joins", "disconnects")},
        "inputs": counts["inputs"],
        "inputs_arrived": _ratio(
            max(counts["inputs"] - counts["lost_inputs"], 0), counts["inputs"]
        ),
        "snapshots_arrived": _ratio(min(counts["snapshots"], expected), expected),
        "bytes_per_s": _ratio(counts["bytes"], user_s, 0),
        "in_view": _ratio(counts["in_view"], counts["looks"], 1),
        "fighting": _ratio(counts["fighting"], counts["looks"], 3),
        "quests_taken": whole.counts["quests_active"],
        "quests_completed": whole.counts["quests_completed"],
        "errors": dict(whole.errors.most_common()),
        "generator": {
            "cpu": max((_ratio(used, of) or 0 for used, of in steady.cpu.values()), default=None),
            "lag_ms": steady.percentiles_ms("lag"),
        },
    }


def moment(run: Run, second: int) -> dict[str, Any]:
    sample = merged(run.samples[second])
    readings = [it for it in run.readings if second - 0.5 < it.at - run.start < second + 1.5]
    figures = figures_of(sample, sample, run.tick_rate) | {"server": server_figures(readings)}
    return {"second": second + 1, "playing": sample.counts["playing"], **figures}


def report_on(run: Run) -> Report:
    by_second = {second: merged(it) for second, it in sorted(run.samples.items())}
    warm_up = run.plan.warm_up if max(by_second, default=0) >= run.plan.warm_up else 0
    steady = merged(it for second, it in by_second.items() if second >= warm_up)
    figures = figures_of(steady, merged(by_second.values()), run.tick_rate)
    figures["server"] = server_figures([it for it in run.readings if it.at >= run.start + warm_up])
    ours, theirs = list(_generator_faults(figures)), list(_server_faults(figures, run.tick_rate))
    # A generator that stalls loses inputs and snapshots by itself.
    unmet = (
        []
        if ours
        else list(_unmet(figures, (max(by_second, default=0) + 1 - warm_up) * run.tick_rate))
    )
    timeline = [moment(run, second) for second in by_second]
    return {
        "format": FORMAT,
        "url": run.url,
        "world": run.world,
        "plan": run.plan.model_dump(mode="json"),
        "interrupted": run.interrupted,
        "blame": "server" if theirs or unmet else "generator" if ours else None,
        "reasons": theirs + unmet + ours,
        "generator_kept_up": not ours,
        "no_server_figures": run.no_readings_because,
        "playing": timeline[-1]["playing"] if timeline else 0,
        **figures,
        "timeline": timeline,
    }


def _generator_faults(figures: dict[str, Any]) -> Iterator[str]:
    cpu, lag = figures["generator"]["cpu"] or 0, figures["generator"]["lag_ms"]
    if cpu > MOST_CPU:
        yield f"A process of the generator used {cpu:.0%} of a core. Give it more --processes."
    if any((lag[key] or 0) > most for key, most in MOST_LAG_MS.items()):
        yield (
            f"The generator's own loop stalled, for up to {lag['max']:,.0f} ms. "
            "That is in its latencies and gaps, which say little of the server."
        )


def _server_faults(figures: dict[str, Any], tick_rate: int) -> Iterator[str]:
    """By its own account. Readings come between ticks, so a short run's rate is a little off."""
    server = figures["server"]
    if server["shedding"]:
        phases = server["phase_ms"]
        costliest = max(phases, key=lambda it: phases[it] or 0)
        yield (
            f"The server shed load, up to level {server['shedding']:.0f}. "
            f"Its costliest phase was `{costliest}`, at {phases[costliest]} ms a tick."
        )
    if server["tick_rate"] is not None and server["tick_rate"] < 0.9 * tick_rate:
        yield f"The server ticked {server['tick_rate']:.1f} times a second, not {tick_rate}."


def _unmet(figures: dict[str, Any], ticks: float) -> Iterator[str]:
    least = min(MUST_ARRIVE, 1 - 2 / ticks)  # a short run can end just before a tick
    if figures["failed_joins"]:
        yield f"{figures['failed_joins']:,} of {figures['joins']:,} joins failed."
    if figures["disconnects"]:
        yield f"Sockets were dropped {figures['disconnects']:,} times."
    for name in ("inputs", "snapshots"):
        if (share := figures[f"{name}_arrived"]) is not None and share < least:
            yield f"Only {share:.1%} of {name} arrived."
