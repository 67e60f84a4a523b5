import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from benchmarks.ledger import errand_yard
from tests.games import write_world
from tests.live.lodging import completed, crash, earn, lodge, log_in, save, snapshot
from tests.servers import warhost
from tests.shard.sockets import Socket, run
from warhost.core.errors import UserError
from warhost.directing.edits import Remove, Teleport
from warhost.shard.minutes import MOST_UNSAVED_BEATS
from warhost.simulation import Simulation
from warhost.storage import playback, shelf
from warhost.storage.location import StoreLocation
from warhost.storage.playback import Playback
from warhost.storage.recovery import ATTEMPTS
from warhost.storage.shelf import Retention, Shelf
from warhost.storage.sqlite import SqliteStore
from warhost.storage.store import CHUNKS, EVENTS, JOURNAL, StoreError
from warhost.storage.versions import Versions
from warhost.world.bodies import State

FIXTURES = Path(__file__).parent / "fixtures"
LAIR = """
    id: lair
    map: {width: 80, height: 40}
    landmarks: {Keep: {at: [20, 20]}, Town: {at: [70, 20]}}
    players: {start: Keep}
    sites: {Keep: {owner: red, falls_after: 2s}}
    archetypes: {boss: {extends: dummy, health: 30}}
    spawns: [{faction: red, at: Keep, units: {boss: 1}, respawn: 1m}]
    factions: {blue: {base: Town}}
"""


@pytest.fixture(params=["replayed", "set aside"])
def either_way(request, monkeypatch):
    """Call it after a crash: in the second case, the next start is of another build."""
    other = request.param == "set aside"
    return lambda: other and monkeypatch.setattr(playback, "this_build", lambda: "another")


def test_a_respawn_timer_and_a_sites_owner_persist(tmp_path, either_way):
    world = write_world(tmp_path / "world", LAIR.replace("falls_after: 2s", "falls_after: 2m"))
    shard = lodge(world, tmp_path)
    ada = log_in(shard, "Ada")
    ada.send(type="use", target=int(shard.world.bodies[0].id))
    run(shard, 15)
    died_tick = shard.world.lives[0].died_tick
    assert 0 < died_tick < shard.world.tick
    crash(shard)
    either_way()
    again = lodge(world, tmp_path)
    while again.world.bodies[0].state != State.ALIVE:
        again.tick()
    assert again.world.tick == pytest.approx(died_tick + 1200, abs=4)
    crash(again)

    world = write_world(world, LAIR)
    shard = lodge(world, tmp_path / "other")
    log_in(shard, "Ada")
    run(shard, 6)
    assert shard.simulation.strategy.theatre.sites.owners.tolist() == [-1]
    crash(shard)
    again = lodge(world, tmp_path / "other")
    assert again.simulation.strategy.theatre.sites.owners.tolist() == [-1]


def test_a_restart_is_exact(yard, tmp_path):
    shard = lodge(yard, tmp_path)
    earn(shard, log_in(shard, "Ada"))
    snapshot(shard)
    earn(shard, Socket(shard, name="Bo"))
    save(shard)
    bodies, tick = shard.world.bodies.tolist(), shard.world.tick
    crash(shard)
    again = lodge(yard, tmp_path)
    assert (again.world.tick, again.world.bodies.tolist()) == (tick, bodies)


def test_a_hook_in_a_paused_world_finds_bodies_where_they_are_and_so_does_its_replay(tmp_path):
    trap = {"on": "entered", "place": "Far", "who": "players"}
    trap["do"] = {"health": 0.5, "to": "enemies", "within": 8}
    shard = lodge(yard := errand_yard(tmp_path / "yard", hooks={"trap": trap}), tmp_path)
    ada, orc = log_in(shard, "Ada"), next(it for it in shard.world.bodies if it.health == 40)
    shard.obey([Teleport(int(orc.id), 112, 30)])
    snapshot(shard)
    shard.obey([Teleport(ada.id, 110, 30)])
    save(shard)
    crash(shard)
    assert orc.health == 20
    assert lodge(yard, tmp_path).world.bodies.tolist() == shard.world.bodies.tolist()


