"""An hour of Greenvale with bots that come and go, edits and slow readers: does anything give?

Something has levelled off if its median over the last quarter of the run is hardly above that over
the quarter before. History is kept for a sixth of the run, so that storage can.
"""

import asyncio
import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path
from statistics import median
from time import monotonic

import psutil

from benchmarks.figures import Figure
from benchmarks.ledger import Data
from benchmarks.processes import ADMIN_TOKEN, ShardProcess
from benchmarks.replay import replayed
from benchmarks.soak_crowd import Churn, Habits
from warhost.core.schema import TICKS_PER_S
from warhost_client.crowd.plan import CrowdError
from warhost_client.crowd.scraping import scrape
from warhost_protocol.limits import allow_many_sockets
from warhost_protocol.messages import STALLED_AFTER_S

MOST_MEMORY_GROWTH, MOST_STORAGE_GROWTH = 2, 5  # per cent; characters are never dropped
MOST_DESCRIPTOR_GROWTH = 2
SAMPLES, KEPT_SHARE = 360, 1 / 6
VERDICT_WITHIN_S, OVERTIME_S, POLL_S = 60, 120, 0.25
WORK = {"new", "returned", "left", "resumed", "edits_applied"}
MISTAKES = "include: [greenvale", "{include: greenvale, archetypes: {wolf: {extends: wlof}}}"


@dataclass(frozen=True)
class Soak:
    seconds: float
    bots: int
    edit_every_s: float
    snapshot_every_s: float
    habits: Habits


HOUR = Soak(3600, 300, 30, 60, Habits(spell_s=120, linger_s=30, stall_s=STALLED_AFTER_S + 15))


