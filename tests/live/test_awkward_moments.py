"""Requests that meet a failure, an outage or a stop halfway."""

import asyncio
import time
from unittest.mock import Mock

import pytest

from benchmarks.ledger import token_for
from tests.live.lodging import crash, lodge, log_in, save
from tests.live.running import running
from tests.shard.sockets import Socket, run
from warhost.api.routes import backend
from warhost.storage.store import EVENTS, VERSIONS, StoreError
from warhost.storage.versions import Versions
from warhost_protocol.messages import Close

ADA = {"account": "u1", "character": "Ada"}


@pytest.fixture
def shard(yard, tmp_path):
    return lodge(yard, tmp_path)


async def test_an_edit_just_as_a_tick_fails_saves_no_part_of_that_tick(
    shard, yard, tmp_path, caplog
):
    async def edit():
        shard.minutes.keep("edited", True)
        await host.keeper.saved()

    async def give_the_store_time():
        await asyncio.sleep(0)
        time.sleep(0.2)  # noqa: ASYNC251

    def fail_midway():
        shard.world.bodies["health"] /= 2
        tasks.extend(map(asyncio.create_task, (edit(), give_the_store_time())))
        raise ArithmeticError

    async with running(shard) as host:
        tasks, shard.simulation.agents.watch_players = [], fail_midway
        with pytest.raises(ArithmeticError):
            await host.ended
        assert host.unreadiness == "it has stopped"
        assert not tasks[0].done()
    assert lodge(yard, tmp_path).world.tick < shard.world.tick
    assert "journal set aside" not in caplog.text


async def test_an_edit_that_fails_midway_ends_the_shard_and_is_not_kept(
    shard, yard, tmp_path, caplog
):
    npc = int(shard.world.bodies["id"][1])
    async with running(shard) as host:
        shard.simulation.hold = lambda commands, hold=shard.simulation.hold: (hold(commands), 1 / 0)
        answer = await host.api.post(f"/bodies/{npc}/teleport", json={"x": 100, "y": 50})
        assert (answer.status_code, shard.world.spot_of(npc)) == (500, (100, 50))
        with pytest.raises(ZeroDivisionError):
            await host.ended
    assert lodge(yard, tmp_path).world.spot_of(npc) != (100, 50)
    assert "journal set aside" not in caplog.text


async def test_requests_that_wait_are_answered_as_soon_as_it_stops(shard):
    async with running(shard) as host:
        await host.api.patch("/clock", json={"paused": True})
        latest = (await host.api.get("/events")).json()["after"]
        poll = host.api.get("/events", params={"after": latest, "wait": 10})
        waiting = asyncio.gather(poll, host.api.post("/clock/step", json={"ticks": 100}))
        while not shard.tempo.is_stepping:
            await host.clock.lull()
        host.stop.set()
        answers = [*await waiting, await host.api.get("/events")]
    assert {(it.status_code, "has stopped" in it.text) for it in answers} == {(503, True)}


async def test_a_spawn_just_as_it_stops_is_saved_with_its_event(shard, yard, tmp_path):
    async with running(shard) as host:
        shard.switch = lambda *new, switch=shard.switch: (switch(*new), host.stop.set())
        spawn = {"faction": "orcs", "x": 100, "y": 50, "units": {"orc": 2}}
        assert (await host.api.post("/npcs", json=spawn)).status_code == 200
    again = lodge(yard, tmp_path)
    assert len(again.edition.summoned) == again.store.last(EVENTS) == 1


async def test_an_outfit_that_was_refused_in_an_outage_is_not_made_after_it(shard, monkeypatch):
    async with running(shard) as host:
        with monkeypatch.context() as outage:
            outage.setattr(backend, "LONGEST_WAIT_S", 0.3)
            outage.setattr(shard.store, "claim", Mock(side_effect=StoreError("down")))
            answer = await host.api.put("/character", json=ADA | {"stats": {"rank": 9}})
        assert (answer.status_code, len(shard.registry.busy)) == (503, 1)
        while shard.registry.busy:
            await host.clock.lull()
        await host.keeper.saved()
        assert (await host.api.get("/character", params=ADA)).status_code == 404


@pytest.mark.parametrize(("terms", "status"), [({}, 200), ({"based_on": 1}, 409)])
async def test_an_edit_that_another_shard_overtakes_never_undoes_that_one(shard, terms, status):
    def let_another_in(change, write=shard.store.write):
        if VERSIONS in change.appends:
            shard.store.write = write
            versions.publish(versions.bundle(1).edited({"notes.yaml": b"{}"}, {}), "api")
        return write(change)

    versions, shard.store.write = Versions(shard.store), let_another_in
    async with running(shard) as host:
        answer = await host.api.patch("/content", json={"params": {"hardiness": 77}, **terms})
        latest = versions.bundle(versions.latest().number)
    assert (answer.status_code, "notes.yaml" in latest.files) == (status, True)
    assert latest.params == ({"hardiness": 77} if status == 200 else {})


def test_a_login_is_not_starved_by_writes_that_leave_the_store_no_idle_tick(shard):
    shard.on_chores = lambda: None
    ada = Socket(shard, token=token_for("Ada"))
    for count in range(6):
        shard.minutes.keep("edits", count)
        shard.cut()
        shard.tick()
        shard.do_chores()
    assert ada.welcome["name"] == "Ada"


def test_a_second_login_that_goes_before_its_welcome_leaves_the_first_able_to_resume(
    shard, yard, tmp_path
):
    first, shard.on_chores = log_in(shard, "Ada"), lambda: None
    second = log_in(shard, "Ada")
    shard.registry.touch(first.session.avatar)  # which puts the welcome off by a batch
    shard.do_chores()
    second.session.close(Close.LEFT, "left")
    save(shard)
    save(shard)
    crash(shard)
    again = Socket(shard := lodge(yard, tmp_path), resume=first.welcome["resume"])
    run(shard, 0.2)
    assert (again.errors, again.id) == ([], first.id)
