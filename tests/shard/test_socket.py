"""A real server process, and real sockets."""

import asyncio
import json
import math
import time

import httpx2
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import TEXT, Frame

from tests.servers import hurried, running_server
from warhost_client import RefusedError, join


@pytest.fixture(scope="module")
def server():
    with running_server("--allow-host", "game.example") as running:
        yield running


def get(server, path, **headers):
    return httpx2.get(server.http + path, headers=headers, trust_env=False)


def as_admin(server, path):
    return get(server, path, authorization=f"Bearer {server.token}")


async def test_a_player_joins_walks_fights_sees_a_retreat_and_hears_where_the_orcs_are(server):
    async with asyncio.timeout(240), join(server.ws, "Ada") as ada:
        ada.move(133, 84)
        await ada.until(lambda: math.dist((ada.me["x"], ada.me["y"]), (133, 84)) < 1.5)

        struck = retreat = confirmed = False
        heard, seen = len(ada.news), {}
        while not (struck and retreat and confirmed):
            strikes = (await ada.next("snapshot"))["strikes"]
            seen[ada.tick] = dict(ada.me), [dict(it) for it in ada.enemies()]
            if ada.me["intent"] == "idle" and ada.enemies():
                ada.use(ada.enemies()[0]["id"])
            struck |= any(strike["source"] == ada.id and strike["amount"] > 0 for strike in strikes)
            retreat |= any(it["intent"] in ("flee", "fall_back") for it in ada.entities.values())
            for news in list(ada.news)[heard:]:
                if news["witnessed"] in seen:
                    confirmed |= orcs_were_where_it_says(*seen[news["witnessed"]], news)
            heard = len(ada.news)


def orcs_were_where_it_says(me, enemies, news):
    """False if the player could not see for themselves; fails if they could, and it is untrue."""
    spot = news["x"], news["y"]
    if news["faction"] != "orcs" or not news["size"] or math.dist(spot, (me["x"], me["y"])) > 38:
        return False
    assert min(math.dist((it["x"], it["y"]), spot) for it in enemies) < 0.2
    return True


async def test_the_smallest_client_needs_only_json(server):
    async with asyncio.timeout(30), connect(server.ws, proxy=None, max_queue=None) as client:
        await client.send('{"type": "join", "name": "Ada", "format": "json"}')
        await client.send('{"type": "move", "x": 10, "y": 20}')
        welcome = json.loads(await client.recv())
        assert welcome["type"] == "welcome"
        ticks, places = [], []
        while len(ticks) < 20:
            message = json.loads(await client.recv())
            assert message["type"] in ("catalogue", "grid", "safe", "news", "bark", "snapshot")
            if message["type"] == "snapshot":
                ticks.append(message["tick"])
                places += [
                    (it["x"], it["y"])
                    for it in message["enter"] + message["change"]
                    if it["id"] == welcome["id"] and "x" in it
                ]
    assert ticks == sorted(set(ticks))
    assert 2 < math.dist(places[0], places[-1]) <= 5.1 * (ticks[-1] - ticks[0]) / 20


async def test_a_player_resumes_after_a_drop(server):
    async with join(server.ws, "Ada") as first:
        pass
    async with join(server.ws, resume=first.welcome["resume"]) as second:
        assert second.me["id"] == first.id
    with pytest.raises(RefusedError) as raised:
        async with join(server.ws, resume="made-up"):
            pass
    assert raised.value.code == "unknown_resume"


async def test_an_oversized_message_closes_the_socket(server):
    async with connect(server.ws, proxy=None) as client:
        await client.send("x" * 5000)
        with pytest.raises(ConnectionClosed) as raised:
            await client.recv()
    assert raised.value.rcvd.code == 1009


@pytest.mark.parametrize(
    ("opening", "repeated"),
    [(b"", b"\x81"), (b"", b"\x89"), (b"", b"\x8a"), (b"\x01", b"\x00")],
    ids=["messages", "pings", "pongs", "fragments"],
)
async def test_a_flood_of_any_frames_is_told_why_and_then_not_read(server, opening, repeated):
    empty = b"\x80\0\0\0\0"  # masked, with no payload
    client = await connect(server.ws, proxy=None, max_queue=None)
    await client.send('{"type": "join", "name": "Flood"}')
    await client.recv()
    client.transport.write((opening and opening + empty) + (repeated + empty) * 5_000_000)
    while json.loads(await client.recv()).get("code") != "too_fast":
        pass
    await asyncio.sleep(0.5)
    assert client.transport.get_write_buffer_size() > 15_000_000
    client.transport.abort()


