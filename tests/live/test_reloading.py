import asyncio
import json

import pytest

from benchmarks.ledger import errand_yard
from tests.live.waiting import restarted, until
from warhost_client import join


def orc_health(client):
    return next(it["health"] for it in client.catalogue["archetypes"] if it["name"] == "orc")


async def sees(client, health):
    async with asyncio.timeout(30):
        await client.until(lambda: orc_health(client) == health)
        await client.next("snapshot")


async def test_a_saved_file_goes_live_or_is_refused_whole_and_can_be_rolled_back(serve, yard):
    shard, file = serve(watch=True), yard / "world.yaml"
    async with join(shard.ws, "Ada") as ada:
        drops, me = [], ada.id
        ada.on("disconnect", drops.append)
        errand_yard(yard, params={"hardiness": 55})
        await sees(ada, 55)

        good = file.read_text()
        file.write_text(good.replace('"fearless"', '"fearles"').replace(": 55", ": 66"))
        (mistake,) = await until(lambda: shard.ask("GET", "/content")["refused"])
        assert (mistake["file"], "did you mean 'fearless'" in mistake["message"].lower()) == (
            str(file),
            True,
        )
        assert "fearles" in file.read_text().splitlines()[mistake["line"] - 1]
        assert await until(lambda: shard.logged("edit refused"))
        assert (orc_health(ada), drops) == (55, [])

        await restarted(shard)  # with the mistake still in its files
        await sees(ada, 55)
        assert (
            '-  "hardiness": 40\n+  "hardiness": 55' in shard.api.get("/api/content/1/diff/2").text
        )
        file.write_text(good)
        await until(lambda: not shard.ask("GET", "/content")["refused"])
        rolled = await asyncio.to_thread(shard.ask, "POST", "/content/1/rollback")
        assert (rolled["version"]["number"], rolled["version"]["cause"]) == (3, "rollback to 1")
        await sees(ada, 40)
        await restarted(shard)  # which must not take the files for a new edit
        await sees(ada, 40)
        assert (ada.id, len(shard.ask("GET", "/content")["versions"])) == (me, 3)

        (yard / "more.yaml").unlink(missing_ok=True)
        errand_yard(yard, include="more.yaml")
        await until(lambda: shard.ask("GET", "/content")["refused"])
        (yard / "more.yaml").write_bytes("\ufeffarchetypes:\r\n  troll: {}\r\n".encode())
        await asyncio.wait_for(ada.until(lambda: "troll" in str(ada.catalogue)), 30)
    assert not shard.logged("journal set aside")


async def test_edits_through_the_api(serve, yard, tmp_path):
    shard = serve()
    world = json.loads((yard / "world.yaml").read_text())

    async def edit(change, **more):
        body = {"files": {"world.yaml": json.dumps(world | change)}, **more}
        return await asyncio.to_thread(shard.api.patch, "/api/content", json=body)

    async with join(shard.ws, "Ada") as ada, join(shard.ws, "Bo") as bo:
        welcomes = []
        ada.on("welcome", welcomes.append)
        ada.invite(bo.id)
        await bo.until(lambda: bo.party["invitations"])
        bo.join_party(ada.id)
        await ada.until(lambda: len(ada.party["members"]) == 2)

        unseen = {"brains": {"fearless": {"think": 0.4}}}
        assert (await edit(unseen)).json()["version"]["number"] == 2
        ada.move(20, 50)
        await asyncio.wait_for(ada.until(lambda: ada.me["y"] > 49), 20)
        assert welcomes == []  # nothing that a client knows has changed

        (tmp_path / "secret.yaml").write_text("name: Leaked")
        for change, more, status, reason in [
            ({"id": "other"}, {}, 422, "cannot make it 'other'"),
            ({"include": str(tmp_path / "secret.yaml")}, {}, 422, "include"),
            ({"map": {"width": 0}}, {}, 422, "world.yaml:1"),
            ({}, {"params": {"absent": 1}}, 422, "absent"),
            ({}, {"based_on": 1}, 409, "latest version is 2"),
        ]:
            refusal = await edit(change, **more)
            assert (refusal.status_code, reason in refusal.json()["detail"]) == (status, True)
        assert shard.api.post("/api/content/9/rollback").status_code == 404

        former, horde = (
            ada.id,
            {"faction": "town", "at": "Far", "count": 400, "units": {"villager": 1}},
        )
        walled = ["." * 120] * 45 + ["." * 10 + "#" * 20 + "." * 90] * 10 + ["." * 120] * 5
        assert (
            await edit({"spawns": [horde], "map": {"grid": "\n".join(walled)}})
        ).status_code == 200
        await asyncio.wait_for(ada.until(lambda: ada.id != former), 20)
        assert ada.grid.is_blocked(20, 50)
        assert not ada.grid.is_blocked(ada.me["x"], ada.me["y"])
        assert [it["name"] for it in ada.party["members"]] == ["Ada", "Bo"]
        ada.move(40, 30)
        await asyncio.wait_for(ada.until(lambda: ada.me["x"] == pytest.approx(40, abs=0.5)), 20)
        assert shard.ask("GET", "/status")["npcs"] == 401
    assert json.loads((yard / "world.yaml").read_text()) == world
    assert [
        (it["asked"]["version"], it["by"]) for it in shard.events() if it.get("action") == "content"
    ] == [(2, "127.0.0.1"), (3, "127.0.0.1")]
