import numpy as np
import pytest

from tests.games import apart, is_alive, open_ground
from warhost.content.mistakes import ContentError
from warhost.storage.snapshots import load_snapshot, save_snapshot
from warhost.world.players import Join, Leave, Move, Stop, Use

YARD = """
    landmarks:
      Start: {at: [5, 15]}
      Mark: {at: [15, 15]}
      Beside: {at: [15, 17]}
      Behind: {at: [2, 15]}
    players: {start: Start, spread: 0}
    physics: {spacing: 0}
"""


@pytest.fixture
def yard(play):
    """A player with one ability, `it`, and a dummy of 100 health ten metres off."""

    def start(ability, more="", grid=None, dummy="", places=("Mark",)):
        spawns = ", ".join(
            f"{{faction: red, at: {place}, spread: 0, units: {{dummy: 1}}}}" for place in places
        )
        game = play(
            f"""{YARD}
    abilities: {{it: {{range: 15, cooldown: 1h, {ability}}}}}
    archetypes:
      adventurer: {{abilities: [it, bow], stats: {{power: 3}}, recovery: 0}}
      dummy: {{stats: {{armour: 4}}, {dummy}}}
    spawns: [{spawns}]
    {more}
""",
            open_ground(40, 30) if grid is None else grid,
        )
        return game, game.join(), game.all_of("dummy")[0]

    return start


def use(game, player, target, ability="it"):
    return game.step(Use(int(player.id), target and int(target.id), ability))


@pytest.mark.parametrize(
    ("formula", "damage"),
    [
        ("10 * stat(power) - target_stat(armour)", 26),
        ("0.25 * target_max_health + target_distance", 35),
        ("5 - 100", 0),
        ("sqrt(-1) + 0 / 0", 0),
        ("1 / 0", 100),
    ],
)
def test_damage_is_a_formula_that_can_neither_heal_nor_be_nan(yard, formula, damage):
    game, player, dummy = yard(f"damage: {formula}")
    use(game, player, dummy)
    assert dummy.health == 100 - damage


def test_luck_varies_from_hit_to_hit(yard):
    game, _, _ = yard("damage: 1 + luck")
    hits = []
    for seed in range(30):
        game = game.with_seed(seed)
        use(game, game.join(), game.the("dummy"))
        hits.append(100 - game.the("dummy").health)
    assert 1 <= min(hits) < 1.2 < 1.8 < max(hits) <= 2


def test_energy_is_spent_and_comes_back(play):
    game = play(
        YARD
        + """
    abilities: {it: {damage: 1, range: 15, cooldown: 50ms, cost: 40}}
    archetypes: {adventurer: {abilities: it, energy: 100, energy_regen: 10}}
    spawns: [{faction: red, at: Mark, spread: 0, units: {dummy: 1}}]
    """,
        open_ground(40, 30),
    )
    use(game, game.join(), game.the("dummy"))
    game.run(1.9)
    assert game.the("dummy").health == 98
    game.run(0.2)
    assert game.the("dummy").health == 97


def test_a_special_is_used_once_and_then_the_usual_attack_goes_on(yard):
    game, player, dummy = yard("damage: 50, special: true, cost: 10")
    use(game, player, dummy)
    assert dummy.health == 50
    game.run(1.1)
    assert dummy.health == 38
    assert use(game, player, dummy).code == "not_ready"


def test_a_special_that_cannot_be_paid_for_is_refused(yard):
    game, player, dummy = yard("damage: 50, special: true, cost: 500")
    assert use(game, player, dummy).code == "no_energy"


def test_a_quick_ability_on_oneself_breaks_neither_attack_nor_rhythm(yard):
    game, player, dummy = yard("aim: self, quick: true, applies: shielded")
    use(game, player, dummy, "bow")
    use(game, player, None)
    assert game.has_effect(player, "shielded")
    game.run(1.55)
    assert dummy.health == 76


def test_a_cast_lands_when_it_ends(yard):
    game, player, dummy = yard("damage: 30, cast: 1s")
    use(game, player, dummy)
    game.run(0.95)
    assert dummy.health == 100
    game.step()
    assert dummy.health == 70


def test_walking_cancels_a_cast_at_no_cost_and_it_resumes_on_arrival(yard):
    game, player, dummy = yard("damage: 30, cast: 1s")
    use(game, player, dummy)
    game.step(Move(int(player.id), 5.5, 25.5))
    game.run(1.9)
    assert (dummy.health, player.y > 24) == (100, True)
    game.run(1.2)
    assert dummy.health == 70


