"""A shard whose clock is the test, and whose store answers at once."""

from pathlib import Path
from tempfile import TemporaryDirectory

from warhost.shard.shard import Shard
from warhost.storage.identity import Identity
from warhost.storage.recovery import Recovered
from warhost.storage.shelf import Position
from warhost.storage.sqlite import SqliteStore
from warhost.storage.versions import Edition


def do_chores(shard, store):
    while shard.minutes.chores:
        answer = shard.minutes.chores[0].do(store)
        shard.minutes.chores.popleft().then(answer)


def attend(shard, store):
    shard.store = store
    shard.on_chores = shard.do_chores = lambda: do_chores(shard, store)
    return shard


def hosted(simulation, keys=()):
    shard = Shard(Identity("test", "test"), Recovered(simulation, Edition(""), Position()), keys)
    shard.folder = TemporaryDirectory()
    store = SqliteStore(Path(shard.folder.name, "store"), "test")
    store.take_lease()
    store._db.execute("PRAGMA synchronous = OFF")
    return attend(shard, store)
