"""Is anything that was acknowledged lost, when shards and their Redis are killed at random?"""

import asyncio
import os
import random
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from time import monotonic

import warhost
from benchmarks.figures import Figure
from benchmarks.ledger import TAMPERED, Ledger, errand_yard
from benchmarks.processes import RedisServer, ShardProcess
from warhost.api.browser import CLIENTS, FOLDERS
from warhost.core.schema import TICK_S

KILLS, BOTS, FAILOVERS = 50, 12, 10
LONGEST_LIFE_S, LONGEST_START_S = 4, 3
KILLED_STARTING = 0.15
COMBAT, CHANGED_COMBAT = "max(body.health - felt, 0)", "max(body.health - 0.5 * felt, 0)"


def _resumed_from(shard: ShardProcess, asides: int) -> int:
    """The tick that its NPCs are as of, which is a snapshot's if a journal has been set aside."""
    if later := shard.logged("journal set aside")[asides:]:
        return int(later[0]["snapshot_tick"])
    return int(
        ["0", *re.findall(r"from tick ([\d,]+)", shard.log.read_text())][-1].replace(",", "")
    )


async def _bounce(redis: RedisServer, dice: random.Random) -> None:
    await asyncio.sleep(dice.uniform(0, LONGEST_LIFE_S / 2))
    redis.kill()
    await asyncio.sleep(dice.uniform(0, 1))
    await asyncio.to_thread(redis.start)


async def kill_again_and_again(
    ledger: Ledger, redis: RedisServer | None, kills: int, dice: random.Random
) -> list[float]:
    """Redis is killed as often, at moments of its own. Returns how far each set the world back."""
    shard, setbacks_s = ledger.shard, []
    for _ in range(kills):
        bouncing = redis and asyncio.create_task(_bounce(redis, dice))
        await asyncio.sleep(dice.uniform(0, LONGEST_LIFE_S))
        was_saving = shard.readiness()["status"] == "ready" and not (
            bouncing and not bouncing.done()
        )
        shard.kill()
        await (bouncing or asyncio.sleep(0))
        seen, asides = ledger.latest_tick, len(shard.logged("journal set aside"))
        if dice.random() < KILLED_STARTING:
            shard.launch()
            await asyncio.sleep(dice.uniform(0, LONGEST_START_S))
            shard.kill()
        await asyncio.to_thread(shard.start)
        while shard.readiness()["status"] != "ready":  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        if was_saving:
            setbacks_s.append(max(seen - _resumed_from(shard, asides), 0) * TICK_S)
        if dice.random() < 0.8:
            await ledger.all_playing()
    return setbacks_s


def _other_build(folder: Path) -> str:
    """A copy of the server in which blows do half the damage."""
    shutil.copytree(Path(warhost.__file__).parent, folder / "warhost")
    for part in FOLDERS:
        shutil.copytree(CLIENTS / part, folder / "warhost/api/pages" / part)
    blows = folder / "warhost" / "world" / "blows.py"
    assert COMBAT in blows.read_text()
    blows.write_text(blows.read_text().replace(COMBAT, CHANGED_COMBAT))
    return os.pathsep.join([str(folder), os.environ.get("PYTHONPATH", "")])


async def _one_store(folder: Path, on_redis: bool, seed: int) -> dict[str, list[float]]:
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder / "redis")) if on_redis else None
        options = "--seed", seed, "--snapshot-every", 3, *(("--redis", redis.url) if redis else ())
        world = errand_yard(folder / "world")
        shard = ShardProcess(folder, world, *options, program=TAMPERED, FAULTS="slow_commits")
        async with Ledger(stack.enter_context(shard), BOTS) as ledger:
            setbacks_s = await kill_again_and_again(ledger, redis, KILLS, random.Random(seed))
            asides = len(shard.logged("journal set aside"))
            await asyncio.sleep(2)
            shard.kill()
            shard.env["PYTHONPATH"] = _other_build(folder / "build")
            await asyncio.to_thread(shard.start)
            await asyncio.sleep(8)
            lost, doubled = await ledger.audit()
    print(*lost, *doubled, sep="\n", end="", file=sys.stderr)
    return {
        "acknowledgements": [ledger.acknowledgements],
        "acknowledged_lost": [len(lost)],
        "granted_twice": [len(doubled)],
        "setback_s": setbacks_s,
        "worst_setback_s": [max(setbacks_s)],
        "journals_set_aside": [asides],
    }


async def take_over(
    owner: ShardProcess, standby: ShardProcess, ledger: Ledger
) -> tuple[float, float]:
    """Seconds from the owner's death until the standby is ready, and until all bots play on it."""
    owner.kill()
    killed_at, ledger.shard = monotonic(), standby
    while (await asyncio.to_thread(standby.readiness))["status"] != "ready":  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    ready_s = monotonic() - killed_at
    await ledger.all_playing()
    return ready_s, monotonic() - killed_at


async def _failovers(folder: Path, seed: int) -> dict[str, list[float]]:
    dice, times = random.Random(seed), []
    with RedisServer(folder / "redis") as redis:
        options = errand_yard(folder / "world"), "--seed", seed, "--redis", redis.url
        with ShardProcess(folder, *options) as owner, ShardProcess(folder, *options) as standby:
            async with Ledger(owner, BOTS) as ledger:
                for _ in range(FAILOVERS):
                    await asyncio.sleep(dice.uniform(2, 4))
                    times.append(await take_over(owner, standby, ledger))
                    owner, standby = standby, await asyncio.to_thread(owner.start)
                lost, doubled = await ledger.audit()
    ready_s, playing_s = map(list, zip(*times, strict=True))
    return {
        "acknowledged_lost": [len(lost)],
        "granted_twice": [len(doubled)],
        "standby_s": ready_s,
        "worst_standby_s": [max(ready_s)],
        "all_back_s": playing_s,
    }


def measure(seeds: Sequence[int]) -> dict[str, Figure]:
    """One seed is enough for each part, which has many kills."""
    with tempfile.TemporaryDirectory() as folder:
        parts = {
            "sqlite": asyncio.run(_one_store(Path(folder, "sqlite"), False, seeds[0])),
            "redis": asyncio.run(_one_store(Path(folder, "redis"), True, seeds[1])),
            "failover": asyncio.run(_failovers(Path(folder, "failover"), seeds[0])),
        }
    most = {"acknowledged_lost": 0, "granted_twice": 0, "worst_setback_s": 1, "worst_standby_s": 5}
    lost = sum(part["acknowledged_lost"][0] for part in parts.values())
    return {"acknowledged_lost": Figure([lost], at_most=0)} | {
        f"{name}.{key}": Figure(it, 1000)
        if key == "acknowledgements"
        else Figure(it, at_most=most.get(key, float("inf")))
        for name, part in parts.items()
        for key, it in part.items()
    }
