"""The JavaScript SDK under Node, while real shards die, freeze, hand it on and are edited."""

import asyncio
import json
import signal
import subprocess
import time
from contextlib import asynccontextmanager

import pytest

from benchmarks.ledger import token_for
from benchmarks.processes import ShardProcess
from tests.clients.test_js import new_project
from tests.live.waiting import until

WORLD = """
id: quay
map: {width: 80, height: 40}
landmarks:
  Start: {at: [45, 20]}
  Dock: {at: [10, 10]}
  Gate: {at: [50, 20], radius: 2, portal: {shard: south, at: Dock}}
players: {start: Start}
factions: {orcs: {hostile_to: players}}
"""
# Each line of its input is an expression, whose value it prints.
PUPPET = """
import { createInterface } from "node:readline";
import { join } from "warhost-client";
let ada;
const [events, shown] = [[], new Set()];
async function enter(url, who) {
  ada = await join(url, who);
  for (const id of ada.entities.keys()) shown.add(id);
  for (const event of ["disconnect", "welcome", "catalogue", "gap", "sheet"]) {
    ada.on(event, () => events.push(event));
  }
  ada.on("error", (it) => events.push(it.code));
  ada.on("enter", (it) => shown.add(it.id));
  ada.on("leave", (id) => shown.delete(id));
  return ada.id;
}
async function welcomed() {
  await ada.until(() => events.includes("welcome"));
  await ada.next("snapshot");
  const seq = ada.stop();
  await ada.until(() => ada.view.ack === seq);
  return events.splice(0);
}
for await (const line of createInterface({ input: process.stdin })) {
  const value = await Promise.resolve(eval(line)).catch((error) => `${error.message}`);
  console.log(JSON.stringify(value ?? null));
}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("js"))
    (project / "puppet.js").write_text(PUPPET)
    return project


@pytest.fixture
def quay(tmp_path, stack):
    """Launches a shard, without waiting for it."""
    (world := tmp_path / "quay").mkdir()
    (world / "world.yaml").write_text(WORLD)

    def launch(*options):
        shard = ShardProcess(tmp_path, world, *options).launch()
        stack.callback(shard.kill)
        return shard

    return launch


@asynccontextmanager
async def puppet(project):
    node = await asyncio.create_subprocess_exec(
        "node", "puppet.js", cwd=project, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )

    async def run(expression):
        node.stdin.write(f"{expression}\n".encode())
        return json.loads(await asyncio.wait_for(node.stdout.readline(), 30))

    try:
        yield run
    finally:
        if node.returncode is None:
            node.kill()
        await node.wait()


def entering(shard):
    return f"enter('{shard.ws}', {{ token: '{token_for('Ada')}' }})"


async def test_it_finds_the_standby_and_keeps_its_player(project, redis, quay):
    owner = quay("--redis", redis.url).wait_until_up()
    standby = quay("--redis", redis.url)
    async with puppet(project) as run:
        player = await run(entering(owner))
        assert await run("ada.until(() => ada.doors.length && ada.doors)") == [standby.ws]
        await asyncio.to_thread(standby.wait_until_up)
        owner.kill()
        events = await run("welcomed()")
        assert (events[0], "unknown_resume" in events) == ("disconnect", False)
        assert await run("[ada.id, ada.url]") == [player, standby.ws]


async def test_it_follows_a_portal(project, redis, quay):
    north, south = [quay("--redis", redis.url, "--shard", it) for it in ("north", "south")]
    for shard in (north, south):
        await asyncio.to_thread(shard.wait_until_up)
    await until(lambda: sum(it["is_healthy"] for it in north.ask("GET", "/shards")["shards"]) == 2)
    async with puppet(project) as run:
        await run(entering(north))
        await run("ada.move(50, 20)")
        assert await run("welcomed()") == ["moved", "disconnect", "welcome"]
        assert await run("[ada.welcome.shard, ada.url, ada.me.name]") == ["south", south.ws, "Ada"]
        assert await run("Math.hypot(ada.me.x - 10, ada.me.y - 10)") < 8


async def test_it_plays_on_through_an_edit_and_a_new_sheet(project, quay):
    shard = quay().wait_until_up()
    ogres = (
        "archetypes: {ogre: {health: 900}}\nspawns: [{faction: orcs, at: Gate, squad: {ogre: 3}}]"
    )
    async with puppet(project) as run:
        await run(entering(shard))
        shard.ask("PATCH", "/content", {"files": {"world.yaml": WORLD + ogres}})
        assert await run("welcomed()") == ["welcome", "catalogue"]
        assert await run("ada.until(() => ada.enemies()[0]?.archetype)") == "ogre"
        assert await run("[ada.me.name, shown.size === ada.entities.size]") == ["Ada", True]

        assert await run("ada.sheet.abilities") is None
        kit = {"account": "account of Ada", "character": "Ada", "abilities": []}
        shard.ask("PUT", "/character", kit)
        assert await run("ada.until(() => events.includes('sheet') && ada.sheet.abilities)") == []


async def test_a_frozen_shard_is_given_up(project, quay):
    shard = quay().wait_until_up()
    shard.process.send_signal(signal.SIGSTOP)
    async with puppet(project) as run:
        began = time.monotonic()
        assert await run(entering(shard)) == f"no game socket answers at {shard.ws}"
        assert time.monotonic() - began < 14
