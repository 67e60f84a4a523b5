"""Slow clients, and a shard with too much to do."""

import logging
import socket
from contextlib import ExitStack, suppress

import numpy as np
from websockets.protocol import CLIENT, Protocol

from tests.games import Game, greenvale
from tests.shard.sockets import Socket
from warhost.shard.governor import Governor
from warhost.shard.session import MOST_WAITING
from warhost.world.shedding import Shed
from warhost_protocol.messages import Close

FIELD = """
    map: {width: 400, height: 40}
    landmarks: {Start: {at: [20, 20]}, Afar: {at: [350, 20]}}
    players: {start: Start}
    spawns:
      - {faction: blue, at: Start, units: {villager: 30}}
      - {faction: blue, at: Afar, units: {villager: 30}}
"""


def snapshots_in(shard, client, seconds, answer_after):
    """Over so long, for a client that answers each ping so many ticks late."""
    before, waited = len(client.of_type("snapshot")), 0
    for _ in range(20 * seconds):
        waited += client.pings
        if waited > answer_after:
            client.session.receive_pong()
            client.pings = waited = 0
        shard.tick()
    return len(client.of_type("snapshot")) - before


def test_a_client_whose_buffers_hide_its_lag_gets_fewer_snapshots_until_it_catches_up(host):
    shard = host(FIELD)
    ada = Socket(shard, name="Ada")
    assert snapshots_in(shard, ada, 5, answer_after=0) == 100
    assert snapshots_in(shard, ada, 10, answer_after=1000) <= 41
    snapshots_in(shard, ada, 5, answer_after=15)
    assert snapshots_in(shard, ada, 4, answer_after=15) == 10
    snapshots_in(shard, ada, 5, answer_after=0)
    assert snapshots_in(shard, ada, 5, answer_after=0) == 100


def test_a_distant_client_is_not_taken_for_a_slow_one(host):
    shard = host(FIELD)
    assert snapshots_in(shard, Socket(shard, name="Ada"), 10, answer_after=15) == 200


def test_what_waits_for_a_client_that_does_not_read_is_bounded(host):
    shard = host(FIELD)
    ada = Socket(shard, name="Ada")
    shard.tick()
    ada.backed_up = True
    for _ in range(MOST_WAITING + 1):
        ada.session.refuse("no_target", "no such living target is in view")
    assert (ada.closed, ada.errors, len(ada.session.outbox)) == (Close.TOO_SLOW, ["too_slow"], 0)


class Pipe(Socket):
    """Binary snapshots go down a real, narrow socket, written directly or through `unsent`."""

    def __init__(self, shard, ends):
        self.near, self.far, self.unsent = *ends, b""
        self.near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        self.near.setblocking(False)
        self.parser = Protocol(CLIENT)
        super().__init__(shard, name="Ada", format="binary")

    def descriptor(self):
        return None if self.unsent else self.near.fileno()

    def is_backed_up(self):
        return bool(self.unsent)

    def send_raw(self, data):
        self.unsent += data

    def drain(self):
        with suppress(BlockingIOError):
            while True:
                self.parser.receive_data(self.far.recv(65536, socket.MSG_DONTWAIT))
        self.parser.receive_data(self.unsent)
        self.unsent = b""
        for frame in self.parser.events_received():
            self.send_binary(bytes(frame.data))


def test_a_socket_that_fills_or_breaks_in_the_express_lane_loses_nothing_and_harms_no_other(host):
    shard = host(FIELD)
    with ExitStack() as stack:
        full, broken, sound = pipes = [
            Pipe(shard, map(stack.enter_context, socket.socketpair())) for _ in range(3)
        ]
        broken.far.close()
        for tick in range(1, 301):
            shard.tick()
            for pipe in (sound, full) if tick % 100 in (0, 99) else (sound,):
                pipe.drain()
        assert [it.is_backed_up() for it in pipes] == [False, True, False]
    assert len(full.of_type("snapshot")) < 100 < len(sound.of_type("snapshot")) == 300
    assert (full.latest["tick"], full.view) == (300, sound.view)


