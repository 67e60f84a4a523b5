"""The shard without a network: sockets are lists, and the test is the clock."""

import numpy as np
import pytest

from tests.games import greenvale, write_world
from tests.hosting import hosted
from tests.shard.sockets import Socket, run
from warhost.content.compiled import load_content
from warhost.simulation import Simulation
from warhost.world.afflictions import MOST_HELD
from warhost.world.bodies import State
from warhost_protocol.messages import Close


@pytest.fixture
def shard():
    return hosted(Simulation(greenvale(), 1))


def assert_sees_the_truth(shard, socket):
    bodies, content = shard.world.bodies, shard.simulation.content
    me = bodies[socket.welcome["id"] % 2**20]
    shown = np.isin(bodies["state"], (State.ALIVE, State.CORPSE)) | (bodies["id"] == me.id)
    distance, view = np.hypot(bodies["x"] - me.x, bodies["y"] - me.y), socket.view
    assert set(bodies["id"][shown & (distance < 39.99)]) <= view.keys()
    assert view.keys() <= set(bodies["id"][shown & (distance < 40.01)])
    for entity in view.values():
        body = bodies[entity["id"] % 2**20]
        assert 0 <= body.x - entity["x"] < 1 / 16
        assert 0 <= body.y - entity["y"] < 1 / 16
        assert (
            abs(body.health / content.world.kinds[body.archetype].max_health - entity["health"])
            < 0.005
        )
        assert (entity["health"] > 0) == (body.state == State.ALIVE)
        assert entity["intent"] == content.intents[body.intent]
        assert entity["archetype"] == list(content.definition.archetypes)[body.archetype]
        assert entity["faction"] == list(content.definition.factions)[body.faction]
        assert_shows_its_cast_and_effects(shard, body, entity)


def assert_shows_its_cast_and_effects(shard, body, entity):
    people, names, row = shard.world.people, shard.world.tables.names, body.id % 2**20
    held = people.afflictions.held.reshape(-1, MOST_HELD)[row, : people.afflictions.counts[row]]
    assert entity["effects"].keys() == {names.of("effect")[it] for it in held["effect"]}
    assert bool(entity["cast"]) == people.fighters[row].casting
    if entity["cast"]:
        cast = people.casts[row]
        assert entity["cast"]["ability"] == names.of("ability")[cast.ability]
        assert entity["cast"]["ends"] == cast.due_tick


@pytest.mark.parametrize("format", ["json", "binary"])
def test_snapshots_follow_the_truth_through_fights_deaths_and_travel(shard, format):
    run(shard, 5)
    socket = Socket(shard, name="Ada", format=format)
    socket.send(type="move", x=48, y=34)  # across the bridge and into the orc camp
    intents = set()
    for _ in range(20 * 45):
        shard.tick()
        assert_sees_the_truth(shard, socket)
        intents.add(socket.me["intent"])
    assert any(snapshot["strikes"] for snapshot in socket.of_type("snapshot"))
    assert {"walking", "dead", "idle"} <= intents


def test_in_a_crush_the_nearest_are_shown_and_oneself_always(tmp_path):
    world = """
        map: {width: 60, height: 60}
        players: {spread: 0}
        spawns: [{faction: blue, at: anywhere, count: 1500, units: {dummy: 1}}]
    """
    shard = hosted(Simulation(load_content(write_world(tmp_path, world)), 1))
    sockets = [Socket(shard, name="Ada", format="binary") for _ in range(70)]
    for socket in sockets:
        socket.send(type="move", x=30, y=30)
    run(shard, 1)
    for socket in sockets:
        bodies, me = shard.world.bodies, socket.me
        distance = np.hypot(bodies["x"] - me["x"], bodies["y"] - me["y"])
        seen = np.isin(bodies["id"], list(socket.view))
        assert seen.sum() == 255
        assert distance[seen].max() < 1.2 * distance[~seen].min() + 0.2  # the seen keep their place


