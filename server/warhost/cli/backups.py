from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from warhost.cli.options import (
    SHARD,
    AsJson,
    Data,
    RedisUrl,
    ShardName,
    UnsafeRedis,
    World,
    writable,
)
from warhost.cli.output import print_json
from warhost.core.errors import UserError


def backup(
    out: Annotated[Path, typer.Argument(help="The file to write.")],
    world: World = "greenvale",
    data: Data = None,
    redis: RedisUrl = None,
    shard: ShardName = "main",
    as_json: AsJson = False,
) -> None:
    """Copy a shard, running or not, to one file."""
    from warhost.storage.backups import back_up
    from warhost.storage.location import StoreLocation

    writable(out, "OUT")
    if out.exists():
        raise UserError(f"{out} exists, and a backup is never written over")
    store, identity = StoreLocation(shard, data, redis).find(world)
    with closing(store):
        _report(back_up(store, identity, out), f"is in {out}", as_json)


def restore(
    file: Annotated[Path, typer.Argument(help="What `warhost backup` wrote.")],
    data: Data = None,
    redis: RedisUrl = None,
    unsafe_redis: UnsafeRedis = False,
    shard: Annotated[str | None, SHARD] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard the shard that is there already.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Put a backup in either store, under its own shard's name unless given another."""
    from warhost.storage import backups
    from warhost.storage.location import StoreLocation

    source, identity = backups.open_backup(file)
    where = StoreLocation(shard or identity.shard, data, redis, unsafe_redis)
    with closing(source), closing(where.open(identity.world, may_create=True)) as store:
        summary = backups.restore(source, identity.world, store, replace)
        _report(summary, f"is now in {store.label}", as_json)


def _report(summary: dict[str, object], outcome: str, as_json: bool) -> None:
    if as_json:
        print_json(summary)
    else:
        said = "Shard {shard} of {world}, at tick {tick:,} and with {characters:,} characters,"
        print(f"{said.format_map(summary)} {outcome}.")
