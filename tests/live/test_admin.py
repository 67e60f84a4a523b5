"""One real Greenvale, edited through its API."""

import asyncio
import re
import time

import pytest

from benchmarks.ledger import token_for
from benchmarks.processes import BACKEND_TOKEN, ShardProcess
from tests.conftest import ROOT
from tests.live.waiting import restarted, until
from warhost_client import join

AS_BACKEND = {"Authorization": f"Bearer {BACKEND_TOKEN}"}
WORLD = """
include: greenvale
flags: {cursed: An admin has set it}
abilities: {smite: {damage: 1 + stat(might), range: 20, cooldown: 0.5}}
archetypes:
  adventurer: {abilities: [smite, sword], stats: {might: 0}, health: 100000}
  target: {brain: sentinel, speed: 0, health: 500, recovery: 0}
"""


@pytest.fixture(scope="module")
def shard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("admin")
    (folder / "world.yaml").write_text(WORLD)
    with ShardProcess(folder, folder) as shard:
        yield shard


def one(shard, **filters):
    return shard.ask("GET", "/npcs", limit=1, **filters)["npcs"][0]


def test_npcs_are_listed_set_moved_and_removed_and_each_edit_is_audited(shard):
    first = shard.ask("GET", "/npcs", archetype="villager", limit=30)["npcs"]
    rest = shard.ask("GET", "/npcs", archetype="villager", limit=200, after=first[-1]["id"])["npcs"]
    assert len({it["id"] for it in first + rest}) == len(first + rest) == 84
    npc = first[0]["id"]
    shard.ask("PATCH", "/clock", {"paused": True})
    shard.ask("PATCH", f"/bodies/{npc}", {"health": 0.25, "flags": {"cursed": True}})
    shard.ask("POST", f"/bodies/{npc}/teleport", {"x": 222, "y": 227})
    seen = shard.ask("GET", f"/bodies/{npc}")
    assert (seen["health"], seen["flags"], seen["x"], seen["y"]) == (0.25, ["cursed"], 222, 227)
    shard.ask("DELETE", f"/npcs/{npc}")
    assert shard.api.get(f"/api/bodies/{npc}").status_code == 404
    shard.ask("PATCH", "/clock", {"paused": False})
    audited = [it for it in shard.events() if it["kind"] == "edit"][-5:]
    assert [it["action"] for it in audited] == ["clock", "set", "teleport", "remove", "clock"]
    assert (audited[2]["asked"], audited[2]["by"]) == (
        {"entity": npc, "x": 222, "y": 227},
        "127.0.0.1",
    )


@pytest.mark.parametrize(
    ("method", "path", "body", "reason"),
    [
        ("POST", "/bodies/{npc}/teleport", '{"x": 9999, "y": 1}', "nobody can stand"),
        ("POST", "/bodies/{npc}/teleport", '{"x": NaN, "y": 1}', "body.x"),
        ("PATCH", "/bodies/{npc}", '{"health": 0.5, "flags": {"cursd": true}}', "cursed"),
        ("PATCH", "/bodies/{npc}", '{"helth": 1}', "body.helth"),
        ("PATCH", "/bodies/5", "{}", "no living body"),
        ("DELETE", "/npcs/99999999999999999999999", "", "that large"),
        ("POST", "/npcs/{npc}/action", '{"action": "fly"}', "unknown action"),
        ("PUT", "/npcs/{npc}/possession", '{"to": {"x": 9999, "y": 1}}', "nobody can stand"),
        ("PUT", "/npcs/{npc}/possession", '{"target": 5}', "no living body"),
        ("POST", "/personalities/stedy/action", '{"action": "flee"}', "'steady'"),
        ("POST", "/personalities/steady/action", '{"action": "fly"}', "unknown action"),
        ("POST", "/squads/9999/play", '{"play": "hold"}', "no squad"),
        ("PATCH", "/sites/Atlantis", '{"owner": null}', "unknown site"),
        ("PATCH", "/factions/orcs", '{"stock": {"mana": 1}}', "unknown resource"),
        ("POST", "/factions/orcs/goals", '{"goal": "raid", "at": "Millbrook"}', "beyond"),
        ("POST", "/npcs", '{"faction": "orcs", "units": {"orc": 1}, "x": 136, "y": 88}', "'orc'"),
        ("PUT", "/character", '{"account": "a", "character": "b", "stats": {"x": 1}}', "stat"),
        ("PUT", "/character", '{"account": "\\ud800", "character": "b"}', "account"),
        ("PATCH", "/content", '{"files": {"a": "\\ud800"}}', "files"),
        ("PATCH", "/content", '{"files": {"world.yaml": null}}', "world"),
        ("PATCH", "/clock", "[", "body"),
    ],
)
def test_a_bad_edit_is_refused_with_the_reason(shard, method, path, body, reason):
    npc, edits = (
        one(shard, archetype="cow"),
        len([it for it in shard.events() if it["kind"] == "edit"]),
    )
    headers = {"Content-Type": "application/json"}
    answer = shard.api.request(
        method, "/api" + path.format(npc=npc["id"]), content=body, headers=headers
    )
    assert (answer.status_code, reason in answer.json()["detail"]) == (422, True), answer.text
    assert len([it for it in shard.events() if it["kind"] == "edit"]) == edits
    assert shard.ask("GET", f"/bodies/{npc['id']}")["health"] == npc["health"]


