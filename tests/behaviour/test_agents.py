import pytest

from tests.games import apart, open_ground

LINE_UP = """
    map: {width: 40, height: 40}
    landmarks: {Me: {at: [20, 20]}, Close: {at: [24, 20]}, Mid: {at: [20, 26]}, Far: {at: [10, 20]}}
    defaults: {spawns: {spread: 0}}
    archetypes:
      chooser: {brain: chooser, speed: 0}
      near: {extends: dummy}
      medic: {extends: dummy, abilities: mend, stats: {bounty: 5}}
      brute: {extends: dummy, abilities: greatsword, traits: berserker}
    spawns:
      - {faction: red, at: Me, units: {chooser: 1}}
      - {faction: blue, at: Close, units: {near: 1}}
      - {faction: blue, at: Mid, units: {medic: 1}}
      - {faction: blue, at: Far, units: {brute: 1}}
"""


@pytest.mark.parametrize(
    ("weight", "chosen"),
    [
        ("1 / target_distance", "near"),
        ("target_healing", "medic"),
        ("target_stat(bounty)", "medic"),
        ("1 - target_health", "medic"),
        ("target_dps", "brute"),
        ("target_has_trait(berserker)", "brute"),
    ],
)
def test_the_target_is_whoever_the_brain_weighs_highest(play, weight, chosen):
    game = play(LINE_UP + f"    brains: {{chooser: {{targets: {{weight: {weight}}}}}}}")
    game.the("medic").health = 60
    game.run(0.25)
    assert game.target_of(game.the("chooser")) == game.the(chosen).id


def test_among_more_enemies_than_it_can_weigh_the_nearest_is_still_found(play):
    crowd = "      - {faction: blue, at: Far, spread: 3, units: {dummy: 60}}\n"
    game = play(LINE_UP + crowd + "    brains: {chooser: {targets: {weight: 1 / target_distance}}}")
    game.run(0.25)
    assert game.target_of(game.the("chooser")) == game.the("near").id


def test_a_healer_mends_the_worst_hurt_ally_before_it_attacks(play):
    game = play(
        """
        map: {width: 40, height: 40}
        landmarks: {Here: {at: [20, 20]}}
        spawns:
          - {faction: red, at: Here, units: {healer: 1, dummy: 2}}
          - {faction: blue, at: Here, units: {dummy: 1}}
        """
    )
    scratched, bleeding = game.all_of("dummy", "red")
    scratched.health, bleeding.health = 70, 20
    game.run(1)
    assert (scratched.health, bleeding.health, game.the(faction="blue").health) == (70, 42, 100)
    game.run(20)
    assert min(scratched.health, bleeding.health) >= 80
    assert game.the(faction="blue").health < 100


def test_one_who_flees_with_a_wall_behind_runs_along_it(play):
    grid = open_ground(40, 60)
    grid[:, 21:] = "#"
    game = play(
        """
        landmarks: {Wall: {at: [20, 30]}, Threat: {at: [16, 30]}}
        spawns:
          - {faction: blue, at: Wall, spread: 0, units: {villager: 1}}
          - {faction: red, at: Threat, spread: 0, units: {dummy: 1}}
        archetypes: {dummy: {abilities: sword}}
        """,
        grid,
    )
    game.run(3)
    assert game.intent(game.the("villager")) == "flee"
    assert apart(game.the("villager"), game.the("dummy")) > 10


@pytest.mark.parametrize(("base_x", "reaction"), [(5, "fall_back"), (115, "flee")])
def test_a_broken_soldier_makes_for_base_unless_the_enemy_is_in_the_way(play, base_x, reaction):
    game = play(
        f"""
        map: {{width: 120, height: 40}}
        landmarks: {{Base: {{at: [{base_x}, 20]}}, Here: {{at: [60, 20]}}, Foe: {{at: [70, 20]}}}}
        factions: {{red: {{base: Base}}}}
        brains: {{soldier: {{values: {{retreat_chance: 1}}}}}}
        spawns:
          - {{faction: red, at: Here, spread: 0, units: {{soldier: 1}}}}
          - {{faction: blue, at: Foe, spread: 0, units: {{dummy: 1}}}}
        """
    )
    game.run(1)
    assert game.intent(game.the("soldier")) == reaction
    assert game.the("soldier").x < 58


def test_a_stroller_who_is_held_up_picks_somewhere_else(play):
    game = play(
        """
        map: {width: 40, height: 40}
        landmarks: {Here: {at: [20, 20]}}
        spawns: [{faction: red, at: Here, spread: 0, units: {soldier: 1}}]
        """
    )
    soldier, motor, goals = game.the("soldier"), game.world.motors[0], set()
    for _ in range(20 * 60):
        game.step()
        soldier.x = soldier.y = 20.5
        goals.add((motor.goal_x, motor.goal_y))
    assert 4 <= len(goals) < 20
