"""`warhost crowd` and the Locust user, against real servers on loopback."""

import csv
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from benchmarks.processes import free_port
from tests.servers import SECRET, WARHOST, environment, running_server, warhost
from warhost_client.crowd.limit import find_limit
from warhost_client.crowd.plan import CrowdError, Plan, make_plan
from warhost_client.crowd.samples import Sample, with_those_hidden

BOTS = """
import time
from warhost_client.bots import Bot, Wanderer

class Caller(Bot):
    def act(self):
        self.player.talk("Nobody")

class Staller(Wanderer):
    turns = 0

    def act(self):
        Staller.turns += 1
        if Staller.turns == 30:
            time.sleep(1.5)
        super().act()

class Broken(Bot):
    def act(self):
        raise KeyError("my own mistake")
"""
LOCUSTFILE = """
from warhost_client.locust_user import WarhostUser

class Hero(WarhostUser):
    pass
"""


@pytest.fixture(scope="module")
def field():
    keys = {"WARHOST_TOKEN_SECRET": SECRET, "WARHOST_READ_TOKEN": "reader"}
    with running_server(
        "skirmish", "--set=npcs=400", "--guests=local", "--log-level=error", **keys
    ) as running:
        yield running


def crowd(server, *arguments, status=0, cwd=None, **env):
    finished = warhost("crowd", server.ws, "--json", *arguments, cwd=cwd, **env)
    assert finished.returncode == status, finished.stdout + finished.stderr
    return json.loads(finished.stdout)


def test_bots_on_two_processes_play_and_the_report_is_written_and_compared(server, tmp_path):
    page, saved = tmp_path / "report.html", tmp_path / "report.json"
    shape = "--users=18", "--run-time=8", "--processes=2"
    report = crowd(server, *shape, "--html", page, "--out", saved)
    assert (report["playing"], report["failed_joins"], report["disconnects"]) == (18, 0, 0)
    assert report["inputs"] > 200
    assert 0 < report["input_ms"]["p50"] <= report["input_ms"]["p999"]
    assert report["server"]["phase_ms"]["views"] > 0
    assert json.loads(saved.read_text()) == report
    assert "data:image/svg+xml" in page.read_text()

    gates = "--threshold", "vs_baseline.playing < 0.5", "--threshold", "inputs_arrived<1%"
    finished = warhost(
        "crowd", server.http, "--users=3", "--run-time=2s", "--baseline", saved, *gates
    )
    assert finished.returncode == 1
    lines = [" ".join(it.split()) for it in finished.stdout.splitlines()]
    assert any("vs_baseline.playing < 0.5 0.167 holds" in it for it in lines)
    assert any("inputs_arrived<1% 1 FAILS" in it for it in lines)


def test_a_crowd_from_a_file_churns_storms_and_stalls_with_signed_tokens(field, tmp_path):
    plan = "users: 40\nrun-time: 7s\nbots: wander\nchurn: 5s\nstorm_every: 3s\nslow_readers: 0.25\n"
    (tmp_path / "plan.yaml").write_text(plan.replace("\n", "\r\n"), "utf-8-sig")
    keys = {"WARHOST_TOKEN_SECRET": SECRET, "WARHOST_READ_TOKEN": "reader"}
    report = crowd(field, "--plan", tmp_path / "plan.yaml", "--users=20", **keys)
    assert report["plan"]["users"] == 20
    assert report["joins"] > 15 * 3
    assert (report["failed_joins"], report["disconnects"], report["inputs_arrived"]) == (0, 0, 1)


def test_tokens_come_from_a_file_and_a_bot_may_be_ones_own(field, tmp_path):
    tokens = warhost("token", "Bot", "--count=4", WARHOST_TOKEN_SECRET=SECRET).stdout
    (tmp_path / "tokens.txt").write_text(tokens.replace("\n", "\r\n"), "utf-8-sig")
    (tmp_path / "mine.py").write_text(BOTS)
    shape = "--tokens=tokens.txt", "--run-time=2", "--bots=mine.py:Caller"
    report = crowd(field, *shape, "--users=4", cwd=tmp_path)
    assert report["errors"] == {"no_giver": report["inputs"]}
    assert tokens[:30] not in json.dumps(report)
    assert (
        "has 4 tokens"
        in crowd(field, *shape, "--users=5", status=1, cwd=tmp_path)["errors"][0]["message"]
    )
    broken = crowd(field, "--users=1", "--bots=mine.py:Broken", status=1, cwd=tmp_path)
    assert "my own mistake" in broken["errors"][0]["message"]


