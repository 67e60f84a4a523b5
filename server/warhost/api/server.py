"""Serves a shard until it is told to stop."""

import asyncio
import gc
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from warhost.api.access import Access
from warhost.api.app import create_app
from warhost.api.doorway import Doorway
from warhost.api.transport import GameSocket
from warhost.core.errors import UserError
from warhost.shard.clock import Clock
from warhost.shard.shard import Shard
from warhost_protocol.limits import allow_many_sockets
from warhost_protocol.messages import LARGEST_MESSAGE

BACKLOG = 2048
SHUTDOWN_S = 3


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise UserError(
            f"cannot listen on {host} port {port}: {cause}. See --host and --port."
        ) from None


def web_server(shard: Shard, clock: Clock, access: Access) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(shard, clock, access),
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


def serve(
    shard: Shard, listener: socket.socket, access: Access, on_ready: Callable[[], None]
) -> None:
    clock = Clock(shard)
    server = web_server(shard, clock, access)
    allow_many_sockets()
    gc.freeze()  # all that start-up built stays, and a collection that walked it would stall a tick
    gc.enable()

    async def run() -> None:
        ticking = asyncio.create_task(clock.run())
        # A tick that fails must take the server with it, not leave a frozen world looking healthy.
        ticking.add_done_callback(lambda _: setattr(server, "should_exit", True))
        asyncio.get_running_loop().call_soon(on_ready)
        await server.serve([listener])
        ticking.cancel()
        with suppress(asyncio.CancelledError):
            await ticking

    with asyncio.Runner(loop_factory=server.config.get_loop_factory()) as runner:
        runner.run(run())