@pytest.mark.parametrize(
    ("ability", "dummy", "broken"),
    [
        ("interrupts: true", "", True),
        ("applies: stunned", "", True),
        ("damage: 1", "", False),
        ("applies: stunned", "immune_to: stunned, ", False),
    ],
)
def test_a_cast_is_broken_by_an_interrupt_or_a_stun(yard, ability, dummy, broken):
    game, player, caster = yard(
        ability + "}, nuke: {damage: 99, range: 15, cast: 2s, cooldown: 1h",
        dummy=dummy + "brain: fearless, abilities: nuke",
    )
    game.run(1)
    use(game, player, caster)
    game.run(8)
    assert player.health == (300 if broken else 201)


def test_an_area_is_fixed_as_the_cast_begins_so_it_can_be_stepped_out_of(yard):
    game, player, dummy = yard("damage: 30, cast: 1s, area: {radius: 3}", places=("Mark", "Beside"))
    use(game, player, dummy)
    dummy.x += 4
    game.run(1)
    assert [it.health for it in game.all_of("dummy")] == [100, 70]


@pytest.mark.parametrize(("arc", "healths"), [(60, {70, 100}), (360, {70})])
def test_an_arc_spares_those_behind_and_no_area_harms_its_user(yard, arc, healths):
    game, player, _ = yard(
        f"damage: 30, area: {{radius: 12, around: self, arc: {arc}}}", places=("Mark", "Behind")
    )
    ahead = max(game.all_of("dummy"), key=lambda it: it.x)
    use(game, player, ahead)
    assert ({it.health for it in game.all_of("dummy")}, ahead.health) == (healths, 70)
    assert player.health == 300


def test_a_wall_shelters_from_an_area(yard):
    grid = open_ground(40, 30)
    grid[16, 12:20] = "#"
    game, player, dummy = yard(
        "damage: 30, area: {radius: 5}", grid=grid, places=("Mark", "Beside")
    )
    use(game, player, dummy)
    assert [it.health for it in game.all_of("dummy")] == [70, 100]


def test_a_projectile_lands_after_its_flight_even_if_its_user_has_gone(yard):
    game, player, dummy = yard("damage: 30, projectile: 10")
    use(game, player, dummy)
    assert game.world.strikes["flight_ticks"].tolist() == [20]
    game.step(Leave(int(player.id)))
    game.run(0.9)
    assert dummy.health == 100
    game.step()
    assert dummy.health == 70


def test_damage_over_time_comes_once_a_second_and_can_kill(yard):
    game, player, dummy = yard("applies: bleeding", places=("Mark",))
    use(game, player, dummy)
    game.run(10)
    assert dummy.health == 100 - 6 * 3
    game = game.with_seed(2)
    use(game, game.join(), dummy := game.the("dummy"))
    dummy.health = 4
    game.run(2)
    assert not is_alive(dummy)
    assert not game.has_effect(dummy, "bleeding")


@pytest.mark.parametrize(("effect", "metres"), [("stunned", 0), ("slowed", 2.5), ("frenzy", 7)])
def test_effects_change_speed_until_they_end(yard, effect, metres):
    game, player, _ = yard(f"aim: self, applies: {effect}")
    use(game, player, None)
    game.step(Move(int(player.id), 39, 15.5))
    before = player.x
    game.run(1)
    assert player.x - before == pytest.approx(metres, abs=0.01)
    game.step(Stop(int(player.id)))
    game.run(5)
    game.step(Move(int(player.id), 39, 15.5))
    before = player.x
    game.run(1)
    assert player.x - before == pytest.approx(5, abs=0.01)


def test_no_haste_carries_a_body_through_a_wall(play):
    grid = open_ground(40, 30)
    grid[:, 20] = "#"
    game = play(
        YARD
        + """
    effects: {wings: {speed: 2, lasts: 1m}}
    hooks: {wings: {on: spawned, do: {apply: wings}}}
    archetypes: {villager: {speed: 19}, dummy: {abilities: sword}}
    spawns:
      - {faction: red, at: Mark, count: 20, units: {villager: 1}}
      - {faction: blue, at: Start, units: {dummy: 1}}
    """,
        grid,
    )
    game.run(5)
    assert game.bodies["x"].max() < 20