@pytest.mark.parametrize("path", ["/api/status", "/api/npcs", "/api/studio/library"])
def test_more_than_a_player_may_see_needs_the_admin_token(server, path):
    assert get(server, path).status_code == 401
    assert get(server, path, authorization="Bearer wrong").status_code == 401
    assert get(server, path, authorization="Bearer é".encode()).status_code == 401
    assert as_admin(server, path).status_code == 200


def test_status_and_health(server):
    before = as_admin(server, "/api/status").json()
    time.sleep(0.3)
    assert as_admin(server, "/api/status").json()["tick"] > before["tick"]
    assert before["npcs"] >= 300
    assert "players" in before
    assert [get(server, path).status_code for path in ("/healthz", "/readyz", "/")] == [200] * 3


async def test_foreign_pages_and_rebound_names_are_turned_away(server):
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1.elsewhere.example"):
        with pytest.raises(InvalidStatus, match="403"):
            await connect(server.ws, origin=origin, proxy=None)
    for origin in ("http://localhost:5173", "https://game.example"):
        async with connect(server.ws, origin=origin, proxy=None):
            pass
    assert get(server, "/", host="elsewhere.example").status_code == 403
    assert get(server, "/", host="game.example").status_code == 200


async def test_messages_cut_anywhere_or_sent_in_fragments_are_understood(server):
    async with asyncio.timeout(30), connect(server.ws, proxy=None, max_queue=None) as client:
        await client.send(json.dumps({"type": "join", "name": "Ada"}, indent=200))
        data = b"".join(
            Frame(TEXT, b'{"type": "talk", "giver": "Nobody", "seq": %d}' % seq).serialize(
                mask=True
            )
            for seq in (1, 2, 3)
        )
        client.transport.pause_reading()  # or it might answer a ping in the middle of a frame
        for piece in (data[:60], data[60:61], data[61:]):
            client.transport.write(piece)
            await asyncio.sleep(0.02)
        client.transport.resume_reading()
        await client.send(['{"type": "talk", ', '"giver": "Nobody", "seq": 4}'])
        refused = []
        while len(refused) < 4:
            if (message := json.loads(await client.recv()))["type"] == "error":
                refused.append((message["code"], message["seq"]))
    assert refused == [("no_giver", seq) for seq in (1, 2, 3, 4)]


async def test_connections_past_the_limit_are_refused_until_others_go(play, monkeypatch):
    monkeypatch.setattr("warhost.api.doorway.MOST_CONNECTIONS", 3)
    async with hurried(play("map: {width: 9, height: 9}").simulation) as address:
        held = [await asyncio.open_connection(*address.split(":")) for _ in range(4)]
        assert (await held[3][0].read()).startswith(b"HTTP/1.1 503")
        for _, writer in held:
            writer.close()
        await asyncio.sleep(0.1)
        async with join(f"ws://{address}/ws", "Ada") as ada:
            assert ada.me["name"] == "Ada"


async def test_a_client_that_stops_reading_holds_up_neither_others_nor_shutdown():
    with running_server("skirmish", "--set", "npcs=400") as server:
        stalled = await connect(server.ws, proxy=None, max_queue=None)
        await stalled.send('{"type": "join", "name": "Slow", "news": false}')
        await stalled.recv()
        stalled.transport.pause_reading()
        async with asyncio.timeout(60), join(server.ws, "Quick") as quick:
            ticks = []
            quick.on("snapshot", lambda it: ticks.append(it["tick"]))
            await quick.until(lambda: len(ticks) >= 200)
        assert ticks == list(range(ticks[0], ticks[-1] + 1))

        stalled.transport.resume_reading()
        late = []
        while not late or late[-1] < ticks[-1]:
            if (message := json.loads(await stalled.recv()))["type"] == "snapshot":
                late.append(message["tick"])
        assert len(late) < 50, "it should have been sent fewer, fresher snapshots"

        stalled.transport.pause_reading()
        await asyncio.sleep(2)
        server.process.terminate()
        assert await asyncio.to_thread(server.process.wait, 10) == 0
        stalled.transport.abort()
