"""Options that several commands share."""

import math
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from warhost.core.errors import UserError

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key

LARGEST_SEED = 2**53
LONGEST_RUN_S = 30 * 86400
MOST_RUNS = 100_000

World = Annotated[
    str,
    typer.Argument(
        envvar="WARHOST_WORLD",
        help="A folder, its world.yaml, or a bundled name: greenvale, skirmish, arena.",
    ),
]
Seed = Annotated[
    int,
    typer.Option(
        envvar="WARHOST_SEED", min=0, max=LARGEST_SEED, help="The same seed gives the same world."
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        envvar="WARHOST_SET",
        metavar="NAME=NUMBER",
        help="Change one of the world's params.",
    ),
]
Data = Annotated[
    Path | None,
    typer.Option(
        envvar="WARHOST_DATA",
        metavar="DIR",
        help="The shard's folder. By default one in the user's data folder.",
    ),
]
RedisUrl = Annotated[
    str | None,
    typer.Option(
        "--redis", envvar="WARHOST_REDIS", metavar="URL", help="Keep the shard in this Redis."
    ),
]
UnsafeRedis = Annotated[
    bool,
    typer.Option(
        "--unsafe-redis",
        envvar="WARHOST_UNSAFE_REDIS",
        help="Accept a Redis whose settings could lose what was acknowledged.",
    ),
]
SigningKey = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="A private key in PEM format. Without it, WARHOST_TOKEN_SECRET signs."
    ),
]


def _shard_name(name: str | None) -> str | None:
    if name is not None and not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise typer.BadParameter("it takes up to 64 letters, digits, - and _")
    return name


SHARD = typer.Option(envvar="WARHOST_SHARD", callback=_shard_name, help="The shard's name.")
ShardName = Annotated[str, SHARD]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


def params_from(settings: list[str] | None) -> dict[str, float]:
    params = {}
    for setting in settings or ():
        name, _, text = setting.partition("=")
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise UserError(f"--set takes NAME=NUMBER, such as npcs=5000, not {setting!r}")
        params[name.strip()] = number
    return params


def seconds_from(text: str, option: str) -> float:
    from warhost_protocol.durations import typed_seconds

    try:
        seconds = typed_seconds(text)
    except ValueError as error:
        raise UserError(f"{option}: {error}") from None
    if not 1 <= seconds <= 10**9:
        raise UserError(f"{option} must be from a second to 30 years")
    return seconds


def check_seconds(seconds: float) -> None:
    if not 0 <= seconds <= LONGEST_RUN_S:
        raise UserError(f"--seconds must be from 0 to {LONGEST_RUN_S:,}")


def keys_from(files: list[Path], *, private: bool) -> list["Key"]:
    """Those in the files, and then any WARHOST_TOKEN_SECRET."""
    secret = os.environ.get("WARHOST_TOKEN_SECRET", "").strip()
    if not (files or secret):
        return []
    from warhost_protocol.tokens import TokenError, key_from, secret_key

    try:
        keys = [key_from(it, private=private) for it in files]
        return [*keys, secret_key(secret)] if secret else keys
    except TokenError as error:
        raise UserError(str(error)) from None


def writable(path: Path | None, option: str) -> None:
    """Refuse an output path now, rather than after a long run."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise UserError(f"{option} needs a file's name in a folder that exists, not {path}")
