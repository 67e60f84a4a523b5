import math

import pytest

from tests.games import apart, at, is_alive, write_world
from tests.live.edits import switch
from tests.strategy.forts import DIAMOND, SQUARE, fallen, fort, inside, is_inside
from tests.strategy.wars import owner
from warhost.content.compiled import load_content
from warhost.content.mistakes import ContentError
from warhost.core.schema import Names
from warhost.directing.edits import Teleport
from warhost.lab.anomalies import Watcher
from warhost.lab.headless import run
from warhost.lab.scenarios.observing import Observer
from warhost.studio.theatre import theatre
from warhost.world.bodies import GENERATION
from warhost.world.players import Join, Move, Steer, Use

ORCS_FORT = "sites: {Keep: {owner: red}}"


def hostile(more=""):
    """To players."""
    return fort(more).replace("sites: {Keep: {owner: blue}}", ORCS_FORT)


def join(game, place):
    return game.bodies_by_id(game.step(Join("Ada", place=place)))


def test_a_hook_that_spawns_does_not_then_take_the_wall_for_enemies(play):
    more = """
    spawns: [{faction: red, at: West, units: {soldier: 1}, reserve: guard}]
    hooks:
      alarm:
        on: entered
        place: West
        who: players
        do: [{spawn: guard}, {health: 0.5, to: enemies, within: 20}]
    """
    game = play(hostile(more))
    game.step(Teleport(int(join(game, "Camp").id), 60, 55))
    shares = game.bodies["health"] / game.world.tables.kinds["max_health"][game.bodies["archetype"]]
    assert shares[game.the("soldier").id % GENERATION] == 0.5
    assert set(shares[game.world.walls.rows]) == {1}


@pytest.mark.parametrize("outline", [SQUARE, DIAMOND])
def test_a_crush_at_full_tilt_never_gets_anyone_through(play, outline):
    crowd = """
    archetypes:
      gate: {health: 1e6}
      wall: {health: 1e6}
      runner: {extends: soldier, speed: 19}
    physics: {push: 30}
    spawns:
      - {faction: red, at: West, count: 3, squad: {runner: 40}, attack: Keep}
      - {faction: red, at: East, count: 3, squad: {runner: 40}, attack: Keep}
    """
    game = play(fort(crowd, outline))
    layout, runners = game.world.walls.layout, game.bodies["faction"] != game.the("gate").faction
    for _ in range(300):
        game.step()
        cells = game.bodies["y"][runners].astype(int), game.bodies["x"][runners].astype(int)
        assert layout.keeps[0] not in layout.wards[cells] and (layout.section_at[cells] < 0).all()
    assert game.the("gate").health < 1e6


def test_a_barred_squad_batters_the_gate_and_takes_the_site_and_its_walls(play):
    game = play(
        fort("""
    factions: {red: {base: Camp, strategy: conquerors}}
    archetypes: {gate: {health: 900}}
    spawns: [{faction: red, at: Camp, squad: {soldier: 6, archer: 2}, attack: Keep}]
    """)
    )
    watcher, gate = Watcher(game.simulation), game.the("gate")
    game.run_until(lambda: watcher.look() or gate.health < 700, 45)
    assert (
        "it is battering the gate at (70, 55)." in game.why(game.all_of("soldier")[0])["sentence"]
    )
    game.run_until(lambda: watcher.look() or not is_alive(gate), 45)
    assert inside(game, "red") == 0 and fallen(game) == 1
    game.run_until(lambda: watcher.look() or inside(game, "red") == 8, 10)
    assert watcher.anomalies == []
    game.run(25)
    assert owner(game, "Keep") == "red" and gate.faction == game.all_of("archer")[0].faction
    assert is_alive(gate) and gate.health < 200
    rebuilt_with = float(gate.health)
    game.run(10)
    assert gate.health > rebuilt_with


