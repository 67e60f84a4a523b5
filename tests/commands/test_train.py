import json

import numpy as np
import pytest
from joblib import parallel_config
from scipy.optimize import approx_fprime
from typer.testing import CliRunner

from tests.games import write_world
from tests.strategy.forts import fort
from warhost.cli import app
from warhost.content.compiled import load_content
from warhost.lab.battles import duel_worlds
from warhost.lab.training import armies, filing, fitting, training, trials
from warhost.lab.training.armies import Army
from warhost.lab.training.proving import SIDES, begin, proving_ground
from warhost.simulation import Simulation

WORLD = """\
map: {width: 30, height: 30}
factions: {red: {}}
archetypes: {priest: {extends: healer}}
spawns:
  - {faction: red, at: anywhere, squad: {soldier: 1, healer: 1, priest: 1, tower: 1, scout: 1}}
"""
USING = WORLD + "include: odds.yaml\ntactics: {warband: {network: odds}}\n"
MATCH = Army((("soldier", 3),), (1, 0.5, 0.8)), Army((("healer", 1), ("soldier", 1)), (1, 1))


def train(*arguments):
    with parallel_config("sequential"):
        return CliRunner().invoke(app, ["train", *map(str, arguments)], catch_exceptions=False)


def written(folder, text):
    (folder / "world.yaml").write_text(text)
    return folder


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = written(tmp_path_factory.mktemp("world"), WORLD)
    (folder / "odds.yaml").write_text(filing.MARK + "an earlier one")
    finished = train(folder, "--fights", 192, "--check", 64)
    assert finished.exit_code == 0, finished.stderr
    return folder, finished.stdout


@pytest.fixture
def school(tmp_path):
    return training.open_school(load_content(written(tmp_path, WORLD)), None)


def random_weights():
    dice = np.random.default_rng(1)
    first = fitting.first_weights(np.ones((2, 6)), dice)
    return first, first.filled_with(first.flat() + dice.normal(0, 0.2, first.flat().size))


def test_it_compares_the_evaluators_and_its_advice_switches_the_network_on(trained):
    folder, printed = trained
    assert "192 fights of soldier, healer." in printed
    lines = printed.splitlines()
    network, lanchester, ltd2 = (float(it.split()[-4].rstrip("%")) for it in lines[4:7])
    assert network > max(lanchester, ltd2) > 50
    content = load_content(written(folder, WORLD + "\n".join(lines[-2:])))
    assert content.odds.asked == ["odds"]
    assert content.definition.warnings == []


@pytest.mark.parametrize(
    ("edit", "is_stale"),
    [
        ("brains: {healer: {values: {morale: 1}}}", True),
        ("physics: {from_behind: 2}", True),
        ("defaults: {tactics: {earshot: 20}}", True),
        ("brains: {beast: {think: 1s}}", False),
        ("defaults: {tactics: {plays: {run: {leave: home, allow: power < 1}}}}", False),
    ],
)
def test_an_edit_to_how_its_fighters_fight_brings_a_warning(trained, edit, is_stale):
    warnings = load_content(written(trained[0], USING + edit)).definition.warnings
    assert ["may misjudge" in it.message for it in warnings] == [True] * is_stale


def test_a_live_squad_gets_the_answer_that_the_check_measured(school, tmp_path):
    weights, path = random_weights()[1], tmp_path / "odds.yaml"
    filing.write_network(path, "odds", training.as_content(school, weights))
    home = load_content(written(tmp_path, USING)).definition
    drill = home.tactics["warband"]
    fights = begin(proving_ground(home, [drill, drill], 14), [MATCH], 1)
    samples = trials._sampled(fights, school.fighters, np.array([0]))
    fights.play(10, np.array([True]))
    squads = fights.simulation.tactics.squads
    (west,) = squads[
        squads["faction"] == fights.simulation.world.tables.names.index("faction", SIDES[0])
    ]
    expected = np.exp(fitting.lead(weights, samples, training.OVERRULES))[0]
    assert west.by_law == pytest.approx(np.exp(samples.lanchester[0]), rel=1e-4)
    assert west.foreseen == pytest.approx(expected, rel=1e-3)
    assert west.foreseen != pytest.approx(west.by_law, rel=0.02)


def test_the_stronger_side_wins_its_own_field_and_the_gradient_is_true(school):
    few, many = Army((("soldier", 1),), (1,)), Army((("soldier", 6),), (1,) * 6)
    samples = trials.fight(school.ground, school.fighters, [(few, many), (many, few), MATCH], 1)
    assert samples.won[:2].tolist() == [0, 1]
    first, weights = random_weights()
    slopes = approx_fprime(
        weights.flat(), lambda it: fitting.loss(first.filled_with(it), first, samples)[0], 1e-7
    )
    assert fitting.loss(weights, first, samples)[1] == pytest.approx(slopes, abs=1e-4)


def test_a_worlds_walls_are_left_out_of_fights_on_other_ground(tmp_path):
    folder = write_world(
        tmp_path, fort("    spawns: [{faction: red, at: Camp, squad: {soldier: 1}}]")
    )
    ground = training.open_school(load_content(folder), None).ground
    assert len(begin(ground, [MATCH], 1).simulation.world.bodies) == 5
    duel, _ = duel_worlds("warband", "unmanaged", {"soldier": 2}, str(folder))
    assert Simulation(duel, 1).world.first_player == 4


def test_no_army_of_the_check_is_trained_on(school):
    dice = np.random.default_rng(1)
    taught, checked = (
        armies.draw_matches(school.strengths, 100, armies.CLOSE, held_out, dice)
        for held_out in (False, True)
    )
    rosters = [{army.roster for match in it for army in match} for it in (taught, checked)]
    assert len(rosters[1]) > 10
    assert not rosters[0] & rosters[1]


@pytest.mark.parametrize(
    ("world", "options", "complaint"),
    [
        (WORLD, ["--out", "world.yaml"], "did not write world.yaml"),
        (WORLD, ["--out", "nowhere/net.yaml"], "in a folder that exists"),
        (WORLD, ["--tactics", "warbnd"], "did you mean 'warband'"),
        (WORLD, ["--tactics", "scouts"], "no play that stands and fights"),
        ("map: {width: 30, height: 30}", [], "nobody who can both walk and fight"),
    ],
)
def test_what_it_cannot_do_is_refused(tmp_path, monkeypatch, world, options, complaint):
    monkeypatch.chdir(written(tmp_path, world))
    finished = train(".", *options, "--json")
    assert finished.exit_code == 1
    assert complaint in json.loads(finished.stdout)["errors"][0]["message"]
    assert [(it.name, it.read_text()) for it in tmp_path.iterdir()] == [("world.yaml", world)]


def test_a_bundled_world_is_not_written_in():
    assert "give --out" in train("greenvale").stderr
