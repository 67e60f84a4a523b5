"""The studio's own routes, on real shards."""

import pytest

from benchmarks.processes import ShardProcess
from tests.live.waiting import until
from tests.studio.standoff import WORLD, write_standoff

EVERYWHERE = {"left": 0, "top": 0, "right": 1e6, "bottom": 1e6, "after_tick": 2**40}
BOLDER = {"world.yaml": WORLD.replace("k=0.2", "k=30")}


@pytest.fixture
def file(tmp_path):
    return write_standoff(tmp_path / "world")


@pytest.fixture
def shard(tmp_path, file, stack):
    return stack.enter_context(ShardProcess(tmp_path, file))


def look(shard, **questions):
    while "rebuilding" in (answers := shard.ask("POST", "/studio/look", questions)):
        pass
    return answers


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_the_past_is_just_as_it_was_seen_in_whatever_order_it_is_asked_for(
    tmp_path, file, stack, request, store
):
    options = ("--redis", request.getfixturevalue("redis").url) if store == "redis" else ()
    shard = stack.enter_context(ShardProcess(tmp_path, file, *options))
    shard.ask("PATCH", "/clock", {"speed": 10})
    (wolf,), seen = shard.ask("GET", "/npcs", archetype="wolf")["npcs"], []
    for method, path, body in (
        ("PUT", f"/npcs/{wolf['id']}/possession", {"to": {"x": 100, "y": 5}}),
        ("POST", "/personalities/timid/action", {"action": "stroll"}),
        ("POST", "/studio/bots", {"x": 60, "y": 15}),
        ("PATCH", "/content", {"files": BOLDER}),
        ("DELETE", f"/npcs/{wolf['id']}/possession", None),
    ):
        shard.ask(method, path, body)
        later = shard.ask("GET", "/status")["tick"] + 150
        await until(lambda: shard.ask("GET", "/status")["tick"] > later, 60)  # noqa: B023
        seen.append(look(shard, scene=EVERYWHERE, theatre=True))
    shard.ask("PATCH", "/clock", {"speed": 1})
    for then in (seen[it] for it in (3, 4, 0, 2, 1, 4)):
        assert look(shard, tick=then["tick"], scene=EVERYWHERE, theatre=True) == then
    dossier = look(shard, tick=seen[1]["tick"], followed=wolf["id"], dossier=True)["dossier"]
    assert (dossier["is_a_decision"], dossier["why"]["possessed"]) == (True, True)


async def test_an_edit_is_written_to_the_folder_only_if_asked_and_is_then_one_version(shard, file):
    assert shard.ask("PATCH", "/content", {"files": BOLDER})["written"] == []
    assert file.read_text() == WORLD

    files = {"world.yaml": BOLDER["world.yaml"] + "include: more/a.yaml", "more/a.yaml": "name: A"}
    assert len(shard.ask("PATCH", "/content", {"files": files, "write": True})["written"]) == 2
    assert file.read_text() == files["world.yaml"]
    (file.parent / "more" / "a.yaml").write_text("name: B")
    await until(lambda: shard.ask("GET", "/content")["versions"][-1]["cause"] == "files", 60)
    assert len(shard.ask("GET", "/content")["versions"]) == 4
    assert "k=30" in shard.ask("GET", "/content/4")["files"]["world.yaml"]


async def test_nothing_is_written_over_a_save_that_was_refused_or_outside_the_folder(shard, file):
    (outside := file.parent.parent / "other.yaml").write_text("name: Secret")
    (file.parent / "link.yaml").symlink_to(outside)
    for name in ("../other.yaml", "link.yaml", "run.sh"):
        edit = {"files": {name: "name: Secret"}, "write": True}
        assert shard.api.patch("/api/content", json=edit).status_code == 422

    file.write_text(half_done := WORLD + "half done: [")
    await until(lambda: shard.ask("GET", "/content")["refused"], 60)
    answer = shard.api.patch("/api/content", json={"files": BOLDER, "write": True})
    assert (answer.status_code, file.read_text()) == (409, half_done)
    assert shard.api.post("/api/content/1/rollback", json={"based_on": 9}).status_code == 409
    assert len(shard.ask("GET", "/content")["versions"]) == 1


def test_a_curve_of_the_library_is_bent_in_the_worlds_own_file_and_no_stranger_may_ask(shard):
    numbers = {"start": 30, "end": 5}
    bend = {"brain": "orc", "value": "led", "index": 0, "numbers": numbers}
    checked = shard.ask("POST", "/studio/draft", {"bend": bend})
    added = "      led: linear(leader_distance, start=30, end=5) if in_squad else 0.5\n"
    assert checked["files"] == {
        "world.yaml": WORLD.replace("    actions:\n", f"{added}    actions:\n")
    }

    for route in ("look", "pulse", "draft", "trial", "bots"):
        answer = shard.api.post(f"/api/studio/{route}", json={}, headers={"Authorization": ""})
        assert answer.status_code == 401


async def test_a_draft_is_merged_by_its_own_base_and_keeps_the_files_mark_and_line_ends(
    shard, file
):
    def as_on_windows(text):
        return text.replace("\n", "\r\n").encode("utf-8-sig")

    theirs, ours = WORLD.replace("own notes", "other notes"), BOLDER["world.yaml"]
    file.write_bytes(as_on_windows(theirs))
    await until(lambda: len(shard.ask("GET", "/content")["versions"]) == 2, 60)
    checked = shard.ask("POST", "/studio/draft", {"files": BOLDER, "bases": {"world.yaml": WORLD}})
    assert (checked["clashes"], checked["mistakes"]) == ({}, [])
    shard.ask("PATCH", "/content", {"files": checked["files"], "write": True})
    assert file.read_bytes() == as_on_windows(ours.replace("own notes", "other notes"))

    renamed = {"files": {"world.yaml": WORLD.replace("id: standoff", "id: another")}}
    checked = shard.ask("POST", "/studio/draft", renamed | {"bases": checked["texts"]})
    assert [(it["line"], "`id`" in it["message"]) for it in checked["mistakes"]] == [(2, True)]


async def test_a_rollback_is_written_across_a_change_of_map_file(shard, file):
    for number, name in enumerate(("one.txt", "two.txt"), start=2):
        (file.parent / name).write_text(("." * 200 + "\n") * 30)
        file.write_text(WORLD.replace("{width: 200, height: 30}", name))
        await until(lambda: len(shard.ask("GET", "/content")["versions"]) == number, 60)  # noqa: B023
    shard.ask("POST", "/content/2/rollback", {"write": True})
    assert "map: one.txt" in file.read_text()
