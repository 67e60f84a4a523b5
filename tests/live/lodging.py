"""A shard in this process, on a real store, which can be stopped dead and opened again."""

import time

from benchmarks.processes import SECRET
from tests.hosting import attend
from tests.shard.sockets import Socket, run
from warhost.content.bundles import read_bundle
from warhost.core.files import Disk
from warhost.shard.opening import Opening, open_shard
from warhost.storage.location import StoreLocation
from warhost.storage.recovery import ATTEMPTS, Recovery
from warhost.storage.shelf import Shelf
from warhost.storage.snapshots import Snapshot
from warhost.storage.versions import Versions
from warhost_protocol.tokens import secret_key, sign


def lodge(world, data, redis=None, name="main"):
    bundle, content = read_bundle(world, {}, Disk())
    opening = Opening(content.definition.header.id, bundle, time.time(), 1, [secret_key(SECRET)])
    store = StoreLocation(name, data, redis).open(opening.world, may_create=True)
    assert store.take_lease()
    versions = Versions(store)
    try:
        shard = attend(open_shard(store, versions, Recovery(store, versions), opening), store)
    except BaseException:
        store.close()
        raise
    shard.minutes.keep(ATTEMPTS, None)
    return shard


def crash(shard):
    shard.store.close()


def save(shard):
    shard.cut()
    shard.do_chores()


def snapshot(shard):
    save(shard)
    Shelf(shard.store).put(Snapshot.of(shard.simulation), shard.minutes.position, shard.edition)


def log_in(shard, name, **join):
    socket = Socket(shard, token=sign(secret_key(SECRET), "u1", name, None, 60), **join)
    run(shard, 0.1)
    return socket


def earn(shard, socket):
    """In the errand yard. Returns the message that completes a quest."""
    done = len(completed(socket))
    while len(completed(socket)) == done:
        socket.send(type="talk", giver="Crier")
        run(shard, 0.5)
        for offer in socket.of_type("told")[-1]["offers"][:1]:
            socket.send(type="quest", do="accept", id=offer["id"])
            run(shard, 2.5)
    return completed(socket)[-1]


def completed(socket):
    return [it for it in socket.of_type("quest") if it["status"] == "completed"]
