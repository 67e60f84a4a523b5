import math
import shutil
import subprocess
from itertools import combinations

import numpy as np
import pytest
from joblib import parallel_config
from scipy.special import expit

from tests.conftest import ROOT, require
from warhost.content.splicing import Bare, with_value
from warhost.core.errors import UserError
from warhost.lab.scenarios.running import rulebook_of
from warhost.lab.tuning import trials
from warhost.lab.tuning.aiming import Effort, Target, evolve, tune
from warhost.lab.tuning.bouts import HABITS, Bout, play_bout
from warhost.lab.tuning.breeding import breed, diversify, most_unlike
from warhost.lab.tuning.encounters import read_encounter, staged
from warhost.lab.tuning.evolving import Population
from warhost.lab.tuning.knobs import knob_for, spans_from
from warhost.lab.tuning.wording import in_words

WORLD = """\
map: {width: 30, height: 10}
landmarks: {Camp: {at: [10, 5]}, Road: {at: [13, 5]}}
factions: {orcs: {hostile_to: players}}
params: {eyes: 18}
archetypes:
  orc:
    extends: soldier
    speed: 4  # a jog
    sight: $(eyes)
spawns: [{faction: orcs, at: Camp, spread: 0, units: {orc: 1}, respawn: never}]
"""
SCENARIO = """\
include: ../world.yaml
spawns: [{faction: orcs, at: Camp, units: {orc: 2}, reserve: later}]
scenario:
  lasts: 8s
  runs: 1
  players:
    Ada: {at: Road, script: [{use: orcs}]}
  expect:
"""
STRONG = WORLD.replace("speed: 4 ", "health: 300 ")  # so that the odds alone do not rout it
KILL = "{that: deaths(orcs) > 0, holds: ever}"
AIM = Target(0.6, 40, 0.05)


def encounter_in(folder, expect=(KILL,), world=WORLD):
    (folder / "world.yaml").write_bytes(world.encode())
    (folder / "my fights").mkdir()
    path = folder / "my fights" / "a.scenario.yaml"
    path.write_text(SCENARIO + "".join(f"    - {it}\n" for it in expect))
    return read_encounter(path)


def knob(encounter, text):
    return knob_for(encounter, *spans_from([text]))


@pytest.fixture(autouse=True)
def in_this_process():
    with parallel_config("sequential"):
        yield


def model(spans, truth, seed):
    """Runs drawn from known odds, so that an answer can be judged without noise."""
    dice = np.random.default_rng(seed + 100)

    def bout(genome):
        odds, seconds, *habits = truth(*genome)
        noisy = tuple(np.array(habits) + dice.normal(0, 5, len(habits)))
        return Bout(dice.random() < odds, seconds * dice.lognormal(-0.02, 0.2), noisy)

    def play(genomes, runs):
        return [[bout(it) for _ in range(runs)] for it in genomes]

    return Population(spans_from(spans), play, seed)


def duel(health, damage):
    return expit(-8 * math.log(health * damage / 3000)), 8 + 0.15 * health


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_true_odds_and_time_through_noise(seed):
    population = model(["health=60..400", "damage=4..30"], duel, seed)
    best, _ = evolve(population, [100, 15], AIM, 1200)
    odds, seconds = duel(*best)
    assert odds == pytest.approx(0.6, abs=0.05)
    assert seconds == pytest.approx(40, rel=0.1)
    assert sum(map(len, population.bouts.values())) == pytest.approx(1200, abs=30)


def test_the_same_seed_gives_the_same_answer():
    first, again, other = (
        evolve(model(["health=60..400", "damage=4..30"], duel, it), [100, 15], AIM, 200)[0]
        for it in (1, 1, 2)
    )
    assert first == again != other


def test_a_time_alone_can_be_the_target():
    population = model(["health=60..400"], lambda health: duel(health, 10), 1)
    (health,), _ = evolve(population, [100], Target(None, 30, 0.05), 300)
    assert duel(health, 10)[1] == pytest.approx(30, rel=0.05)


def test_breeding_spreads_over_what_is_fair_and_ignores_a_stat_that_does_nothing():
    def truth(courage, caution, hat):
        return expit(-3 * courage), 10, 50 * caution, 40 * courage, 0, 0, 0

    population = model(["courage=-1..1", "caution=0..2", "hat=0..100"], truth, 1)
    bred = diversify(population, Target(0.5, None, 0.2), 3, 1200)
    assert all(0.3 <= truth(*it)[0] <= 0.7 for it in bred)
    assert min(abs(one[1] - other[1]) for one, other in combinations(bred, 2)) > 0.7


def test_the_most_unlike_set_leaves_out_near_twins_and_the_unfair():
    habits = np.array([[0.0], [0.1], [5], [5.2], [10], [30]])
    assert sorted(most_unlike(habits, np.array([0, 0, 0, 0, 0, 50.0]), 3)) == [0, 2, 4]


