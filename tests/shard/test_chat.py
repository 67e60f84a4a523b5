import pytest

from tests.shard.sockets import Socket, run


@pytest.fixture
def shard(host):
    return host("""
        map: {width: 200, height: 40}
        landmarks: {Start: {at: [20, 20]}}
        players: {start: Start}
    """)


def test_speech_carries_as_far_as_sight_and_the_party_hears_anywhere(shard):
    ada, near, far = (Socket(shard, name=it) for it in ("Ada", "Bo", "Cy"))
    far.send(type="move", x=150, y=20)
    run(shard, 20)
    ada.send(type="party", do="invite", player=far.id)
    far.send(type="party", do="join", player=ada.id)
    shard.tick()
    ada.send(type="say", text="<b>{{7*7}}</b>")
    ada.send(type="say", text="To me!", to="party")
    ada.send(type="ping", x=5, y=6, label="here")
    ada.send(type="ping", x=500, y=6)
    shard.tick()
    heard = [[it["text"] for it in each.of_type("say")] for each in (ada, near, far)]
    assert heard == [["<b>{{7*7}}</b>", "To me!"], ["<b>{{7*7}}</b>"], ["To me!"]]
    origin = {"id": ada.id, "name": "Ada", "tick": shard.world.tick - 1}
    assert far.of_type("ping") == [{"type": "ping", "x": 5, "y": 6, "label": "here", **origin}]
    assert (near.of_type("ping"), ada.errors) == ([], ["off_map"])


def test_a_chatterbox_is_held_to_one_a_second_even_across_sockets(shard):
    ada, bo = Socket(shard, name="Ada"), Socket(shard, name="Bo")
    for _ in range(20):
        ada.send(type="say", text="Spam")
    run(shard, 0.1)
    again = Socket(shard, resume=ada.welcome["resume"])
    again.send(type="say", text="Too soon")
    run(shard, 1)
    again.send(type="say", text="Sorry")
    shard.tick()
    assert [it["text"] for it in bo.of_type("say")] == ["Spam"] * 5 + ["Sorry"]
    assert (ada.errors.count("too_chatty"), again.errors) == (15, ["too_chatty"])
