"""Do ten live minutes, with a crowd, an overload and an edit in them, replay to the same digest?"""

import json
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.figures import Figure
from benchmarks.ledger import TAMPERED
from benchmarks.processes import WARHOST, ShardProcess

MINUTES, BOTS = 10, 100
EDIT = """
include: greenvale
brains: {soldier: {values: {urgency: 1}}}
spawns: [{faction: orcs, at: Bridge Approach, count: 40, squad: {orc_warrior: 8}}]
"""


def replayed(data: Path, since: int) -> dict[str, Any]:
    """What `warhost replay` says of a shard's history from that tick on."""
    replay = [*WARHOST, "replay", "--data", str(data), f"--since={since}", "--json"]
    return dict(json.loads(subprocess.run(replay, stdout=subprocess.PIPE, check=False).stdout))


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    """On one seed. Each snapshot on the way holds the live digest, and the last is of the end."""
    with tempfile.TemporaryDirectory() as name:
        world, data = Path(name, "world.yaml"), Path(name, "data")
        world.write_text("include: greenvale")
        options = world, "--data", data, "--seed", seeds[0]
        with ShardProcess(Path(name), *options, program=TAMPERED, FAULTS="overload") as shard:
            shape = f"--users={BOTS}", "--bots=quest", f"--run-time={MINUTES}m", "--json"
            with subprocess.Popen(
                [*WARHOST, "crowd", shard.ws, *shape], stdout=subprocess.PIPE
            ) as crowd:
                time.sleep(MINUTES * 30)
                world.write_text(EDIT)
                report = json.loads(crowd.communicate()[0])
            shard.process.terminate()
            shard.process.wait()
        began = time.monotonic()
        past = replayed(data, since=0)
        return {
            "digest_matches": Figure([past.get("verified", 0) >= MINUTES], at_least=1),
            "snapshots_matched": Figure([past.get("verified", 0)]),
            "ticks": Figure([past.get("tick", 0)], at_least=MINUTES * 1200 * 0.99),
            "bots_playing": Figure([report["playing"]], at_least=BOTS),
            "most_shed": Figure([max(it["shedding"] for it in shard.logged("overloaded"))], 1),
            "edits": Figure([len(shard.logged("edit applied"))], at_least=1),
            "replay_s": Figure([time.monotonic() - began]),
            "stored_mb": Figure([sum(it.stat().st_size for it in data.iterdir()) / 1e6]),
        }
