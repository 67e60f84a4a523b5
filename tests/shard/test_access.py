"""Guests, tokens, figures and logs, on real servers, and behind a real nginx."""

import asyncio
import datetime
import json
import os
import shutil
import socket
import ssl
import subprocess
import time

import httpx2
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from prometheus_client.parser import text_string_to_metric_families
from starlette.datastructures import Headers
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from benchmarks.processes import free_port
from tests.conftest import ROOT, require
from tests.servers import SECRET, running_server, warhost
from warhost.api.access import Access
from warhost_client import RefusedError, join

READER = "a-read-only-token"


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("log") / "stderr"


@pytest.fixture(scope="module")
def server(log):
    arguments = "skirmish", "--set=npcs=400", "--guests=local", "--allow-host=game.example"
    keys = {"WARHOST_TOKEN_SECRET": SECRET, "WARHOST_READ_TOKEN": READER}
    with log.open("w") as stream, running_server(*arguments, log=stream, **keys) as running:
        yield running


@pytest.fixture(scope="module")
def token():
    return warhost("token", "Ada", "--account", "u1", WARHOST_TOKEN_SECRET=SECRET).stdout.strip()


def get(server, path, bearer=None, **headers):
    headers |= {"authorization": f"Bearer {bearer}"} if bearer else {}
    return httpx2.get(server.http + path, headers=headers, trust_env=False)


async def answer_to_a_guest(url, **options):
    async with connect(url, proxy=None, max_queue=None, **options) as client:
        await client.send('{"type": "join", "name": "Bo"}')
        answer = json.loads(await client.recv())
        return answer.get("code", answer["type"])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "welcome"),
        ({"origin": "http://localhost:5173"}, "welcome"),
        ({"origin": "https://game.example"}, "token_required"),
        *(
            ({"additional_headers": {name: "127.0.0.1"}}, "token_required")
            for name in ("X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "X-Real-IP", "Via")
        ),
    ],
    ids=str,
)
async def test_a_guest_must_be_on_this_machine(server, options, expected):
    assert await answer_to_a_guest(server.ws, **options) == expected


@pytest.mark.parametrize(
    ("bound_to", "host", "guests", "admitted"),
    [
        ("::1", "[::1]:8000", "local", True),
        ("0.0.0.0", "127.0.0.1:8000", "local", False),
        ("127.0.0.1", "game.example", "local", False),
        ("127.0.0.1", "localhost", "none", False),
        ("0.0.0.0", "game.example", "anyone", True),
    ],
)
def test_the_bind_address_and_the_host_must_be_loopback_too(bound_to, host, guests, admitted):
    access = Access("admin", bound_to, ["game.example"], guests)
    assert access.admits_guest(Headers({"host": host})) == admitted


async def test_a_shard_with_a_key_takes_no_guests_and_hides_its_figures_unless_told_to():
    with running_server("arena", WARHOST_TOKEN_SECRET=SECRET) as server:
        assert "for players with a token\n" in server.banner
        assert await answer_to_a_guest(server.ws) == "token_required"
        assert get(server, "/metrics").status_code == 401


def test_a_players_token_opens_nothing_and_the_read_only_token_only_figures(server, token):
    figures, rest = (
        ["/metrics", "/api/status"],
        ["/api/studio/library", "/api/npcs", "/api/war", "/api/news"],
    )
    for bearer, opened in ((token, []), (READER, figures), (server.token, figures + rest)):
        codes = {it: get(server, it, bearer, via="a proxy").status_code for it in figures + rest}
        assert codes == {it: 200 if it in opened else 401 for it in codes}


async def test_metrics_count_what_a_player_does(server, token):
    def read():
        families = text_string_to_metric_families(get(server, "/metrics").text)
        return {
            (it.name, *it.labels.values()): it.value for each in families for it in each.samples
        }

    before = read()
    async with join(server.ws, token=token) as ada:
        ada.talk("Nobody")
        await ada.next("error")
        after = read()
    assert after["warhost_inputs_total",] == before["warhost_inputs_total",] + 1
    assert after["warhost_errors_total", "no_giver"] == 1
    assert after["warhost_players_connected",] >= 1
    assert after["warhost_phase_seconds_total", "views"] > 0
    assert after["warhost_tick_seconds_count",] > before["warhost_tick_seconds_count",]