@pytest.mark.parametrize("interruption", [SystemExit, KeyboardInterrupt, StoreError])
def test_starts_that_are_interrupted_are_no_crashes(
    yard, tmp_path, monkeypatch, caplog, interruption
):
    run(shard := lodge(yard, tmp_path), 3)
    save(shard)
    crash(shard)
    with monkeypatch.context() as patch:
        patch.setattr(Playback, "catch_up", Mock(side_effect=interruption))
        for _ in range(3):
            with pytest.raises(interruption):
                lodge(yard, tmp_path)
    assert lodge(yard, tmp_path).world.bodies.tolist() == shard.world.bodies.tolist()
    assert "journal set aside" not in caplog.text


def test_a_start_that_meets_an_outage_waits_to_say_that_it_was_no_crash(
    yard, tmp_path, monkeypatch
):
    def go_down(playback):
        refusals.extend([StoreError("down")] * 2)
        raise StoreError("down")

    def write(store, change, write=SqliteStore.write):
        if refusals:
            raise refusals.pop()
        return write(store, change)

    run(shard := lodge(yard, tmp_path), 1)
    save(shard)
    crash(shard)
    refusals = []
    monkeypatch.setattr(Playback, "catch_up", go_down)
    monkeypatch.setattr(SqliteStore, "write", write)
    with pytest.raises(StoreError):
        lodge(yard, tmp_path)
    with closing(StoreLocation("main", tmp_path, None).open("yard", False)) as store:
        assert store.value(ATTEMPTS) == b"0"


def test_nothing_is_told_before_it_is_saved(yard, tmp_path):
    shard = lodge(yard, tmp_path)
    ada = log_in(shard, "Ada")
    earn(shard, ada)
    shard.on_chores, heard = lambda: None, len(ada.received)
    for _ in range(40):
        ada.send(type="talk", giver="Crier")
        run(shard, 0.5)
        for offer in ada.of_type("told")[-1]["offers"]:
            ada.send(type="quest", do="accept", id=offer["id"])
    for quest in shard.simulation.story.quests.book.quests:
        ada.send(type="quest", do="accept", id=quest)
    again = Socket(shard, resume=ada.welcome["resume"])
    run(shard, 3)
    assert not {it["type"] for it in ada.received[heard:]} & {"quest", "news", "marker"}
    assert again.received == []
    shard.do_chores()
    shard.on_chores = shard.do_chores
    run(shard, 0.2)
    assert again.welcome["purse"]["gold"] > completed(ada)[0]["purse"]["gold"]
    assert again.of_type("news")


def test_a_shard_that_cannot_save_stands_still_in_the_end(yard, tmp_path):
    shard = lodge(yard, tmp_path)
    ada = log_in(shard, "Ada")
    shard.on_chores = lambda: None
    run(shard, 70)
    assert shard.world.tick == pytest.approx(MOST_UNSAVED_BEATS, abs=5)
    ada.send(type="stop")
    shard.tick()
    assert (ada.errors, ada.closed) == (["unavailable"], None)
    shard.do_chores()
    shard.on_chores = shard.do_chores
    run(shard, 1)
    assert shard.world.tick > MOST_UNSAVED_BEATS + 10


def test_a_character_keeps_all_that_it_has_between_logins_and_a_guest_does_not(yard, tmp_path):
    shard = lodge(yard, tmp_path)
    ada, guest = log_in(shard, "Ada", **{"class": "tank"}), Socket(shard, name="Bo")
    reward = earn(shard, ada)
    shard.obey([Teleport(it.id, 5 + n, 55) for n, it in enumerate((ada, guest))])
    run(shard, 11)
    for socket in (ada, guest):
        socket.send(type="leave")
    run(shard, 0.2)
    assert (shard.roster.by_id, len(shard.store.census().characters)) == ({}, 1)
    again = log_in(shard, "Ada")
    assert (again.welcome["purse"], again.me["archetype"]) == (reward["purse"], "knight")
    assert (again.me["x"], again.me["y"]) == pytest.approx((5, 55), abs=0.5)
    assert log_in(shard, "Cy").welcome["purse"] == {}


def test_a_quest_is_not_paid_again_after_a_crash_or_a_new_login(tmp_path, either_way):
    yard = errand_yard(tmp_path / "yard")
    (yard / "world.yaml").write_text((yard / "world.yaml").read_text().replace('"8s"', '"1h"'))
    shard = lodge(yard, tmp_path)
    ada = log_in(shard, "Ada")
    ada.send(type="talk", giver="Crier")
    while not shard.simulation.story.quests.book.quests:
        shard.tick()
    snapshot(shard)
    reward = earn(shard, ada)
    crash(shard)
    either_way()
    again = lodge(yard, tmp_path)
    ada = Socket(again, resume=ada.welcome["resume"])
    ada.send(type="quest", do="accept", id=reward["id"])
    run(again, 3)
    assert (ada.errors, ada.welcome["purse"], completed(ada)) == (
        ["already_taken"],
        reward["purse"],
        [],
    )