def test_friends_go_round_by_the_gate_and_passers_by_leave_the_wall_alone(play):
    game = play(
        fort("""
    archetypes: {porter: {extends: villager}}
    spawns:
      - {faction: blue, at: East, squad: {porter: 5}, hold: Keep}
      - {faction: red, at: Camp, squad: {soldier: 6}, hold: East, tactics: scouts}
    """)
    )
    watcher, layout, porters = (
        Watcher(game.simulation),
        game.world.walls.layout,
        game.all_of("porter"),
    )
    crossed = set()
    for _ in range(60 * 20):
        game.step()
        watcher.look()
        crossed |= {int(layout.section_at[int(it.y), int(it.x)]) for it in porters if is_alive(it)}
    assert layout.sections["is_gate"][list(crossed - {-1})].tolist() == [True]
    assert all(is_inside(game, it) for it in porters)
    assert all(apart(it, (112, 55)) < 12 for it in game.all_of("soldier"))
    assert (game.world.walls.soundness == 1).all() and watcher.anomalies == []


def test_a_player_who_walks_at_a_wall_strikes_it_and_so_do_their_arrows(play):
    game = play(hostile("    spawns: [{faction: red, at: Yard, spread: 0, units: {dummy: 1}}]\n"))
    ada, gate, dummy = join(game, "West"), game.the("gate"), game.the("dummy")
    game.step(Move(int(ada.id), 85, 55))
    game.run(6)
    assert gate.health < 3600 and not is_inside(game, ada)
    game.step(Steer(int(ada.id), 0, -1))
    game.run(1.8)
    game.step(Steer(int(ada.id), 1, 0))
    game.run(3)
    game.step(Use(int(ada.id), int(dummy.id), "bow"))
    game.run(6)
    assert ada.x < 70 and dummy.health == 100
    assert min(it.health for it in game.all_of("wall")) < 6000


def test_a_player_walks_out_through_a_friendly_gate_but_not_through_its_wall(play):
    game = play(fort())
    ada = join(game, "Yard")
    game.step(Steer(int(ada.id), -1, 0))
    game.run(3)
    assert is_inside(game, ada)
    game.step(Move(int(ada.id), 60, 46))
    game.run(8)
    assert math.dist(at(ada), (60, 46)) < 1 and (game.world.walls.soundness == 1).all()


def test_a_garrison_shoots_from_behind_the_threatened_wall_and_is_not_lured_out(play):
    game = play(
        fort("""
    archetypes: {ogre: {extends: soldier, health: 2000, brain: fearless}}
    spawns:
      - {faction: blue, at: Keep, squad: {soldier: 4, archer: 3}, garrison: true}
      - {faction: red, at: East, squad: {ogre: 1}, attack: Keep}
    """).replace("gates: Gate, ", "")
    )
    ogre, garrison = game.the("ogre"), [*game.all_of("soldier"), *game.all_of("archer")]
    for _ in range(25):
        game.run(1)
        assert all(is_inside(game, it) and it.health >= 70 for it in garrison)
    assert ogre.health < 1800 and min(it.x for it in game.all_of("soldier")) > 92


def test_a_straggler_comes_out_to_a_squad_that_is_fighting_outside(play):
    game = play(
        fort("""
    archetypes: {ogre: {extends: dummy, health: 900, abilities: sword}}
    spawns:
      - {faction: blue, at: West, squad: {captain: 1, soldier: 3}}
      - {faction: red, at: West, units: {ogre: 1}}
    """)
    )
    game.run(1)
    straggler = game.all_of("soldier")[0]
    game.step(Teleport(int(straggler.id), 74, 50))
    game.run_until(lambda: straggler.x < 68, 6)
    assert is_alive(game.the("ogre"))


def test_an_area_blow_harms_the_wall_and_not_those_behind_it(play):
    game = play(
        hostile("""
    abilities: {quake: {damage: 50, range: 3, area: {radius: 8, around: self}}}
    archetypes: {adventurer: {abilities: quake}}
    spawns: [{faction: red, at: Porch, spread: 0, units: {dummy: 1}}]
    """).replace("Yard: {at: [75, 46]", "Porch: {at: [72, 55]")
    )
    game.step(Move(int(join(game, "West").id), 85, 55))
    game.run(5)
    assert (game.world.walls.soundness < 1).sum() >= 3 and game.the("dummy").health == 100


