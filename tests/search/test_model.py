import pytest

from tests.games import is_alive, open_ground
from tests.search.fields import Field, arena, tables_of


def index(name, tables=None):
    return (tables or arena()).names.index("archetype", name)


@pytest.mark.parametrize(
    ("attacker", "target", "damage"),
    [
        ("dragoon", "marine", 10),
        ("dragoon", "zealot", 9),
        ("dragoon", "vulture", 15),
        ("dragoon", "dragoon", 19),
        ("zealot", "dragoon", 14),
        ("vulture", "dragoon", 4),
    ],
)
def test_damage_comes_from_the_worlds_formulas(attacker, target, damage):
    assert arena().model.damage[index(attacker), index(target)] == damage


def test_a_units_worth_is_its_damage_before_armour():
    assert arena().model.types[index("zealot")].damage_per_tick == pytest.approx(16 / 23)


def test_standing_units_trade_the_same_hits_in_the_model_and_live(play):
    game = play(
        """
        abilities:
          cannon:
            damage: max(2, floor((stat(power) - target_stat(armour)) * 0.75))
            range: 6
            cooldown: 1.35s
          rifle:
            damage: 7 - target_stat(armour) - 2 * target_has_trait(big)
            range: 6
            cooldown: 0.4s
        archetypes:
          sniper: {extends: dummy, brain: gunner, abilities: rifle, stats: {armour: 2}}
          tank: {extends: sniper, abilities: cannon, traits: big, stats: {power: 20, armour: 1}}
        brains:
          gunner:
            think: 50ms
            targets: {weight: 1}
            actions: {fire: {do: attack, allow: has_target}}
        landmarks: {west: {at: [10, 10]}, east: {at: [14, 10]}}
        spawns:
          - {faction: red, at: west, spread: 0, units: {tank: 1}}
          - {faction: blue, at: east, spread: 0, units: {sniper: 1}}
        """,
        open_ground(30, 20),
    )
    bodies, live = (game.the("tank"), game.the("sniper")), []
    game.run_until(lambda: bodies[0].health < 100, within_seconds=2)
    live.append([float(it.health) for it in bodies])
    while all(map(is_alive, bodies)):
        game.step()
        live.append([float(it.health) for it in bodies])

    field = Field([("tank", 320, 320)], [("sniper", 448, 320)], tables=tables_of(game.content))
    modelled = []
    while field.battle.counts.all():
        field.play_until(len(modelled) + 1)
        modelled.append([sum(field.healths(side)) for side in range(2)])
    assert modelled == live
    assert (len(live) - 1, live[-1]) == (7 * 27, [4, 0])


def test_a_unit_killed_in_a_round_still_fires_in_it():
    field = Field([("marine", 100, 100, 5)], [("marine", 150, 100, 5)])
    field.play_until()
    assert field.battle.counts.tolist() == [0, 0]


def test_reach_is_inclusive_and_a_step_takes_time():
    field = Field([("marine", 100, 100)], [("dragoon", 260, 100), ("zealot", 261, 100)])
    assert field.play_until(1) == 4  # the Zealot's 16 pixels, at 4 a tick
    assert field.healths(1) == [175, 160]
    assert field.side(1)["x"].tolist() == [260, 245]


def test_others_see_a_step_under_way():
    field = Field([("zergling", 100, 100)], [("zealot", 600, 100)])
    assert field.play_until(1) == 2
    assert field.side(1)[0].x == 592


def test_a_shot_after_a_step_locks_longer_and_reloads_later():
    field = Field([("dragoon", 100, 100)], [("dragoon", 280, 100)])
    field.play_until(4)
    unit = field.side(0)[0]
    assert (unit.free_at, unit.ready_at) == (3 + 9, 3 + 30 + 4)
    field.play_until(38)
    assert (unit.free_at, unit.ready_at) == (37 + 3, 37 + 30)


def test_a_battle_in_which_nobody_is_hurt_ends(play):
    world = "map: {width: 9, height: 9}\narchetypes: {post: {extends: dummy, abilities: sword}}"
    field = Field([("post", 0, 0)], [("post", 500, 0)], tables=tables_of(play(world).content))
    field.play_until()
    assert (field.battle.rounds, field.healths(0)) == (200, [100])


def test_each_thing_that_the_model_lacks_is_named(play):
    attacks = {
        "cast: 1s": "has to cast its attack",
        "area: {radius: 2}": "strikes an area",
        "applies: slowed": "applies a timed effect",
        "cost: 5": "spends energy to attack",
        "projectile: 20": "fires a projectile",
        "special: true": "attacks only when told to",
        "taunts: 2s": "taunts or interrupts",
        "damage: 9 * target_health": "deals damage that depends on target_health",
    }
    lines = ["map: {width: 9, height: 9}", "abilities:", "  lucky: {damage: 4 + 4 * luck}"]
    lines += [f"  a{n}: {{extends: sword, {extra}}}" for n, extra in enumerate(attacks)]
    lines += ["archetypes:", "  gambler: {abilities: lucky}"]
    lines += [f"  u{n}: {{abilities: a{n}}}" for n in range(len(attacks))]
    lines += ["  medic: {abilities: [sword, mend]}", "  duellist: {abilities: [sword, bow]}"]
    tables = tables_of(play("\n".join(lines)).content)

    def why_not(name):
        return tables.why_not(index(name, tables))

    for n, objection in enumerate(attacks.values()):
        assert why_not(f"u{n}") == f"u{n} {objection}"
    assert why_not("medic") == "medic heals or helps its own side"
    assert why_not("duellist") == "duellist has several attacks"
    assert why_not("dummy") == "dummy has no attack"
    assert why_not("gambler") is None
    assert set(tables.model.damage[index("gambler", tables)]) == {6}
    # The caster is approximated: the sword's damage, once in its cast and its cooldown.
    assert tables.model.damage[index("u0", tables), 0] == pytest.approx(11)
    assert tables.model.types[index("u0", tables)].cooldown_ticks == 40