@pytest.mark.parametrize(
    ("effect", "health"), [("shielded", 280), ("fortified", 250), ("evading", 300)]
)
def test_effects_soften_blows(yard, effect, health):
    game, player, _ = yard(
        f"aim: self, applies: {effect}}}, nuke: {{damage: 100, range: 15, cast: 1s, cooldown: 1h",
        dummy="brain: fearless, abilities: nuke",
    )
    use(game, player, None)
    game.run(2)
    assert player.health == health
    assert game.has_effect(player, effect) == (effect != "shielded")


def test_each_class_has_its_own_abilities_and_an_unknown_one_is_refused(play):
    game = play("map: {width: 20, height: 20}")
    healths = [
        game.bodies_by_id(game.step(Join("A", it))).health for it in ("tank", "healer", "ranged")
    ]
    assert healths == [480, 200, 220]
    assert "did you mean 'tank'" in game.step(Join("B", "tnak")).message


def test_a_save_in_mid_fight_carries_on_exactly(play, tmp_path):
    game = play(
        YARD
        + """
    archetypes: {knight: {brain: classic}, ranger: {brain: fearless}, cleric: {brain: healer}}
    spawns:
      - {faction: red, at: Start, squad: {knight: 3, ranger: 4, cleric: 2, captain: 1}}
      - {faction: blue, at: Mark, units: {knight: 3, ranger: 4, cleric: 2, captain: 1}}
    """,
        open_ground(40, 30),
    )
    people = game.world.people
    game.run_until(
        lambda: (
            people.fighters["casting"].any()
            and people.afflictions.counts.any()
            and game.world.volley.counts[1]
        ),
        within_seconds=20,
    )
    save_snapshot(game.simulation, tmp_path / "saved")
    twin = load_snapshot(game.content, tmp_path / "saved")
    for _ in range(300):
        game.step()
        twin.step()
    assert twin.digest() == game.simulation.digest()
    assert np.isfinite(game.bodies["health"]).all()


def test_a_boss_keeps_a_whole_raid_on_its_table_and_forgets_who_leaves(yard):
    game, first, boss = yard(
        "damage: 1 + target_distance / 100", dummy="health: 9999, brain: classic"
    )
    raid = [first, *(game.join() for _ in range(59))]
    for player in raid:
        use(game, player, boss)

    def threats():
        return [game.threat(boss, player) for player in raid]

    assert threats() == pytest.approx([1.1] * 60)
    for player in raid[::2]:
        game.step(Leave(int(player.id)))
    game.run(0.2)
    assert threats() == pytest.approx([0, 1.1] * 30)
    assert apart(boss, first) == 10


@pytest.mark.parametrize(
    ("ability", "complaint"),
    [
        ("damage: 1, heal: 1", "either heals or harms"),
        ("damage: -1", "from 0 to"),
        ("damage: target_helth", "did you mean 'target_health'"),
        ("damage: 1, aim: self", "around: self"),
        ("damage: 1, area: {radius: 3, arc: 90}", "needs `around: self`"),
        ("applies: stuned", "did you mean 'stunned'"),
        ("damage: 1, quick: true, cast: 1s", "with a `cast`"),
    ],
)
def test_an_ability_that_makes_no_sense_is_refused(yard, ability, complaint):
    with pytest.raises(ContentError, match=complaint):
        yard(ability)


def test_pressing_a_special_again_during_its_cast_changes_nothing(yard):
    game, player, dummy = yard("damage: 10, special: true, cast: 1s")
    use(game, player, dummy)
    assert use(game, player, dummy) is None
    game.run(3)
    assert dummy.health == 100 - 10 - 2 * 12


def test_a_shot_at_an_area_says_where_it_will_land(yard):
    game, player, dummy = yard("damage: 10, projectile: 5, area: {radius: 2}")
    use(game, player, dummy)
    assert game.world.strikes[["flight_ticks", "x", "y"]].tolist() == [(40, 15.5, 15.5)]


def test_rage_multiplies_what_is_dealt(yard):
    game, player, dummy = yard("aim: self, quick: true, applies: enraged")
    use(game, player, None)
    use(game, player, dummy, "bow")
    assert dummy.health == 100 - 3 * 12


def test_each_blow_taken_sets_a_cast_back(yard):
    game, player, dummy = yard(
        "damage: 30, cast: 2s, pushback: 0.5s}, dart: {damage: 1, range: 15, cooldown: 1s",
        dummy="brain: fearless, abilities: dart",
    )
    game.run(0.5)
    use(game, player, dummy)
    game.run(3)
    assert dummy.health == 100
    game.run(1)
    assert dummy.health == 70