async def test_an_action_a_play_and_a_goal_can_be_forced(shard):
    npc = one(shard, faction="townsfolk", archetype="soldier")["id"]
    shard.ask("POST", f"/npcs/{npc}/action", {"action": "surrender", "seconds": 2})
    assert shard.ask("GET", f"/npcs/{npc}/why")["action"] == "surrender"
    await until(lambda: not shard.ask("GET", f"/bodies/{npc}")["retreating"], 10)

    fanatic = await until(lambda: shard.ask("GET", "/npcs", archetype="orc_fanatic")["npcs"])
    squads = {it["squad"] for it in fanatic}
    for squad in squads:
        shard.ask("POST", f"/squads/{squad}/play", {"play": "pincer", "seconds": 60})

    def plays():
        for npc in shard.ask("GET", "/npcs", archetype="orc_fanatic")["npcs"]:
            asked = {"followed": npc["id"], "dossier": True}
            if why := shard.ask("POST", "/studio/look", asked)["dossier"].get("why"):
                yield why["squad"]["play"]

    await until(lambda: "pincer" in plays())

    (goal,) = shard.ask(
        "POST", "/factions/wardens/goals", {"goal": "conquer", "at": "Raider Hollow"}
    )["ids"]

    def squads_on_it():
        goals = shard.ask("GET", "/war")["factions"]["wardens"]["goals"]
        return next(it for it in goals if it["id"] == goal)["squads"]

    assert await until(squads_on_it)
    assert shard.api.get(f"/api/factions/wardens/goals/{goal}/why").status_code == 200


async def test_the_clock_pauses_steps_and_hurries_while_players_stay(shard):
    assert shard.api.post("/api/clock/step", json={}).status_code == 409
    tick = shard.ask("PATCH", "/clock", {"paused": True})["tick"]
    async with join(shard.ws, "Ada") as ada:
        shard.ask("POST", f"/bodies/{ada.id}/teleport", {"x": 222, "y": 227})
        await asyncio.wait_for(ada.until(lambda: ada.me["x"] == 222), 5)
        assert ada.tick == tick
        assert shard.ask("POST", "/clock/step", {"ticks": 3})["tick"] == tick + 3
        await restarted(shard)
        assert (await ada.next("snapshot"))["tick"] == tick + 3
        shard.ask("PATCH", "/clock", {"paused": False, "speed": 4})
        await ada.until(lambda: ada.tick > tick + 20)
        first, second = await ada.next("snapshot"), await ada.next("snapshot")
        assert (second["tick"] - first["tick"]) % 4 == 0
        shard.ask("PATCH", "/clock", {"speed": 1})


async def test_a_backend_outfits_a_character_and_reads_its_kills(shard):
    def as_backend(method, path, body=None, **params):
        return shard.api.request(
            method, f"/api{path}", json=body, params=params, headers=AS_BACKEND
        )

    who = {"account": "account of Cy", "character": "Cy"}
    assert as_backend("GET", "/character", **who).status_code == 404
    as_backend("PUT", "/character", who | {"abilities": ["sword"]}).raise_for_status()
    cursor = as_backend("GET", "/events", limit=1000).json()["after"]
    async with join(shard.ws, token=token_for("Cy")) as cy, join(shard.ws, "Di") as di:
        spawn = {"faction": "orcs", "units": {"target": 1}, "x": 222, "y": 220}
        (target,) = (await asyncio.to_thread(shard.ask, "POST", "/npcs", spawn))["ids"]
        for player in (cy, di):
            shard.ask("POST", f"/bodies/{player.id}/teleport", {"x": 222, "y": 227})
        cy.invite(di.id)
        await di.until(lambda: di.party["invitations"])
        di.join_party(cy.id)
        cy.use(target, "smite")
        assert (await cy.next("error"))["code"] == "no_ability"
        as_backend("PUT", "/character", who | {"stats": {"might": 1000}}).raise_for_status()
        await cy.until(lambda: cy.sheet["stats"] == {"might": 1000})
        cy.use(target, "smite")
        began = time.monotonic()
        while not (
            page := (
                await asyncio.to_thread(as_backend, "GET", "/events", after=cursor, wait=5)
            ).json()
        )["events"]:
            cursor = page["after"]
            assert time.monotonic() - began < 10
    (kill,) = page["events"]
    assert (kill["npc"], kill["archetype"]) == (target, "target")
    assert kill["credited"] == [
        who | {"share": 1},
        {"account": None, "character": "Di", "share": 0},
    ]
    assert as_backend("GET", "/events", after=page["after"]).json()["events"] == []
    assert as_backend("GET", "/events", after=page["after"][:-1]).json()["gap"]
    for method, path in (
        ("GET", "/npcs"),
        ("PATCH", "/clock"),
        ("PATCH", "/content"),
        ("GET", "/status"),
    ):
        assert as_backend(method, path).status_code == 401


def test_openapi_describes_every_route_and_each_needs_a_token(shard):
    described = shard.ask("GET", "/openapi.json")["paths"]
    manual = (ROOT / "docs" / "api.md").read_text()
    routes = [(method, path, it) for path, each in described.items() for method, it in each.items()]
    assert len(routes) > 30
    for method, path, operation in routes:
        assert operation["description"]
        assert re.sub(r"{\w+}", "", path) in re.sub(r"(?<=/)[A-Z]+\b", "", manual), path
        if path.startswith("/api"):
            assert operation["security"]
            url = re.sub(r"{\w+}", "1", path)
            assert shard.api.request(method, url, headers={"Authorization": ""}).status_code == 401


def test_why_waits_longer_in_a_world_that_is_slowed_down(shard):
    npc = shard.ask("GET", "/npcs", archetype="cow")["npcs"][0]["id"]
    shard.ask("GET", f"/npcs/{npc}/why")  # so that its next decision is a whole wait away
    shard.ask("PATCH", "/clock", {"speed": 0.1})
    assert shard.ask("GET", f"/npcs/{npc}/why")["id"] == npc