def under_load(shard, load, seconds):
    for _ in range(20 * seconds):
        shard.governor.feel(load)
        shard.tick()


def thoughts(shard):
    """Of those near the players, and of those far off."""
    due, counts = shard.simulation.agents.due, np.zeros(60, int)
    for _ in range(160):
        shard.tick()
        counts[due.rows[: due.starts[-1]]] += 1
    near = shard.world.bodies["x"][:60] < 200
    return set(counts[near].tolist()), set(counts[~near].tolist())


def test_an_overloaded_shard_sheds_far_thinking_then_newcomers_and_says_so(host, caplog):
    shard = host(FIELD)
    players = [Socket(shard, name="Ada", format="binary") for _ in range(20)]
    under_load(shard, 0.85, 3)
    (usual,), far = thoughts(shard)
    assert (shard.world.shedding, far) == (0, {usual})

    with caplog.at_level(logging.WARNING):
        under_load(shard, 1.1, 3)
    assert [(it.message, it.shedding) for it in caplog.records] == [("overloaded", 1)]
    newcomer = Socket(shard, name="Bo")
    assert (thoughts(shard), newcomer.closed) == (({usual}, {usual // 2}), None)

    under_load(shard, 1.1, 1)
    newcomer, back = Socket(shard, name="Cy"), Socket(shard, resume=players[0].welcome["resume"])
    assert thoughts(shard) == ({usual}, {usual // 4})
    assert (newcomer.closed, newcomer.errors) == (Close.TRY_LATER, ["overloaded"])
    assert (back.id, len(players[1].of_type("snapshot"))) == (players[0].id, shard.world.tick)

    under_load(shard, 1.1, 1)
    assert snapshots_in(shard, back, 2, answer_after=0) == 20
    under_load(shard, 0.3, 30)
    assert (shard.world.shedding, caplog.records[-1].message) == (0, "recovered")


def test_one_long_tick_sheds_nothing(host):
    shard = host(FIELD)
    shard.governor.feel(40)
    under_load(shard, 0.2, 2)
    assert shard.world.shedding == 0


def test_a_snapshots_worth_of_overload_sheds_nothing(host):
    shard = host(FIELD)
    for _ in range(3):
        under_load(shard, 1.4, 2)
        under_load(shard, 0.8, 1)
    assert shard.world.shedding == 0


def test_a_shard_that_cannot_do_without_a_level_tries_to_ever_less_often():
    governor, unshed_s = Governor(), []
    for second in range(600):
        unshed_s += [second] * (governor.level == 0)
        load = 0.7 if governor.level else 0.95
        for _ in range(20):
            governor.feel(load)
    assert (np.diff(unshed_s[::3]) - 3).tolist() == [10, 20, 40, 80, 160]


def test_shedding_is_a_command_so_a_run_with_it_can_be_repeated():
    def digest(*commands):
        game = Game(greenvale())
        game.step(*commands)
        game.run(5)
        return game.simulation.digest()

    assert digest(Shed(2)) == digest(Shed(2)) != digest()


def test_a_squad_that_searches_falls_back_on_its_script_and_says_why(play):
    game = play("""
        map: {width: 60, height: 40}
        landmarks: {West: {at: [24, 20]}, East: {at: [34, 20]}}
        spawns:
          - {faction: red, at: West, squad: {soldier: 4}, tactics: elite}
          - {faction: blue, at: East, squad: {soldier: 4}}
    """)
    game.run_until(lambda: game.squads[0].engaged, within_seconds=10)
    game.run(0.5)
    assert game.simulation.tactics.explain(0)["control"]["because"] is None
    game.step(Shed(1))
    game.run(0.5)
    assert game.simulation.tactics.explain(0)["control"]["because"] == "the shard is overloaded"
