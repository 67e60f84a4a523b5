"""Several real shards on one Redis, with the SDK finding its way among them."""

import asyncio
import json
import signal
from contextlib import AsyncExitStack
from functools import partial

import pytest
from redis import Redis

from benchmarks.ledger import Ledger, Witness, errand_yard, token_for
from benchmarks.recovery import take_over
from tests.live.waiting import is_sound, more_acknowledged, ready, until
from warhost.shard.opening import OWNERS_TURN_S
from warhost.storage.redis import LEASE_MS, RedisStore
from warhost.storage.versions import FILES_SEEN
from warhost_client import RefusedError, join

PORTALS = {"north": (10, 20), "south": (10, 40)}


@pytest.fixture
def pair(launch, redis):
    async def pair(north="", south=""):
        shards = [
            launch("--redis", redis.url, "--shard", name, faults=faults)
            for name, faults in (("north", north), ("south", south))
        ]
        await acquainted(*shards)
        return shards

    return pair


async def acquainted(*shards):
    for shard in shards:
        await ready(shard)
    for shard in shards:
        await until(
            lambda it=shard: (
                sum(each["is_healthy"] for each in it.ask("GET", "/shards")["shards"])
                == len(shards)
            )
        )


def names_in(shard):
    return [it["name"] for it in shard.ask("GET", "/players")["players"]]


async def test_a_standby_takes_over_and_a_frozen_owner_writes_nothing(serve, redis):
    first = serve("--redis", redis.url)
    second = serve("--redis", redis.url)
    assert second.readiness()["status"] == "standby"
    async with join(second.ws, "Lost") as lost:
        assert lost.url == first.ws
    async with Ledger(first, 6) as ledger:
        ids = [it.client.id for it in ledger.witnesses]
        await more_acknowledged(ledger)
        await take_over(first, second, ledger)
        assert [(it.client.id, it.client.url) for it in ledger.witnesses] == [
            (it, second.ws) for it in ids
        ]
        await asyncio.to_thread(first.start)
        await more_acknowledged(ledger)

        second.process.send_signal(signal.SIGSTOP)
        ledger.shard = first
        await ready(first)
        first.process.send_signal(signal.SIGSTOP)  # for a moment, so that any write is the other's
        await asyncio.sleep(0.2)
        store = RedisStore(redis.url, "yard", "main")
        before = store.census()
        second.process.send_signal(signal.SIGCONT)
        assert await asyncio.to_thread(second.process.wait) == 1
        assert store.census() == before
        first.process.send_signal(signal.SIGCONT)
        assert "another process has taken over" in second.log.read_text()
        await more_acknowledged(ledger)
        assert await is_sound(ledger)
    assert not first.logged("journal set aside") + second.logged("journal set aside")


@pytest.mark.parametrize(
    ("side", "step"),
    [
        *(("north", it) for it in ("before_departure", "after_departure", "after_telling")),
        *(("south", it) for it in ("after_claim", "before_arrival", "after_arrival")),
    ],
)
async def test_a_transfer_killed_at_any_step_leaves_the_character_in_one_place(pair, side, step):
    north, south = await pair(**{side: step})
    doomed, kit = (
        north if side == "north" else south,
        {"account": "account of Ada", "character": "Ada"},
    )
    north.ask("PUT", "/character", kit | {"stats": {"rank": 7}})
    async with join(north.ws, token=token_for("Ada")) as ada:
        north.ask("POST", f"/bodies/{ada.id}/teleport", {"x": 14, "y": 40})
        ada.move(*PORTALS["south"])
        await until(lambda: doomed.process.poll())
        doomed.env["FAULTS"] = ""
        await acquainted(north, doomed.launch()) if side == "south" else await acquainted(
            doomed.launch(), south
        )
        await ada.next("snapshot")
        there = ada.welcome["shard"]
        assert there == ("north" if step == "before_departure" else "south")
        assert {"north": names_in(north), "south": names_in(south)} == {
            "north": [],
            "south": [],
            there: ["Ada"],
        }
        assert (ada.sheet["stats"], south.ask("GET", "/character", **kit)["shard"]) == (
            {"rank": 7},
            there,
        )


