"""Content can pass every check and still make a tick fail. A restart then leaves it behind."""

import logging
import time
from dataclasses import dataclass
from itertools import takewhile

from warhost.core.errors import UserError
from warhost.storage.packing import pack, unpack
from warhost.storage.store import VERSIONS, Change, Store, StoreError
from warhost.storage.versions import FALLBACK, ROLLBACK, Version, Versions, left_by

FAILURE = "failure"
AGAIN_WITHIN_S = 3600  # one failure alone is cured by the restart, and may be no content's doing
MOST_IN_A_ROW = 3  # beyond which the fault is hardly the content's

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    digest: str
    time: float
    why: str
    is_repeat: bool
    latest_version: int


def _latest_failure(store: Store) -> Failure | None:
    data = store.value(FAILURE)
    return unpack(Failure, data, "the latest failure") if data else None


def note_failure(store: Store, digest: str, error: Exception) -> None:
    """A tick has raised this under that content."""
    last, now = _latest_failure(store), time.time()
    is_repeat = last is not None and last.digest == digest and now - last.time < AGAIN_WITHIN_S
    failure = Failure(digest, now, repr(error), is_repeat, store.last(VERSIONS))
    store.write(Change(values={FAILURE: pack(failure)}))


def withdraw_failing_version(store: Store, versions: Versions) -> None:
    """If the latest has failed twice, publish again the last that has not."""
    failure = _latest_failure(store)
    if not (failure and failure.is_repeat):
        return
    listed = versions.listed()
    if (listed[-1].number, listed[-1].digest) != (failure.latest_version, failure.digest):
        return
    facts = {"version": listed[-1].number, "why": failure.why}
    for earlier in _alternatives(listed):
        try:
            (bundle := versions.bundle(earlier.number)).load()
        except StoreError:
            raise
        except UserError:  # an older build took it, and this one does not
            continue
        versions.publish(bundle, f"{FALLBACK} to {earlier.number}")
        store.write(Change(values={FAILURE: None}))
        logger.error("version withdrawn", extra=facts | {"back_to": earlier.number})
        return
    logger.error("no version to fall back to", extra=facts)


def _is_fallback(version: Version) -> bool:
    return version.cause.startswith(FALLBACK)


def _alternatives(listed: list[Version]) -> list[Version]:
    """The latest first."""
    if len(list(takewhile(_is_fallback, reversed(listed)))) >= MOST_IN_A_ROW:
        return []
    failed = left_by(listed, FALLBACK, ROLLBACK)
    return [it for it in reversed(listed) if it.digest not in (listed[-1].digest, *failed)]