def test_progress_that_names_removed_content_is_kept_dormant(tmp_path):
    classes = {"start": "Fort", "classes": {"monk": "cleric"}}
    yard = errand_yard(tmp_path / "yard", players=classes)
    shard = lodge(yard, tmp_path)
    ada = log_in(shard, "Ada", **{"class": "monk"})
    reward = earn(shard, ada)
    crash(shard)
    errand_yard(yard, quests={}, givers={}, spawns=[], factions={})
    bare = lodge(yard, tmp_path)
    ada = log_in(bare, "Ada")
    assert (ada.me["archetype"], ada.welcome["sheet"]["class"]) == ("adventurer", "monk")
    assert ada.welcome["reputation"] == reward["reputation"] == {"town": 1}
    crash(bare)
    whole = lodge(errand_yard(yard, players=classes), tmp_path)
    assert log_in(whole, "Ada").me["archetype"] == "cleric"


def spoil(path, log, number):
    with closing(sqlite3.connect(path)) as db, db:
        where = "WHERE log = ? AND number = ?"
        (data,) = db.execute(f"SELECT data FROM entries {where}", (log, number)).fetchone()
        spoilt = data[: len(data) // 2] + b"rot" + data[len(data) // 2 + 3 :]
        db.execute(f"UPDATE entries SET data = ? {where}", (spoilt, log, number))
    return spoilt


def test_a_damaged_snapshot_falls_back_to_the_one_before_and_is_left_alone(yard, tmp_path, caplog):
    shard = lodge(yard, tmp_path)
    for _ in range(2):
        run(shard, 5)
        snapshot(shard)
    bodies = shard.world.bodies.tolist()
    crash(shard)
    spoilt = spoil(tmp_path / "shard.sqlite", CHUNKS, 3)
    again = lodge(yard, tmp_path)
    assert (again.world.tick, again.world.bodies.tolist()) == (200, bodies)
    assert [it.snapshot for it in caplog.records if it.message == "damaged snapshot"] == [3]
    run(again, 1)
    snapshot(again)
    assert again.store.read(CHUNKS, 2, 1)[0].data == spoilt
    crash(again)
    for number in (1, 2, 4):
        spoil(tmp_path / "shard.sqlite", CHUNKS, number)
    with pytest.raises(UserError, match="no sound snapshot"):
        lodge(yard, tmp_path)


def test_a_damaged_journal_loses_no_character(yard, tmp_path):
    shard = lodge(yard, tmp_path)
    reward = earn(shard, log_in(shard, "Ada"))
    crash(shard)
    spoil(tmp_path / "shard.sqlite", JOURNAL, 2)
    assert log_in(lodge(yard, tmp_path), "Ada").welcome["purse"] == reward["purse"]


def test_history_is_bounded_by_age_and_bytes_and_two_sound_snapshots_stay(
    yard, tmp_path, monkeypatch
):
    shard = lodge(yard, tmp_path)
    ada, store = log_in(shard, "Ada"), shard.store
    for _ in range(8):
        earn(shard, ada)
        snapshot(shard)
    stand, events = Shelf(store), store.span(EVENTS)
    stand.prune(Retention())
    assert len(stand.kept()) == 9

    most = sum(it.size for it in stand.kept()) // 2
    stand.prune(Retention(most_bytes=most))
    stored = sum(len(it.data) for log in (CHUNKS, JOURNAL, EVENTS) for it in store.entries(log))
    assert (most / 2 < stored <= most, store.span(EVENTS)) == (True, events)

    stand.damaged.add(stand.kept()[-1].number)
    now = time.time()
    monkeypatch.setattr(shelf.time, "time", lambda: now + 8 * 86400)
    stand.prune(Retention())
    assert [it.number for it in stand.kept()] == [7, 8, 9]
    assert store.span(JOURNAL).start == stand.kept()[0].position.batch
    assert store.span(EVENTS).start > 1


def test_another_worlds_or_shards_data_is_refused(yard, tmp_path):
    crash(lodge(yard, tmp_path))
    for arguments, reason in [
        (["skirmish"], "holds the world 'yard', not 'skirmish'"),
        ([yard, "--shard", "north"], "holds the shard 'main', not 'north'"),
    ]:
        finished = warhost("serve", *arguments, "--data", tmp_path, "--port", 0)
        assert (finished.returncode, reason in finished.stderr) == (1, True)


def test_two_servers_cannot_share_a_folder_and_the_first_says_where_it_is(serve, yard, tmp_path):
    first, folder = serve(), tmp_path / "warhost" / "yard" / "main"
    assert f"Data:   {folder}" in first.log.read_text()
    second = warhost("serve", yard, "--data", folder, "--port", 0)
    assert (second.returncode, "another server is using" in second.stderr) == (1, True)
    assert first.readiness() == {"status": "ready"}


def test_a_world_saved_in_format_1_opens_whole(tmp_path):
    """Every release must open this fixture, so it is never made again."""
    shutil.copy(FIXTURES / "format-1.backup", tmp_path)
    expected = json.loads((FIXTURES / "format-1.json").read_text())
    assert warhost("restore", tmp_path / "format-1.backup", "--data", tmp_path).returncode == 0
    shard = lodge(FIXTURES / "format-1", tmp_path)
    simulation = shard.simulation
    assert shard.world.tick == expected["tick"]
    assert simulation.story.feed.items == expected["news"]
    assert simulation.strategy.theatre.sites.owners.tolist() == expected["owners"]
    alive = shard.world.bodies[shard.world.bodies["state"] == State.ALIVE][
        ["id", "x", "y", "health"]
    ]
    assert [list(it) for it in alive.tolist()] == expected["bodies"]
    assert [json.loads(it.data) for it in shard.store.entries(EVENTS)] == expected["events"]
    for name, told in expected["characters"].items():
        welcome = log_in(shard, name).welcome
        assert {it: welcome[it] for it in ("purse", "reputation", "sheet")} == told
    run(shard, 30)
    assert shard.world.tick > expected["tick"] + 590


def test_a_fault_in_taking_up_an_edit_leaves_the_old_content_running(yard, tmp_path, monkeypatch):
    crash(shard := lodge(yard, tmp_path))
    succeed, old = Simulation.succeed, shard.simulation.content.definition.fingerprint

    def faulty(self, *before):
        assert self.content.definition.fingerprint == old
        return succeed(self, *before)

    monkeypatch.setattr(Simulation, "succeed", faulty)
    again = lodge(errand_yard(yard, params={"hardiness": 9}), tmp_path)
    assert again.edition == shard.edition
    assert earn(again, log_in(again, "Ada"))["purse"]


def test_edits_fall_on_the_same_bodies_when_the_journal_is_set_aside(yard, tmp_path, either_way):
    spawns = [
        {"faction": "town", "at": it, "units": {"villager": 2}, "respawn": "never"}
        for it in ("Far", "Dock")
    ]
    for count in range(3):
        shard = lodge(errand_yard(yard, spawns=spawns[:count]), tmp_path)
        run(shard, 1)
        if count < 2:
            crash(shard)
    ada, far = log_in(shard, "Ada"), shard.world.bodies["id"][shard.world.bodies["x"] > 90]
    shard.obey([Teleport(ada.id, 5, 55), *map(Remove, far.tolist())])
    save(shard)
    living = shard.world.bodies["id"][shard.world.bodies["state"] == State.ALIVE].tolist()
    crash(shard)
    either_way()
    bodies = lodge(yard, tmp_path).world.bodies
    assert bodies["id"][bodies["state"] == State.ALIVE].tolist() == living
    assert (len(far), bodies[-1].x, bodies[-1].y) == (2, 5, 55)


def test_versions_outlast_the_history_that_ran_on_them_and_files_count_when_they_change(
    yard, tmp_path, monkeypatch
):
    versions = Versions(lodge(yard, tmp_path).store)
    first, now = versions.bundle(1), time.time() + 8 * 86400
    monkeypatch.setattr(time, "time", lambda: now)
    edits = [first.edited({}, {"hardiness": it}) for it in range(1, 26)]
    for bundle in edits:
        versions.publish(bundle, "api")
    versions.prune(now - 7 * 86400, 10**9)
    assert versions.bundle_of(first.digest) == first
    assert versions.take_files(first, now) is None
    assert versions.take_files(edits[3], now).number == 27
    versions.prune(now + 1, 10**9)
    assert [it.number for it in versions.listed()] == list(range(8, 28))
