"""Backups. One is a SQLite file like a shard's own, whichever store it came from."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from warhost.core.errors import UserError
from warhost.core.files import draft_of
from warhost.storage.characters import revision_of
from warhost.storage.identity import IDENTITY, Identity, identity_of
from warhost.storage.playback import batches
from warhost.storage.recovery import ATTEMPTS
from warhost.storage.shelf import ALWAYS_KEPT, Label, Shelf
from warhost.storage.sqlite import SqliteStore
from warhost.storage.store import (
    BUNDLES,
    CHUNKS,
    EVENTS,
    JOURNAL,
    NEXT,
    NOBODY,
    OWN_LOGS,
    SHARDS,
    SHARED_LOGS,
    SNAPSHOTS,
    VERSIONS,
    Change,
    DamagedError,
    Entry,
    Held,
    Store,
)

CHARACTERS_A_WRITE = 1000


def back_up(store: Store, identity: Identity, path: Path) -> dict[str, object]:
    """The shard may be running. The file appears whole or not at all."""
    with draft_of(path) as draft:
        with closing(SqliteStore(draft, store.shard)) as backup:
            backup.take_lease()
            _copy(store, backup, SHARED_LOGS, lambda key: True)
            identity.write_to(backup)
            summary = _verify(backup)
        draft.chmod(0o600)
    return summary


def open_backup(path: Path) -> tuple[Store, Identity]:
    if not path.is_file():
        raise UserError(f"there is no file {path}")
    backup = SqliteStore(path, "")
    if (identity := identity_of(backup)) is None:
        raise UserError(f"{path} is not a backup of a shard")
    backup.shard = identity.shard
    return backup, identity


def restore(backup: Store, world: str, store: Store, may_replace: bool) -> dict[str, object]:
    """Among other shards, their content stays, and the newer copy of each character does."""
    if Path(store.label).exists() and Path(store.label).samefile(backup.label):
        raise UserError(f"{store.label} cannot be restored into itself")
    summary = _verify(backup)
    if not store.take_lease():
        raise UserError(f"shard {store.shard!r} is running on {store.label}; stop it first")
    if (there := identity_of(store)) and not may_replace:
        raise UserError(
            f"{store.label} already holds shard {there.shard!r} of {there.world!r}. "
            "Give --replace to lose that for good"
        )
    own_name, census = (there.shard if there else store.shard), store.census()
    is_alone = {it.data.decode() for it in store.entries(SHARDS)} <= {own_name}
    known = {} if is_alone else census.characters
    newer = {
        key
        for key, it in backup.census().characters.items()
        if key not in known
        or revision_of(it) >= revision_of(known[key]) + (it.holder != backup.shard)
    }
    for holder in sorted({known[it].holder for it in newer & known.keys()} - {NOBODY, own_name}):
        if store.retire(holder) is None:
            raise UserError(f"shard {holder!r} has older copies of these characters; stop it first")
    Identity(world, store.shard, is_whole=False).write_to(store)
    name, store.shard = store.shard, own_name
    store.write(
        Change(
            values=dict.fromkeys(census.values.keys() - {IDENTITY}),
            characters=dict.fromkeys(census.characters) if is_alone else _let_go(store.held()),
            erases=[*OWN_LOGS, *(SHARED_LOGS if is_alone else ())],
        )
    )
    store.shard = name
    _copy(backup, store, (VERSIONS, BUNDLES) if is_alone else (), newer.__contains__)
    store.write(Change({SHARDS: [Entry(NEXT, name.encode())]}))
    Identity(world, name).write_to(store)
    return summary | {"shard": name}


def _let_go(characters: dict[str, Held]) -> dict[str, Held | None]:
    return {key: it._replace(holder=NOBODY) for key, it in characters.items()}


def _sound(shelf: Shelf) -> Iterator[Label]:
    """Newest first."""
    for label in reversed(shelf.kept()):
        try:
            shelf.bytes_of(label)
        except DamagedError:
            continue
        yield label


def _copy(
    source: Store, target: Store, shared: tuple[str, ...], is_wanted: Callable[[str], bool]
) -> None:
    labels = list(islice(_sound(Shelf(source)), ALWAYS_KEPT))
    if not labels:
        raise DamagedError(f"{source.label} has no sound snapshot")
    census, oldest = source.census(), labels[-1]
    firsts = {SNAPSHOTS: oldest.number, CHUNKS: oldest.chunks[0], JOURNAL: oldest.position.batch}
    lasts = census.lasts | {SNAPSHOTS: labels[0].number, CHUNKS: labels[0].chunks[1]}
    for log in (CHUNKS, SNAPSHOTS, JOURNAL, EVENTS, *shared):
        entries = source.entries(log, max(firsts.get(log, 1) - 1, 0), lasts[log])
        while page := list(islice(entries, 4 if log in (CHUNKS, BUNDLES) else 1000)):
            target.write(Change({log: page}))
    characters = (
        (key, Held(target.shard if it.holder == source.shard else NOBODY, it.data))
        for key, it in census.characters.items()
        if is_wanted(key)
    )
    while some := dict(islice(characters, CHARACTERS_A_WRITE)):
        target.write(Change(characters={**some}))
    values = {name: it for name, it in census.values.items() if name not in (IDENTITY, ATTEMPTS)}
    target.write(Change(values={**values}))


def _verify(backup: Store) -> dict[str, object]:
    shelf, identity = Shelf(backup), identity_of(backup)
    if (label := next(_sound(shelf), None)) is None or identity is None:
        raise DamagedError(f"{backup.label} has no sound snapshot")
    shelf.open(label)
    ticks = [label.tick, *(it.tick for _, it in batches(backup, label.position.batch))]
    characters = sum(bool(it.data) for it in backup.census().characters.values())
    return {
        "world": identity.world,
        "shard": identity.shard,
        "tick": ticks[-1],
        "characters": characters,
    }
