"""Real shards and a real Redis on loopback, which can be killed and started again."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import httpx2

WARHOST = (sys.executable, "-m", "warhost")
ADMIN_TOKEN, BACKEND_TOKEN = "an-admin-token", "a-backend-token"
SECRET = "a secret for this machine, of the length that is needed"
SAFE_REDIS = ("--appendonly", "yes", "--appendfsync", "always")
STARTS_WITHIN_S = 180


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Process:
    """It is started on entering a `with`, and killed on leaving it."""

    def __init__(self, command: Sequence[object], log: Path, env: Mapping[str, str]) -> None:
        self.command, self.log, self.env = list(map(str, command)), log, dict(env)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()

    def launch(self) -> Self:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, env=self.env)
        return self

    def start(self) -> Self:
        return self.launch().wait_until_up()

    def wait_until_up(self) -> Self:
        deadline = time.monotonic() + STARTS_WITHIN_S
        while not self.is_up():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"it did not start:\n{self.log.read_text()[-3000:]}")
            time.sleep(0.02)
        return self

    def is_up(self) -> bool:
        raise NotImplementedError

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class RedisServer(Process):
    program = shutil.which("redis-server")

    def __init__(self, folder: Path, settings: Sequence[str] = SAFE_REDIS) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        where = "--bind", "127.0.0.1", "--port", self.port, "--dir", folder, "--save", ""
        super().__init__(
            [self.program or "redis-server", *where, *settings], folder / "log", os.environ
        )

    def is_up(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port), 1) as link:
                link.sendall(b"PING\r\n")
                return link.recv(16).startswith((b"+PONG", b"-NOAUTH"))
        except OSError:
            return False


class ShardProcess(Process):
    """It keeps its port from one start to the next. Being a standby counts as being up."""

    def __init__(
        self, folder: Path, *arguments: object, program: Sequence[object] = WARHOST, **env: str
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.http, self.ws = f"http://127.0.0.1:{self.port}", f"ws://127.0.0.1:{self.port}/ws"
        inherited = {
            name: it
            for name, it in os.environ.items()
            if not name.startswith("WARHOST_") or name == "WARHOST_CACHE"
        }
        own = {"WARHOST_ADMIN_TOKEN": ADMIN_TOKEN, "WARHOST_BACKEND_TOKEN": BACKEND_TOKEN}
        own |= {"WARHOST_TOKEN_SECRET": SECRET, "WARHOST_GUESTS": "local"}
        own["XDG_DATA_HOME"] = str(folder)
        command = [*program, "serve", *arguments, "--port", self.port]
        super().__init__(command, folder / f"{self.port}.log", inherited | own | env)
        headers = {"Authorization": f"Bearer {ADMIN_TOKEN}", "Connection": "close"}
        self.api = httpx2.Client(base_url=self.http, headers=headers, trust_env=False, timeout=60)

    def readiness(self) -> dict[str, str]:
        try:
            return dict(self.api.get("/readyz", timeout=0.5).json())
        except httpx2.TransportError:
            return {"status": "down"}

    def is_up(self) -> bool:
        return self.readiness()["status"] in ("ready", "standby")

    def ask(self, method: str, path: str, body: object = None, **params: Any) -> Any:
        answer = self.api.request(method, f"/api{path}", json=body, params=params)
        if answer.is_error:
            raise RuntimeError(f"{method} {path}: {answer.status_code} {answer.text}")
        return answer.json()

    def events(self) -> list[dict[str, Any]]:
        events: list[dict[str, Any]] = []
        page = {"after": "", "more": True}
        while page["more"]:
            events += (page := self.ask("GET", "/events", after=page["after"], limit=1000))[
                "events"
            ]
        return events

    def logged(self, event: str) -> list[dict[str, Any]]:
        lines = (it for it in self.log.read_text().splitlines() if it.startswith('{"time'))
        return [it for it in map(json.loads, lines) if it["event"] == event]
