"""Which store the options of a command mean."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from warhost.content.definition import id_of
from warhost.core.errors import UserError
from warhost.storage.identity import Identity, checked_identity, identity_of
from warhost.storage.sqlite import FILE, SqliteStore
from warhost.storage.store import Store


@dataclass(frozen=True)
class StoreLocation:
    shard: str
    data: Path | None
    redis: str | None
    unsafe_redis: bool = False

    def folder(self, world: str) -> Path:
        return self.data or user_data_path("warhost") / world / self.shard

    def find(self, world: str) -> tuple[Store, Identity]:
        """To be read. A folder says which world and shard it holds, so they need not be given."""
        if self.data and not self.redis:
            identity = identity_of(store := self.open(world, may_create=False))
            world, store.shard = (
                (identity.world, identity.shard) if identity else (world, self.shard)
            )
        else:
            store = self.open(world := id_of(world), may_create=False)
        if (identity := checked_identity(store, world)) is None:
            raise UserError(f"{store.label} has no shard {store.shard!r} of the world {world!r}")
        return store, identity

    def open(self, world: str, may_create: bool) -> Store:
        if self.redis:
            from warhost.storage.redis import RedisStore  # slow to import

            return RedisStore(self.redis, world, self.shard, not self.unsafe_redis)
        folder = self.folder(world)
        if not may_create and not (folder / FILE).is_file():
            raise UserError(f"{folder} holds no shard. See --data and --shard.")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (folder / FILE).exists():
                (folder / FILE).touch(0o600)
        except OSError as error:
            raise UserError(
                f"cannot keep data in {folder}: {error.strerror}. See --data."
            ) from None
        return SqliteStore(folder / FILE, self.shard)
