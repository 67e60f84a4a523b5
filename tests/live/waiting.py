import asyncio


async def until(condition, within_s=30):
    """`condition` may block, so it is asked off the loop, where bots go on playing."""
    async with asyncio.timeout(within_s):
        while not (result := await asyncio.to_thread(condition)):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return result


async def ready(shard):
    await until(lambda: shard.readiness()["status"] == "ready", 60)


async def restarted(shard):
    shard.kill()
    await ready(shard.launch())


async def more_acknowledged(ledger, count=6):
    before = sum(len(it.rewards) for it in ledger.witnesses)
    await until(lambda: sum(len(it.rewards) for it in ledger.witnesses) >= before + count, 60)


async def is_sound(ledger):
    return await ledger.audit() == (set(), set())
