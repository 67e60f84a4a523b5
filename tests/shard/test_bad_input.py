"""Whatever a client sends, it is answered, the rules hold, and nobody else notices."""

import json
import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import ROOT
from tests.games import open_ground, write_world
from tests.hosting import hosted
from tests.shard.sockets import Socket, run
from warhost.content.compiled import load_content
from warhost.simulation import Simulation
from warhost_protocol.messages import ERROR_CODES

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
    "leave": ["x"],
    "fly": [],
}
WORDS = [
    "accept",
    "abandon",
    "invite",
    "join",
    "leave",
    "party",
    "bow",
    "mend",
    "Tom",
    "tank",
    "binary",
]

numbers = st.one_of(
    st.floats(-40, 140),
    st.floats(),
    st.integers(),
    st.sampled_from([5e-324, 1e6, 2**20, 2**20 + 1, 2**53 - 1]),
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
    shard = hosted(Simulation(content, 1))
    bystander = Socket(shard, name="Bo")
    shard.tick()
    assert bystander.id == 2**20 + 1
    return shard, bystander, [Socket(shard, name="Mal"), Socket(shard, name="Mo"), Socket(shard)]


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 2), frames), min_size=1, max_size=12))
def test_each_message_is_taken_or_refused_and_a_bystander_notices_no_refusal(content, sent):
    """Beside a twin shard that is sent only what was taken."""
    (shard, bystander, senders), (twin, undisturbed, twins) = map(with_a_bystander, [content] * 2)
    for each in (shard, twin):
        each.tick()
    for seq, (who, frame) in enumerate(sent, start=1):
        socket, heard = senders[who], len(senders[who].received)
        if socket.closed:
            continue
        if isinstance(frame, dict):
            frame = json.dumps(frame if frame["type"] == "join" else frame | {"seq": seq})
        socket.session.receive(frame)
        run(shard, 0.1)
        answers = socket.received[heard:]
        if not any(it["type"] == "error" for it in answers):
            assert socket.closed or any(
                it["type"] == "welcome" or it.get("ack") == seq for it in answers
            )
            twins[who].session.receive(frame)
        run(twin, 0.1)
    assert senders[0].id in bystander.view or senders[0].closed
    assert (bystander.closed, bystander.received[1:]) == (None, undisturbed.received[1:])


def test_every_error_code_is_in_the_protocol_and_its_manual():
    source = "".join(it.read_text("utf-8") for it in (ROOT / "server").rglob("*.py"))
    raised = r'(?:Refusal|TurnedAwayError|\.refuse|\.end)\(\s*(?:Close\.\w+,\s*)?"(\w+)"'
    assert set(re.findall(raised, source)) | {"token_expired"} == ERROR_CODES
    assert (
        set(re.findall(r"`(\w+)`", (ROOT / "docs" / "protocol.md").read_text("utf-8")))
        >= ERROR_CODES
    )


@settings(max_examples=100)
@given(
    st.lists(st.tuples(st.lists(moves, max_size=6), st.integers(1, 30)), min_size=1, max_size=10)
)
def test_no_input_moves_a_player_faster_or_through_a_wall(content, bursts):
    shard = hosted(Simulation(content, 1))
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
