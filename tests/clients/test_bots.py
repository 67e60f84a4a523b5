"""The bots, through the SDK's Player, on a shard whose clock is the test."""

from tests.hosting import hosted
from warhost.content.compiled import load_content
from warhost.simulation import Simulation
from warhost_client import Player
from warhost_client.bots import Fighter, Haunt, Quester, Wanderer


class Wire:
    def __init__(self, shard, player):
        self.send_binary, self._player = player.receive_snapshot, player
        player.connected(shard.connect(self, True).receive)

    def send_texts(self, messages):
        for it in messages:
            self._player.receive_text(it)

    def descriptor(self):
        return None

    def ping(self):
        pass

    def is_backed_up(self):
        return False


def enlist(shard, kind, haunt, seed=0):
    crew = []
    for place in range(kind.crew_size):
        player = Player(
            "Bot", player_class=kind.choose_class(shard.board.stage.catalogue.entries, place)
        )
        Wire(shard, player)
        crew.append(kind(player, haunt, crew, seed + place))
    return crew


def play_until(shard, bots, condition, within_seconds):
    for _ in range(2 * within_seconds):
        for _ in range(10):
            shard.tick()
        if condition():
            return
        for bot in bots:
            bot.act()
    raise AssertionError("it did not happen in time")


def test_fighters_learn_strange_classes_from_the_catalogue_band_together_and_play_their_parts(host):
    shard = host("""
        map: {width: 60, height: 60}
        landmarks: {Start: {at: [20, 30]}, Den: {at: [40, 30]}}
        abilities:
          jeer: {quick: true, taunts: 3s, range: 15, cooldown: 6s}
          patch: {heal: 60, range: 15, cooldown: 2s}
        archetypes:
          wall: {health: 300, speed: 4, abilities: [sword, jeer]}
          medic: {health: 300, speed: 4, abilities: [patch]}
          sniper: {health: 300, speed: 4, abilities: [bow]}
          ogre: {extends: soldier, health: 900, abilities: [greatsword], brain: fearless}
        players:
          start: Start
          classes: {tank: null, healer: null, ranged: null, a: sniper, b: medic, c: wall}
        spawns: [{faction: red, at: Den, units: {ogre: 1}}]
    """)
    crew, used = enlist(shard, Fighter, Haunt()), set()
    tank = crew[0].player
    tank.on("strike", lambda it: used.add(it["ability"]))
    play_until(shard, crew, lambda: {"jeer", "sword", "patch", "bow"} <= used, 60)
    assert [it.player.me["archetype"] for it in crew] == ["wall", "medic", "sniper"]
    assert [it["id"] for it in tank.party["members"]] == [it.player.id for it in crew]


# What its givers usually offer hangs on how the war goes, and may earn nothing for half an hour.
WITH_STEADY_WORK = """
include: greenvale
players: {start: Millbrook}
givers: {Town Crier: {quests: look}, Fort Captain: null, Farmer: null}
quests:
  look:
    on: [marching, gathered, fighting, moved, home]
    aim: scout
    allow: distance > 30 and age < 60
    weight: 1 / distance
    title: Go and look
    text: Go and look
    takes: 2s
    reward: {gold: 1}
"""


def test_questers_take_and_complete_a_quest_in_greenvale(tmp_path, monkeypatch):
    monkeypatch.setattr("warhost.shard.session.monotonic", lambda: shard.world.tick / 20)
    (tmp_path / "world.yaml").write_text(WITH_STEADY_WORK)
    shard = hosted(Simulation(load_content(tmp_path), 1))
    bots = [it for seed in (0, 10, 20) for it in enlist(shard, Quester, Haunt(), seed)]
    play_until(shard, bots, lambda: any(it.player.purse for it in bots), 900)
    assert "completed" in [it["status"] for bot in bots for it in bot.player.quests.values()]


def test_wanderers_gather_at_a_hotspot_or_spread_over_the_map(host):
    shard = host("""
        map: {width: 300, height: 300}
        landmarks: {Start: {at: [20, 20]}}
        players: {start: Start}
    """)
    gathered, spread = (
        [it for seed in range(8) for it in enlist(shard, Wanderer, haunt, seed)]
        for haunt in (Haunt(hotspot=(80, 30, 5)), Haunt(spread=True))
    )
    play_until(shard, gathered + spread, lambda: shard.world.tick > 20 * 45, 50)
    assert max(it.distance_to({"x": 80, "y": 30}) for it in gathered) < 7
    assert max(it.distance_to(spread[0].player.me) for it in spread) > 80


def test_fighters_walk_out_of_a_safe_area_before_they_strike(host):
    shard = host(
        """
        map: {width: 60, height: 30}
        landmarks: {Town: {at: [15, 15], radius: 8, safe: true}, Edge: {at: [35, 15]}}
        players: {start: Town, spread: 1}
        spawns: [{faction: red, at: Edge, spread: 0, units: {dummy: 1}}]
        """
    )
    bots = enlist(shard, Fighter, Haunt())
    play_until(shard, bots, lambda: shard.world.bodies[0].health == 0, 30)
    grid = bots[0].player.grid
    assert [grid.is_safe(x, 15) for x in (-1, 15, 22, 24)] == [False, True, True, False]
    assert shard.tally.errors["safe_area"] == 0