@pytest.mark.parametrize(
    ("expect", "won", "seconds"),
    [
        (["{that: time >= 2, holds: ever}", "{that: time >= 3, holds: ever}"], True, 3),
        (["{that: time >= 2, holds: ever}", "{that: time < 2.5, holds: always}"], True, 2),
        (["{that: time >= 2.5, holds: ever}", "{that: time < 2.2, holds: always}"], False, 2.2),
        (["{that: time >= 2, holds: ever}", "{that: time < 5}"], False, 8),
        (["{that: time >= 2, holds: ever}", "{that: time > 5}"], True, 2),
        (
            ["{that: time >= 2, holds: ever}", "{that: 1, holds: ever, then: true, after: 3}"],
            True,
            5,
        ),
        (["{that: time >= 4, holds: ever, until: 3s}"], False, 3),
        (["{that: time >= 9, holds: ever}"], False, 8),
        (["{that: time < 9, holds: always}"], True, 8),
    ],
)
def test_a_run_is_decided_by_its_expectations(tmp_path, expect, won, seconds):
    scenario = encounter_in(tmp_path, expect).scenario
    bout = play_bout(scenario, rulebook_of(scenario), 1)
    assert (bout.won, bout.seconds) == (won, pytest.approx(seconds))


def test_habits_tell_a_coward_from_a_zealot(tmp_path):
    encounter = encounter_in(tmp_path, world=STRONG)
    courage = knob(encounter, "archetypes.orc.stats.courage=-2..2")
    players = trials.Trials(encounter.bundle, 1, watched="orc")
    coward, zealot = players.measure([[courage.edit(-2)], [courage.edit(2)]], 8)
    assert list(coward.habits) == [it.name for it in HABITS]
    assert coward.habits["retreating"].mean > zealot.habits["retreating"].mean + 20
    assert coward.habits["blows"].mean < zealot.habits["blows"].mean


def test_runs_are_the_same_however_many_cores_share_them(tmp_path, monkeypatch):
    bundle, played = encounter_in(tmp_path).bundle, []
    monkeypatch.setattr(trials, "FEWEST_SHARED", 2)
    for cores in 1, 3:
        monkeypatch.setattr(trials, "cpu_count", lambda cores=cores: cores)
        played.append(trials.Trials(bundle, 1, "orc").play([[]], 7))
    assert played[0] == played[1]
    assert len(set(played[0][0])) > 1


@pytest.mark.parametrize(
    ("named", "present", "value", "file", "written"),
    [
        ("archetypes.orc.speed=1..9", 4, 5.5, "world.yaml", "speed: 5.5  # a jog"),
        ("archetypes.orc.health=60..400", 100, 90, "world.yaml", "$(eyes)\n    health: 90\n"),
        ("archetypes.orc.stats.courage=-1..1", None, -0.25, "world.yaml", "courage: -0.25"),
        ("abilities.sword.cooldown=500ms..2s", 1, 1.5, "world.yaml", "cooldown: 1.5s"),
        ("params.eyes=5..30", 18, 20, "world.yaml", "params: {eyes: 20}"),
        ("spawns.0.units.orc=1..9", 1, 3, "world.yaml", "units: {orc: 3}"),
        ("spawns.1.units.orc=1..9", 2, 3, "a.scenario.yaml", "units: {orc: 3}"),
    ],
)
def test_a_value_is_written_where_it_belongs(tmp_path, named, present, value, file, written):
    encounter = encounter_in(tmp_path)
    found = knob(encounter, named)
    ((path, (_, after)),) = encounter.changes([found.edit(value)]).items()
    assert (found.present, path.name) == (present, file)
    assert written in after.decode()
    assert (found.span.decimals == 0) == ("units" in named or "health" in named)


def test_a_trained_networks_file_is_left_alone_and_its_going_stale_is_told(tmp_path):
    shutil.copytree(ROOT / "tests/scenarios/odds", tmp_path, dirs_exist_ok=True)
    (tmp_path / "school.yaml").write_text(WORLD.replace("orc: 1", "soldier: 1"))
    path = tmp_path / "a.scenario.yaml"
    text = "include: [odds.yaml, school.yaml]\ntactics: {warband: {network: odds}}\n"
    path.write_text(text + f"scenario: {{lasts: 1s, runs: 1, expect: [{KILL}]}}")
    encounter = read_encounter(path)
    edits = [knob(encounter, "abilities.sword.damage=5..20").edit(9)]
    assert [it.name for it in encounter.changes(edits)] == ["school.yaml"]
    (warning,) = encounter.new_warnings(edits)
    assert "does not know these as they now are: soldier" in warning


