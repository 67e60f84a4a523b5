"""Do snapshots and edits hold up a vast shard's tick, and how soon is an edit live?"""

import asyncio
import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np
from scipy import ndimage

from benchmarks.figures import Figure
from benchmarks.ledger import TAMPERED
from benchmarks.processes import ShardProcess
from benchmarks.theatres import WARBAND, Ground
from warhost_client import Client
from warhost_client.bots import Fighter, Haunt

SIDE, NPCS, BOTS = 2048, 50_000, 30
SETTLES_S, SNAPSHOT_EVERY_S, SNAPSHOTS, EDITS = 25, 4, 5, 5


def vast_world(folder: Path, seed: int) -> dict[str, Any]:
    """Every tier has state in it: standard brains, squads, herds, a war, givers and players."""
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(SIDE, SIDE)), 8)
    cells = np.where(noise > np.quantile(noise, 0.9), ord("#"), ord(".")).astype(np.uint8)
    (folder / "map.txt").write_bytes(b"\n".join(map(bytes, cells)))
    ground = Ground(folder / "map.txt")
    zones = ground.spread_out(12, [int(ground.open[0])])
    sites = {f"Site {n}": {"at": ground.point(it)} for n, it in enumerate(zones)}
    sides = {"orcs": "Site 0", "wardens": "Site 1"}
    anywhere = {"at": "anywhere", "respawn": 60}
    return {
        "map": "map.txt",
        "landmarks": sites,
        "sites": {name: {"yields": {"gold": 40}} for name in sites},
        "players": {"start": "Site 2"},
        "factions": {
            name: {"base": base, "strategy": "conquerors", "economy": "outposts"}
            | {"hostile_to": ["wardens", "players"] if name == "orcs" else []}
            for name, base in sides.items()
        }
        | {"wildlife": {}},
        "spawns": [
            *(anywhere | {"faction": it, "count": 250, "squad": WARBAND} for it in sides),
            *(anywhere | {"faction": it, "count": 4000, "units": {"soldier": 1}} for it in sides),
            anywhere
            | {
                "faction": "wildlife",
                "count": 100,
                "units": {"herd_animal": 5},
                "habitat": "pasture",
            },
            anywhere | {"faction": "wildlife", "count": NPCS - 12_500, "units": {"grazer": 1}},
        ],
        "givers": {f"Crier {n}": {"faction": "wardens", "at": f"Site {n}"} for n in range(1, 5)},
    }


def _edit(world: dict[str, Any], kind: str, turn: int) -> None:
    if kind == "rule":
        world["brains"] = {"soldier": {"values": {"urgency": 0.5 + turn / 100}}}
    elif kind == "archetype":
        world["archetypes"] = {"soldier": {"health": 101 + turn}}
    else:
        world["spawns"].insert(
            0, {"faction": "orcs", "at": f"Site {turn}", "count": 40, "squad": WARBAND}
        )


async def _play(client: Client, seed: int) -> None:
    bot = Fighter(client, Haunt(), [], seed)
    bot.crew = [bot]
    while True:
        await asyncio.sleep(0.5)
        if client.is_playing:
            bot.act()


class _Lateness:
    """The shard writes a line for each tick: how late it began, and what it took."""

    def __init__(self, path: Path) -> None:
        self._file = path.open()

    def worst_ms(self) -> float:
        """Since it was last asked."""
        self.ticks = np.array([it.split() for it in self._file.readlines()], float) * 1000
        return float(self.ticks[:, 0].max())


async def _run(folder: Path, seed: int, samples: dict[str, list[float]]) -> None:
    world, file = vast_world(folder, seed), folder / "world.yaml"
    file.write_text(json.dumps(world))
    faults = {"FAULTS": "timed", "TIMES": str(folder / "times")}
    options = folder, "--seed", seed, "--snapshot-every", SNAPSHOT_EVERY_S
    with ShardProcess(folder / "run", *options, program=TAMPERED, **faults) as shard:
        clients = [Client(shard.ws, f"Bot {n}") for n in range(BOTS)]
        await asyncio.gather(*(it.connect() for it in clients))
        bots = [asyncio.create_task(_play(it, n)) for n, it in enumerate(clients)]
        lateness = _Lateness(folder / "times")
        await asyncio.sleep(SETTLES_S)
        lateness.worst_ms()
        await asyncio.sleep(SNAPSHOTS * (SNAPSHOT_EVERY_S + 1))
        samples["snapshot_late_ms"].append(lateness.worst_ms())
        samples["tick_ms"].append(float(lateness.ticks[:, 1].mean()))

        async def save(kind: str) -> float:
            applied, began = len(shard.logged("edit applied")), monotonic()
            if kind == "map":
                lines = (folder / "map.txt").read_text().splitlines()
                lines[1000:1010] = [it[:900] + "#" * 200 + it[1100:] for it in lines[1000:1010]]
                (folder / "map.txt").write_text("\n".join(lines))
            else:
                file.write_text(json.dumps(world))
            while len(shard.logged("edit applied")) == applied:
                assert not shard.logged("edit refused"), shard.logged("edit refused")
                await asyncio.sleep(0.01)
            live_s = monotonic() - began
            await asyncio.sleep(2)
            return live_s

        for kind in ("rule", "archetype", "spawn", "map"):
            times_s = []
            for turn in range(1 if kind == "map" else EDITS):
                if kind != "map":
                    _edit(world, kind, turn)
                times_s.append(await save(kind))
            samples[f"{kind}.live_s"].append(max(times_s))
            samples[f"{kind}.late_ms"].append(lateness.worst_ms())
        for bot, client in zip(bots, clients, strict=True):
            bot.cancel()
            client.close()
        samples["npcs"].append(
            int(re.findall(r"with ([\d,]+) NPCs", shard.log.read_text())[0].replace(",", ""))
        )
        began = monotonic()
        shard.process.terminate()
        assert await asyncio.to_thread(shard.process.wait) == 0
        samples["sigterm_s"].append(monotonic() - began)


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    """Each figure is the worst of a run."""
    samples: dict[str, list[float]] = defaultdict(list)
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(_run(Path(folder), seed, samples))
    most = {"late_ms": 25, "live_s": 1, "sigterm_s": 5}
    return {
        name: Figure(
            it, at_most=next((at for end, at in most.items() if name.endswith(end)), np.inf)
        )
        for name, it in samples.items()
    }
