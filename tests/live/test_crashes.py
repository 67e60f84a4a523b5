"""Real processes are killed while bots play, and the bots' own ledger is held against the store."""

import asyncio
import random
import resource
import signal
import time

import pytest
from redis import Redis

from benchmarks.ledger import Ledger
from benchmarks.recovery import kill_again_and_again
from benchmarks.tampered import CURSED_PACE
from tests.live.waiting import is_sound, more_acknowledged, ready, restarted, until
from warhost_client import join

BOTS = 6


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_kills_at_random_moments_lose_nothing(serve, request, store):
    redis = request.getfixturevalue("redis") if store == "redis" else None
    options = ("--redis", redis.url) if redis else ()
    shard = serve("--snapshot-every", 2, *options, faults="slow_commits")
    async with Ledger(shard, BOTS) as ledger:
        ids = [it.client.id for it in ledger.witnesses]
        await more_acknowledged(ledger)
        await kill_again_and_again(ledger, redis, 3, random.Random(4))
        await more_acknowledged(ledger)
        assert await is_sound(ledger)
        assert [it.client.id for it in ledger.witnesses] == ids
    assert not shard.logged("journal set aside")


async def test_a_replay_that_diverges_is_set_aside_and_loses_nothing(serve):
    shard = serve()
    async with Ledger(shard, BOTS) as ledger:
        await more_acknowledged(ledger, 12)
        tick = ledger.latest_tick
        shard.env["FAULTS"] = "drift"
        await restarted(shard)
        assert shard.ask("GET", "/status")["tick"] > tick - 20
        await more_acknowledged(ledger)
        assert await is_sound(ledger)
    (aside,) = shard.logged("journal set aside")
    assert ("gone astray" in aside["why"], aside["snapshot_tick"]) == (True, 0)


@pytest.mark.parametrize(("fault", "asides"), [("deadly_command", 0), ("deadly_later", 1)])
async def test_a_command_that_always_crashes_loses_nothing(serve, fault, asides):
    """The second is journalled before it does its harm, and so does it again on each recovery."""
    shard = serve(faults=fault)
    async with Ledger(shard, BOTS) as ledger:
        await more_acknowledged(ledger)
        async with join(shard.ws, "Mallory", reconnect_for=0) as mallory:
            mallory.steer(CURSED_PACE, 0)
            await until(lambda: shard.process.poll() is not None)
        while shard.process.poll() is not None:  # as Compose would
            tick = ledger.latest_tick
            shard.launch()
            await until(lambda at=tick: shard.process.poll() or ledger.latest_tick > at + 60)
        await more_acknowledged(ledger)
        assert await is_sound(ledger)
    assert len(shard.logged("journal set aside")) == asides


async def unready_for(shard):
    return (await until(lambda: (it := shard.readiness())["status"] == "unready" and it))["why"]


async def acknowledges_nothing(ledger):
    await asyncio.sleep(0.5)
    count, tick = ledger.acknowledgements, ledger.latest_tick
    await asyncio.sleep(3)
    return ledger.acknowledgements == count and ledger.latest_tick > tick + 20


async def test_while_redis_is_down_the_world_goes_on_and_nothing_is_acknowledged(serve, redis):
    shard = serve("--redis", redis.url)
    async with Ledger(shard, BOTS) as ledger:
        await more_acknowledged(ledger)
        redis.kill()
        assert f"Redis at 127.0.0.1:{redis.port}" in await unready_for(shard)
        assert await acknowledges_nothing(ledger)
        assert shard.api.patch("/api/flags", json={}).status_code == 503
        await asyncio.to_thread(redis.start)
        await ready(shard)
        await more_acknowledged(ledger)
        assert await is_sound(ledger)
    assert "Redis at" in shard.logged("cannot save")[0]["why"]
    assert shard.logged("saving again")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_out_of_space_nothing_is_acknowledged_until_there_is_room_again(serve, tmp_path):
    shard = serve("--data", tmp_path / "data")
    async with Ledger(shard, BOTS) as ledger:
        await more_acknowledged(ledger)
        size = (tmp_path / "data" / "shard.sqlite-wal").stat().st_size
        resource.prlimit(shard.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
        assert "out of space" in await unready_for(shard)
        assert await acknowledges_nothing(ledger)
        resource.prlimit(shard.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        await ready(shard)
        await more_acknowledged(ledger)
        await restarted(shard)
        assert await is_sound(ledger)
    assert "out of space" in shard.logged("cannot save")[0]["why"]


async def test_sigterm_saves_all_and_exits_within_five_seconds(serve):
    shard = serve()
    async with Ledger(shard, BOTS) as ledger:
        await more_acknowledged(ledger)
        began = time.monotonic()
        shard.process.send_signal(signal.SIGTERM)
        assert await asyncio.to_thread(shard.process.wait) == 0
        assert time.monotonic() - began < 5
        tick, shard.env["FAULTS"] = ledger.latest_tick, "drift"  # so that no journal would replay
        await ready(shard.launch())
        assert shard.ask("GET", "/status")["tick"] >= tick
        assert await is_sound(ledger)
    assert not shard.logged("journal set aside")


async def test_a_redis_that_its_own_history_has_filled_recovers_unaided(serve, redis):
    shard, client = serve("--redis", redis.url, "--snapshot-every", 1), Redis.from_url(redis.url)
    async with Ledger(shard, BOTS) as ledger:
        await until(lambda: client.xlen("warhost:{yard}:shard:main:chunks") >= 10)
        client.config_set("maxmemory", client.info("memory")["used_memory"] - 100_000)
        await until(
            lambda: shard.logged("history dropped for space") and shard.logged("saving again")
        )
        client.config_set("maxmemory", 0)
        await more_acknowledged(ledger)
        assert await is_sound(ledger)
    assert "memory" in shard.logged("cannot save")[0]["why"]
