"""What a client is told, and whether it can draw and predict from that alone."""

import json
import math

import numpy as np
import pytest

from tests.games import open_ground
from tests.shard.sockets import Socket, run
from warhost.core.errors import UserError
from warhost_protocol.grid import Grid

FIELD = """
    map: {width: 200, height: 40}
    landmarks: {Start: {at: [20, 20]}, Post: {at: [30, 20]}}
    players: {start: Start, spread: 0}
    spawns: [{faction: red, at: Post, spread: 0, units: {dummy: 1}}]
"""


def other(socket):
    (found,) = [it for it in socket.view.values() if it["id"] != socket.id]
    return found


@pytest.mark.parametrize("format", ["json", "binary"])
def test_walking_away_from_an_idle_npc_and_back_is_a_leave_and_then_a_full_enter(host, format):
    shard = host(FIELD)
    ada = Socket(shard, name="Ada", format=format)
    run(shard, 1)
    dummy = other(ada)
    for x in (90, 20):
        ada.send(type="move", x=x, y=25)
        run(shard, 16)
    snapshots = ada.of_type("snapshot")[20:]
    assert [it for each in snapshots for it in each["leave"]] == [dummy["id"]]
    assert [it for each in snapshots for it in each["enter"]] == [dummy]
    assert not any(it["id"] == dummy["id"] for each in snapshots for it in each["change"])


def test_an_entity_shows_only_what_an_onlooker_could_see(host):
    shard = host(FIELD + "    givers: {Old Tom: {faction: blue, at: Start}}")
    ada, _ = Socket(shard, name="Ada"), Socket(shard, name="Zoë 🐉")
    shard.tick()
    assert {it["name"] for it in ada.view.values()} == {None, "Ada", "Zoë 🐉", "Old Tom"}
    public = "id name archetype faction x y facing health intent cast effects"
    assert {" ".join(it) for it in ada.view.values()} == {public}


def test_a_body_faces_where_it_goes_and_then_whom_it_fights(host):
    shard = host(FIELD)
    ada = Socket(shard, name="Ada")
    for dx, dy, facing in ((0, 1, 90), (-1, 0, 180), (0, -1, 270)):
        ada.send(type="move", dx=dx, dy=dy)
        run(shard, 0.5)
        assert ada.me["facing"] == facing
    ada.send(type="stop")
    run(shard, 0.5)
    assert ada.me["facing"] == 270
    ada.send(type="use", target=other(ada)["id"], ability="bow")
    run(shard, 0.1)
    assert ada.me["facing"] == pytest.approx(0, abs=2)


def test_a_client_predicts_its_own_steps_from_the_ack_the_speed_and_the_grid(host):
    ground = open_ground(40, 40)
    ground[:, 30] = "#"
    shard = host("landmarks: {Start: {at: [20, 20]}}\nplayers: {start: Start, spread: 0}", ground)
    ada = Socket(shard, name="Ada", format="binary")
    shard.tick()
    grid, (x, y) = Grid(40, 40), (ada.me["x"], ada.me["y"])
    grid.add(*ada.of_type("grid"))
    for seq, (dx, dy) in enumerate([(3, 4), (0.5, 0), (1, -1), (9, 0), (0, 0)], start=1):
        ada.send(type="move", dx=dx, dy=dy, seq=float(seq))
        assert ada.latest["ack"] == seq - 1
        for _ in range(25):
            step = ada.latest["speed"] / ada.welcome["tick_rate"] / max(math.hypot(dx, dy), 1)
            x, y = x + step * dx * (not grid.is_blocked(x + step * dx, y)), y + step * dy
            shard.tick()
            assert ada.latest["ack"] == seq
            assert math.dist((x, y), (ada.me["x"], ada.me["y"])) < 0.13
    assert (29.7 < x < 30, ada.me["intent"]) == (True, "idle")


def test_a_player_learns_its_own_damage_and_cooldowns_and_a_refusal_names_its_input(host):
    shard = host(FIELD)
    ada = Socket(shard, name="Ada")
    shard.tick()
    ada.send(type="use", target=other(ada)["id"], ability="bow", seq=1)
    ada.send(type="use", ability="fireball", seq=2)
    ada.send(type="say", text="", seq=3)
    shard.tick()
    (strike,) = ada.latest["strikes"]
    assert (strike["source"], strike["amount"]) == (ada.id, 12)
    assert ada.latest["cooldowns"] == {"bow": shard.world.tick + 32}
    assert [(it["code"], it["seq"]) for it in ada.of_type("error")] == [
        ("bad_message", 3),
        ("no_ability", 2),
    ]


