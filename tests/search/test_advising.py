import numpy as np
import pytest

from tests.games import apart, is_alive
from tests.search.fields import tables_of
from warhost.search.advising import ADVICE, ADVICE_TICKS, Adviser
from warhost.search.controllers import CONTROLLERS, SEARCHES
from warhost.search.scripts import Script
from warhost.world.bodies import NOBODY, State
from warhost.world.kinds import NO_SLOT
from warhost.world.motors import Mode


class Skirmish:
    """Red and blue in a live world, moved by advice alone."""

    def __init__(self, play, red, blue):
        self.game = play(f"""
            map: {{width: 80, height: 60}}
            landmarks: {{west: {{at: [30, 30]}}, east: {{at: [50, 30]}}}}
            spawns:
              - {{faction: red, at: west, units: {red}}}
              - {{faction: blue, at: east, units: {blue}}}
            """)
        self.restart(1)

    def restart(self, seed):
        self.game = self.game.with_seed(seed)
        self.world, self.bodies = self.game.world, self.game.bodies
        self.adviser = Adviser(self.world, tables_of(self.game.content))
        red = self.bodies["faction"] == self.bodies[0].faction
        self.sides = np.flatnonzero(red), np.flatnonzero(~red)

    def place(self, *spots):
        self.bodies["x"], self.bodies["y"] = np.transpose(spots)

    def advise(self, controller, side=0):
        ours, theirs = self.sides[side], self.sides[1 - side]
        advice = np.zeros(len(ours), ADVICE)
        self.work = self.adviser.advise(
            controller, "playout", ours, theirs, 10_000, self.world.tick + 1, advice
        )
        return advice

    def run(self, controllers, seconds):
        world = self.world
        for _ in range(seconds * 20 // ADVICE_TICKS):
            for side, controller in enumerate(controllers):
                rows, advice = self.sides[side], self.advise(controller, side)
                world.fighters["target"][rows] = advice["target"]
                world.fighters["only_slot"][rows] = NO_SLOT
                world.motors["mode"][rows] = np.where(advice["moves"], Mode.GO, Mode.HALT)
                world.motors["goal_x"][rows], world.motors["goal_y"][rows] = (
                    advice["x"],
                    advice["y"],
                )
                world.motors["pace"][rows] = 1
            for _ in range(ADVICE_TICKS):
                world.tick += 1
                world.clear_events()
                world.find_neighbours()
                world.steer()
                world.fight()
                world.move()
            if 0 in self.survivors():
                return

    def survivors(self):
        return [int((self.bodies["state"][it] == State.ALIVE).sum()) for it in self.sides]


def test_advice_reads_live_health_and_spreads_fire(play):
    fight = Skirmish(play, "{archer: 2}", "{soldier: 2}")
    fight.place((30, 30), (30, 31), (40, 30), (40, 31))
    fight.bodies[3].health = 5
    advice = fight.advise("nok_av")
    assert advice["target"].tolist() == [fight.bodies[3].id, fight.bodies[2].id]
    assert not advice["moves"].any()
    assert set(advice["script"]) == {Script.NOK_AV}


def test_a_kiter_is_sent_away_only_while_it_reloads(play):
    fight = Skirmish(play, "{archer: 1}", "{soldier: 1}")
    fight.place((30, 30), (36, 30))
    fight.world.people.cooldowns[0, 0] = 25
    (kiting,), (standing,) = fight.advise("kiting"), fight.advise("attack_closest")
    assert kiting.moves and kiting.x <= 29 and kiting.y == 30  # a quarter second at 4 m/s
    assert not standing.moves
    assert kiting.target == standing.target == fight.bodies[1].id


def test_a_body_a_hair_out_of_range_closes_in(play):
    fight = Skirmish(play, "{soldier: 1}", "{dummy: 1}")
    fight.place((30, 30), (32.01, 30))
    fight.run(["nok_av"], seconds=12)
    assert not is_alive(fight.bodies[1])


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_every_controller_advises_any_archetypes_and_keeps_no_state(play, controller):
    fight = Skirmish(
        play, "{captain: 1, healer: 1, archer: 2, villager: 1}", "{ranger: 2, grazer: 1}"
    )
    first, work = fight.advise(controller), fight.work
    fight.advise(controller, side=1)
    assert fight.advise(controller).tolist() == first.tolist()
    assert fight.work == work > 0
    for row, line in zip(fight.sides[0], first, strict=True):
        assert apart(fight.bodies[row], (line.x, line.y)) <= 2.5
    enemies = {NOBODY} if controller == "random" else set(fight.bodies["id"][fight.sides[1]])
    assert set(first["target"][:4]) <= enemies
    assert (first[4].target, first[4].moves) == (NOBODY, False)  # the villager


@pytest.mark.parametrize("controller", ["nok_av", *SEARCHES])
def test_with_no_living_enemy_everyone_stands_by(play, controller):
    fight = Skirmish(play, "{soldier: 2}", "{soldier: 1}")
    fight.bodies[2].state = State.CORPSE
    advice = fight.advise(controller)
    assert (fight.work, set(advice["target"]), advice["moves"].any()) == (0, {NOBODY}, False)


def test_sixty_four_are_advised_and_no_more(play):
    fight = Skirmish(play, "{soldier: 64}", "{soldier: 70}")
    assert NOBODY not in fight.advise("grouped")["target"]
    with pytest.raises(ValueError, match="64 is the most"):
        fight.advise("nok_av", side=1)


def test_the_grouped_search_beats_attack_closest_live(play):
    fight, wins = Skirmish(play, "{soldier: 3, archer: 5}", "{soldier: 3, archer: 5}"), 0
    for seed in range(10):
        fight.restart(seed)
        fight.run(["grouped", "attack_closest"], seconds=90)
        wins += fight.survivors()[1] == 0 < fight.survivors()[0]
    assert wins >= 8