def test_when_the_generator_stalls_the_report_blames_the_generator(field, tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    shape = "--users=10", "--run-time=5", "--bots=mine.py:Staller", "--threshold=disconnects==0"
    report = crowd(field, *shape, status=1, cwd=tmp_path)
    assert (report["blame"], report["passed"]) == ("generator", False)
    assert report["generator"]["lag_ms"]["max"] > 1400


@pytest.mark.parametrize("shape", [[], ["--storm-every=7.5s"]], ids=["steady", "storm"])
def test_when_the_server_stalls_every_input_that_was_due_meanwhile_shows_it(field, shape):
    command = [
        *WARHOST,
        "crowd",
        field.ws,
        "--users=10",
        "--run-time=10",
        "--bots=wander",
        "--json",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command + shape, env=environment(), **pipes) as generator:
        assert " of 10 s" in generator.stderr.readline()
        os.kill(field.process.pid, signal.SIGSTOP)
        threading.Timer(2.5, os.kill, (field.process.pid, signal.SIGCONT)).start()
        report = json.loads(generator.stdout.read())
    assert report["blame"] == "server"
    # A quarter of the run was stalled, so it must reach well down the percentiles.
    assert min(report["input_ms"]["p90"], report["gap_ms"]["p90"]) > (400 if shape else 1000)


def test_the_search_finds_where_a_small_world_is_full(tmp_path):
    (tmp_path / "world.yaml").write_text("map: {width: 50, height: 50}\nplayers: {limit: 3}")
    with running_server(tmp_path, "--log-level=error") as server:
        shape = "--find-limit", "--users=4", "--run-time=1", "--bots=wander", "--json"
        report = json.loads(warhost("crowd", server.ws, *shape).stdout)
    too_many, *smaller = report["limit"]["tries"]
    assert (too_many["users"], too_many["holds"], smaller[0]["users"]) == (4, False, 2)
    # On a busy machine a smaller crowd may fail on time, but never for want of room.
    assert not any("joins failed" in reason for it in smaller for reason in it["reasons"])
    assert report["limit"]["users"] == max(
        (it["users"] for it in smaller if it["holds"]), default=0
    )


@pytest.mark.parametrize(
    ("capacity", "most", "least"), [(1234, 10_000, 1120), (9999, 700, 700), (0, 500, 0)]
)
def test_the_search_closes_in_on_a_capacity(capacity, most, least):
    def play(plan):
        blame = "server" if plan.users > capacity else None
        return {
            "blame": blame,
            "passed": True,
            "interrupted": False,
            "reasons": [],
            "thresholds": [],
        }

    limit = find_limit(Plan(users=100), most, play)["limit"]
    assert least <= limit["users"] <= min(capacity, most)
    assert len(limit["tries"]) <= 10


def test_the_search_keeps_what_it_found_if_the_server_goes():
    def play(plan):
        if plan.users > 200:
            raise CrowdError("cannot reach it")
        return {
            "blame": None,
            "passed": True,
            "interrupted": False,
            "reasons": [],
            "thresholds": [],
        }

    limit = find_limit(Plan(users=100), 1000, play)["limit"]
    assert (limit["users"], limit["tries"][-1]["reasons"]) == (200, ["cannot reach it."])


def test_percentiles_are_within_one_percent_and_a_long_gap_counts_for_all_that_it_hid():
    sample = Sample()
    sample.record("wait", [it / 1000 for it in range(1, 1001)])
    expected = {"p50": 500, "p90": 900, "p99": 990, "p999": 999, "max": 1000}
    assert sample.percentiles_ms("wait") == pytest.approx(expected, rel=0.011)
    assert with_those_hidden([0.06, 0.21], 0.05) == pytest.approx([0.06, 0.21, 0.16, 0.11, 0.06])


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"bots": "fihgt"}, "choose from wander, fight, quest"),
        ({"bots": "os:getcwd"}, "not a subclass"),
        ({"run_time": "soon"}, "not a duration"),
        ({"hotspot": "3"}, "X,Y"),
        ({"count_only": 0.5}, "bots: wander"),
        ({"warm_up": "1m"}, "includes the warm-up"),
        ({"userz": 3}, "userz"),
    ],
)
def test_a_plan_that_makes_no_sense_says_why(options, complaint):
    with pytest.raises(CrowdError, match=complaint):
        make_plan(None, options)


def test_mistakes_are_reported_before_any_load(field):
    for arguments, env, complaint in (
        ([field.ws, "--threshold=input.p99<3"], {}, "did you mean 'input_ms.p99'"),
        ([field.ws], {"WARHOST_TOKEN_SECRET": SECRET.upper()}, "not signed with any"),
        ([field.ws, "--threshold=errors.overlaoded<1"], {}, "did you mean 'errors.overloaded'"),
        ([field.ws, "--users=3000"], {}, "take 60 s to arrive"),
        ([field.ws, "--hotspot=900,5"], {}, "off the map"),
        ([f"127.0.0.1:{free_port()}"], {}, "cannot reach"),
    ):
        finished = warhost("crowd", *arguments, **env)
        assert (finished.returncode, complaint in finished.stderr) == (1, True), finished.stderr


def test_a_locust_master_and_two_workers_run_the_same_bots(server, tmp_path):
    (tmp_path / "locustfile.py").write_text(LOCUSTFILE)
    locust, port = [sys.executable, "-m", "locust", "--loglevel=WARNING"], free_port()
    worker = [*locust, "--worker", "--master-host=127.0.0.1", f"--master-port={port}"]
    master = [*locust, "--master", "--master-bind-host=127.0.0.1", f"--master-bind-port={port}"]
    master += ["--headless", "--expect-workers=2", "--users=12", "--spawn-rate=12", "--run-time=8s"]
    with ExitStack() as stack:
        for _ in range(2):
            process = stack.enter_context(subprocess.Popen(worker, cwd=tmp_path, env=environment()))
            stack.callback(process.terminate)
        subprocess.run(
            [*master, "--host", server.ws, "--csv=out"], cwd=tmp_path, check=True, timeout=120
        )
    with (tmp_path / "out_stats.csv").open() as table:
        rows = {it["Name"]: it for it in csv.DictReader(table)}
    assert (rows["join"]["Request Count"], rows["Aggregated"]["Failure Count"]) == ("12", "0")
    assert int(rows["input"]["Request Count"]) > 50