def test_in_a_crush_the_party_and_the_enemy_come_before_nearer_bystanders(host):
    shard = host("""
        map: {width: 100, height: 60}
        landmarks: {Start: {at: [30, 30]}, Post: {at: [55, 30]}}
        players: {start: Start, spread: 0}
        spawns:
          - {faction: blue, at: Start, spread: 12, units: {dummy: 600}}
          - {faction: red, at: Post, spread: 0, units: {dummy: 1}}
    """)
    ada, friend, stranger = (Socket(shard, name=it) for it in ("Ada", "Bo", "Cy"))
    shard.tick()
    ada.send(type="party", do="invite", player=friend.id)
    friend.send(type="party", do="join", player=ada.id)
    for socket in (friend, stranger):
        socket.send(type="move", x=63, y=40)
    run(shard, 20)
    assert (len(ada.view), friend.id in ada.view, stranger.id in ada.view) == (255, True, False)
    assert [it["faction"] for it in ada.view.values()].count("red") == 1
    friend.send(type="party", do="leave")
    run(shard, 0.1)
    assert friend.id not in ada.view


def test_the_catalogue_carries_the_designers_own_data_and_is_not_sent_to_one_who_has_it(host):
    shard = host("""
        map: {width: 20, height: 20}
        archetypes:
          soldier: {client: {sprite: man.png, scale: 1.5}}
          ogre: {extends: soldier, client: {sprite: ogre.png, sounds: [roar]}}
        abilities: {sword: {client: {icon: 7}}}
    """)
    first = Socket(shard, name="Ada")
    shard.tick()
    known = {it["name"]: it for kind in ("archetypes", "abilities") for it in first.catalogue[kind]}
    assert known["ogre"]["client"] == {"sprite": "ogre.png", "scale": 1.5, "sounds": ["roar"]}
    assert known["sword"]["client"] == {"icon": 7}
    assert known[first.me["archetype"]]["speed"] == first.latest["speed"] == 5
    again = Socket(shard, name="Bo", catalogue=first.welcome["catalogue"])
    stale = Socket(shard, name="Cy", catalogue="another")
    shard.tick()
    assert [it["type"] for it in again.received] == ["welcome", "snapshot"]
    assert [it["type"] for it in stale.received] == ["welcome", "catalogue", "grid", "snapshot"]


@pytest.mark.parametrize("value", [".nan", "[.inf]"])
def test_client_data_that_json_cannot_carry_is_a_mistake_in_the_world(host, value):
    with pytest.raises(UserError, match="client"):
        host(f"map: {{width: 9, height: 9}}\narchetypes: {{dummy: {{client: {{odd: {value}}}}}}}")


def test_every_frame_is_under_64_kib_however_large_the_map_the_catalogue_and_the_crowd(host):
    blocked = np.random.default_rng(1).random((900, 1100)) < 0.3
    blocked[:40, :40], lore = False, json.dumps('"é🐉' * 30_000, ensure_ascii=False)
    world = f"""
        landmarks: {{Start: {{at: [20, 20]}}}}
        players: {{start: Start}}
        archetypes: {{adventurer: {{client: {{lore: {lore}}}}}}}
    """
    shard = host(world, np.where(blocked, "#", "."))
    known = {"catalogue": shard.board.stage.catalogue.digest, "name": "🐉" * 32}
    for _ in range(260):
        Socket(shard, **known).backed_up = True
    run(shard, 1)
    sockets = [Socket(shard, name="Ada", format=it) for it in ("json", "binary")]
    run(shard, 1)
    for socket in sockets:
        assert max(map(len, socket.frames)) < 65536
        assert len(socket.view) == 255
        assert json.loads(lore) in [
            it["client"].get("lore") for it in socket.catalogue["archetypes"]
        ]
    grid = Grid(1100, 900)
    for band in sockets[0].of_type("grid"):
        grid.add(band)
    assert [[grid.is_blocked(x, y) for x in range(1100)] for y in range(0, 900, 7)] == blocked[
        ::7
    ].tolist()
