"""Whose data a store holds."""

import secrets
from dataclasses import dataclass, field

from pydantic_core import from_json, to_json

from warhost.core.errors import UserError
from warhost.storage.store import Change, Store

FORMAT = 1
IDENTITY = "identity"


@dataclass(frozen=True)
class Identity:
    world: str
    shard: str
    history: str = field(default_factory=lambda: secrets.token_hex(8))  # a restore begins another
    is_whole: bool = True
    format: int = FORMAT

    def write_to(self, store: Store) -> None:
        store.write(Change(values={IDENTITY: to_json(self)}))


def identity_of(store: Store) -> Identity | None:
    if (data := store.value(IDENTITY)) is None:
        return None
    if (written := from_json(data))["format"] != FORMAT:
        raise UserError(
            f"{store.label} is in format {written['format']}; this release reads {FORMAT}"
        )
    return Identity(**written)


def checked_identity(store: Store, world: str) -> Identity | None:
    if (identity := identity_of(store)) is None:
        return None
    if identity.world != world:
        raise UserError(f"{store.label} holds the world {identity.world!r}, not {world!r}")
    if identity.shard != store.shard:
        raise UserError(f"{store.label} holds the shard {identity.shard!r}, not {store.shard!r}")
    if not identity.is_whole:
        raise UserError(f"a restore into {store.label} was cut short; run it again with --replace")
    return identity
