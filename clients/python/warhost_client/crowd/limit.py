"""The search for the largest crowd that holds."""

import math
from collections.abc import Callable

from warhost_client.crowd.plan import CrowdError, Plan
from warhost_client.crowd.report import Report

CLOSE_ENOUGH = 0.1
SETTLES_S = 2


def holds(report: Report) -> bool:
    return bool(report["blame"] is None and report["passed"])


def find_limit(plan: Plan, most: int, play: Callable[[Plan], Report]) -> Report:
    """Double from `plan.users`, then halve the gap. Each try is timed once everyone has joined."""
    held, failed, users = 0, most + 1, min(plan.users, most)
    reports: dict[int, Report] = {}
    report: Report = {}
    while True:
        warm_up = math.ceil(users / plan.spawn_rate + max(plan.warm_up, SETTLES_S))
        changes = {"users": users, "warm_up": warm_up, "run_time": warm_up + plan.run_time}
        try:
            report = play(plan.model_copy(update=changes))
        except CrowdError as error:
            if not reports:
                raise
            report = report | {"blame": "server", "reasons": [f"{error}."], "thresholds": []}
            reports[users], failed = report, users
            break
        reports[users] = report
        if report["interrupted"]:
            break
        held, failed = (users, failed) if holds(report) else (held, users)
        if held == most or (failed <= most and failed - held <= max(held * CLOSE_ENOUGH, 1)):
            break
        users = min(2 * held, most) if failed > most else (held + failed) // 2
    tries = [
        {"users": users, "holds": holds(it), "reasons": why_not(it)}
        for users, it in reports.items()
    ]
    beyond = reports.get(failed)
    limited_by = beyond and (beyond["blame"] or "thresholds")
    limit = {"users": held, "limited_by": limited_by, "tries": tries}
    return reports.get(held, report) | {"limit": limit, "passed": held > 0}


def why_not(report: Report) -> list[str]:
    broken = [it for it in report["thresholds"] if not it["holds"]]
    return [*report["reasons"], *(f"{it['threshold']} failed, at {it['value']}." for it in broken)]
