"""A world's shards in one Redis: each one's own data, and what they share."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from redis import Redis, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.exceptions import OutOfMemoryError
from redis.retry import Retry

from warhost.core.errors import UserError
from warhost.storage.store import (
    OWN_LOGS,
    SHARED_LOGS,
    Census,
    Change,
    DeposedError,
    Entry,
    Held,
    OutOfSpaceError,
    SharedStore,
    StoreError,
    lost_writes,
)

LEASE_MS, TIMEOUT_S = 2500, 2
PARTY_S = 600  # after its last member joined
KEYS_AT_ONCE = 1000
OLDEST_VERSION = 7
SAFE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
OVERRIDE = "or accept the risk of losing what was acknowledged, with --unsafe-redis"


class RedisStore(SharedStore):
    def __init__(self, url: str, world: str, shard: str, must_be_safe: bool = True) -> None:
        try:
            # It must not retry by itself: only the caller knows which writes are safe to repeat.
            self._redis: Any = Redis.from_url(
                url,
                retry=Retry(NoBackoff(), 0),
                socket_timeout=TIMEOUT_S,
                socket_connect_timeout=TIMEOUT_S,
            )
        except ValueError:
            raise UserError("--redis takes a URL such as redis://127.0.0.1:6379/0") from None
        parts, self.shard = urlsplit(url), shard
        self.label = f"Redis at {parts.netloc.rpartition('@')[2]}{parts.path}"
        self._shared = f"warhost:{{{world}}}:"  # the braces keep a world in one slot of a cluster
        self._own, self._token = f"{self._shared}shard:{shard}:", secrets.token_hex(8)
        self._script = self._redis.register_script((files(__package__) / "redis.lua").read_text())
        self._must_be_safe, self._is_vetted = must_be_safe, False
        self._opened_with = url, world, shard, must_be_safe

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return RedisStore, self._opened_with

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except RedisError as error:
            self._is_vetted = False  # it may come back with other settings
            if "DEPOSED" in str(error):
                raise DeposedError(f"another process has taken over shard {self.shard}") from None
            if "LOST writes" in str(error):
                raise lost_writes("journal") from None
            kind = OutOfSpaceError if isinstance(error, OutOfMemoryError) else StoreError
            raise kind(f"{self.label}: {str(error).partition(' script: ')[0]}") from None

    def _call(self, operation: str, *arguments: str | bytes | int) -> Any:
        keys = [self._own + it for it in ("lease", "fence")]
        keys += [self._shared + it for it in ("characters", "holders", "directory")]
        return self._script(keys, [operation, self.shard, self._token, self._shared, *arguments])

    def _run(self, operation: str, *arguments: str | bytes | int) -> Any:
        with self._explained():
            if not self._is_vetted:
                self._vet()
            return self._call(operation, *arguments)

    def _vet(self) -> None:
        version = str(self._redis.info("server")["redis_version"])
        if int(version.partition(".")[0]) < OLDEST_VERSION:
            raise StoreError(
                f"{self.label} is version {version}; {OLDEST_VERSION}.0 or later is needed"
            )
        try:
            settings = self._redis.config_get(*SAFE) if self._must_be_safe else SAFE
        except ResponseError:
            raise StoreError(
                f"{self.label} will not show its settings; allow CONFIG GET, {OVERRIDE}"
            ) from None
        if wrong := [f"`{name} {it}`" for name, it in SAFE.items() if settings.get(name) != it]:
            raise StoreError(
                f"{self.label} could lose data. Give it {', '.join(wrong)}, {OVERRIDE}"
            )
        self._is_vetted = True

    def _stream(self, log: str) -> str:
        return (self._shared if log in SHARED_LOGS else self._own) + log

    def take_lease(self) -> bool:
        return bool(self._run("take", LEASE_MS))

    def check_in(self, listing: bytes, is_owner: bool) -> list[bytes]:
        return list(self._run("beat", LEASE_MS, listing, "owner" if is_owner else "standby"))

    def place_party(self, party: str, shards: list[str]) -> str:
        return bytes(self._run("party", party, PARTY_S, *shards)).decode()

    def retire(self, shard: str) -> int | None:
        count = int(self._run("retire", shard))
        return None if count < 0 else count

    def close(self) -> None:
        with suppress(UserError):
            if self._is_vetted:
                self._run("leave")
        self._redis.close()

    def write(self, change: Change) -> int:
        values = f"{self._own}values"
        commands: list[list[Any]] = [["DEL", self._stream(log)] for log in change.erases]
        # What adds comes first: out of memory, Redis refuses a script only until its first write.
        for log, entries in change.appends.items():
            for number, data in entries:
                commands.append(["XADD", self._stream(log), f"0-{number or '*'}", "data", data])
        for name, value in change.values.items():
            commands.append(
                ["HDEL", values, name] if value is None else ["HSET", values, name, value]
            )
        commands += (["character", key, *(it or ())] for key, it in change.characters.items())
        for log, first in change.trims.items():
            commands.append(["XTRIM", self._stream(log), "MINID", f"0-{first}"])
        log, first = change.first
        return int(self._run("write", self._stream(log), first, *_in_words(commands)))

    def claim(self, keys: list[str]) -> list[Held]:
        return [Held(holder.decode(), data) for holder, data in self._run("claim", *keys)]

    def peek(self, keys: list[str]) -> list[Held | None]:
        found: list[Held | None] = []
        for some in (keys[at : at + KEYS_AT_ONCE] for at in range(0, len(keys), KEYS_AT_ONCE)):
            asked = (["HMGET", self._shared + it, *some] for it in ("holders", "characters"))
            for holder, data in zip(*self._at_one_moment(*asked), strict=True):
                found.append(None if holder is None else Held(holder.decode(), data or b""))
        return found

    def held(self) -> dict[str, Held]:
        with self._explained():
            keys = sorted(
                it.decode() for it in self._redis.smembers(f"{self._shared}held:{self.shard}")
            )
        return {key: it for key, it in zip(keys, self.peek(keys), strict=True) if it}

    def value(self, name: str) -> bytes | None:
        with self._explained():
            found: bytes | None = self._redis.hget(f"{self._own}values", name)
            return found

    def read(self, log: str, after: int, limit: int) -> list[Entry]:
        with self._explained():
            page = self._redis.xrange(self._stream(log), f"0-{after + 1}", count=limit)
        return [Entry(_number(it), it[1][b"data"]) for it in page]

    def _last_of(self, log: str) -> list[Any]:
        return ["XREVRANGE", self._stream(log), "+", "-", "COUNT", 1]

    def span(self, log: str) -> range:
        count, last = self._at_one_moment(["XLEN", self._stream(log)], self._last_of(log))
        stop = _number(last[0]) + 1 if last else 1
        return range(stop - count, stop)

    def census(self) -> Census:
        logs = *OWN_LOGS, *SHARED_LOGS
        hashes = f"{self._own}values", f"{self._shared}holders", f"{self._shared}characters"
        found = self._at_one_moment(*(["HGETALL", it] for it in hashes), *map(self._last_of, logs))
        values, holders, characters = (
            dict(zip(it[::2], it[1::2], strict=True)) for it in found[:3]
        )
        return Census(
            {log: _number(it[0]) if it else 0 for log, it in zip(logs, found[3:], strict=True)},
            {name.decode(): it for name, it in values.items()},
            {
                key.decode(): Held(it.decode(), characters.get(key, b""))
                for key, it in holders.items()
            },
        )

    def _at_one_moment(self, *reads: list[Any]) -> Any:
        """Not by MULTI, which a Redis that is out of memory refuses."""
        with self._explained():
            return self._call("read", *_in_words(reads))


def _in_words(commands: Iterable[list[Any]]) -> Iterator[Any]:
    return (word for command in commands for word in (len(command), *command))


def _number(entry: tuple[bytes, object]) -> int:
    return int(entry[0].partition(b"-")[2])
