import json
import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from warhost.cli.options import AsJson, SigningKey, keys_from, writable
from warhost.cli.output import print_json
from warhost.core.errors import UserError

if TYPE_CHECKING:
    from warhost_client.crowd.plan import Plan

SHAPE, JUDGING = "The crowd's shape", "Reports"


def _option(meaning: str, panel: str, metavar: str | None = None) -> Any:
    return typer.Option(help=meaning, rich_help_panel=panel, metavar=metavar)


def crowd(
    url: Annotated[str, typer.Argument(help="Such as ws://127.0.0.1:8000/ws.")],
    users: Annotated[int | None, _option("How many bots; 100.", SHAPE)] = None,
    spawn_rate: Annotated[float | None, _option("Arrivals a second; 50.", SHAPE)] = None,
    run_time: Annotated[str | None, _option("From the first arrival; 30s.", SHAPE, "TIME")] = None,
    warm_up: Annotated[str | None, _option("Left out of the figures.", SHAPE, "TIME")] = None,
    bots: Annotated[
        str | None, _option("Such as wander=3,fight,quest or mine.py:Miner.", SHAPE, "MIX")
    ] = None,
    input_rate: Annotated[float | None, _option("Each bot's turns a second; 2.", SHAPE)] = None,
    spread: Annotated[bool | None, _option("Go all over the map.", SHAPE)] = None,
    hotspot: Annotated[str | None, _option("Gather there.", SHAPE, "X,Y[,RADIUS]")] = None,
    churn: Annotated[str | None, _option("A bot's mean stay.", SHAPE, "TIME")] = None,
    storm_every: Annotated[str | None, _option("All reconnect at once.", SHAPE, "TIME")] = None,
    slow_readers: Annotated[float | None, _option("Those who stall.", SHAPE, "SHARE")] = None,
    count_only: Annotated[
        float | None, _option("Those who decode nothing.", SHAPE, "SHARE")
    ] = None,
    seed: Annotated[int | None, _option("For the bots' choices.", SHAPE)] = None,
    plan: Annotated[Path | None, _option("Any of these, in YAML.", SHAPE, "FILE")] = None,
    processes: Annotated[int | None, typer.Option(help="To share the bots between.")] = None,
    tokens: Annotated[Path | None, typer.Option(metavar="FILE", help="One to a line.")] = None,
    key: SigningKey = None,
    threshold: Annotated[
        list[str] | None, _option("Exit with 1 unless, say, 'input_ms.p99<120'.", JUDGING, "EXPR")
    ] = None,
    baseline: Annotated[Path | None, _option("An earlier report.", JUDGING, "FILE")] = None,
    find_limit: Annotated[bool, _option("Seek the largest crowd that holds.", JUDGING)] = False,
    most_users: Annotated[int, _option("Where that search stops.", JUDGING)] = 10_000,
    out: Annotated[Path | None, _option("Write the report as JSON.", JUDGING, "FILE")] = None,
    html: Annotated[Path | None, _option("Write it with plots.", JUDGING, "FILE")] = None,
    as_json: AsJson = False,
) -> None:
    """Load a shard with bots that play. Set WARHOST_READ_TOKEN for a remote shard's figures."""
    options = locals() | {"thresholds": threshold or None}
    from warhost_client.crowd import judging, limit, running, scraping, terminal
    from warhost_client.crowd.plan import MOST_USERS, CrowdError, Plan, make_plan
    from warhost_client.crowd.report import Report, report_on

    writable(out, "--out")
    writable(html, "--html")
    read_token = os.environ.get("WARHOST_READ_TOKEN", "").strip()
    try:
        url, wanted = (
            running.socket_url(url),
            make_plan(plan, {it: options[it] for it in Plan.model_fields}),
        )
        before = judging.read_baseline(baseline) if baseline else None
        thresholds = [judging.read_threshold(it, bool(before)) for it in wanted.thresholds]
        tokens_for, most = _token_source(tokens, key, MOST_USERS)
        if wanted.users > most:
            raise UserError(f"{tokens} has {most:,} tokens, and each of {wanted.users:,} needs one")

        def play(each: Plan) -> Report:
            if find_limit:
                scraping.await_calm(url, read_token)
            with terminal.live_view() as show:
                run = running.run_crowd(url, each, tokens_for(each), read_token, show)
            return judging.judged(report_on(run), thresholds, before)

        if find_limit:
            report = limit.find_limit(wanted, max(min(most_users, most), 1), play)
        else:
            report = play(wanted)
    except CrowdError as error:
        raise UserError(str(error)) from None
    (print_json if as_json else terminal.print_report)(report)
    _write(out, lambda: json.dumps(report))
    _write(html, lambda: _page(report))
    if not report["passed"]:
        raise typer.Exit(1)


def _token_source(
    file: Path | None, key: Path | None, most: int
) -> tuple[Callable[["Plan"], list[str]], int]:
    """What gives a plan its tokens, and for how many users it can."""
    if file:
        try:
            listed = list(dict.fromkeys(file.read_text("utf-8-sig").split()))
        except (OSError, UnicodeError) as error:
            raise UserError(f"cannot read {file} as UTF-8 text: {type(error).__name__}") from None
        return lambda plan: listed[: plan.users], len(listed)
    if not (keys := keys_from([key] if key else [], private=True)):
        return lambda plan: [], most
    from warhost_protocol.tokens import sign

    def signed(plan: "Plan") -> list[str]:
        account, lasts_s = f"crowd-{secrets.token_hex(6)}", plan.run_time + 600
        return [sign(keys[0], account, f"Bot {it + 1}", None, lasts_s) for it in range(plan.users)]

    return signed, most


def _page(report: dict[str, Any]) -> str:
    from warhost_client.crowd.page import page_for

    return page_for(report)


def _write(path: Path | None, text: Callable[[], str]) -> None:
    try:
        if path:
            path.write_text(text(), "utf-8")
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None
