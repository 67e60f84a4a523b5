import gc
import os
import re
import secrets
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from warhost.cli.options import (
    Data,
    RedisUrl,
    Seed,
    Settings,
    ShardName,
    UnsafeRedis,
    World,
    keys_from,
    params_from,
    seconds_from,
)
from warhost.core.errors import UserError

if TYPE_CHECKING:
    from warhost.shard.shard import Shard

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}
NOBODY = "nobody yet: give --token-key, WARHOST_TOKEN_SECRET or --guests anyone"


def serve(
    world: World = "greenvale",
    host: Annotated[
        str, typer.Option(envvar="WARHOST_HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="WARHOST_PORT", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    data: Data = None,
    redis: RedisUrl = None,
    unsafe_redis: UnsafeRedis = False,
    shard: ShardName = "main",
    advertise: Annotated[
        str | None,
        typer.Option(
            envvar="WARHOST_ADVERTISE",
            metavar="URL",
            help="This process's game socket, as players reach it. Other shards send them there.",
        ),
    ] = None,
    watch: Annotated[
        bool,
        typer.Option(envvar="WARHOST_WATCH", help="Take up the world's files when they are saved."),
    ] = True,
    snapshot_every: Annotated[
        str, typer.Option(envvar="WARHOST_SNAPSHOT_EVERY", metavar="TIME")
    ] = "1m",
    keep_for: Annotated[
        str,
        typer.Option(envvar="WARHOST_KEEP_FOR", metavar="TIME", help="How much history is kept."),
    ] = "168h",
    keep_mb: Annotated[
        int,
        typer.Option(envvar="WARHOST_KEEP_MB", min=1, help="The most that history may take up."),
    ] = 1000,
    seed: Seed = 1,
    settings: Settings = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            envvar="WARHOST_ALLOW_HOST",
            metavar="NAME",
            help="Trust this name as a Host or an Origin.",
        ),
    ] = None,
    token_key: Annotated[
        list[Path] | None,
        typer.Option(
            envvar="WARHOST_TOKEN_KEY",
            metavar="FILE",
            help="A public key that players' tokens are checked with; or set WARHOST_TOKEN_SECRET.",
        ),
    ] = None,
    guests: Annotated[
        Literal["local", "anyone", "none"] | None,
        typer.Option(
            envvar="WARHOST_GUESTS",
            help="Who may join without a token. By default local, or with any key none.",
        ),
    ] = None,
    log_level: Annotated[
        Literal["info", "warning", "error"], typer.Option(envvar="WARHOST_LOG_LEVEL")
    ] = "info",
    log_format: Annotated[
        Literal["text", "json"] | None,
        typer.Option(envvar="WARHOST_LOG_FORMAT", help="By default, text only on a terminal."),
    ] = None,
) -> None:
    """Run a shard. Set WARHOST_ADMIN_TOKEN, or one is generated."""
    gc.disable()  # until it serves: starting makes little garbage, and looking takes a tenth of it
    from warhost.api import server
    from warhost.api.access import Access, is_loopback
    from warhost.api.logs import logging_to_stderr
    from warhost.cli.hosting import hosting, read_files
    from warhost.shard.heap import tame_the_heap
    from warhost.shard.host import Upkeep
    from warhost.storage.location import StoreLocation
    from warhost.storage.shelf import Retention

    tame_the_heap()
    if advertise and not re.fullmatch(r"wss?://[^\s/]+/\S*", advertise):
        raise UserError("--advertise takes a game socket's URL, such as wss://north.example.com/ws")
    where = StoreLocation(shard, data, redis, unsafe_redis)
    retention = Retention(seconds_from(keep_for, "--keep-for"), keep_mb * 10**6)
    every_s = seconds_from(snapshot_every, "--snapshot-every")
    keys = keys_from(token_key or [], private=False)
    guests = guests or ("none" if keys else "local")
    admitted = ["players with a token"] if keys else []
    if guests == "anyone" or (guests == "local" and is_loopback(host)):
        admitted.append("anyone" if guests == "anyone" else "guests on this machine")
    as_json = log_format == "json" if log_format else not sys.stderr.isatty()
    files = read_files(world, params_from(settings), where)
    upkeep = Upkeep(every_s, retention, files.watch if watch else None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # so that clean-up runs
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        listener = stack.enter_context(server.listen(host, port))
        port, folder = listener.getsockname()[1], where.folder(files.world)
        stack.enter_context(logging_to_stderr(log_level, as_json, shard))
        token, fragment, whereabouts = stack.enter_context(
            _admin_token(folder / f"admin-token-{port}")
        )
        tokens = (os.environ.get(f"WARHOST_{it}_TOKEN", "").strip() for it in ("READ", "BACKEND"))
        access, address = (
            Access(token, host, allow_host or (), guests, *tokens),
            _address(host, port),
        )
        public = address if host not in EVERYWHERE else f"{socket.gethostname()}:{port}"
        url = advertise or f"ws://{public}/ws"
        running = stack.enter_context(
            hosting(files, where, upkeep, seed, keys, listener, access, url)
        )
        if running is None:
            return
        banner = (
            f"{_headline(running.shard)}\n"
            f"  Studio: http://{address}/{fragment}\n"
            f"  Play:   http://{address}/play\n"
            f"  Socket: ws://{address}/ws, for {' and '.join(admitted) or NOBODY}\n"
            f"  Data:   {running.store.label}\n"
            f"  Admin token: {whereabouts}"
        )
        server.serve(running, listener, access, lambda: print(banner, flush=True))


def _headline(shard: "Shard") -> str:
    name, world = shard.simulation.content.definition.header.name, shard.world
    again = f" again from tick {world.tick:,}" if world.tick else ""
    return f"{name} is running{again}, with {world.npcs:,} NPCs."


def _address(host: str, port: int) -> str:
    reachable = EVERYWHERE.get(host, host)
    return f"[{reachable}]:{port}" if ":" in reachable else f"{reachable}:{port}"


@contextmanager
def _admin_token(file: Path) -> Iterator[tuple[str, str, str]]:
    """The token, a fragment for the link, and where to find it. It never goes to a log."""
    if token := os.environ.get("WARHOST_ADMIN_TOKEN", "").strip():
        yield token, "", "from WARHOST_ADMIN_TOKEN"
        return
    token = secrets.token_urlsafe(24)
    if sys.stdout.isatty():
        yield token, f"#token={token}", "in the link above"
        return
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        with open(file, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
            stream.write(token)
    except OSError as error:
        raise UserError(
            f"cannot write {file}: {error.strerror}. Give --data, or set WARHOST_ADMIN_TOKEN."
        ) from None
    try:
        yield token, "", str(file)
    finally:
        file.unlink(missing_ok=True)
