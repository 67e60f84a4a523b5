import pytest

from tests.hosting import hosted
from tests.shard.sockets import Socket, run
from tests.story.vale import vale
from warhost.story.feed import MOST_KEPT


@pytest.fixture
def shard(play):
    return hosted(play(vale()).simulation)


def publish(shard, count):
    for _ in range(count):
        shard.simulation.story.feed.publish(shard.world.tick, {"text": "Hear ye"})
    shard.minutes.batch.news += shard.simulation.story.feed.items[-count:]


def numbers(socket):
    return [it["seq"] for it in socket.of_type("news")]


def test_a_cursor_resumes_the_feed_with_nothing_lost_or_repeated(shard):
    publish(shard, 90)
    socket = Socket(shard, name="Ada", news_after=17)
    shard.tick()
    assert numbers(socket) == list(range(18, 38))
    publish(shard, 5)
    run(shard, 1)
    assert (numbers(socket), socket.of_type("gap")) == (list(range(18, 96)), [])


@pytest.mark.parametrize("after", [3, 5000])
def test_a_cursor_that_is_too_old_or_from_another_history_gets_a_gap_notice(shard, after):
    publish(shard, MOST_KEPT + 10)
    socket = Socket(shard, name="Ada", news_after=after)
    run(shard, 3)
    assert socket.received[3] == {"type": "gap", "after": after, "next": 11}
    assert (len(socket.of_type("gap")), numbers(socket)) == (1, list(range(11, MOST_KEPT + 11)))


def test_a_cursor_from_before_a_restart_gets_a_gap_notice(shard):
    publish(shard, 5)
    joins = ({"history": it} for it in ("an earlier one", shard.post.history))
    stale, current = (Socket(shard, name="Ada", news_after=3, **it) for it in joins)
    shard.tick()
    assert (len(stale.of_type("gap")), numbers(stale)) == (1, [1, 2, 3, 4, 5])
    assert (current.of_type("gap"), numbers(current)) == ([], [4, 5])


def test_a_cursor_into_an_empty_feed_gets_one_gap_notice(shard):
    socket = Socket(shard, name="Ada", news_after=9)
    run(shard, 1)
    assert socket.of_type("gap") == [{"type": "gap", "after": 9, "next": 1}]


def test_a_slow_client_catches_up_later_and_one_may_do_without_news(shard):
    slow, deaf = Socket(shard, name="Ada"), Socket(shard, name="Bo", news=False)
    shard.tick()
    slow.backed_up = True
    publish(shard, 3)
    shard.tick()
    assert numbers(slow) == []
    slow.backed_up = False
    shard.tick()
    assert (numbers(slow), numbers(deaf)) == ([1, 2, 3], [])


def test_party_messages_reach_those_concerned_and_a_welcome_restates_them(shard):
    ada, bo, cy = (Socket(shard, name=it) for it in ("Ada", "Bo  the  Bold", "Cy"))
    shard.tick()
    ada.send(type="party", do="invite", player=bo.welcome["id"])
    bo.send(type="party", do="join", player=ada.welcome["id"])
    cy.send(type="party", do="invite")
    cy.send(type="quest", do="accept", id=77)
    shard.tick()
    again = Socket(shard, resume=bo.welcome["resume"])
    shard.tick()
    members = ada.of_type("party")[-1]["members"]
    assert [it["name"] for it in members] == ["Ada", "Bo the Bold"]
    assert again.welcome["party"] == {"members": members, "invitations": []}
    assert (cy.errors, cy.of_type("party")) == (["bad_message", "no_quest"], [])
