import pytest

from tests.games import apart, is_alive, open_ground
from warhost.world.bodies import State
from warhost.world.players import Join, Leave, Use

RANGE = """
    landmarks: {Start: {at: [5, 5]}, Mark: {at: [15, 5]}}
    players: {start: Start, spread: 0}
    spawns: [{faction: red, at: Mark, spread: 0, units: {dummy: 1}, respawn: 3s}]
"""


def use(game, player, target, ability=None):
    return game.step(Use(int(player.id), int(target.id), ability))


def test_a_ranged_ability_strikes_from_afar_once_a_cooldown(play):
    game = play(RANGE, open_ground(30, 12))
    player, dummy = game.join(), game.the("dummy")
    use(game, player, dummy, "bow")
    assert dummy.health == 88
    for _ in range(31):
        use(game, player, dummy, "bow")  # asking again hurries nothing
    assert dummy.health == 88
    game.step()
    assert dummy.health == 76
    assert apart(player, dummy) == 10


def test_a_melee_ability_closes_in_first(play):
    game = play(RANGE, open_ground(30, 12))
    player, dummy = game.join(), game.the("dummy")
    use(game, player, dummy, "greatsword")
    game.run_until(lambda: dummy.health < 100, within_seconds=3)
    assert dummy.health == 78
    assert apart(player, dummy) <= 2.5


def test_switching_abilities_does_not_beat_the_global_cooldown(play):
    game = play(RANGE.replace("[15, 5]", "[7, 5]"), open_ground(30, 12))
    player, dummy = game.join(), game.the("dummy")
    use(game, player, dummy, "greatsword")
    use(game, player, dummy, "bow")
    game.run(0.9)
    assert dummy.health == 78
    game.step()
    assert dummy.health == 66


@pytest.mark.parametrize(("between", "shoots_across"), [("#", False), ("~", True)])
def test_walls_stop_a_shot_and_water_does_not(play, between, shoots_across):
    grid = open_ground(30, 12)
    grid[:, 10] = between
    game = play(RANGE, grid)
    use(game, game.join(), game.the("dummy"), "bow")
    game.run(3)
    assert (game.the("dummy").health < 100) == shoots_across


@pytest.mark.parametrize(("between", "seen"), [("#", 0), ("~", 1)])
def test_walls_hide_an_enemy_and_water_does_not(play, between, seen):
    grid = open_ground(30, 12)
    grid[:, 10] = between
    game = play(RANGE, grid)
    game.join()
    game.run(1)
    assert game.simulation.agents.senses[0].enemies == seen


def test_healing_restores_an_ally_and_stops_at_full(play):
    game = play(RANGE.replace("faction: red", "faction: blue"), open_ground(30, 12))
    player, dummy = game.join(), game.the("dummy")
    dummy.health = 70
    use(game, player, dummy)
    assert (dummy.health, game.intent(player)) == (92, "healing")
    game.run(6)
    assert dummy.health == 100


def test_the_dead_return_on_time_under_a_new_id(play):
    game = play(RANGE, open_ground(30, 12))
    player, dummy = game.join(), game.the("dummy")
    first_id = int(dummy.id)
    use(game, player, dummy)
    game.run_until(lambda: not is_alive(dummy), within_seconds=10)
    assert (dummy.state, dummy.health, game.intent(dummy)) == (State.CORPSE, 0, "dead")
    game.run(2.9)
    assert not is_alive(dummy)
    game.run(3)
    assert is_alive(dummy)
    assert dummy.id != first_id
    assert dummy.health == 100, "the old target's id must not name the newcomer"
    assert game.step(Use(int(player.id), first_id)).code == "no_target"


def test_a_player_dies_by_the_same_rules_and_returns_as_themselves(play):
    game = play(RANGE.replace("dummy: 1", "soldier: 6"), open_ground(30, 12))
    player = game.join()
    entity = int(player.id)
    game.run_until(lambda: not is_alive(player), within_seconds=20)
    assert use(game, player, game.all_of("soldier")[0]).code == "dead"
    game.run_until(lambda: is_alive(player), within_seconds=5.5)
    assert (player.id, player.health) == (entity, 300)


def test_health_comes_back_only_after_a_time_unhit(play):
    game = play(RANGE + "    archetypes: {dummy: {recovery: 0.1}}", open_ground(30, 12))
    player, dummy = game.join(), game.the("dummy")
    use(game, player, dummy, "bow")
    game.step(Leave(int(player.id)))
    game.run(7.5)
    assert dummy.health == 88
    game.run(2)
    assert dummy.health == 100


def test_what_a_player_may_not_do_is_refused(play):
    game = play(
        """
        map: {width: 100, height: 12}
        landmarks: {Start: {at: [5, 5]}, Far: {at: [90, 5]}}
        factions: {deer: {}}
        players: {start: Start, limit: 1}
        spawns:
          - {faction: red, at: Far, units: {dummy: 1}}
          - {faction: blue, at: Start, units: {dummy: 1}}
          - {faction: deer, at: Start, units: {dummy: 1}}
        """
    )
    player = game.join()
    assert use(game, player, game.the(faction="red")).code == "no_target"
    assert use(game, player, game.the(faction="deer")).code == "bad_target"
    assert use(game, player, game.the(faction="blue"), "bow").code == "bad_target"
    assert "did you mean 'mend'" in use(game, player, player, "mnd").message
    for nonsense in (0, 2**20 - 1, 2**53 - 1):
        assert game.step(Use(int(player.id), nonsense)).code == "no_target"
    assert game.step(Join("Second")).code == "full"


def test_a_row_freed_by_one_player_serves_the_next_under_a_new_id(play):
    game = play(RANGE, open_ground(30, 12))
    first = int(game.join().id)
    game.step(Leave(first))
    assert game.join("Next").id == first + 2**20
    assert game.step(Leave(first)).code == "not_joined"
