"""A character as it is stored. To write one twice changes nothing, so nothing is granted twice."""

import hashlib
import json
import secrets
from dataclasses import dataclass, field
from typing import Literal

from warhost.directing.characters import Progress
from warhost.storage.packing import unpack
from warhost.storage.store import DamagedError, Held


@dataclass(frozen=True)
class Record:
    account: str | None  # a guest has none, and is forgotten on leaving
    progress: Progress
    shard: str  # that it was last in
    whereabouts: Literal["present", "away", "travelling"]
    resumes: list[str] = field(default_factory=list)  # hashes, of which only the last works
    arrives_at: str | None = None
    revision: int = 0  # so that the newer of two backups of it can be told
    bound_for: str | None = None  # the shard in which `arrives_at` is


def record_in(held: Held) -> Record | None:
    return unpack(Record, held.data, "a character") if held.data else None


def revision_of(held: Held) -> int:
    try:
        return record.revision if (record := record_in(held)) else -1
    except DamagedError:
        return -1


def key_for(account: str | None, name: str) -> str:
    if account is None:
        return secrets.token_hex(12)
    return hashlib.sha256(json.dumps([account, name]).encode()).hexdigest()[:32]
