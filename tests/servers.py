"""Real `warhost` processes, for tests to talk to."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from tests.hosting import hosted
from warhost.api.access import Access
from warhost.api.app import create_app
from warhost.api.server import listen, web_server
from warhost.shard.host import Host, Upkeep
from warhost.storage.shelf import Shelf
from warhost.storage.versions import Versions

WARHOST = (sys.executable, "-m", "warhost")
TOKEN = "a-token-for-tests"
SECRET = "a secret for tests, of the length that is needed"


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    port: int
    banner: str
    token: str

    @property
    def http(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws(self):
        return f"ws://127.0.0.1:{self.port}/ws"


def environment(**extra):
    """This process's, less any settings of the developer's own shard."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("WARHOST_") or name == "WARHOST_CACHE"
    }
    return inherited | extra


def warhost(*arguments, cwd=None, **env):
    return subprocess.run(
        [*WARHOST, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=environment(**env),
        timeout=300,
    )


@contextmanager
def running_server(*arguments, token=TOKEN, command=WARHOST, cwd=None, port=0, log=None, **env):
    with (
        TemporaryDirectory() as data_home,
        subprocess.Popen(
            [*command, "serve", *map(str, arguments), "--port", str(port)],
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            cwd=cwd,
            env=environment(**{"WARHOST_ADMIN_TOKEN": token, "XDG_DATA_HOME": data_home} | env),
        ) as process,
    ):
        try:
            banner = ""
            while "Admin token" not in banner:
                line = process.stdout.readline()
                assert line, f"the server stopped before it was ready: {banner}"
                banner += line
            yield Server(process, int(re.search(r":(\d+)/ws", banner)[1]), banner, token)
        finally:
            process.terminate()
            try:
                process.wait(10)
            finally:
                process.kill()


@asynccontextmanager
async def hurried(simulation):
    """A server in this process, whose ticks come as fast as they can."""
    shard, listener = hosted(simulation), listen("127.0.0.1", 0)
    host = Host(shard, shard.store, Versions(shard.store), Shelf(shard.store), Upkeep())
    shard.on_chores = shard.do_chores
    server = web_server(create_app(host, Access("token", "127.0.0.1")))

    async def tick():
        while not server.should_exit:
            shard.tick()
            await asyncio.sleep(0.004)

    async with asyncio.timeout(200), asyncio.TaskGroup() as tasks:
        tasks.create_task(server.serve([listener]))
        tasks.create_task(tick())
        try:
            yield f"127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
