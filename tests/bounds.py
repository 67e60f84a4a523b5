"""Tests that need NUMBA_BOUNDSCHECK=1, and so a second compile. `make bounds` runs them."""

import numba
import numpy as np
import pytest

from tests.clients.test_bots import enlist, play_until
from tests.games import Game, greenvale
from tests.hosting import hosted
from tests.servers import warhost
from tests.shard.sockets import Socket
from warhost.simulation import Simulation
from warhost.world.lives import lay_to_rest
from warhost_client.bots import Fighter, Haunt, Quester, Wanderer


@pytest.fixture(autouse=True)
def checks_are_on():
    assert numba.config.BOUNDSCHECK, "set NUMBA_BOUNDSCHECK=1, as `make bounds` does"


def test_an_index_past_the_end_is_caught_inside_a_helper():
    people = Game(greenvale()).world.people
    lay_to_rest(people, np.array([0], np.int32))
    with pytest.raises(IndexError):
        lay_to_rest(people, np.array([len(people.bodies)], np.int32))


def test_an_index_past_the_end_is_caught_in_a_tick():
    game = Game(greenvale())
    game.run(1)
    game.bodies["archetype"] = len(game.content.world.kinds)
    with pytest.raises(IndexError):
        game.run(1)


def test_greenvale_with_bots_and_both_kinds_of_snapshot(monkeypatch):
    monkeypatch.setattr("warhost.shard.session.monotonic", lambda: shard.world.tick / 20)
    shard = hosted(Simulation(greenvale(), 2))
    watcher = Socket(shard, name="Ada", format="json")
    bots = [
        bot
        for kind in (Fighter, Quester, Wanderer)
        for bot in enlist(shard, kind, Haunt(spread=kind is Wanderer))
    ]
    play_until(shard, bots, lambda: shard.world.tick >= 20 * 120, 120)
    assert watcher.of_type("snapshot")


def test_five_minutes_of_greenvale_in_a_process_of_its_own():
    finished = warhost("sim", "--seconds", 300)
    assert finished.returncode == 0, finished.stderr
