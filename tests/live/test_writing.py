"""Edits that are written to the world's folder, and writes that fail."""

import os
import time
from errno import EBUSY, EIO
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.live.lodging import lodge
from tests.live.running import running
from tests.live.waiting import until
from warhost.content.bundles import read_bundle
from warhost.core.errors import UserError
from warhost.core.files import Disk, draft_of, writing_after
from warhost.shard.host import Watch
from warhost.shard.workshop import Files
from warhost.storage.store import VERSIONS, StoreError


@pytest.fixture
def shard(yard, tmp_path):
    return lodge(yard, tmp_path)


async def test_an_edit_that_the_store_refuses_is_not_written_to_the_folder(shard, yard):
    def refuse_versions(change, write=shard.store.write):
        if VERSIONS in change.appends:
            raise StoreError("down")
        return write(change)

    text, shard.store.write = (file := yard / "world.yaml").read_text(), refuse_versions
    async with running(shard, watch=Watch(Files(str(file), {}), [file], False)) as host:
        edit = {"files": {"world.yaml": text.replace("Look", "Peek")}, "write": True}
        assert (await host.api.patch("/content", json=edit)).status_code == 503
    assert (list(yard.iterdir()), file.read_text()) == ([file], text)


async def test_a_save_in_the_folder_while_an_edit_is_stored_is_not_written_over(shard, yard):
    def save_meanwhile(change, write=shard.store.write):
        if VERSIONS in change.appends:
            file.write_text(text.replace("Look", "Squint"))
        return write(change)

    text, shard.store.write = (file := yard / "world.yaml").read_text(), save_meanwhile
    async with running(shard, watch=Watch(Files(str(file), {}), [file], False)) as host:
        edit = {"files": {"world.yaml": text.replace("Look", "Peek")}, "write": True}
        answer = (await host.api.patch("/content", json=edit)).json()
    assert (answer["written"], "Squint" in file.read_text()) == ([], True)
    assert answer["write_failed"] == "world.yaml was saved there meanwhile"


@pytest.mark.parametrize("stuck", ["world.yaml", "more.yaml"])
async def test_an_edit_with_a_file_that_cannot_be_replaced_is_live_and_writes_none(
    shard, yard, monkeypatch, stuck
):
    def replace(draft, path, replace=Path.replace):
        if path.name == stuck:
            raise OSError(EBUSY, "it is a mount")
        replace(draft, path)

    text = (file := yard / "world.yaml").read_text()
    async with running(shard, watch=Watch(Files(str(file), {}), [file], False)) as host:
        monkeypatch.setattr(Path, "replace", replace)
        files = {"world.yaml": text.replace("{", '{"include": "more.yaml",', 1), "more.yaml": "{}"}
        answer = (await host.api.patch("/content", json={"files": files, "write": True})).json()
    assert (answer["version"]["digest"], answer["written"]) == (shard.edition.digest, [])
    assert answer["write_failed"] == f"cannot write {yard / stuck}: it is a mount"
    assert (list(yard.iterdir()), file.read_text()) == ([file], text)


async def test_an_edit_that_could_not_be_written_can_be_saved_by_hand_after_another(
    shard, yard, monkeypatch
):
    text = (file := yard / "world.yaml").read_text()
    async with running(shard, watch=Watch(Files(str(file), {}), [file], False)) as host:
        monkeypatch.setattr(Path, "replace", Mock(side_effect=OSError(EBUSY, "it is a mount")))
        digests = []
        for word in ("Peek", "Squint"):
            edit = {"files": {"world.yaml": text.replace("Look", word)}, "write": True}
            answer = (await host.api.patch("/content", json=edit)).json()
            assert answer["write_failed"]
            digests.append(answer["version"]["digest"])
        file.write_text(text.replace("Look", "Peek"))
        await until(lambda: shard.edition.digest != digests[1])
    assert shard.edition.digest == digests[0]


def params_once_the_folder_is_read(host, file):
    versions = host.reloader.versions
    versions.take_files(read_bundle(file, {}, Disk())[0], time.time())
    return versions.bundle(versions.latest().number).params


async def test_a_write_that_works_at_the_second_try_undoes_no_param(shard, yard, monkeypatch):
    text = (file := yard / "world.yaml").read_text()
    edit = {"files": {"world.yaml": text.replace("Look", "Peek")}, "write": True}
    async with running(shard, watch=Watch(Files(str(file), {}), [file], False)) as host:
        await host.api.patch("/content", json={"params": {"hardiness": 77}})
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", Mock(side_effect=OSError(EBUSY, "it is a mount")))
            assert (await host.api.patch("/content", json=edit)).json()["write_failed"]
        assert (await host.api.patch("/content", json=edit)).json()["written"]
        assert params_once_the_folder_is_read(host, file) == {"hardiness": 77}


async def test_a_written_file_that_the_world_does_not_use_undoes_no_param(shard, yard):
    text = (file := yard / "world.yaml").read_text()
    files = {"world.yaml": text.replace("Look", "Peek"), "spare.yaml": "{}"}
    async with running(shard, watch=Watch(Files(str(file), {}), [file], False)) as host:
        edit = {"files": files, "params": {"hardiness": 77}, "write": True}
        assert len((await host.api.patch("/content", json=edit)).json()["written"]) == 2
        assert params_once_the_folder_is_read(host, file) == {"hardiness": 77}


def write_as_one(file):
    with writing_after({file: b"new"}):
        pass


def write_by_draft(file):
    with draft_of(file) as draft:
        draft.write_bytes(b"new")


@pytest.mark.parametrize("write", [write_as_one, write_by_draft])
def test_a_file_that_is_replaced_keeps_its_owner_and_mode(tmp_path, write):
    (file := tmp_path / "file").touch(0o600)
    if os.geteuid() == 0:
        os.chown(file, 1234, 4321)
    was = file.stat()
    write(file)
    now = file.stat()
    assert (now.st_uid, now.st_gid, now.st_mode) == (was.st_uid, was.st_gid, was.st_mode)
    assert file.read_bytes() == b"new"


def test_a_disk_that_fails_between_two_files_names_the_one_left_written(tmp_path, monkeypatch):
    def replace_once(draft, path, replace=Path.replace):
        monkeypatch.setattr(Path, "replace", Mock(side_effect=OSError(EIO, "it has failed")))
        replace(draft, path)

    (first := tmp_path / "first").write_text("old")
    monkeypatch.setattr(Path, "replace", replace_once)
    writing = writing_after({first: b"new", tmp_path / "second": b"new"})
    with pytest.raises(UserError, match="first cannot be put back: it has failed"), writing:
        pass
