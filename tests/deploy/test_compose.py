"""No Docker engine is needed: the file is validated, and its commands run as plain processes."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import httpx2
import pytest

from benchmarks.processes import WARHOST, Process, free_port
from tests.conftest import require
from tests.deploy.files import COMPOSE, SECRETS, SETTINGS, compose, exec_form
from warhost.core.kernels import cache_folder

SHARDS = "north", "south"
PROGRAMS = {"warhost": WARHOST, "python": (sys.executable,)}


def test_it_fits_the_compose_specification():
    check = sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec"
    finished = subprocess.run([*check, COMPOSE], capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr


@pytest.mark.parametrize("secret", SECRETS)
def test_no_secret_has_a_default(secret):
    assert set(re.findall(rf"\$\{{{secret}(..)", COMPOSE.read_text())) == {":?"}


def test_only_shards_are_published_and_only_to_loopback():
    services = compose(SECRETS)["services"]
    published = {name: it["ports"] for name, it in services.items() if "ports" in it}
    assert published == {"north": ["127.0.0.1:8001:8000"], "south": ["127.0.0.1:8002:8000"]}


def test_the_crowd_stands_where_the_advertised_urls_lead_to_the_shards():
    services = compose(SECRETS)["services"]
    assert (services["crowd"]["network_mode"], services["crowd"]["profiles"]) == ("host", ["crowd"])
    for shard in map(services.get, SHARDS):
        outside, _, inside = shard["ports"][0].rpartition(":")
        assert shard["environment"]["WARHOST_ADVERTISE"] == f"ws://{outside}/ws"
        assert inside == SETTINGS["WARHOST_PORT"]


def test_data_and_kernels_are_on_volumes():
    file = compose(SECRETS)
    redis = file["services"]["redis"]
    folders = dict.fromkeys(SHARDS, SETTINGS["WARHOST_CACHE"])
    folders["redis"] = redis["command"][redis["command"].index("--dir") + 1]
    for name, folder in folders.items():
        mounts = dict(reversed(it.split(":")) for it in file["services"][name]["volumes"])
        assert mounts[folder] in file["volumes"]


class Service(Process):
    """A service's command, environment and health check, with `swaps` made in each."""

    def __init__(self, service, log, swaps):
        pattern = "|".join(rf"(?<!\w){re.escape(it)}(?!\w)" for it in swaps)

        def swapped(text):
            return re.sub(pattern, lambda match: str(swaps[match[0]]), text)

        def local(command):
            return [*PROGRAMS.get(command[0], command[:1]), *map(swapped, command[1:])]

        if "build" in service:
            command, env = exec_form("ENTRYPOINT") + service["command"], SETTINGS
            self.check = local(exec_form("HEALTHCHECK"))
        else:
            command, env = [*service["command"], "--bind", "127.0.0.1"], {}
            self.check = local(service["healthcheck"]["test"][1:])
        env = {name: swapped(it) for name, it in (env | service["environment"]).items()}
        super().__init__(local(command), log, env | {"PATH": os.environ["PATH"]})
        self.grace_s = int(service.get("stop_grace_period", "10s").removesuffix("s"))

    def is_up(self):
        if subprocess.run(self.check, env=self.env, capture_output=True).returncode:
            time.sleep(0.3)
            return False
        return True

    def stop(self):
        self.process.terminate()
        return self.process.wait(self.grace_s)


def test_its_commands_serve_a_crowd_on_both_shards_and_keep_them_through_a_restart(tmp_path):
    require(shutil.which("redis-server") and shutil.which("redis-cli"), "Redis")
    services = compose(SECRETS | {"CROWD_USERS": "12", "CROWD_TIME": "3s"})["services"]
    (data := tmp_path / "data").mkdir()
    redis_port, ports = free_port(), {name: free_port() for name in SHARDS}
    swaps = {"redis:6379": f"127.0.0.1:{redis_port}", "6379": redis_port, "0.0.0.0": "127.0.0.1"}
    swaps |= {services[name]["ports"][0].split(":")[1]: it for name, it in ports.items()}
    swaps |= {"/cache": cache_folder().parent, "/data": tmp_path / "read-only"}

    def service(name, own):
        return Service(services[name], tmp_path / f"{name}.log", swaps | own)

    def ask(shard, path, token):
        headers = {"Authorization": f"Bearer {SECRETS[f'WARHOST_{token}_TOKEN']}"}
        url = f"http://127.0.0.1:{ports[shard]}{path}"
        return httpx2.get(url, headers=headers, trust_env=False).raise_for_status()

    redis, crowd = service("redis", {"/data": data}), service("crowd", {})
    north, south = (service(name, {"8000": it}) for name, it in ports.items())
    with ExitStack() as stack:
        for each in (redis, north, south):
            assert not each.is_up()
            stack.enter_context(each)
        finished = subprocess.run(
            [*crowd.command, "--json"], env=crowd.env, capture_output=True, text=True, timeout=90
        )
        assert finished.returncode == 0, finished.stdout + finished.stderr
        report = json.loads(finished.stdout)
        assert (report["joins"], report["failed_joins"], report["disconnects"]) == (12, 0, 0)
        for shard in SHARDS:
            assert re.search(r"\nwarhost_joins_total [1-9]", ask(shard, "/metrics", "READ").text)
            assert ask(shard, "/api/events", "BACKEND").json()["gap"] is False

        tick = ask("north", "/api/status", "ADMIN").json()["tick"]
        assert [each.stop() for each in (south, north, redis)] == [0, 0, 0]
        redis.start()
        north.start()
        assert ask("north", "/api/status", "ADMIN").json()["tick"] >= tick
    assert not (tmp_path / "read-only").exists()
