import asyncio
import json

import pytest

from benchmarks.ledger import Ledger
from tests.live.lodging import crash, earn, lodge, log_in, save
from tests.live.waiting import more_acknowledged
from tests.servers import warhost
from tests.shard.sockets import run


def command(*arguments):
    finished = warhost(*arguments, "--json")
    return json.loads(finished.stdout)


async def test_a_running_shard_is_backed_up_and_moved_between_the_stores(
    serve, redis, yard, tmp_path
):
    shard, file = serve("--data", tmp_path / "old", "--snapshot-every", 1), tmp_path / "backup"
    async with Ledger(shard, 3) as ledger:
        await more_acknowledged(ledger, 3)
        gold = ledger.witnesses[0].gold
        made = await asyncio.to_thread(command, "backup", file, "--data", tmp_path / "old")
    assert (made["world"], made["characters"]) == ("yard", 3)
    assert command("restore", file, "--redis", redis.url, "--shard", "north") == made | {
        "shard": "north"
    }
    moved = serve("--redis", redis.url, "--shard", "north")
    kept = moved.ask("GET", "/character", account="account of Bot 0", character="Bot 0")
    assert (kept["shard"], kept["purse"]["gold"] >= gold > 0) == ("north", True)
    assert (events := moved.events()) == shard.events()[: len(events)]
    assert not moved.logged("journal set aside")

    on_redis = "--redis", redis.url, "--shard", "north"
    assert "is running" in command("restore", file, *on_redis, "--replace")["errors"][0]["message"]
    again = command("backup", tmp_path / "second", yard, *on_redis)
    assert command("restore", tmp_path / "second", "--data", tmp_path / "new") == again
    assert command("replay", "--data", tmp_path / "new")["tick"] == again["tick"] > made["tick"]


def test_restore_replaces_data_only_when_told_to_and_only_with_a_sound_backup(yard, tmp_path):
    shard, file = lodge(yard, tmp_path), tmp_path / "backup"
    ada = log_in(shard, "Ada")
    early = earn(shard, ada)
    command("backup", file, "--data", tmp_path)
    late, history = earn(shard, ada), ada.welcome["history"]
    log_in(shard, "Bo")
    crash(shard)
    (tmp_path / "cut").write_bytes(file.read_bytes()[:9000])
    (tmp_path / "text").write_text("not a backup " * 100)
    for arguments, reason in [
        (("restore", file), "Give --replace"),
        (("restore", tmp_path / "cut", "--replace"), "damaged"),
        (("restore", tmp_path / "text", "--replace"), "damaged"),
        (("restore", tmp_path / "absent", "--replace"), "no file"),
        (("restore", tmp_path / "shard.sqlite", "--replace"), "into itself"),
        (("backup", file), "never written over"),
    ]:
        assert reason in command(*arguments, "--data", tmp_path)["errors"][0]["message"]
    shard = lodge(yard, tmp_path)
    assert log_in(shard, "Ada").welcome["purse"] == late["purse"]
    crash(shard)
    assert command("restore", file, "--data", tmp_path, "--replace")["characters"] == 1
    shard = lodge(yard, tmp_path)
    welcome = log_in(shard, "Ada").welcome
    assert (welcome["purse"], welcome["history"] != history) == (early["purse"], True)
    assert len(shard.store.census().characters) == 1


def test_restoring_one_shard_leaves_another_its_characters(yard, redis, tmp_path):
    north, file = lodge(yard, None, redis.url, "north"), tmp_path / "backup"
    ada = log_in(north, "Ada")
    save(north)
    command("backup", file, yard, "--redis", redis.url, "--shard", "north")
    ada.send(type="leave")
    run(north, 31)
    crash(north)
    south = lodge(yard, None, redis.url, "south")
    purse = earn(south, log_in(south, "Ada"))["purse"]
    assert "errors" not in command("restore", file, "--redis", redis.url, "--replace")
    assert lodge(yard, None, redis.url, "north").roster.by_id == {}
    crash(south)
    assert log_in(lodge(yard, None, redis.url, "south"), "Ada").welcome["purse"] == purse


@pytest.mark.parametrize("order", [1, -1])
def test_shards_backed_up_at_different_times_restore_in_any_order(yard, redis, tmp_path, order):
    north, south = (lodge(yard, None, redis.url, it) for it in ("north", "south"))
    ada = log_in(north, "Ada")
    command("backup", tmp_path / "north", yard, "--redis", redis.url, "--shard", "north")
    ada.send(type="leave")
    run(north, 31)
    purse = earn(south, log_in(south, "Ada"))["purse"]
    command("backup", tmp_path / "south", yard, "--redis", redis.url, "--shard", "south")
    empty = redis.url.removesuffix("0") + "1"
    for name in ("north", "south")[::order]:
        assert "errors" not in command("restore", tmp_path / name, "--redis", empty)
    north, south = (lodge(yard, None, empty, it) for it in ("north", "south"))
    assert (north.roster.by_id, log_in(south, "Ada").welcome["purse"]) == ({}, purse)