@pytest.mark.parametrize("speed", [0, 2])
def test_a_catapult_outside_shells_those_within_and_an_archer_cannot(play, speed):
    game = play(
        fort(f"""
    archetypes: {{catapult: {{speed: {speed}}}, dummy: {{health: 1e4}}, archer: {{speed: 0}}}}
    spawns:
      - {{faction: red, at: West, spread: 0, units: {{catapult: 1, archer: 1}}}}
      - {{faction: blue, at: Yard, spread: 0, units: {{dummy: 1}}}}
    """)
    )
    game.run(40)
    assert game.target_of(game.the("archer")) <= 0
    assert game.the("dummy").health < 1e4 - 100 and game.the("gate").health == 3600


def test_damage_outlasts_an_edit_and_a_moved_wall_takes_its_new_place(play):
    game = play(fort())
    game.the("gate").health = 1800
    game.step()
    assert switch(game, play(fort("    physics: {push: 3}")).content).the("gate").health < 1810
    moved = switch(
        game, play(fort(outline=SQUARE.replace("40", "42").replace("70]", "72]"))).content
    )
    moved.run(1)
    assert min(it.y for it in moved.all_of("wall")) == 42.5 and fallen(moved) == 0


def test_sections_are_not_counted_among_their_owners_members(play):
    game = play(fort("    spawns: [{faction: blue, at: Keep, units: {soldier: 2}}]"))
    names = game.content.world.names
    observer = Observer(game.simulation, Names(names.known | {"player": []}))
    assert (len(observer.members("blue")), len(observer.members("gate"))) == (2, 1)
    assert sum(theatre(game.simulation)["living"]) == 2
    assert run(game.simulation, 1).outcomes()["blue alive"] == 2


def test_an_admin_cannot_carry_a_section_off(play):
    game = play(fort())
    gate = game.the("gate")
    assert "part of a wall" in game.step(Teleport(int(gate.id), 20, 20)).message
    assert gate.x == 70.5


def test_a_climber_is_slowed_all_the_way_over_but_not_once_the_wall_is_edited_away(play):
    text = fort("    spawns: [{faction: red, at: Yard, squad: {soldier: 1}, hold: West}]")
    game = play(text)
    soldier, section_at = game.the("soldier"), game.world.walls.layout.section_at
    game.run_until(lambda: game.has_effect(soldier, "climbing"), 15)
    unwalled = switch(game, play(text.replace("walls: {Wall", "# {Wall")).content)
    unwalled.run(2.1)
    assert not unwalled.has_effect(unwalled.the("soldier"), "climbing")
    began = game.world.tick
    game.run_until(lambda: not game.has_effect(soldier, "climbing"), 10)
    assert game.world.tick - began > 50 and section_at[int(soldier.y), int(soldier.x)] < 0


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("{area: " + SQUARE, "{line: [[70, 40], [70, 70]]", "Wall: it can be walked round"),
        ("{area: " + SQUARE, "{at: [70, 40]", "needs a `line` or an `area`"),
        ("[70.5, 55]", "[60, 55]", "gates: 'Gate' is not within 3 m"),
        ("site: Keep", "site: Yard", "site: 'Yard' must be listed under `sites`"),
        ("[85, 55]", "[70.5, 45.5]", "site: 'Keep' is in a wall"),
        ("[85, 55]", "[20, 20]", "site: 'Keep' lies outside"),
        ("walls: {Wall:", "walls: {Wal:", "did you mean 'Wall'"),
        ("rebuilt_after: 20s", "section: soldier", "section: part of a wall needs `speed: 0`"),
        ("rebuilt_after: 20s", "climbing: stunned", "would ever get over"),
    ],
)
def test_a_wall_that_cannot_stand_is_reported_at_its_line(tmp_path, right, wrong, complaint):
    text = (
        fort().replace(right, wrong).replace("[70.5, 45.5], radius: 1", "[70.5, 45.5], radius: 0")
    )
    with pytest.raises(ContentError, match=f"world.yaml:13: .*{complaint}"):
        load_content(write_world(tmp_path, text))


def test_a_wall_whose_place_is_faulty_is_not_reported_twice(tmp_path):
    with pytest.raises(ContentError, match="Wall lies off the map") as raised:
        load_content(write_world(tmp_path, fort().replace("[100, 40]", "[300, 40]")))
    assert len(raised.value.mistakes) == 1
