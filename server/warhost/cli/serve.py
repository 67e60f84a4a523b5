import gc
import os
import re
import secrets
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal

import typer

from warhost.cli.options import Seed, Settings, World, params_from
from warhost.cli.output import compile_progress
from warhost.cli.token import keys_from
from warhost.core.errors import UserError

NOBODY = "nobody yet: give --token-key, WARHOST_TOKEN_SECRET or --guests anyone"


def serve(
    world: World = "greenvale",
    host: Annotated[
        str, typer.Option(envvar="WARHOST_HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="WARHOST_PORT", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    data: Annotated[
        Path | None,
        typer.Option(
            envvar="WARHOST_DATA", metavar="DIR", help="Where a generated admin token is kept."
        ),
    ] = None,
    shard: Annotated[str, typer.Option(envvar="WARHOST_SHARD", help="This shard's name.")] = "main",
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
    from platformdirs import user_data_path

    from warhost.api import server
    from warhost.api.access import Access, is_loopback
    from warhost.api.logs import logging_to_stderr
    from warhost.content.compiled import load_content
    from warhost.shard.shard import Shard
    from warhost.simulation import Simulation, prepare

    if not re.fullmatch(r"\w[\w.-]{0,63}", shard):
        raise UserError("--shard takes up to 64 letters, digits, - and _")
    keys = keys_from(token_key or [], private=False)
    guests = guests or ("none" if keys else "local")
    admitted = ["players with a token"] if keys else []
    if guests == "anyone" or (guests == "local" and is_loopback(host)):
        admitted.append("anyone" if guests == "anyone" else "guests on this machine")
    as_json = log_format == "json" if log_format else not sys.stderr.isatty()
    content = load_content(world, params_from(settings))
    header = content.definition.header
    # uvicorn raises the signal again once it has shut down. Exiting on it lets clean-up run.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with server.listen(host, port) as listener, suppress(KeyboardInterrupt):
        with compile_progress() as progress:
            prepare(content, progress)
        running = Shard(Simulation(content, seed), shard, keys)
        port = listener.getsockname()[1]
        address = _address(host, port)
        token_file = (data or user_data_path("warhost") / header.id / shard) / f"admin-token-{port}"
        with _admin_token(token_file) as (token, fragment, whereabouts):
            banner = (
                f"{header.name} is running, with {running.world.npcs:,} NPCs.\n"
                f"  Watch:  http://{address}/{fragment}\n"
                f"  Play:   ws://{address}/ws, for {' and '.join(admitted) or NOBODY}\n"
                f"  Admin token: {whereabouts}"
            )
            read_token = os.environ.get("WARHOST_READ_TOKEN", "").strip()
            access = Access(token, host, allow_host or (), guests, read_token)
            with logging_to_stderr(log_level, as_json, shard):
                server.serve(running, listener, access, lambda: print(banner, flush=True))


def _address(host: str, port: int) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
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
