"""Options that several commands share."""

import math
import re
from pathlib import Path
from typing import Annotated

import typer

from warhost.core.errors import UserError

LARGEST_SEED = 2**53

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


def writable(path: Path | None, option: str) -> None:
    """Refuse an output path now, rather than after a long run."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise UserError(f"{option} needs a file's name in a folder that exists, not {path}")
