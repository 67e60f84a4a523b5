"""One run: its processes, and all that they and the server report."""

import asyncio
import multiprocessing
import queue
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from warhost_client.client import join
from warhost_client.crowd.plan import CrowdError, Plan
from warhost_client.crowd.samples import Sample
from warhost_client.crowd.scraping import Reading, scrape
from warhost_client.crowd.worker import Brief, work
from warhost_client.player import RefusedError

SCOUTS_WITHIN_S = 20
SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}


@dataclass
class Run:
    url: str
    plan: Plan
    tick_rate: int
    world: str
    start: float = 0
    samples: dict[int, list[Sample]] = field(default_factory=lambda: defaultdict(list))  # by second
    readings: list[Reading] = field(default_factory=list)
    no_readings_because: str | None = None
    interrupted: bool = False


def socket_url(url: str) -> str:
    try:
        parts = urlsplit(url if "://" in url else f"ws://{url}")
        is_sound = parts.scheme in SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise CrowdError("the URL should be like ws://127.0.0.1:8000/ws")
    if parts.username or parts.query:  # reports hold the URL, and get passed around
        raise CrowdError("the URL may hold no password or query; tokens go in --tokens")
    path = parts.path.rstrip("/") or "/ws"
    return f"{SCHEMES[parts.scheme]}://{parts.netloc}{path}"


async def _scout(url: str, plan: Plan, tokens: list[str]) -> Brief:
    """One player goes ahead, to learn the world and to meet any refusal once."""
    token = tokens[0] if tokens else None
    try:
        async with asyncio.timeout(SCOUTS_WITHIN_S), join(url, "Scout", token=token) as scout:
            scout.leave()
    except RefusedError as error:
        hint = ". Give --tokens or --key, or set WARHOST_TOKEN_SECRET" * (not token)
        raise CrowdError(
            f"{url} refused a player: {error}{hint * ('token' in error.code)}"
        ) from None
    except OSError as error:
        raise CrowdError(f"cannot reach {url}: {str(error) or 'it did not answer'}") from None
    world = scout.catalogue["world"]
    if (spot := plan.hotspot) and (spot[0] > world["width"] or spot[1] > world["height"]):
        raise CrowdError(
            f"the hotspot is off the map, which is {world['width']} by {world['height']}"
        )
    return Brief(url, plan, scout.catalogue, scout.welcome["tick_rate"], tokens)


def run_crowd(
    url: str,
    plan: Plan,
    tokens: list[str],
    read_token: str = "",
    each_second: Callable[[Run], None] = lambda run: None,
) -> Run:
    if (ramp_s := (plan.users - 1) / plan.spawn_rate) >= plan.run_time:
        raise CrowdError(
            f"{plan.users:,} users take {ramp_s:.0f} s to arrive, which is longer than the run. "
            "Raise --run-time or --spawn-rate."
        )
    brief = asyncio.run(_scout(url, plan, tokens))
    run = Run(url, plan, brief.tick_rate, brief.catalogue["world"]["name"])
    try:
        scrape(url, read_token)
    except CrowdError as error:
        if read_token:
            raise
        run.no_readings_because = str(error)

    context = multiprocessing.get_context("spawn")
    reports, starts, stop = context.Queue(), context.Queue(), context.Event()
    workers = [
        context.Process(target=work, args=(brief, number, reports, starts, stop), daemon=True)
        for number in range(plan.processes)
    ]

    def await_all(word: str, meanwhile: Callable[[], None]) -> None:
        heard = 0
        while heard < len(workers):
            try:
                meanwhile()
                heard += _file(reports.get(timeout=0.05), word, run)
            except queue.Empty:
                if any(it.exitcode for it in workers):
                    raise CrowdError("a process of the crowd was killed") from None
            except KeyboardInterrupt:
                run.interrupted = True
                stop.set()

    second = 0

    def watch() -> None:
        nonlocal second
        if (elapsed := monotonic() - run.start) >= second and second <= plan.run_time:
            second = int(elapsed) + 1
            if not run.no_readings_because:
                with suppress(CrowdError):  # a server in trouble may miss one
                    run.readings.append(scrape(url, read_token))
            each_second(run)

    try:
        for worker in workers:
            worker.start()
        await_all("ready", lambda: None)
        run.start = monotonic() + 0.1
        for _ in workers:
            starts.put(run.start)
        await_all("done", watch)
    finally:
        for worker in workers:
            if worker.pid:
                worker.terminate()
                worker.join()
    return run


def _file(report: Any, awaited: str, run: Run) -> bool:
    if isinstance(report, tuple):
        run.samples[report[0]].append(report[1])
    elif report != awaited:
        raise CrowdError(f"a bot failed:\n{report}")
    return bool(report == awaited)
