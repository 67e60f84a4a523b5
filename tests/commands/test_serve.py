import os
import re
import shutil
import signal
import socket
import stat
import subprocess
import sys
import venv
from pathlib import Path

import httpx2
import pytest

from tests.conftest import ROOT, require
from tests.servers import WARHOST, environment, running_server, warhost
from warhost.core.kernels import ENTRY_POINTS


def status(port, token):
    headers = {"authorization": f"Bearer {token}"}
    return httpx2.get(f"http://127.0.0.1:{port}/api/status", headers=headers, trust_env=False)


def test_away_from_a_terminal_the_token_goes_to_an_owner_only_file(tmp_path):
    with running_server("--data", tmp_path / "data", token="") as server:
        file = Path(server.banner.split("Admin token: ")[1].strip())
        token = file.read_text()
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert len(token) >= 32
        assert token not in server.banner
        assert status(server.port, token).status_code == 200
        assert "http://127.0.0.1:" in server.banner
    assert server.process.returncode == 0
    assert not file.exists()


def test_on_a_terminal_the_token_is_in_the_links_fragment(tmp_path):
    ours, theirs = pytest.importorskip("pty").openpty()
    env = environment(WARHOST_PORT="0", WARHOST_DATA=str(tmp_path))
    with (
        subprocess.Popen([*WARHOST, "serve"], stdout=theirs, env=env) as process,
        os.fdopen(ours) as terminal,
    ):
        os.close(theirs)
        try:
            link = next(
                found for line in terminal if (found := re.search(r":(\d+)/#token=(\S+)", line))
            )
            assert status(link[1], link[2]).status_code == 200
            assert not list(tmp_path.glob("admin-token*"))
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


def test_a_port_in_use_is_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        finished = warhost("serve", "--port", taken.getsockname()[1])
    assert finished.returncode == 1
    assert "already in use" in finished.stderr
    assert "Traceback" not in finished.stderr


def test_a_first_start_shows_progress_and_compiles_only_what_its_world_needs(tmp_path):
    def start():
        return warhost(
            "sim", "skirmish", "--set", "npcs=80", "--seconds", 30, WARHOST_CACHE=str(tmp_path)
        )

    # Compiling all would take a minute. It lacks two that it needs, and a tier that it does not.
    lacking = "warhost.rules.dice.draw", "warhost.world.lives.lay_to_rest", "warhost.tactics"
    for kernel in ENTRY_POINTS:
        if kernel.is_cached and not kernel.name.startswith(lacking):
            shutil.copytree(kernel.folder, tmp_path / "kernels" / kernel.name / kernel.stamp)
    first = start()
    assert re.search(r"Compiling kernels.*: (\d+)/\1", first.stderr)
    compiled = {path: path.stat().st_mtime for path in tmp_path.rglob("*.nbc")}
    assert not any("warhost.tactics" in str(path) for path in compiled)
    second = start()
    assert second.stderr == ""
    assert second.stdout.split()[-1] == first.stdout.split()[-1]
    assert {path: path.stat().st_mtime for path in tmp_path.rglob("*.nbc")} == compiled


@pytest.fixture(scope="module")
def binaries(tmp_path_factory):
    """Of an empty environment. The dependencies that one install brings are there for the next."""
    venv.create(folder := tmp_path_factory.mktemp("env"), symlinks=True)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_greenvale_from_outside_the_checkout(tmp_path, binaries, source):
    if source == "wheel":
        # By way of the source archive, as a release would be built.
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
        package = next(tmp_path.glob("*.whl"))
    else:
        require((ROOT / ".git").exists(), "a git checkout")
        package = f"git+{ROOT.as_uri()}"
    pip = [sys.executable, "-m", "pip", "--quiet", "--python", binaries / "python"]
    subprocess.run([*pip, "uninstall", "--yes", "warhost"], check=True)
    install = "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package
    subprocess.run([*pip, *install], check=True)
    with running_server(command=[binaries / "warhost"], cwd=tmp_path) as server:
        assert status(server.port, server.token).json()["world"] == "greenvale"
        page = httpx2.get(server.http, trust_env=False).text
        for asset in re.findall(r'"(studio/[^"]+)"', page) or pytest.fail("the page loads nothing"):
            assert httpx2.get(f"{server.http}/{asset}", trust_env=False).status_code == 200
