import pytest

from tests.games import open_ground
from warhost.world.land import ZoneFact
from warhost.world.players import Move, Use

WATCHED = """
    landmarks: {Post: {at: [28, 12]}}
    players: {start: Post}
    influence: {strength: &kept {always: true}, deaths: *kept, traffic: *kept}
    archetypes: {dummy: {abilities: sword}}
    spawns: [{faction: red, at: Post, spread: 0, units: {dummy: 1}}]
"""


def read(game, layer, x, y, fact=ZoneFact.INFLUENCE, faction="players"):
    names, zones = game.content.world.names, game.content.world.zones.zone_at[y, x : x + 1]
    index, line = names.index("layer", layer), names.index("faction", faction)
    game.world.influence.draw([(fact, index)], line)
    return game.world.influence.survey.read(fact, index, line, zones)[0]


def test_strength_settles_at_its_source_and_falls_off_with_distance(play):
    game = play(WATCHED, open_ground(80, 24))
    game.run(60)
    along = [read(game, "strength", x, 12) for x in (28, 36, 44, 52)]
    assert along == pytest.approx([1100, 733, 367, 0], rel=0.01)
    assert read(game, "strength", 28, 12, ZoneFact.ENEMY_INFLUENCE) == along[0]
    assert read(game, "strength", 28, 12, ZoneFact.ALLY_INFLUENCE) == 0


@pytest.mark.parametrize("wall_x", [29, 31, 32])
def test_influence_does_not_cross_a_wall(play, wall_x):
    grid = open_ground(80, 80)
    grid[:76, wall_x] = "#"
    game = play(WATCHED, grid)
    game.run(10)
    assert read(game, "strength", wall_x - 1, 12) > 500
    assert read(game, "strength", wall_x + 1, 12) == 0


def test_a_death_is_marked_and_fades_by_its_half_life(play):
    game = play(WATCHED, open_ground(80, 24))
    game.step(Use(int(game.join().id), int(game.the("dummy").id)))
    game.run_until(lambda: read(game, "deaths", 28, 12) > 0, within_seconds=10)
    game.run(45)
    assert read(game, "deaths", 28, 12) == pytest.approx(0.5, abs=0.02)


def test_traffic_comes_from_travellers_on_the_move(play):
    game = play(WATCHED, open_ground(80, 24))
    player = game.join()
    game.run(5)
    assert read(game, "traffic", 60, 12) == 0
    game.step(Move(int(player.id), 75, 12))
    game.run(10)
    assert read(game, "traffic", 60, 12) > 0


def test_layers_that_no_rule_reads_are_not_kept(play):
    assert play("map: {width: 20, height: 20}").world.influence.maps.size == 0


def test_influence_spreads_as_far_on_a_diagonal_as_on_a_straight_line(play):
    game = play(WATCHED, open_ground(80, 40))
    game.run(60)
    assert read(game, "strength", 36, 20) == pytest.approx(1100 * (1 - 8 * 2**0.5 / 24), rel=0.01)


def test_formulas_combine_layers_from_each_factions_own_side(play):
    game = play(
        """
        map: {width: 80, height: 24}
        landmarks: {West: {at: [28, 12]}, East: {at: [60, 12]}}
        influence: {front_line: {always: true}, threat: {always: true}}
        archetypes: {dummy: {abilities: sword}}
        spawns:
          - {faction: red, at: West, spread: 0, units: {dummy: 1}}
          - {faction: blue, at: East, spread: 0, units: {dummy: 1}}
        """
    )
    game.run(60)

    def along(layer, faction):
        return [read(game, layer, x, 12, faction=faction) for x in (28, 44, 60)]

    assert along("control", "red") == pytest.approx([1100, 0, -1100], abs=2)
    assert along("control", "blue") == pytest.approx([-1100, 0, 1100], abs=2)
    assert along("tension", "red") == pytest.approx([1100, 733, 1100], abs=2)
    assert along("front_line", "red") == pytest.approx([0, 733, 0], abs=2)
    assert along("threat", "red") == pytest.approx([11, 11, 11], abs=0.1)


FORMULAS = """
    map: {width: 80, height: 24}
    landmarks: {West: {at: [28, 12]}, East: {at: [60, 12]}}
    influence:
      theirs: {formula: enemy_influence(control), always: true}
      age: {formula: influence(age) + 1, always: true}
    archetypes: {dummy: {abilities: sword}}
    spawns: [{faction: red, at: West, spread: 0, units: {dummy: 1}}]
"""


def test_looking_at_a_formula_that_no_rule_reads_changes_no_state(play):
    game = play(FORMULAS)
    game.run(60)
    before = game.simulation.digest()
    assert read(game, "theirs", 28, 12, faction="blue") == pytest.approx(1100, abs=2)
    assert game.simulation.digest() == before


def test_a_formula_that_reads_itself_runs_whether_or_not_anyone_looks(play):
    game = play(FORMULAS)
    game.run(10)
    assert [read(game, "age", 28, 12) for _ in range(2)] == [10, 10]


def test_a_layer_with_a_long_half_life_still_rises(play):
    game = play(
        WATCHED.replace("&kept {", "&kept {source: presence, half_life: 24h, "),
        open_ground(80, 24),
    )
    game.run(100)
    assert read(game, "strength", 28, 12) == pytest.approx(1 - 0.5 ** (100 / 86400), rel=0.02)