def test_an_inherited_value_leaves_its_parent_alone(tmp_path):
    encounter = encounter_in(tmp_path)
    edit = knob(encounter, "archetypes.orc.health=60..400").edit(90)
    archetypes = staged(encounter.bundle, [edit]).content.definition.archetypes
    assert (archetypes["orc"].health, archetypes["soldier"].health) == (90, 100)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: {b: 1}\n", "a: {b: [x, y]}\n"),
        ("a: {c: 1}\n", "a: {b: [x, y], c: 1}\n"),
        ("a:\n  b: [z]  # why\n", "a:\n  b: [x, y]  # why\n"),
        ("a:\n  b:\n    - z\n  # why\n  c: 1\n", "a:\n  b: [x, y]\n  # why\n  c: 1\n"),
        ("a:\n  b:\n    z: 1\n  c: 1\n", "a:\n  b: [x, y]\n  c: 1\n"),
        ("a:\n  b:\n  c: 1\n", "a:\n  b: [x, y]\n  c: 1\n"),
    ],
)
def test_bare_yaml_takes_the_place_of_whatever_was_there(before, after):
    assert with_value(before, ["a", "b"], Bare("[x, y]")) == after


@pytest.mark.parametrize("tool", ["git apply", "patch -p1 --binary"])
@pytest.mark.parametrize(
    "world",
    [WORLD, WORLD.rstrip(), "\ufeff" + WORLD.replace("\n", "\r\n")],
    ids=["plain", "unended", "windows"],
)
def test_the_diff_applies(tmp_path, tool, world):
    require(shutil.which(tool.split()[0]), tool)
    encounter = encounter_in(tmp_path, world=world)
    edits = [knob(encounter, it).edit(7) for it in ("params.eyes=1..9", "spawns.1.units.orc=1..9")]
    edits.append(edits[0]._replace(spot=encounter.spot_for(("abilities", "sword", "damage"))))
    diff, folder = encounter.diff(edits, tmp_path / "my fights")
    subprocess.run(tool.split(), input=diff.encode(), cwd=folder, check=True, capture_output=True)
    changes = encounter.changes(edits)
    assert len(changes) == 2
    assert all(file.read_bytes() == after for file, (_, after) in changes.items())


def test_a_file_saved_during_the_search_is_not_overwritten(tmp_path):
    encounter = encounter_in(tmp_path)
    edit = knob(encounter, "params.eyes=1..9").edit(7)
    (tmp_path / "world.yaml").write_text(WORLD + "# mine\n")
    with pytest.raises(UserError, match="changed meanwhile"):
        encounter.write([edit])
    assert (tmp_path / "world.yaml").read_text() == WORLD + "# mine\n"


@pytest.mark.parametrize(
    ("named", "complaint"),
    [
        ("archetypes.orc.health", "NAME=LOW..HIGH"),
        ("archetypes.orc.health=9..1", "lower bound comes first"),
        ("archetypes.orc.health=1..nan", "lower bound comes first"),
        ("archetypes.ork.health=1..9", "did you mean 'orc'"),
        ("archetypes.orc.helth=1..9", "did you mean 'health'"),
        ("archetypes.orc.stats.courge=0..1", "did you mean 'courage'"),
        ("archetypes.orc=1..9", "not a number"),
        ("abilities.strike.damage=1..9", "part of an expression"),
        ("archetypes.orc.sight=1..9", "params.NAME"),
        ("archetypes.orc.speed=1..90", "cannot be 90"),
        ("spawns.0.units.orc=1.5..9", "cannot be 1.5"),
        ("spawns.2.count=1..9", "has 2 items"),
        ("personalities.bold.modifiers.0.factor=1..9", "inside a list"),
        ("scenario.lasts=1..9", "yardstick"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(tmp_path, named, complaint):
    with pytest.raises(UserError, match=complaint):
        knob(encounter_in(tmp_path), named)


@pytest.mark.parametrize(
    ("target", "complaint"),
    [
        (Target(None, None, 0.05), "give a target"),
        (Target(0.5, 8, 0.05), "less than the scenario's own"),
        (Target(0, 4, 0.05), "above 0"),
    ],
)
def test_a_target_that_makes_no_sense_is_refused(tmp_path, target, complaint):
    with pytest.raises(UserError, match=complaint):
        tune(encounter_in(tmp_path), spans_from(["params.eyes=1..9"]), target, Effort(1, 100, 30))


def test_bred_personalities_replace_the_archetypes_own(tmp_path):
    encounter, target = encounter_in(tmp_path, world=STRONG), Target(0.5, None, 0.5)
    bred = breed(encounter, "orc", spans_from(["courage=-2..2"]), 2, target, Effort(1, 20, 45))
    world = staged(encounter.bundle, bred.edits).content.definition
    assert world.archetypes["orc"].personalities == ["orc_1", "orc_2"]
    assert {name: world.personalities[name].stats for name in bred.stats} == bred.stats
    assert bred.reached, in_words(bred, target)
    timid, bold = (it.habits["retreating"].mean for it in bred.alone.values())
    assert timid > bold + 20


def test_personalities_that_behave_alike_are_not_passed_off_as_distinct(tmp_path):
    encounter, target = encounter_in(tmp_path), Target(0.5, None, 0.5)
    bred = breed(encounter, "orc", spans_from(["fondness=0..1"]), 2, target, Effort(1, 10, 45))
    assert not bred.reached
    assert "cannot be told apart: orc_1 and orc_2" in in_words(bred, target)
