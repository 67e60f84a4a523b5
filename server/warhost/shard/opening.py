"""From a store and a world's files to a shard that is ready to tick."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from time import monotonic
from typing import TYPE_CHECKING

from pydantic_core import from_json

from warhost.content.bundles import Bundle
from warhost.core.errors import UserError
from warhost.shard.shard import Shard
from warhost.shard.stage import refusing_on_failure, set_stage
from warhost.shard.tempo import TEMPO, Setting
from warhost.storage.fallback import withdraw_failing_version
from warhost.storage.identity import Identity, checked_identity
from warhost.storage.recovery import Recovery
from warhost.storage.store import JOURNAL, OutOfSpaceError, Store, StoreError
from warhost.storage.versions import Edition, Versions
from warhost.world.seating import seat

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key

ASK_EVERY_S, FOLLOW_AGAIN_S, OUTAGE_S = 0.1, 5, 30
OWNERS_TURN_S = 2.5  # after an outage, which ran its lease out through no fault of its own

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Opening:
    world: str  # its id
    files: Bundle | None  # None if they have mistakes
    read_at: float
    seed: int
    keys: Sequence["Key"]


def open_shard(store: Store, versions: Versions, recovery: Recovery, opening: Opening) -> Shard:
    """It needs the lease."""
    while True:
        try:
            return _open(store, versions, recovery, opening)
        except OutOfSpaceError:
            has_room = recovery.shelf.make_room()
            recovery.excuse(0)
            if not has_room:
                raise
        except (StoreError, SystemExit, KeyboardInterrupt) as error:
            recovery.excuse(OUTAGE_S if isinstance(error, StoreError) else 0)
            raise


def _open(store: Store, versions: Versions, recovery: Recovery, opening: Opening) -> Shard:
    identity = checked_identity(store, opening.world)
    if opening.files:
        versions.take_files(opening.files, opening.read_at)
    withdraw_failing_version(store, versions)
    latest = versions.latest()
    assert latest is not None
    if identity is None:
        start = recovery.found(Edition(latest.digest), opening.seed)
        (identity := Identity(opening.world, store.shard)).write_to(store)
    else:
        start = recovery.recover()
    shard = Shard(identity, start, opening.keys)
    shard.tempo.setting = Setting(**from_json(store.value(TEMPO) or "{}"))
    shard.take_back(store.held())
    if shard.edition.digest != latest.digest:
        try:
            _switch_to(shard, versions.bundle(latest.number))
        except UserError as error:
            logger.error("edit refused", extra={"errors": error.details()})
    versions.loaded.clear()
    return shard


def _switch_to(shard: Shard, bundle: Bundle) -> None:
    content, summoned = bundle.load_with_those_that_fit(shard.edition.summoned)
    seed = shard.world.seed
    with refusing_on_failure():
        stage = set_stage(content, seed, seat(content.world, seed, shard.world.seating))
    shard.switch(stage, Edition(bundle.digest, summoned))


def stand_by(store: Store, recovery: Recovery, stop: Event) -> None:
    """Follow the owner's journal until its lease is ours, or until told to stop."""
    ask_at, follow_at, obstacle = 0.0, 0.0, None
    while not stop.wait(ASK_EVERY_S):
        try:
            if monotonic() < ask_at:
                store.last(JOURNAL)  # to learn whether it is still down
            elif store.take_lease():
                return
            if monotonic() < follow_at:
                continue
            try:
                any(stop.is_set() for _ in recovery.playback().steps())
            except StoreError:
                raise
            except Exception as error:
                if obstacle != (obstacle := str(error)):
                    logger.warning("cannot follow", extra={"why": obstacle})
                recovery.start_over()
                follow_at = monotonic() + FOLLOW_AGAIN_S
        except StoreError:
            ask_at = monotonic() + OWNERS_TURN_S