def test_a_slow_client_is_skipped_then_catches_up_in_one_snapshot(shard):
    slow, quick = Socket(shard, name="Slow", format="binary"), Socket(shard, name="Quick")
    run(shard, 1)
    slow.backed_up = True
    run(shard, 10)
    slow.backed_up = False
    shard.tick()
    assert (len(slow.of_type("snapshot")), len(quick.of_type("snapshot"))) == (21, 221)
    assert_sees_the_truth(shard, slow)


def test_a_client_that_stays_stalled_is_dropped(shard):
    socket = Socket(shard, name="Ada")
    shard.tick()
    socket.backed_up = True
    run(shard, 29)
    assert socket.closed is None
    run(shard, 2)
    assert (socket.closed, socket.errors) == (Close.TOO_SLOW, ["too_slow"])


def test_a_newcomer_gets_the_recent_news_once_and_in_order(shard):
    run(shard, 20)
    sockets = []
    for _ in range(20 * 17):  # so that some join on the very tick of an item
        sockets.append(Socket(shard, name="Ada", format="binary"))
        shard.tick()
        sockets[-1].backed_up = True
    for socket in sockets:
        socket.backed_up = False
    shard.tick()
    for socket in sockets:
        types = [it["type"] for it in socket.received]
        assert types[:3] == ["welcome", "catalogue", "grid"]
        assert types.index("news") < types.index("snapshot")
        published = shard.simulation.story.feed.published
        assert [news["seq"] for news in socket.of_type("news")] == list(range(1, published + 1))


def test_a_dropped_player_lingers_and_can_be_resumed_until_they_leave(shard):
    first = Socket(shard, name="Ada")
    run(shard, 1)
    first.session.lose()
    run(shard, 20)
    second = Socket(shard, resume=first.welcome["resume"], format="binary")
    shard.tick()
    assert second.welcome["id"] == first.welcome["id"]
    assert_sees_the_truth(shard, second)
    run(shard, 20)
    assert shard.simulation.players.names, "resuming must cancel the departure"

    second.session.lose()
    run(shard, 31)
    assert not shard.simulation.players.names
    third = Socket(shard, resume=first.welcome["resume"])
    third.send(type="join", name="Ada")
    run(shard, 0.1)
    assert third.errors == ["unknown_resume"]
    assert third.welcome["id"] != first.welcome["id"]
    assert_sees_the_truth(shard, third)


def test_resuming_replaces_a_socket_that_is_still_open(shard):
    first = Socket(shard, name="Ada")
    shard.tick()
    second = Socket(shard, name="Ada", resume=first.welcome["resume"])
    run(shard, 35)
    assert (first.closed, first.errors) == (Close.REPLACED, ["replaced"])
    assert second.me["id"] == first.welcome["id"]


def test_a_socket_that_drops_while_joining_leaves_nobody_behind(shard):
    socket = Socket(shard, name="Ada")
    shard.tick()
    gone = Socket(shard, name="Gone")
    socket.session.lose()
    gone.session.lose()
    run(shard, 31)
    assert not shard.simulation.players.names


@pytest.mark.parametrize(
    "text",
    [
        "",
        "not json",
        b"\xff\x00",
        "[]",
        "[" * 2000,
        '{"type": "fly"}',
        '{"type": "move", "x": 1}',
        '{"type": "move", "x": NaN, "y": 1}',
        '{"type": "move", "x": 1e39, "y": 1}',
        '{"type": "move", "x": "1", "y": 1}',
        '{"type": "move", "x": 1, "y": 1, "speed": 99}',
        '{"type": "move", "x": 1, "dy": 1}',
        '{"type": "move", "x": 1, "y": 1, "dx": 1, "dy": 1}',
        '{"type": "move"}',
        '{"type": "stop", "seq": 4294967296}',
        '{"type": "say", "text": "a\\nb"}',
        '{"type": "use", "target": -1}',
        '{"type": "use", "target": 1.5}',
        '{"type": "join"}',
        '{"type": "join", "name": " "}',
        '{"type": "join", "name": "\\u200b"}',
        '{"type": "join", "name": "\\u202eadA"}',
        '{"type": "join", "name": "a\\nb"}',
        '{"type": "join", "name": "\\ud800"}',
    ],
    ids=lambda text: repr(text)[:40],
)
def test_a_malformed_message_gets_an_error_and_play_goes_on(shard, text):
    socket = Socket(shard, name="Ada")
    socket.session.receive(text)
    run(shard, 0.1)
    assert socket.errors == ["bad_message"]
    assert socket.of_type("error")[0]["message"]
    assert socket.me["intent"] == "idle"


