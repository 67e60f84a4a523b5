import asyncio
import json
import math
import re
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from tests.clients.relay import relay_to
from tests.conftest import ROOT
from tests.servers import running_server
from warhost_client import Client, DisconnectedError, Player, RefusedError, join


def test_it_passes_the_vectors(vectors):
    for case in json.loads(vectors.read_bytes())["cases"]:
        player, snapshots = Player("Ada"), []
        player.on("snapshot", snapshots.append)
        for frame in case["frames"]:
            if "text" in frame:
                player.receive_text(frame["text"])
                continue
            player.receive_snapshot(bytes.fromhex(frame["binary"]))
            assert snapshots[-1] == frame["snapshot"]
            assert [player.entities[it] for it in sorted(player.entities)] == frame["view"]
        assert all(player.grid.is_blocked(*it) for it in case["blocked"])
        assert not any(player.grid.is_blocked(*it) for it in case["open"])
        for it in case["positions"]:
            assert player.position(it["id"], it["tick"]) == (it["x"], it["y"])


def test_a_closed_portal_before_the_first_snapshot_is_no_refusal_to_join():
    (player := Player("Ada")).connected(lambda frame: None)
    player.receive_text('{"type": "error", "code": "portal_closed", "message": "shut"}')
    assert [it["code"] for it in player.errors] == ["portal_closed"]
    with pytest.raises(RefusedError, match="no room"):
        player.receive_text('{"type": "error", "code": "full", "message": "no room"}')


def test_the_protocols_worked_example_is_the_first_vector():
    page = (ROOT / "docs" / "protocol.md").read_text("utf-8")
    blocks = re.findall(r"```hex\n(.*?)```", page, re.DOTALL)
    shown = [bytes.fromhex(re.sub("#.*", "", it)) for it in blocks]
    frames = json.loads((ROOT / "docs" / "vectors.json").read_bytes())["cases"][0]["frames"]
    assert shown == [bytes.fromhex(it["binary"]) for it in frames if "binary" in it]


def test_the_example_lands_a_blow(server):
    example = ROOT / "clients" / "python" / "examples" / "hunt.py"
    printed = subprocess.check_output([sys.executable, example, server.ws], text=True, timeout=120)
    assert re.search(r"Ada's arrow did [\d.]+ damage.\nDraw her at \(\d", printed)


async def test_drawn_positions_move_between_snapshots_and_trail_the_latest(server):
    async with asyncio.timeout(30), join(server.ws, "Ada") as ada:
        ada.steer(1, 0)
        await ada.until(lambda start=ada.me["x"]: ada.me["x"] > start + 2)
        drawn = []
        for _ in range(40):
            await asyncio.sleep(0.01)
            drawn.append(ada.position(ada.id)[0])
            assert drawn[-1] <= ada.me["x"]
    assert any(it * 16 != math.floor(it * 16) for it in drawn)


async def test_it_resumes_by_itself_after_a_cut_and_hears_no_news_twice(server):
    async with asyncio.timeout(90), relay_to(server) as relay, join(relay.url, "Ada") as ada:
        await ada.until(lambda: ada.news)
        player, events, shown = ada.id, [], set(ada.entities)
        for event in ("disconnect", "welcome", "catalogue"):
            ada.on(event, lambda _, event=event: events.append(event))
        ada.on("enter", lambda it: shown.add(it["id"]))
        ada.on("leave", shown.remove)
        relay.cut()
        await ada.next("welcome")
        await ada.until(lambda: ada.is_playing)
        seq = ada.stop()
        await ada.until(lambda: ada.entities.ack == seq)
        assert (ada.id, events, shown) == (player, ["disconnect", "welcome"], set(ada.entities))
        numbers = [it["seq"] for it in ada.news]
        assert numbers == list(range(numbers[0], numbers[-1] + 1))


async def test_a_restarted_server_refuses_the_resume_and_it_joins_afresh():
    with running_server("arena") as first:
        async with asyncio.timeout(90), join(first.ws, "Ada") as ada:
            first.process.terminate()
            await asyncio.to_thread(first.process.wait)
            assert ada.move(1, 1) is None
            with running_server("skirmish", "--set", "npcs=80", port=first.port):
                await ada.until(lambda: ada.is_playing)
                assert [it["code"] for it in ada.errors] == ["unknown_resume"]
                assert (ada.me["name"], ada.catalogue["world"]["id"]) == ("Ada", "skirmish")


async def test_one_that_is_replaced_does_not_fight_back(server):
    async with (
        asyncio.timeout(30),
        join(server.ws, "Ada") as first,
        join(server.ws, resume=first.resume) as second,
    ):
        with pytest.raises(RefusedError) as raised:
            await first.until(lambda: False)
        await asyncio.sleep(1)
        assert (raised.value.code, second.is_playing) == ("replaced", True)


@pytest.mark.parametrize(("lines", "size", "code"), [(300, 1, "too_fast"), (1, 5000, "too_large")])
async def test_one_that_sends_too_much_is_told_and_may_connect_again(server, lines, size, code):
    async with asyncio.timeout(30), join(server.ws, "Ada") as ada:
        player = ada.id
        for _ in range(lines):
            ada.talk("x" * size)
        with pytest.raises(RefusedError) as raised:
            await ada.until(lambda: False)
        await ada.connect()
        assert (raised.value.code, ada.id, ada.is_playing) == (code, player, True)


async def test_it_gives_up_in_the_end_and_says_why(server):
    async with (
        asyncio.timeout(30),
        relay_to(server) as relay,
        join(relay.url, "Ada", reconnect_for=1) as ada,
    ):
        relay.port = None
        relay.cut()
        with pytest.raises(DisconnectedError, match="the socket was lost"):
            await ada.next("welcome")


async def test_refusals_and_mistakes_are_raised_where_they_can_be_seen(server):
    with pytest.raises(RefusedError, match="did you mean 'tank'"):
        async with join(server.ws, "Ada", player_class="tnak"):
            pass
    with pytest.raises(DisconnectedError, match="no game socket"):
        async with join(server.ws + "x", "Ada"):
            pass
    with pytest.raises(DisconnectedError, match=r"One looks like ws://.*/ws"):
        async with join(server.ws.removesuffix("/ws"), "Ada"):
            pass
    async with asyncio.timeout(30), join(server.ws, "Ada") as ada:
        ada.on("snapshot", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await ada.until(lambda: False)


async def test_a_connect_that_is_cancelled_at_any_moment_leaves_no_socket_open(server):
    for turns in range(12):
        client = Client(server.ws, "Ada")
        connecting = asyncio.create_task(client.connect())
        for _ in range(turns):
            await asyncio.sleep(0)
        connecting.cancel()
        await asyncio.wait([connecting])
        client.close()
    async with asyncio.timeout(30), join(server.ws, "Bo") as bo:
        await bo.next("snapshot")
        assert len(sockets_to(server)) == 1


def sockets_to(server):
    port = urlsplit(server.ws).port
    return [it for it in psutil.Process().net_connections() if it.raddr and it.raddr.port == port]
