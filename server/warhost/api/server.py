"""Serves a shard until it is told to stop."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from threading import Event

import uvicorn
from fastapi import FastAPI

from warhost.api.access import Access
from warhost.api.app import create_app
from warhost.api.doorway import Doorway
from warhost.api.transport import GameSocket
from warhost.core.errors import UserError
from warhost.shard.host import Host
from warhost_protocol.limits import allow_many_sockets
from warhost_protocol.messages import LARGEST_MESSAGE

BACKLOG = 2048
SHUTDOWN_S = 3
STOPS = signal.SIGINT, signal.SIGTERM
GIVE_WAY_S = 0.001  # the longest that one of the store's threads keeps the tick waiting

Job = Callable[[Callable[[], Awaitable[None]]], Awaitable[None]]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise UserError(
            f"cannot listen on {host} port {port}: {cause}. See --host and --port."
        ) from None


def web_server(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        http=Doorway,
        ws=GameSocket,
        ws_ping_interval=None,  # the shard sends its own
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,
        lifespan="off",
        backlog=BACKLOG,
        timeout_graceful_shutdown=SHUTDOWN_S,
        log_config=None,
        log_level="warning",  # below this, it logs query strings
        access_log=False,
        server_header=False,
    )
    config.load()
    return uvicorn.Server(config)


def _run(server: uvicorn.Server, listener: socket.socket, job: Job) -> bool:
    """Serve while `job` lasts. It can wait for SIGINT or SIGTERM. Returns whether one came."""
    signals = list[int]()

    def stop(number: int, _: object) -> None:
        server.should_exit = True
        signals.append(number)

    async def told_to_stop() -> None:
        while not server.should_exit:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def run() -> None:
        serving = asyncio.create_task(server.serve([listener.dup()]))
        try:
            await job(told_to_stop)
        finally:
            server.should_exit = True
            await serving

    # uvicorn raises a signal again once it has shut down, by when the job may not have saved.
    handlers = {it: signal.signal(it, stop) for it in STOPS}
    try:
        with asyncio.Runner(loop_factory=server.config.get_loop_factory()) as runner:
            runner.run(run())
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return bool(signals)


def serve(
    host: Host, listener: socket.socket, access: Access, on_ready: Callable[[], None]
) -> None:
    async def job(told_to_stop: Callable[[], Awaitable[None]]) -> None:
        asyncio.get_running_loop().call_soon(on_ready)
        await host.run(told_to_stop)

    server = web_server(create_app(host, access))
    allow_many_sockets()
    sys.setswitchinterval(GIVE_WAY_S)
    gc.freeze()  # all that start-up built stays, and a collection that walked it would stall a tick
    gc.enable()
    _run(server, listener, job)


def serve_until(app: FastAPI, listener: socket.socket, work: Callable[[Event], None]) -> bool:
    """False if it was told to stop. `work` must soon return once its event is set."""
    stop = Event()

    async def job(told_to_stop: Callable[[], Awaitable[None]]) -> None:
        working, waiting = (
            asyncio.ensure_future(asyncio.to_thread(work, stop)),
            asyncio.ensure_future(told_to_stop()),
        )
        await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
        stop.set()
        await working
        waiting.cancel()

    gc.enable()
    return not _run(web_server(app), listener, job)