async def test_logs_are_json_lines_that_hold_no_token(server, token, log):
    async with (
        join(f"{server.ws}?token={token}", token=token) as ada,
        join(server.ws, resume=ada.resume),
    ):
        pass
    with pytest.raises(RefusedError):
        async with join(server.ws, token=token[:-5]):
            pass
    get(server, f"/api/status?token={server.token}", token)
    async with asyncio.timeout(10):
        while "bad_token" not in log.read_text():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    lines = [json.loads(it) for it in log.read_text().splitlines()]
    assert {"event": "joined", "account": "u1", "resumed": True}.items() <= next(
        it for it in lines if it.get("resumed")
    ).items()
    for secret in (token[:40], token[-30:-5], ada.resume, server.token, SECRET):
        assert secret not in log.read_text()


async def test_a_log_that_nobody_reads_does_not_stop_the_shard():
    with running_server("arena", log=subprocess.PIPE) as server:
        async with asyncio.timeout(60):
            for _ in range(10):
                await asyncio.gather(*(answer_to_a_guest(server.ws) for _ in range(40)))
        server.process.terminate()
        assert await asyncio.to_thread(server.process.wait, 10) == 0


async def test_a_handshake_and_a_join_each_have_ten_seconds(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET /ws HTTP/1.1\r\nHost: 127")
    async with asyncio.timeout(40), connect(server.ws, proxy=None) as silent:
        assert json.loads(await silent.recv())["code"] == "no_join"
        with pytest.raises(ConnectionClosed, match="4000"):
            await silent.recv()
        assert (await reader.read()).startswith(b"HTTP/1.1 408")
    writer.close()


def write_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=localhost"), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "cert.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )


@pytest.fixture
def proxy(server, tmp_path):
    """The manual's configuration, with only its ports and paths changed."""
    nginx, port = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"), free_port()
    require(nginx, "nginx")
    write_certificate(tmp_path)
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("/etc/warhost", str(tmp_path))
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        ":8000", f":{server.port}"
    )
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{it}_temp_path {it};" for it in kinds)
    whole = f"daemon off; pid pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
    (tmp_path / "nginx.conf").write_text(whole)
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"localhost:{port}", ssl.create_default_context(cafile=tmp_path / "cert.pem")
        finally:
            process.terminate()


async def test_behind_nginx_a_token_plays_over_wss_and_a_guest_does_not(proxy, token):
    address, trust = proxy
    assert await answer_to_a_guest(f"wss://{address}/ws", ssl=trust) == "token_required"
    async with asyncio.timeout(30), join(f"wss://{address}/ws", token=token, ssl=trust) as ada:
        seq = ada.steer(1, 0)
        await ada.until(lambda: ada.entities.ack == seq)
        assert ada.me["intent"] == "walking"
    async with httpx2.AsyncClient(
        base_url=f"https://{address}", verify=trust, trust_env=False
    ) as http:
        assert [(await http.get(it)).status_code for it in ("/metrics", "/api/status")] == [
            401,
            404,
        ]
        assert (
            await http.get("/metrics", headers={"authorization": f"Bearer {READER}"})
        ).is_success


async def test_behind_nginx_a_client_that_stops_reading_still_gets_no_backlog(proxy, token):
    address, trust = proxy
    async with asyncio.timeout(40), join(f"wss://{address}/ws", token=token, ssl=trust) as ada:
        ticks, transport = [], ada.socket.underlying_transport
        ada.on("snapshot", lambda it: ticks.append(it["tick"]))
        transport.pause_reading()
        await asyncio.sleep(5)
        transport.resume_reading()
        await ada.until(lambda: len(ticks) > 1 and ticks[-1] - ticks[-2] > 20)
    assert len(ticks) < 50
