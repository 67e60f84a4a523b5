"""The two pages that are followed from top to bottom, and examples that need a running shard."""

import json
import re
import shutil
import time
from contextlib import ExitStack, chdir

import httpx2
import pytest

from docs.markdown import examples
from tests.conftest import ROOT, require
from tests.manual.reader import check_printed, edit, examples_of, run, sessions, shell
from tests.servers import running_server, warhost

TUTORIAL = ROOT / "docs" / "tutorial.md"


def npcs_on(server):
    headers = {"authorization": f"Bearer {server.token}"}
    return httpx2.get(f"{server.http}/api/status", headers=headers, trust_env=False).json()["npcs"]


@pytest.fixture(scope="module")
def ford(tmp_path_factory):
    """Follows the tutorial, checking what each command prints, and leaves its server running."""
    folder = tmp_path_factory.mktemp("tutorial")
    with ExitStack() as running:
        with chdir(folder):
            for language, text in examples(TUTORIAL):
                if language != "console":
                    edit(folder, language, text)
                    continue
                for command, promised in sessions(text):
                    if command.startswith("warhost serve "):
                        server = running.enter_context(running_server(*command.split()[2:]))
                        check_printed(server.banner, promised)
                    else:
                        check_printed(run(command).output, promised)
        yield server


def test_each_step_of_the_tutorial_does_what_it_says(ford):
    npcs = re.search(r"after you save, there are (\d+) NPCs", TUTORIAL.read_text("utf-8"))[1]
    deadline = time.monotonic() + 60
    while npcs_on(ford) != int(npcs):
        assert time.monotonic() < deadline, "the last edit never went live"
        time.sleep(0.05)


def test_the_example_bot_plays_there(ford, tmp_path):
    (tmp_path / "mine.py").write_text(examples_of("docs/crowds.md", "python")[0])
    shape = "--bots=mine.py:Caller", "--users=2", "--run-time=1", "--json"
    assert json.loads(warhost("crowd", ford.ws, *shape, cwd=tmp_path).stdout)["inputs"] > 0


def test_the_example_requests_edit_it_and_roll_it_back(ford, tmp_path):
    require(shutil.which("curl"), "curl")
    (requests,) = examples_of("docs/editing.md", "sh")
    requests = requests.replace(":8000", f":{ford.port}").replace("curl ", "curl --fail ")
    assert "\n+++ " in shell(requests, tmp_path)
    assert npcs_on(ford) == int(re.search(r"with (\d+) NPCs", ford.banner)[1])


def test_the_worked_extensions_work(tmp_path):
    shutil.copytree(ROOT / "server", tmp_path / "server")
    for language, text in examples(ROOT / "docs" / "extending.md"):
        edit(tmp_path, language, text)
    # The few kernels that this changes are compiled once, and then come from the cache.
    finished = warhost(
        "test", "new.scenario.yaml", cwd=tmp_path, PYTHONPATH=str(tmp_path / "server")
    )
    assert finished.stdout.endswith("2 met, 0 not\n"), finished.stdout + finished.stderr
