"""Content that is valid, and makes a tick fail."""

import pytest

from benchmarks.ledger import Ledger, errand_yard
from benchmarks.tampered import CURSED_HEALTH, CURSED_PACE
from tests.live.lodging import crash, lodge
from tests.live.waiting import is_sound, more_acknowledged, ready, until
from warhost.core.errors import ConflictError
from warhost.shard.folder import Folder
from warhost.storage import fallback
from warhost.storage.fallback import MOST_IN_A_ROW, note_failure
from warhost.storage.versions import Versions
from warhost_client import join


async def has_failed(shard):
    await until(lambda: shard.process.poll() is not None, 120)
    return shard.process.returncode == 1


async def test_a_version_that_fails_twice_is_withdrawn_and_nothing_is_lost(serve, yard):
    shard = serve(faults="failing_content", watch=True)
    async with Ledger(shard, 3) as ledger:
        await more_acknowledged(ledger, 3)
        errand_yard(yard, params={"hardiness": CURSED_HEALTH})
        assert await has_failed(shard)
        assert await has_failed(shard.launch())
        await ready(shard.launch())
        await more_acknowledged(ledger, 3)
        assert await is_sound(ledger)
    content, (withdrawn,) = shard.ask("GET", "/content"), shard.logged("version withdrawn")
    assert [it["cause"] for it in content["versions"]] == ["files", "files", "fallback to 1"]
    assert content["running"] == content["versions"][0]["digest"]
    assert (withdrawn["version"], "ArithmeticError" in withdrawn["why"]) == (2, True)
    assert not shard.logged("journal set aside")


async def test_a_failure_in_a_players_command_is_not_held_against_the_content(
    serve, tmp_path, yard
):
    shard = serve("--data", tmp_path / "data", faults="failing_command")
    async with join(shard.ws, "Mallory", reconnect_for=0) as mallory:
        mallory.steer(CURSED_PACE, 0)
        assert await has_failed(shard)
    assert lodge(yard, tmp_path / "data").store.value(fallback.FAILURE) is None


def hardiness_after(failures, yard, data):
    shard = lodge(yard, data)
    for _ in range(failures):
        note_failure(shard.store, shard.edition.digest, ArithmeticError())
    crash(shard)
    shard = lodge(yard, data)
    assert shard.edition.digest == Versions(shard.store).latest().digest
    crash(shard)
    return shard.simulation.content.definition.archetypes["orc"].health


@pytest.fixture
def edited(yard, tmp_path):
    def edited(*healths):
        for health in healths:
            crash(lodge(errand_yard(yard, params={"hardiness": health}), tmp_path))
        return lambda failures: hardiness_after(failures, yard, tmp_path)

    return edited


def test_it_goes_back_a_few_versions_at_most_and_never_to_one_that_failed(edited):
    after = edited(*range(10, 15))
    assert [after(2) for _ in range(MOST_IN_A_ROW + 1)] == [13, 12, 11, 11]


def test_failures_far_apart_or_of_the_only_version_withdraw_nothing(edited, monkeypatch):
    assert edited(10)(2) == 10
    monkeypatch.setattr(fallback, "AGAIN_WITHIN_S", 0)
    assert edited(11)(2) == 11


def test_a_version_is_not_withdrawn_for_what_its_twin_did_before(edited):
    assert edited(10)(2) == 10
    assert edited(99, 10)(0) == 10


def test_it_does_not_go_back_to_a_version_that_an_admin_rolled_back(edited, yard, tmp_path):
    after = edited(10, 11, 999)
    versions = Versions((shard := lodge(yard, tmp_path)).store)
    versions.publish(versions.bundle(2), "rollback to 2")
    crash(shard)
    assert after(2) == 10


def test_the_files_of_a_withdrawn_version_are_not_written_over(edited, yard, tmp_path):
    assert edited(10, 11)(2) == 10
    versions, world = Versions(lodge(yard, tmp_path).store), yard / "world.yaml"
    writing = Folder(world, [world]).writing_after(versions.bundle(1), versions.has_file)
    with pytest.raises(ConflictError, match="Mend or undo it"), writing:
        pass


def test_a_failure_in_sending_is_not_held_against_the_content(host, monkeypatch):
    shard = host("map: {width: 20, height: 20}")
    monkeypatch.setattr("warhost.shard.dispatch.Dispatch.send_snapshots", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        shard.tick()
    assert not shard.tally.is_simulating
