"""Which of the files that a shard's processes bring, one after another, count as an edit."""

import time

import pytest

from tests.live.lodging import lodge
from warhost.storage.versions import ALWAYS_KEPT, Versions


class Process:
    """It has read its files, and takes them up when it becomes the owner."""

    def __init__(self, store, hardiness, while_loading=lambda: None):
        self.plain = (versions := Versions(store)).bundle(versions.latest().number)
        self.read(hardiness)
        while_loading()
        self.versions = Versions(store)
        assert self.versions.files_seen

    def read(self, hardiness):
        self.files, self.read_at = self.plain.edited({}, {"hardiness": hardiness}), time.time()
        return self

    def take(self):
        self.versions.take_files(self.files, self.read_at)
        return self.live

    def edit_by_api(self, hardiness, write=False):
        bundle = self.plain.edited({}, {"hardiness": hardiness})
        self.versions.publish(bundle, "api", None, bundle.digest if write else None)

    @property
    def live(self):
        return self.versions.bundle(self.versions.latest().number).params["hardiness"]


@pytest.fixture
def store(yard, redis):
    return lodge(yard, None, redis.url, "north").store


@pytest.fixture
def owner(store):
    (owner := Process(store, 1)).take()
    return owner


@pytest.fixture
def south(yard, redis, owner):
    return Process(lodge(yard, None, redis.url, "south").store, 1)


def test_a_deploy_that_is_undone_before_it_takes_over_is_undone_once(store, owner):
    deployed, undoing = Process(store, 2), Process(store, 1)
    assert (deployed.take(), undoing.take()) == (2, 1)
    undoing.edit_by_api(9)
    assert Process(store, 1).take() == 9


def test_an_old_standby_with_a_folder_of_its_own_undoes_no_deploy(store, owner):
    old = Process(store, 1)
    assert (Process(store, 2).take(), old.take(), old.read(1).take()) == (2, 2, 2)
    assert old.read(3).take() == 3


def test_a_takeover_undoes_no_edit_though_the_folders_version_is_no_longer_kept(store, owner):
    standby = Process(store, 1)
    owner.read(2).take()
    for hardiness in range(99 - ALWAYS_KEPT, 100):
        owner.edit_by_api(hardiness)
    owner.versions.prune(time.time(), 0)
    assert (standby.take(), standby.read(2).take()) == (99, 99)


def test_a_save_while_a_standby_loads_does_not_make_its_files_an_edit(store, owner):
    standby = Process(store, 1, while_loading=lambda: owner.read(2).take())
    owner.edit_by_api(9)
    assert (standby.take(), standby.read(2).take()) == (9, 9)


@pytest.mark.parametrize("later", [3, 1])
def test_a_shard_that_is_slow_to_take_a_save_undoes_no_later_one(owner, south, later):
    south.take()
    south.read(2)
    assert (owner.read(2).take(), owner.read(later).take()) == (2, later)
    owner.edit_by_api(9)
    assert (south.take(), south.read(later).take()) == (9, 9)


def test_a_shard_that_gets_a_deploy_late_undoes_no_edit_made_since(owner, south):
    south.take()
    owner.read(2).take()
    owner.edit_by_api(50, write=True)
    assert south.read(2).take() == 50


def test_going_back_to_files_that_another_shard_once_had_is_an_edit(owner, south):
    south.take()
    assert (owner.read(2).take(), owner.read(3).take(), south.read(2).take()) == (2, 3, 2)


@pytest.mark.parametrize("written", [[1], [1, 50]])
def test_a_shard_that_gets_a_deploy_after_its_rollback_does_not_bring_it_back(
    owner, south, written
):
    south.take()
    owner.read(2).take()
    for hardiness in written:
        owner.edit_by_api(hardiness, write=True)
        owner.read(hardiness).take()
    assert south.read(2).take() == written[-1]
