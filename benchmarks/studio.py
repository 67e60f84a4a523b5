"""What does an open studio cost a shard of 50,000 NPCs, and a frame of it cost the browser?"""

import asyncio
import json
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.figures import Figure
from benchmarks.processes import ADMIN_TOKEN, ShardProcess
from benchmarks.reload import vast_world
from tests.browser.pages import chromium_page, open_tab, press

SETTLES_S, TIMED_S, PAN_S = 3, 10, 0.1
SCRIPT = "FunctionCall", "RunMicrotasks"

Reading = tuple[int, float]  # a tick, and the CPU seconds used by then


@contextmanager
def _serving(world: Path, name: str, seed: int) -> Iterator[ShardProcess]:
    """The shard has one core, and whatever starts meanwhile has another."""
    options = world, "--seed", seed, "--snapshot-every", "1h", "--no-watch"
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, cores[:1])
    try:
        with ShardProcess(world / name, *options) as shard:
            os.sched_setaffinity(0, cores[-1:])
            yield shard
    finally:
        os.sched_setaffinity(0, cores)


def _reading(shard: ShardProcess) -> Reading:
    text = shard.api.get("/metrics").text
    ticks, seconds = (
        float(re.findall(rf"^{name} (\S+)", text, re.MULTILINE)[0])
        for name in ("warhost_tick_seconds_count", "process_cpu_seconds_total")
    )
    return int(ticks), seconds


def _ms_a_tick(first: Reading, last: Reading) -> float:
    return 1000 * (last[1] - first[1]) / (last[0] - first[0])


def _frames_ms(trace: bytes) -> list[float]:
    """All the script that ran from each frame to the next, reading answers included."""
    events = json.loads(trace)["traceEvents"]
    frames = [it for it in events if it["name"] == "FireAnimationFrame"]
    starts, spent, busy_until = sorted(it["ts"] for it in frames), np.zeros(len(frames) + 1), 0
    own = (it for it in events if it["name"] in SCRIPT and it["tid"] == frames[0]["tid"])
    for event in sorted(own, key=lambda it: (it["ts"], -it.get("dur", 0))):
        if event["ts"] >= busy_until:
            busy_until = event["ts"] + event.get("dur", 0)
            spent[np.searchsorted(starts, event["ts"], "right")] += event.get("tdur", 0) / 1000
    return list(spent[1:-1].tolist())


async def _views(page: Any) -> AsyncIterator[str]:
    await press(page, "Whole map")
    await page.get_by_label("Overlay").select_option("layer:threat")
    await open_tab(page, "Health")
    await page.keyboard.press("+")
    yield "whole"
    await page.get_by_label("Overlay").select_option("fog")
    await open_tab(page, "Factions")
    await page.keyboard.type("++++")
    yield "part"
    await page.get_by_label("Overlay").select_option("")
    await open_tab(page, "Inspect")
    await page.get_by_role("combobox", name="Kind").select_option("captain")
    await page.get_by_role("button", name="Captain").first.click()
    yield "close"


async def _watch(shard: ShardProcess, samples: dict[str, list[float]]) -> dict[str, list[Reading]]:
    readings = {}
    async with chromium_page() as page:
        await page.goto(f"{shard.http}/#token={ADMIN_TOKEN}")
        async for view in _views(page):
            await asyncio.sleep(SETTLES_S)
            browser, first = page.context.browser, _reading(shard)
            assert browser
            await browser.start_tracing(page=page, categories=["devtools.timeline", "v8.execute"])
            until = asyncio.get_running_loop().time() + TIMED_S
            for key in cycle(["ArrowLeft", "ArrowRight"]):
                await page.locator("#map").press(key)
                await asyncio.sleep(PAN_S)
                if asyncio.get_running_loop().time() > until:
                    break
            readings[view] = [first, _reading(shard)]
            frames = _frames_ms(await browser.stop_tracing())
            samples[f"{view}.frame_ms"].append(float(np.mean(frames)))
            samples[f"{view}.frame_p99_ms"].append(float(np.quantile(frames, 0.99)))
    return readings


async def _reading_at(shard: ShardProcess, tick: int) -> Reading:
    while (now := _reading(shard))[0] < tick:  # noqa: ASYNC110
        await asyncio.sleep((tick - now[0]) / 20)
    return now


async def _run(folder: Path, seed: int, samples: dict[str, list[float]]) -> None:
    """One seed makes one history, so the very same ticks are timed with no studio open."""
    (folder / "world.yaml").write_text(json.dumps(vast_world(folder, seed)))

    with _serving(folder, "open", seed) as shard:
        readings = await _watch(shard, samples)
    with _serving(folder, "closed", seed) as shard:
        for view, pair in readings.items():
            alone_ms = _ms_a_tick(*[await _reading_at(shard, tick) for tick, _ in pair])
            samples[f"{view}.added_ms"].append(_ms_a_tick(*pair) - alone_ms)
        samples["tick_ms"].append(alone_ms)


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    samples: dict[str, list[float]] = defaultdict(list)
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(_run(Path(folder), seed, samples))
    most = {"frame_ms": 16, "frame_p99_ms": 16, "added_ms": 2}
    return {
        name: Figure(it, at_most=most.get(name.rpartition(".")[2], np.inf))
        for name, it in sorted(samples.items())
    }
