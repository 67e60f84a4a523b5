import json

import jsonschema
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from tests.conftest import ROOT
from tests.games import open_ground, write_world
from tests.rules.plain import Fact, value_of
from tests.rules.test_language import EXACT, LEAVES, combined
from tests.servers import warhost
from warhost.content.definition import read_definition
from warhost.content.reading import BUNDLED
from warhost.core.schema import Names
from warhost.rules.bounds import ranges_of
from warhost.rules.parser import Scope


def warnings_of(folder, brain):
    (folder / "world.yaml").write_text(f"map: {{width: 9, height: 9}}\nbrains:\n  mine: {brain}")
    return [(it.line, it.message) for it in read_definition(folder).warnings]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("allow: health > 50", "`allow` is never true"),
        ("allow: enemies < 0 and retreating", "`allow` is never true"),
        ("weight: health - 1", "never above zero"),
        ("weight: 2 * health", "'rest' is always allowed"),
        ("weight: 4 * health", None),
        ("allow: false", None),
    ],
)
def test_an_action_that_can_never_be_chosen_is_a_warning(tmp_path, action, reason):
    actions = f"{{rest: {{do: stand, weight: 3}}, odd: {{do: stand, {action}}}}}"
    found = warnings_of(tmp_path, f"{{actions: {actions}}}")
    assert [(line, reason in message) for line, message in found] == ([(3, True)] if reason else [])


def test_a_costly_brain_is_a_warning(tmp_path):
    ((line, message),) = warnings_of(tmp_path, "{targets: {weight: cover_distance}}")
    assert (line, "costly" in message) == (3, True)


@given(st.recursive(LEAVES, lambda it: combined(it, [*EXACT, "/", "and", "or"]), max_leaves=8))
def test_a_terms_range_holds_every_value_that_it_takes(expression):
    scope = Scope(Fact, {}, Names({}))
    term = scope.term(expression)
    low, high = ranges_of(scope.terms)[term]
    values = value_of(expression, *(grid.ravel() for grid in np.mgrid[-3:4, -3:4]))
    slack = 1e-5 * np.abs(values).max()
    assert low - slack <= values.min() <= values.max() <= high + slack


def test_the_editor_schema_passes_real_worlds_and_knows_their_keys(tmp_path):
    validator = jsonschema.Draft202012Validator(json.loads(warhost("schema").stdout))
    validator.check_schema(validator.schema)
    assert warhost("new", tmp_path).returncode == 0
    assert json.loads((tmp_path / "world.schema.json").read_text()) == validator.schema
    for folder in (BUNDLED, ROOT / "tests" / "scenarios", tmp_path):
        for path in folder.rglob("*.yaml"):
            validator.validate(YAML(typ="safe").load(path))
    assert not validator.is_valid({"archetypes": {"orc": {"helth": 5}}})
    assert not validator.is_valid({"brains": {"orc": {"actions": {"hit": {"do": "atack"}}}}})


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("archetypes: {soldier: {varies: {curage: 1}}}", "did you mean 'courage'"),
        ("personalities: {savage: {flags: mercyless}}", "did you mean 'merciless'"),
        ("voices: {gruff: {barks: {chrage: Go}}}", "did you mean 'charge'"),
        ("archetypes: {cleric: {energy: 15}}", "too little energy ever to use 'ward'"),
        ("effects: {burning: {lasts: 0.5s}}", "once a second"),
        ("spawns: [{faction: players, at: anywhere, units: {soldier: 1}, reserve: r}]", "no hook"),
        ("factions: {orcs: {strategy: conquerors}}", "has no scout"),
    ],
)
def test_content_that_can_do_nothing_is_warned_of(tmp_path, text, warning):
    (tmp_path / "world.yaml").write_text("map: {width: 9, height: 9}\n" + text)
    (found,) = read_definition(tmp_path).warnings
    assert (found.line, warning in found.message) == (2, True)


def test_a_misspelt_override_of_a_value_is_a_warning(tmp_path):
    found = warnings_of(tmp_path, "{extends: soldier, values: {moral: 1, for_later: 2}}")
    assert found == [(3, "nothing reads the value 'moral'; did you mean 'morale'?")]


def test_a_value_read_on_a_later_line_or_by_a_descendant_is_no_warning(tmp_path):
    brain = (
        "{values: {weight_a: 1, weight_b: 2, weight_c: 3},"
        ' targets: {weight: "weight_a +\\nweight_b"}}'
        "\n  child: {extends: mine, patients: {weight: weight_c}}"
    )
    assert warnings_of(tmp_path, brain) == []


def test_a_site_that_nobody_can_reach_is_a_warning(tmp_path):
    grid = open_ground(30, 9)
    grid[:, 15] = "#"
    text = "landmarks: {A: {at: [3, 4]}, B: {at: [26, 4]}}\nplayers: {start: A}\nsites: {B: {}}"
    (found,) = read_definition(write_world(tmp_path, text, grid)).warnings
    assert (found.line, found.message) == (5, "players cannot walk to 'B' from where they start")