async def test_players_are_placed_travel_and_hear_from_afar_under_one_content(pair, yard):
    errand_yard(
        yard,
        voices={
            "herald": {
                "pause": 2,
                "stories": {
                    "seen": {
                        "on": ["marching", "fighting", "wiped_out"],
                        "weight": 99,
                        "travels": True,
                        "phrases": "Orcs {{ where }}.",
                    }
                },
            }
        },
    )
    north, south = await pair()
    anywhere = north.ws.replace("/ws", "/any")
    async with asyncio.timeout(90), AsyncExitStack() as stack:

        async def enter(url, name, **more):
            return await stack.enter_async_context(join(url, name, **more))

        party = [await enter(anywhere, f"P{n}", party="the band") for n in range(4)]
        assert len({it.welcome["shard"] for it in party}) == 1
        await asyncio.sleep(1)
        loners = [await enter(anywhere, f"L{n}") for n in range(3)]
        assert party[0].welcome["shard"] not in {it.welcome["shard"] for it in loners}

        ada = Witness(north.ws, "Ada")
        await ada.client.connect()
        stack.callback(ada.client.close)
        playing = asyncio.create_task(ada.play())
        await until(lambda: ada.gold)
        playing.cancel()
        ada.client.move(*PORTALS["north"])  # its own, which does nothing
        await ada.client.until(lambda: ada.client.me["x"] < 11)
        ada.client.move(*PORTALS["south"])
        gold = ada.gold
        await ada.client.until(
            lambda: ada.client.is_playing and ada.client.welcome["shard"] == "south"
        )
        assert ada.client.purse["gold"] >= gold
        assert (ada.client.me["x"], ada.client.me["y"]) == pytest.approx((30, 10), abs=1.5)
        assert "Ada" not in names_in(north)
        kit = {"account": "account of Ada", "character": "Ada"}
        assert north.api.put("/api/character", json=kit).json()["shard"] == "south"

        word = await ada.client.until(
            lambda: next((it for it in ada.client.news if it.get("shard") == "north"), None)
        )
        assert word["text"].startswith("Word has come from north. ")
        assert word["text"].removeprefix("Word has come from north. ") in [
            it["text"] for it in north.ask("GET", "/news", limit=200)["news"]
        ]

        edit = await asyncio.to_thread(
            north.ask, "PATCH", "/content", {"params": {"hardiness": 77}}
        )
        await until(lambda: south.ask("GET", "/status")["content"] == edit["version"]["digest"])

        async with join(north.ws, token=token_for("Ada")) as again:
            assert again.welcome["shard"] == "south"
        assert north.api.delete("/api/shards/south").status_code == 409
        south.kill()
        await until(lambda: north.api.delete("/api/shards/south").status_code == 200)
        async with join(north.ws, token=token_for("Ada")) as again:
            assert (again.welcome["shard"], again.purse["gold"] >= gold) == ("north", True)
            again.move(*PORTALS["south"])
            assert (await again.next("error"))["code"] == "portal_closed"
            await ready(south.launch())
            assert "Ada" not in names_in(south)


async def test_a_character_in_a_stopped_shard_is_told_to_wait(pair):
    north, south = await pair()
    async with join(south.ws, token=token_for("Ada")):
        south.kill()
    await until(lambda: len(north.ask("GET", "/shards")["shards"]) == 1)
    with pytest.raises(RefusedError, match="shard south is not running"):
        async with join(north.ws, token=token_for("Ada")):
            pass


def causes(shard):
    return [it["cause"] for it in shard.ask("GET", "/content")["versions"]]


async def test_no_process_on_the_same_folder_takes_its_old_or_written_files_for_an_edit(
    launch, redis, yard
):
    def edit(**body):
        return asyncio.to_thread(owner.ask, "PATCH", "/content", body)

    await ready(owner := launch("--redis", redis.url, watch=True))
    standby = launch("--redis", redis.url, watch=True)
    await ready(south := launch("--redis", redis.url, "--shard", "south", watch=True))
    await until(lambda: standby.readiness()["status"] == "standby")
    file = errand_yard(yard, params={"hardiness": 55}) / "world.yaml"
    await until(lambda: len(causes(owner)) == 2)
    peeking = file.read_text().replace("Look", "Peek")
    change = {"files": {"world.yaml": peeking}, "params": {"hardiness": 66}}
    written = (await edit(**change, write=True))["version"]
    await edit(params={"hardiness": 77})
    owner.process.terminate()
    await ready(standby)
    client = Redis.from_url(redis.url)
    for name in ("main", "south"):  # until each has read the folder as it was written
        seen = partial(client.hget, f"warhost:{{yard}}:shard:{name}:values", FILES_SEEN)
        await until(lambda seen=seen: json.loads(seen())[0] == written["written_as"])
    assert causes(standby) == causes(south) == ["files", "files", "api", "api"]


async def test_an_owner_outlasts_an_outage_and_its_standby_heeds_a_stop_as_it_takes_over(
    serve, redis
):
    owner, standby = serve("--redis", redis.url), serve("--redis", redis.url)
    redis.kill()
    await asyncio.sleep(LEASE_MS / 1000 + 0.5)
    redis.start()
    await asyncio.sleep(OWNERS_TURN_S + 0.5)
    assert [it.readiness()["status"] for it in (owner, standby)] == ["ready", "standby"]

    fence = partial(Redis.from_url(redis.url).get, "warhost:{yard}:shard:main:fence")
    owners = fence()
    owner.process.terminate()
    await until(lambda: fence() != owners)
    standby.process.terminate()
    assert await asyncio.to_thread(standby.process.wait, 15) == 0
