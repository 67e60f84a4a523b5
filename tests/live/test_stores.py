"""One suite for both stores, and then what only Redis has."""

import random
import time

import pytest
from redis import Redis

from benchmarks.processes import RedisServer
from warhost.storage.redis import LEASE_MS, RedisStore
from warhost.storage.sqlite import SqliteStore
from warhost.storage.store import (
    EVENTS,
    JOURNAL,
    NEXT,
    VERSIONS,
    Change,
    DeposedError,
    Entry,
    Held,
    StoreError,
)


@pytest.fixture(params=["sqlite", "redis"])
def connect(request, tmp_path, stack):
    url = request.param == "redis" and request.getfixturevalue("redis").url

    def connect():
        store = RedisStore(url, "w", "a") if url else SqliteStore(tmp_path / "store", "a")
        stack.callback(store.close)
        return store

    return connect


@pytest.fixture
def store(connect):
    store = connect()
    assert store.take_lease()
    return store


def batch(number, **more):
    return Change({JOURNAL: [Entry(number, b"\0\xff%d" % number)]}, **more)


def test_what_is_written_is_there_for_the_next_process(connect, store):
    store.write(batch(1, values={"it's": b"\0"}, characters={"k": Held("a", b"Ada")}))
    store.close()
    again = connect()
    assert again.take_lease()
    assert again.read(JOURNAL, 0, 9) == [Entry(1, b"\0\xff1")]
    assert (again.value("it's"), again.value("other")) == (b"\0", None)
    assert (again.held(), again.peek(["k", "j"])) == ({"k": ("a", b"Ada")}, [("a", b"Ada"), None])
    census = again.census()
    assert (census.lasts[JOURNAL], census.lasts[EVENTS], census.characters) == (1, 0, again.held())


def test_a_change_that_is_tried_again_is_made_once(store):
    first = batch(1, characters={"k": Held("a", b"poor")})
    first.appends[EVENTS] = [Entry(1, b"reward")]
    for change in (first, batch(2, characters={"k": Held("a", b"rich")}), first):
        store.write(change)
    assert (store.span(JOURNAL), store.span(EVENTS)) == (range(1, 3), range(1, 2))
    assert store.held()["k"].data == b"rich"


def test_a_store_that_has_lost_writes_is_not_written_to(store):
    store.write(batch(1))
    with pytest.raises(DeposedError, match="lost the end of the journal"):
        store.write(batch(3, values={"v": b"1"}))
    assert store.value("v") is None


def test_there_is_one_writer(connect, store):
    other = connect()
    assert not other.take_lease()
    with pytest.raises(DeposedError):
        other.write(batch(1))
    store.close()
    assert other.take_lease()


def test_logs_number_page_trim_and_start_again(store):
    entries = [Entry(NEXT, bytes([it])) for it in range(200)]
    assert store.write(Change({VERSIONS: entries})) == 200
    assert [it.number for it in store.entries(VERSIONS, 50, 180)] == list(range(51, 181))
    store.write(Change(trims={VERSIONS: 190}))
    assert store.span(VERSIONS) == range(190, 201)
    store.write(Change(erases=[VERSIONS]))
    store.write(Change({VERSIONS: [Entry(7, b"")]}))
    assert store.span(VERSIONS) == range(7, 8)


def test_a_character_is_changed_only_by_the_shard_that_holds_it(store):
    assert store.claim(["k"]) == [("a", b"")]
    store.write(Change(characters={"k": Held("b", b"Ada"), "j": Held("", b"Bo")}))
    store.write(Change(characters={"k": Held("a", b"stolen")}))
    store.write(Change(characters={"k": None}))
    assert store.claim(["k", "j"]) == [("b", b"Ada"), ("a", b"Bo")]
    assert list(store.held()) == ["j"]
    store.write(Change(characters={"j": None}))
    assert (store.held(), store.peek(["j"])) == ({}, [None])


def test_characters_that_are_saved_again_and_again_take_no_more_room(tmp_path):
    store, dice = SqliteStore(path := tmp_path / "store", "a"), random.Random(1)
    store.take_lease()
    keys, held = [f"{it:032}" for it in range(600)], Held("a", bytes(900))
    for some in (keys, *(dice.sample(keys, 60) for _ in range(10))):
        store.write(Change(characters=dict.fromkeys(some, held)))
    store.close()
    assert path.stat().st_size < 1.35 * len(keys) * len(held.data)


def test_sqlite_syncs_fully(tmp_path):
    store = SqliteStore(tmp_path / "store", "a")
    store.take_lease()
    assert store._db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_an_owner_whose_lease_has_been_taken_is_fenced_off(redis):
    old, new = RedisStore(redis.url, "w", "a"), RedisStore(redis.url, "w", "a")
    old.take_lease()
    time.sleep(LEASE_MS / 1000 + 0.1)
    old.write(batch(1))  # nobody else wants it yet
    assert new.take_lease()
    for write in (
        lambda: old.write(batch(2)),
        lambda: old.claim(["k"]),
        lambda: old.check_in(b"", True),
    ):
        with pytest.raises(DeposedError):
            write()
    old.close()
    assert (new.last(JOURNAL), RedisStore(redis.url, "w", "a").take_lease()) == (1, False)


@pytest.mark.parametrize(
    ("name", "value"),
    [("appendonly", "no"), ("appendfsync", "everysec"), ("maxmemory-policy", "allkeys-lru")],
)
def test_a_redis_that_could_lose_data_is_refused_unless_the_operator_says(redis, name, value):
    Redis.from_url(redis.url).config_set(name, value)
    with pytest.raises(StoreError, match=f"Give it `{name} .*--unsafe-redis"):
        RedisStore(redis.url, "w", "a").take_lease()
    assert RedisStore(redis.url, "w", "a", must_be_safe=False).take_lease()


def test_a_full_redis_takes_none_of_a_change_but_keeps_the_lease(redis):
    store, client = RedisStore(redis.url, "w", "a"), Redis.from_url(redis.url)
    store.take_lease()
    client.config_set("maxmemory", 1)
    with pytest.raises(StoreError, match="memory"):
        store.write(batch(1, values={"v": None}))
    assert (store.check_in(b"me", True), store.last(JOURNAL)) == ([b"me"], 0)
    client.config_set("maxmemory", 0)
    assert store.write(batch(1)) == 1


def test_no_error_holds_the_password(redis, tmp_path):
    locked = RedisServer(tmp_path / "locked", ["--requirepass", "right"])
    with locked, pytest.raises(StoreError) as refusal:
        RedisStore(locked.url.replace("//", "//:wrong-one@"), "w", "a").take_lease()
    assert "wrong-one" not in str(refusal.value)