def test_messages_out_of_order_are_refused(shard):
    socket = Socket(shard)
    socket.send(type="stop")
    socket.send(type="join", name="Ada")
    socket.send(type="join", name="Ada")
    socket.send(type="use", target=5.0)
    run(shard, 0.1)
    assert socket.errors == ["not_joined", "already_joined", "no_target"]


def test_a_flood_and_a_silence_are_both_closed(shard):
    flooding, silent = Socket(shard, name="Ada"), Socket(shard)
    for _ in range(1000):
        flooding.send(type="stop")
    run(shard, 9)
    assert (flooding.closed, flooding.errors, silent.closed) == (Close.TOO_FAST, ["too_fast"], None)
    run(shard, 2)
    assert silent.closed == Close.NO_JOIN


@pytest.mark.parametrize(("seed", "arrivals"), [(11, [0]), (12, [0]), (15, [70, 200, 400])])
def test_a_visitor_to_greenvale_sees_a_fight_and_news_within_twenty_seconds(seed, arrivals):
    shard = hosted(Simulation(greenvale(), seed))
    for arrival in arrivals:
        run(shard, arrival - shard.world.tick / 20)
        socket = Socket(shard, name="Ada")
        run(shard, 20)
        strikes = [strike for it in socket.of_type("snapshot") for strike in it["strikes"]]
        assert any(strike["ability"] != "mend" for strike in strikes)
        assert socket.of_type("news")
        socket.send(type="leave")


@pytest.mark.parametrize("format", ["json", "binary"])
def test_a_player_sees_the_dragon_draw_breath_hears_it_and_steps_aside(tmp_path, format):
    (tmp_path / "world.yaml").write_text("include: greenvale\nplayers: {start: High Cave}")
    shard = hosted(Simulation(load_content(tmp_path), 1))
    ada = Socket(shard, name="Ada", format=format, **{"class": "tank"})
    run(shard, 1)
    (breath,) = [it for it in ada.catalogue["abilities"] if it["name"] == "breath"]
    assert breath["area"] == {"radius": 12, "arc": 70, "around": "self"}
    assert [it["text"] for it in ada.of_type("bark")] == [
        "You have climbed a long way to die, Ada."
    ]
    dragon = ada.of_type("bark")[0]["id"]
    while not ada.view[dragon]["cast"]:
        shard.tick()
    latecomer, health = Socket(shard, name="Bo", format=format), ada.me["health"]
    ada.send(type="use", ability="shield_wall")
    shard.tick()
    cast = ada.view[dragon]["cast"]
    assert (cast["ability"], cast["target"]) == ("breath", ada.me["id"])
    assert latecomer.view[dragon]["cast"] == cast
    assert ada.me["effects"] == {"fortified": shard.world.tick + 120}
    assert ada.of_type("snapshot")[-1]["energy"] == pytest.approx(0.7, abs=0.005)

    behind = np.radians(ada.view[dragon]["facing"] + 180)
    ada.send(type="move", x=cast["x"] + 3 * np.cos(behind), y=cast["y"] + 3 * np.sin(behind))
    while shard.world.tick < cast["ends"]:
        shard.tick()
        assert_sees_the_truth(shard, ada)
    assert not ada.view[dragon]["cast"]
    assert ada.me["health"] == health


def test_a_client_that_was_skipped_catches_up_on_casts_and_effects(shard):
    socket, seen = Socket(shard, name="Ada", format="binary"), set()
    for _ in range(40):
        socket.backed_up = True
        run(shard, 1)
        socket.backed_up = False
        shard.tick()
        assert_sees_the_truth(shard, socket)
        seen |= {key for entity in socket.view.values() for key, it in entity.items() if it}
    assert "effects" in seen
