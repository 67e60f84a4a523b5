"""A shard in one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from warhost.storage.store import (
    NEXT,
    NOBODY,
    OWN_LOGS,
    SHARED_LOGS,
    Census,
    Change,
    DamagedError,
    DeposedError,
    Entry,
    Held,
    OutOfSpaceError,
    Store,
    StoreError,
    lost_writes,
)

FILE = "shard.sqlite"
SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (log TEXT, number INTEGER, data BLOB, PRIMARY KEY (log, number));
CREATE TABLE IF NOT EXISTS named (name TEXT PRIMARY KEY, data BLOB);
CREATE TABLE IF NOT EXISTS characters (key TEXT PRIMARY KEY, holder TEXT, data BLOB);
CREATE INDEX IF NOT EXISTS by_holder ON characters (holder);
"""
# In place: a row that was deleted and added again would leave its old page part empty.
SAVE_CHARACTER = """
INSERT INTO characters VALUES (?, ?, ?)
ON CONFLICT (key) DO UPDATE SET holder = excluded.holder, data = excluded.data
WHERE holder IN (?, ?)
"""
DROP_CHARACTER = "DELETE FROM characters WHERE key = ? AND holder IN (?, ?)"
LONGEST_LOG_BYTES = 16 * 2**20  # that the write-ahead file stays at, once it has been emptied


class SqliteStore(Store):
    def __init__(self, path: Path, shard: str) -> None:
        self._path, self.shard, self.label = path, shard, str(path)
        self._lease: sqlite3.Connection | None = None
        self._turn = Lock()
        with self._explained():
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return SqliteStore, (self._path, self.shard)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0)
            if code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedError(f"{self.label} is damaged, or is not a shard's data") from None
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise OutOfSpaceError(f"{self.label}: {error} (is it out of space?)") from None
            raise StoreError(f"{self.label}: {error}") from None

    @contextmanager
    def _transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        if writes and self._lease is None:
            raise DeposedError(f"this process has no lease on {self.label}")
        with self._turn, self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield self._db

    def take_lease(self) -> bool:
        """A lock on a second file, which the system lifts when this process ends."""
        with self._explained():
            lease = sqlite3.connect(f"{self._path}.lock", timeout=0, check_same_thread=False)
            try:
                lease.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                lease.close()
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    return False
                raise
            self._lease = lease
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                f"PRAGMA journal_size_limit = {LONGEST_LOG_BYTES}; {SCHEMA}"
            )
        return True

    def close(self) -> None:
        with self._turn:
            self._db.close()
            if self._lease:
                self._lease.close()
                self._lease = None

    def write(self, change: Change) -> int:
        with self._transaction(writes=True) as db:
            (log, first), number = change.first, 0
            if first != NEXT and (span := _span(db, log)) and first != span.stop:
                if first > span.stop:
                    raise lost_writes(log)
                return 0
            db.executemany("DELETE FROM entries WHERE log = ?", zip(change.erases))
            db.executemany("DELETE FROM entries WHERE log = ? AND number < ?", change.trims.items())
            for log, entries in change.appends.items():
                for entry in entries:
                    number = entry.number or _span(db, log).stop
                    db.execute("INSERT INTO entries VALUES (?, ?, ?)", (log, number, entry.data))
            for name, data in change.values.items():
                db.execute("DELETE FROM named WHERE name = ?", (name,))
                if data is not None:
                    db.execute("INSERT INTO named VALUES (?, ?)", (name, data))
            for key, held in change.characters.items():
                statement = SAVE_CHARACTER if held else DROP_CHARACTER
                db.execute(statement, (key, *(held or ()), self.shard, NOBODY))
            return number

    def claim(self, keys: list[str]) -> list[Held]:
        with self._transaction(writes=True) as db:
            db.executemany(
                "INSERT INTO characters VALUES (?, ?, x'') "
                "ON CONFLICT (key) DO UPDATE SET holder = excluded.holder WHERE holder = ''",
                ((key, self.shard) for key in keys),
            )
            return [_characters(db, "key = ?", key)[key] for key in keys]

    def peek(self, keys: list[str]) -> list[Held | None]:
        with self._transaction() as db:
            return [_characters(db, "key = ?", key).get(key) for key in keys]

    def held(self) -> dict[str, Held]:
        with self._transaction() as db:
            return _characters(db, "holder = ?", self.shard)

    def value(self, name: str) -> bytes | None:
        with self._transaction() as db:
            if not db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'named'").fetchone():
                return None
            found = db.execute("SELECT data FROM named WHERE name = ?", (name,)).fetchone()
            return bytes(found[0]) if found else None

    def read(self, log: str, after: int, limit: int) -> list[Entry]:
        query = "SELECT number, data FROM entries WHERE log = ? AND number > ? ORDER BY 1 LIMIT ?"
        with self._transaction() as db:
            return list(map(Entry._make, db.execute(query, (log, after, limit))))

    def span(self, log: str) -> range:
        with self._transaction() as db:
            return _span(db, log)

    def census(self) -> Census:
        with self._transaction() as db:
            return Census(
                {log: _span(db, log).stop - 1 for log in (*OWN_LOGS, *SHARED_LOGS)},
                dict(db.execute("SELECT name, data FROM named")),
                _characters(db, "true"),
            )


def _span(db: sqlite3.Connection, log: str) -> range:
    first, last = (
        db.execute(f"SELECT {end}(number) FROM entries WHERE log = ?", (log,)).fetchone()[0]
        for end in ("min", "max")
    )
    return range(first or 1, (last or 0) + 1)


def _characters(db: sqlite3.Connection, where: str, *values: str) -> dict[str, Held]:
    rows = db.execute(f"SELECT key, holder, data FROM characters WHERE {where}", values)
    return {key: Held(holder, data) for key, holder, data in rows}
