"""The example inventory service is killed again and again, and still grants everything once."""

import asyncio
import random
import sqlite3
import sys
from collections import Counter
from contextlib import asynccontextmanager, closing

from benchmarks.ledger import Witness, errand_yard
from benchmarks.processes import BACKEND_TOKEN, Process, ShardProcess
from tests.conftest import ROOT
from tests.live.waiting import restarted, until

EXAMPLE = ROOT / "clients" / "python" / "examples" / "inventory.py"
DUMMIES = [{"faction": "orcs", "at": "Fort", "count": 8, "squad": {"orc": 2}, "respawn": 1}]


class Service(Process):
    def __init__(self, folder, shard, token=BACKEND_TOKEN):
        self.database = folder / "inventory.sqlite"
        # Without site-packages, since it claims to need the standard library alone.
        command = sys.executable, "-S", EXAMPLE, shard.http, self.database
        super().__init__(command, folder / "inventory.log", {"WARHOST_BACKEND_TOKEN": token})

    def is_up(self):
        return bool(self.query("SELECT * FROM sqlite_master WHERE name = 'progress'"))

    def query(self, text):
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(text).fetchall()

    def granted(self):
        return {it for (it,) in self.query("SELECT event FROM granted")}

    def items(self):
        return {(who, item): amount for who, item, amount in self.query("SELECT * FROM items")}

    async def grants_more(self):
        before = self.granted()
        await until(lambda: self.granted() > before)


@asynccontextmanager
async def hunting(shard):
    bots = [Witness(shard.ws, f"Bot {number}") for number in range(12)]
    bots[0].client.name, bots[0].client.token = "Guest", None
    await asyncio.gather(*(it.client.connect() for it in bots))
    tasks = [asyncio.create_task(it.play()) for it in bots]
    try:
        yield
    finally:
        for task, bot in zip(tasks, bots, strict=True):
            task.cancel()
            bot.client.close()


def of_kind(kind, events):
    return [it for it in events if it["kind"] == kind]


def owed_by(events):
    owed = Counter()
    for kill in of_kind("kill", events):
        owed.update((it["account"], "orc trophy") for it in kill["credited"])
    for reward in of_kind("reward", events):
        owed[reward["account"], "gold"] += reward["reward"]["gold"]
    return owed


async def test_it_grants_everything_once_through_crashes_and_a_gap(tmp_path, stack):
    yard = errand_yard(tmp_path / "yard", params={"hardiness": 1}, spawns=DUMMIES)
    shard = stack.enter_context(ShardProcess(tmp_path, yard))
    service, dice = stack.enter_context(Service(tmp_path, shard)), random.Random(1)
    async with hunting(shard):
        for turn in range(8):
            await service.grants_more()
            if turn == 4:
                await restarted(shard)
                await service.grants_more()
            await asyncio.sleep(dice.uniform(0, 0.4))
            service.kill()
            await asyncio.sleep(dice.uniform(0, 0.4))
            service.launch()
        await until(lambda: len(of_kind("kill", shard.events())) >= 100, 60)
        await until(lambda: of_kind("reward", shard.events()))
    shard.ask("PATCH", "/clock", {"paused": True})
    events = [it for it in shard.events() if it["kind"] in ("kill", "reward")]
    await until(lambda: service.granted() == {it["id"] for it in events})
    owed = owed_by(events)
    assert owed[None, "orc trophy"], "the guest has killed nothing"
    owed = {(account, item): it for (account, item), it in owed.items() if account}
    assert service.items() == owed
    assert "waiting for the shard" in service.log.read_text()
    assert "GAP" not in service.log.read_text()

    service.kill()
    service.query("UPDATE progress SET cursor = '1-0'")  # as if the shard had been restored
    service.launch()
    last = shard.events()[-1]["id"]
    await until(lambda: service.query("SELECT cursor FROM progress") == [(last,)])
    assert "GAP: the shard no longer has event 1-0" in service.log.read_text()
    assert service.items() == owed

    impostor = Service(tmp_path, shard, "not the token").launch()
    stack.callback(impostor.kill)
    assert await asyncio.to_thread(impostor.process.wait, 10) == 1
    assert "The shard refused: 401" in impostor.log.read_text()