def _world(soak: Soak, edits: int) -> str:
    """Each edit changes one of a rule, the catalogue and the spawns."""
    rules, archetypes, spawns = ((edits + 2 - kind) // 3 for kind in range(3))
    band = {"faction": "orcs", "at": "Raider Hollow", "squad": {"orc_warrior": 6}}
    world = {
        "include": "greenvale",
        "players": {"linger": soak.habits.linger_s},
        "brains": {"soldier": {"values": {"urgency": 0.5 + rules / 1000}}},
        "archetypes": {"orc_warrior": {"health": 110 + archetypes % 10}},
        "spawns": [band | {"count": 1 + spawns % 4}],
    }
    return json.dumps(world)


def _saves(soak: Soak) -> Iterator[tuple[str, bool]]:
    """Each text, and whether it is sound. One in four is not."""
    mistakes = cycle(MISTAKES)
    for edits in count(1):
        yield _world(soak, edits), True
        if edits % 3 == 0:
            yield next(mistakes), False


class Run:
    def __init__(self, soak: Soak, folder: Path, seed: int) -> None:
        self._soak, self._folder = soak, folder
        self._world, self._data = folder / "world" / "world.yaml", folder / "data"
        self._world.parent.mkdir(parents=True)
        self._world.write_text(_world(soak, 0))
        options = "--data", self._data, "--seed", seed, "--snapshot-every", soak.snapshot_every_s
        kept = "--keep-for", soak.seconds * KEPT_SHARE
        self.shard = ShardProcess(folder, self._world, *options, *kept)
        self._churn = Churn(self.shard, soak.bots, soak.habits, seed)
        self._series: list[dict[str, float]] = []
        self._anomalies: dict[tuple[object, ...], Data] = {}
        self._first_tick = 0

    async def _ask(self, method: str, path: str, body: object = None) -> Data:
        return dict(await asyncio.to_thread(self.shard.ask, method, path, body))

    async def _edit(self) -> None:
        for text, is_sound in _saves(self._soak):
            await asyncio.sleep(self._soak.edit_every_s)
            before = await self._ask("GET", "/content")
            self._world.write_text(text)
            due = "applied" if is_sound else "refused"
            verdict = due if await self._verdict(before) == due else "misjudged"
            self._churn.counts[f"edits_{verdict}"] += 1

    async def _verdict(self, before: Data) -> str | None:
        for _ in range(round(VERDICT_WITHIN_S / POLL_S)):
            await asyncio.sleep(POLL_S)
            now = await self._ask("GET", "/content")
            if now["running"] != before["running"]:
                return "applied"
            if now["refused"] not in ([], before["refused"]):
                return "refused"
        return None

    async def _note_anomalies(self) -> None:
        """The shard looks for them only while a studio is open, so this asks as its Health does."""
        pulse = await self._ask("POST", "/studio/pulse", {"health": True})
        self._first_tick = pulse["first_tick"]
        for anomaly in pulse["health"]["anomalies"]:
            if self._anomalies.setdefault(tuple(anomaly.values()), anomaly) is anomaly:
                print(f"anomaly: {anomaly}", file=sys.stderr)

    def _sample(self) -> dict[str, float]:
        process, reading = (
            psutil.Process(self.shard.process.pid),
            scrape(self.shard.ws, ADMIN_TOKEN),
        )
        sockets = reading.of("warhost_players_connected") + reading.of("warhost_sockets_waiting")
        metrics = {
            f"{name.removeprefix('warhost_')} {label}".strip(): it
            for (name, label), it in reading.values.items()
            if not name.endswith(("_bucket", "_created"))
        }
        return metrics | {
            "shard_mb": process.memory_info().rss / 1e6,
            "children_mb": sum(it.memory_info().rss for it in process.children(True)) / 1e6,
            "other_descriptors": reading.of("process_open_fds") - sockets,
            "threads": process.num_threads(),
            "storage_mb": sum(it.stat().st_size for it in self._data.iterdir()) / 1e6,
        }

    def _has_left_work_undone(self) -> bool:
        """As a short run may have, on a busy machine."""
        return not (self._churn.acknowledgements and self._churn.counts.keys() >= WORK)

    async def _keep_watch(self) -> None:
        began, soak = monotonic(), self._soak
        with (self._folder / "series.jsonl").open("w", buffering=1) as series:
            while monotonic() - began < soak.seconds + OVERTIME_S * self._has_left_work_undone():
                await asyncio.sleep(max(soak.seconds / SAMPLES, POLL_S))
                self._churn.raise_any_failure()
                await self._note_anomalies()
                with suppress(CrowdError):  # it gives a busy shard little time to answer
                    sample = await asyncio.to_thread(self._sample)
                    self._series.append({"at_s": monotonic() - began} | sample)
                    print(json.dumps(self._series[-1] | self._churn.counts), file=series)

    async def _players_left(self) -> int:
        """Once all have had the time to go."""
        deadline = monotonic() + 3 * self._soak.habits.linger_s + 10
        while True:
            await asyncio.sleep(POLL_S)
            left = int((await self._ask("GET", "/status"))["players"])
            if not left or monotonic() > deadline:
                return left

    async def figures(self) -> dict[str, Figure]:
        async with self._churn as churn:
            async with asyncio.TaskGroup() as tasks:
                editing = tasks.create_task(self._edit())
                await self._keep_watch()
                editing.cancel()
            churn.send_everyone_home()
            players_left = await self._players_left()
            await self._note_anomalies()
            lost, doubled = await churn.audit()
        self.shard.process.terminate()
        exit_code = await asyncio.to_thread(self.shard.process.wait)
        faults, counts = _faults_in(self.shard.log), churn.counts
        past = replayed(self._data, self._first_tick)
        for line in (*lost, *doubled, *faults, *past.get("errors", ())):
            print(line, file=sys.stderr)
        must_be_none = {
            "exceptions": len(faults) + bool(exit_code) + counts.pop("exceptions", 0),
            "anomalies": len(self._anomalies),
            "acknowledged_lost": len(lost),
            "granted_twice": len(doubled),
            "edits_misjudged": counts.pop("edits_misjudged", 0),
            "resumed_as_another": counts.pop("resumed_as_another", 0),
            "players_left_behind": players_left,
        }
        kinds = [it["kind"] for it in churn.events.values()]
        done = {"kills": kinds.count("kill"), "rewards": kinds.count("reward"), **counts}
        return (
            _levels(self._series)
            | {name: Figure([it], at_most=0) for name, it in must_be_none.items()}
            | {"snapshots_matched": Figure([past.get("verified", 0)], at_least=1)}
            | {"acknowledgements": Figure([churn.acknowledgements], at_least=1)}
            | {name: Figure([it]) for name, it in sorted(done.items())}
            | _strain(self._series)
        )


def _faults_in(log: Path) -> list[str]:
    """Any traceback, and any error but the refusal of an edit."""
    return [
        line
        for line in log.read_text().splitlines()
        if "Traceback" in line or ('"level": "error"' in line and '"edit refused"' not in line)
    ]


def _levels(series: list[dict[str, float]]) -> dict[str, Figure]:
    quarter, figures = max(len(series) // 4, 1), {}
    for name, most in (
        ("shard", MOST_MEMORY_GROWTH),
        ("children", MOST_MEMORY_GROWTH),
        ("storage", MOST_STORAGE_GROWTH),
        ("other_descriptors", MOST_DESCRIPTOR_GROWTH),
    ):
        is_size = f"{name}_mb" in series[0]
        values = [it[key := f"{name}_mb" if is_size else name] for it in series]
        before, last = median(values[-2 * quarter : -quarter]), median(values[-quarter:])
        growth = 100 * (last / before - 1) if is_size and before else last - before
        figures[key] = Figure([last])
        figures[f"{name}_growth{'_pct' * is_size}"] = Figure([growth], at_most=most)
    return figures


def _strain(series: list[dict[str, float]]) -> dict[str, Figure]:
    first, last = series[0], series[-1]
    ticks = last["tick_seconds_count"] - first["tick_seconds_count"]
    cpu_s = last["process_cpu_seconds_total"] - first["process_cpu_seconds_total"]
    return {
        "connected": Figure([median(it["players_connected"] for it in series)]),
        "cut_off_as_too_slow": Figure([last.get("errors_total too_slow", 0)]),
        "snapshots_skipped": Figure([last["snapshots_skipped_total"]]),
        "real_time_pct": Figure([100 * ticks / TICKS_PER_S / (last["at_s"] - first["at_s"])]),
        "cpu_ms_a_tick": Figure([1000 * cpu_s / ticks]),
        "shedding_pct": Figure([100 * sum(it["shedding"] > 0 for it in series) / len(series)]),
        "most_shed": Figure([max(it["shedding"] for it in series)]),
    }


def soak_in(folder: Path, soak: Soak, seed: int) -> dict[str, Figure]:
    """It leaves the shard's log and data there, and `series.jsonl` with every sample."""
    allow_many_sockets()
    run = Run(soak, folder, seed)
    with run.shard:
        return asyncio.run(run.figures())


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    """One run, on the first seed."""
    folder = Path(tempfile.mkdtemp(prefix="warhost-soak-"))
    print(f"The log and the time series are kept in {folder}", file=sys.stderr)
    return soak_in(folder, HOUR, seeds[0])
