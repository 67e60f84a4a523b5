"""Players who step into a portal, and are turned away beyond it or never come."""

import asyncio

import pytest

from benchmarks.ledger import errand_yard
from tests.live.lodging import lodge, log_in
from tests.shard.sockets import Socket, run
from warhost.directing.edits import Teleport
from warhost.shard import cluster
from warhost.shard.directory import Listing

PORTAL, DOCK = (10, 40), (30, 10)


@pytest.fixture
def shards(tmp_path, redis):
    """Each has room for two."""
    yard = errand_yard(tmp_path / "yard", players={"start": "Fort", "limit": 2})
    shards = [lodge(yard, None, redis.url, it) for it in ("north", "south", "west")]
    for shard in shards:
        shard.directory.update([Listing(it.name, it.name, True, True, 0, 9) for it in shards])
    return shards


def go_south(north, socket):
    run(north, 0.2)
    north.obey([Teleport(socket.id, *PORTAL)])
    run(north, 0.2)
    assert socket.errors == ["moved"]
    return socket.welcome["resume"]


def resumed(shard, resume):
    socket = Socket(shard, resume=resume)
    run(shard, 0.5)
    return socket


def is_at(socket, spot):
    return (socket.me["x"], socket.me["y"]) == pytest.approx(spot, abs=6)


@pytest.mark.parametrize(("then", "spot"), [(0, PORTAL), (1, DOCK), (2, (30, 30))])
def test_one_who_found_no_room_arrives_at_the_portals_end_only_in_its_shard(shards, then, spot):
    north, south, _ = shards
    resume, others = go_south(north, log_in(north, "Ada")), [log_in(south, it) for it in "BC"]
    assert resumed(south, resume).errors == ["full"]
    others[0].send(type="leave")
    run(south, 31)
    assert is_at(resumed(shards[then], resume), spot)


async def test_those_who_never_come_are_let_go_and_guests_forgotten(shards, monkeypatch):
    north, south, _ = shards
    resumes = [go_south(north, log_in(north, "Ada"))]
    resumes += [go_south(north, Socket(north, name=it)) for it in ("Gone", "Refused")]
    stayers = [log_in(south, it) for it in "BC"]
    assert (resumed(south, resumes[2]).errors, len(south.store.held())) == (["full"], 5)
    monkeypatch.setattr(cluster, "TRAVELS_FOR_S", 0.01)
    duty = asyncio.create_task(cluster.give_up_on_travellers(south, south.store))
    async with asyncio.timeout(30):
        while len(south.store.held()) > len(stayers):
            await asyncio.sleep(0.01)
            south.tick()
    duty.cancel()
    assert len(south.store.census().characters) == len(stayers) + 1
    assert [resumed(south, it).errors for it in resumes] == [["unknown_resume"]] * 3
    assert log_in(north, "Ada").welcome["shard"] == "north"
