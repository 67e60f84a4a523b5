"""How `serve` gets from files and a store to a host, waiting as a standby if it must."""

import logging
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from warhost.api.access import Access
from warhost.api.server import serve_until
from warhost.api.standby import create_standby_app
from warhost.cli.output import compile_progress
from warhost.content.bundles import Bundle, read_bundle
from warhost.content.compiled import Content
from warhost.content.definition import id_of
from warhost.content.mistakes import ContentError
from warhost.content.reading import BUNDLED, find_world
from warhost.core.errors import UserError
from warhost.core.files import Disk
from warhost.shard.cluster import Heartbeat
from warhost.shard.directory import Listing
from warhost.shard.host import Host, Upkeep, Watch
from warhost.shard.opening import Opening, open_shard, stand_by
from warhost.shard.workshop import Files
from warhost.simulation import prepare
from warhost.storage.identity import checked_identity
from warhost.storage.location import StoreLocation
from warhost.storage.recovery import Recovery
from warhost.storage.store import SharedStore
from warhost.storage.versions import Versions

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key

logger = logging.getLogger(__name__)


@dataclass
class WorldFiles:
    world: str  # its id
    watch: Watch
    read_at: float
    bundle: Bundle | None = None
    content: Content | None = None  # until it is handed on, so that an edit can free it
    mistakes: list[dict[str, Any]] = field(default_factory=list)


def read_files(world: str, params: dict[str, float], where: StoreLocation) -> WorldFiles:
    """A mistake that was saved, and refused, must not keep a shard from restarting."""
    disk, path, now = Disk(), find_world(world), time.time()
    watch = Watch(Files(str(path), params), disk.sought, not path.is_relative_to(BUNDLED))
    try:
        bundle, content = read_bundle(world, params, disk)
    except ContentError as error:
        with suppress(UserError), closing(where.open(known := id_of(world), False)) as store:
            if checked_identity(store, known):
                return WorldFiles(known, watch, now, mistakes=error.details())
        raise
    return WorldFiles(content.definition.header.id, watch, now, bundle, content)


def _hand_on(files: WorldFiles, versions: Versions) -> None:
    if files.bundle and files.content:
        with compile_progress() as progress:
            prepare(files.content, progress)
        versions.loaded[files.bundle.digest], files.content = files.content, None
    else:
        logger.error("edit refused", extra={"errors": files.mistakes})


@contextmanager
def hosting(
    files: WorldFiles,
    where: StoreLocation,
    upkeep: Upkeep,
    seed: int,
    keys: Sequence["Key"],
    listener: socket.socket,
    access: Access,
    url: str,
) -> Iterator[Host | None]:
    """Yields None if it was stopped while standing by."""
    with ExitStack() as stack:
        store = stack.enter_context(closing(where.open(files.world, may_create=True)))
        versions, heartbeat = Versions(store), None
        checked_identity(store, files.world)
        _ = versions.files_seen  # now, since an owner may see later ones while this stands by
        recovery = Recovery(store, versions)
        _hand_on(files, versions)
        is_owner, listing = store.take_lease(), Listing(where.shard, url)
        if isinstance(store, SharedStore):
            stack.callback((heartbeat := Heartbeat(store, listing)).stop)
            if not is_owner:
                print(f"Standing by for shard {where.shard}, at {url}", flush=True)
                app = create_standby_app(where.shard, heartbeat, access)
                if not serve_until(app, listener, partial(stand_by, store, recovery)):
                    yield None
                    return
                logger.warning("taking over")
            heartbeat.describe = lambda: replace(listing, is_owner=True)
        elif not is_owner:
            raise UserError(f"another server is using {store.label}. See --data and --shard.")
        opening = Opening(files.world, files.bundle, files.read_at, seed, keys)
        shard = open_shard(store, versions, recovery, opening)
        host = Host(shard, store, versions, recovery.shelf, upkeep)
        host.reloader.refused = files.mistakes
        if heartbeat:
            host.join_cluster(heartbeat, url)
        yield host
