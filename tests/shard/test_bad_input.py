"""Whatever a client sends, it is answered, the rules hold, and nobody else notices."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games import open_ground, write_world
from tests.shard.sockets import Socket, run
from warhost.content.compiled import load_content
from warhost.shard.shard import Shard
from warhost.simulation import Simulation

SPEED, PEN = 5, 12
FIELDS = {
    "join": ["name", "resume", "token", "class", "format", "news_after", "protocol", "catalogue"],
    "move": ["x", "y", "dx", "dy"],
    "use": ["target", "ability"],
    "talk": ["giver"],
    "quest": ["do", "id"],
    "party": ["do", "player"],
    "say": ["text", "to"],
    "ping": ["x", "y", "label"],
    "stop": ["speed"],
    "fly": [],
}
WORDS = ["accept", "abandon", "join", "leave", "party", "bow", "mend", "Tom", "tank", "binary"]

numbers = st.one_of(
    st.floats(-40, 140),
    st.floats(),
    st.integers(),
    st.sampled_from([5e-324, 1e6, 2**20, 2**53 - 1]),
)
values = st.one_of(numbers, st.sampled_from([*WORDS, None, True, [], {}]), st.text(max_size=400))
moves = st.one_of(
    st.fixed_dictionaries({"type": st.just("move"), first: numbers, second: numbers})
    for first, second in (("x", "y"), ("dx", "dy"))
)
messages = st.one_of(
    st.fixed_dictionaries({"type": st.just(kind)}, optional=dict.fromkeys(fields, values))
    for kind, fields in FIELDS.items()
)
frames = st.one_of(
    moves, messages, st.binary(max_size=50), st.text(max_size=50), values.map(json.dumps)
)


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    """Players start in a walled pen, whose two walls touch only at a corner."""
    ground = open_ground(120, 20)
    ground[PEN, :PEN] = ground[:PEN, PEN] = "#"
    world = """
        landmarks: {Start: {at: [10, 10]}, Afar: {at: [110, 10]}}
        players: {start: Start, spread: 0, classes: {tank: adventurer}}
        givers: {Tom: {faction: blue, at: Afar}}
    """
    return load_content(write_world(tmp_path_factory.mktemp("pen"), world, ground))


def with_a_bystander(content):
    shard = Shard(Simulation(content, 1), "test")
    bystander = Socket(shard, name="Bo")
    shard.tick()
    shard.world.bodies[bystander.id % 2**20].x = 105
    return shard, bystander


@settings(max_examples=150)
@given(joins_first=st.booleans(), sent=st.lists(frames, min_size=1, max_size=12))
def test_each_message_is_taken_or_refused_and_nobody_else_notices(content, joins_first, sent):
    (shard, bystander), (calm, undisturbed) = with_a_bystander(content), with_a_bystander(content)
    socket = Socket(shard, **({"name": "Mal"} if joins_first else {}))
    run(shard, 0.1)
    for seq, frame in enumerate(sent, start=1):
        if socket.closed:
            break
        heard = len(socket.received)
        if isinstance(frame, dict):
            frame = json.dumps(frame if frame["type"] == "join" else frame | {"seq": seq})
        socket.session.receive(frame)
        run(shard, 0.1)
        answers = socket.received[heard:]
        assert any(it["type"] in ("error", "welcome") or it.get("ack") == seq for it in answers)
    while calm.world.tick < shard.world.tick:
        calm.tick()
    assert bystander.received[1:] == undisturbed.received[1:]


@settings(max_examples=100)
@given(
    st.lists(st.tuples(st.lists(moves, max_size=6), st.integers(1, 30)), min_size=1, max_size=10)
)
def test_no_input_moves_a_player_faster_or_through_a_wall(content, bursts):
    shard = Shard(Simulation(content, 1), "test")
    socket = Socket(shard, name="Mal", format="binary")
    shard.tick()
    body = shard.world.bodies[socket.id % 2**20]
    for burst, ticks in bursts:
        for move in burst:
            socket.send(**move)
        for _ in range(ticks):
            before = float(body.x), float(body.y)
            shard.tick()
            assert math.dist(before, (body.x, body.y)) <= SPEED / 20 + 1e-5
            assert 0 <= min(body.x, body.y) <= max(body.x, body.y) < PEN
    assert np.isfinite(shard.world.motors["goal_x"]).all()
