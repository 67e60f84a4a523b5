import json
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from tests.games import Game
from warhost.content import schema
from warhost.content.compiled import load_content
from warhost.content.definition import read_definition
from warhost.content.mistakes import ContentError
from warhost.content.reading import BUNDLED, bundled_worlds
from warhost.core.schema import Spec
from warhost.world.players import Join
from warhost.world.schema import PhysicsSpec, PlayersSpec
from warhost_protocol.durations import parse_duration

CLEAN = """\
name: Forêt d'Élan
map: {width: 40, height: 40}
landmarks:
  Тёмный лес: {at: [5, 5]}
factions:
  no: {hostile_to: [players]}
archetypes:
  orc: {extends: soldier, health: 120}
spawns:
  - {faction: no, at: Тёмный лес, units: {orc: 2}, respawn: 2m}
"""


def defined(folder, text, **files):
    for name, content in {"world": text, **files}.items():
        data = content if isinstance(content, bytes) else content.encode()
        (folder / f"{name}.yaml").write_bytes(data)
    return read_definition(folder)


def test_an_entry_takes_from_its_parent_the_library_and_the_defaults(tmp_path):
    orc = defined(tmp_path, CLEAN).archetypes["orc"]
    assert (orc.health, orc.abilities, orc.speed) == (120, ["sword"], 4)


def test_changing_a_standard_entry_reaches_all_that_extend_it(tmp_path):
    world = defined(tmp_path, CLEAN + "brains: {soldier: {values: {morale: 1}}}")
    assert world.brains["healer"].values["morale"] == 1
    assert "threat_ratio" in world.brains["healer"].values


def test_null_removes_and_a_blank_changes_nothing(tmp_path):
    text = (
        CLEAN
        + "brains:\n  healer:\n    actions: {flee: null}\n  soldier:\n    actions:\nphysics:\n"
    )
    brains = defined(tmp_path, text).brains
    assert "flee" in brains["soldier"].actions
    assert "flee" not in brains["healer"].actions


def test_includes_combine_in_order_and_their_spawns_add_up(tmp_path):
    more = "archetypes: {orc: {health: 1, speed: 2}}\n"
    more += "spawns: [{faction: no, at: anywhere, units: {orc: 5}}]"
    world = defined(
        tmp_path, CLEAN + "include: [more.yaml, again.yaml]", more=more, again="include: more.yaml"
    )
    assert (world.archetypes["orc"].health, world.archetypes["orc"].speed) == (120, 2)
    assert [spawn.roster for spawn in world.spawns] == [{"orc": 5}, {"orc": 2}]


def test_a_bundled_world_can_be_included_with_its_map(tmp_path):
    world = defined(tmp_path, "include: greenvale\nid: mine\narchetypes: {wolf: {speed: 9}}")
    assert (world.header.id, world.archetypes["wolf"].speed) == ("mine", 9)
    assert "Millbrook" in world.geography.places


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "---\n" + CLEAN.replace("\n", "  \n\n# note\n"),
        CLEAN.replace("120", "120.0").replace("orc: 2", "orc: 2.0"),
        CLEAN.replace("[players]", "players").replace("2m", "1 min 60s"),
        CLEAN.replace("2m", "120"),
        CLEAN.replace(
            "{extends: soldier, health: 120}", "{<<: &base {extends: soldier}, health: 120}"
        ),
    ],
    ids=["windows", "utf-16", "spacing", "decimals", "shorthand", "bare seconds", "merge key"],
)
def test_files_as_people_save_them_give_the_same_world(tmp_path, saved):
    clean, other = defined(tmp_path, CLEAN), defined(tmp_path, saved)
    for part in ("header", "archetypes", "factions", "spawns"):
        assert getattr(other, part) == getattr(clean, part)


@pytest.mark.parametrize(("text", "seconds"), [("500ms", 0.5), ("1.5s", 1.5), ("1h 30m", 5400)])
def test_durations(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("npcs", [8, 1000, 20_000])
def test_skirmish_comes_in_any_size_at_the_same_density(npcs):
    game = Game(load_content("skirmish", {"npcs": npcs}))
    assert game.world.npcs == npcs
    assert game.content.world.terrain.cost.size / npcs == pytest.approx(100, rel=0.03)


@pytest.mark.parametrize("name", bundled_worlds())
def test_bundled_worlds_are_free_of_warnings(name):
    assert read_definition(name).warnings == []


def specs_within(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Spec):
        yield annotation
        inner = [field.annotation for field in annotation.model_fields.values()]
    else:
        inner = get_args(annotation)
    for each in inner:
        yield from specs_within(each)


def test_the_schema_holds_no_figure_of_its_own():
    """Only the neutral 0 and 1 may be defaults in Python; the rest belong to the library."""
    roots = [
        *(section.spec for section in schema.NAMED.values()),
        schema.Spawn,
        PlayersSpec,
        PhysicsSpec,
    ]
    fields = [
        field
        for root in roots
        for spec in specs_within(root)
        for field in spec.model_fields.values()
    ]
    assert {field.default for field in fields if isinstance(field.default, int | float)} == {0, 1}


def paths_in(node, path=()):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield (*path, key)
        yield from paths_in(node[key], (*path, key))


def full_document():
    document = {}
    for path in sorted((BUNDLED / "standard").glob("*.yaml")):
        document |= YAML(typ="safe").load(path)
    del document["include"]
    return document | {
        "id": "mangled",
        "params": {"size": 30},
        "map": {"width": "$(size)", "height": 30},
        "landmarks": {"Camp": {"at": [9, 9]}, "Road": {"line": [[1, 1], [20, 20]]}},
        "factions": {"orcs": {"base": "Camp", "hostile_to": ["players"], "strategy": "raiders"}},
        "givers": {"Crier": {"faction": "players", "at": "Camp"}},
        "spawns": [
            {"faction": "orcs", "at": "Camp", "squad": {"soldier": 4, "healer": 1}},
            {
                "faction": "players",
                "at": "Road",
                "squad": {"merchant": 1, "archer": 2},
                "patrol": ["Road"],
            },
        ],
    }


OWN = ("id", "params", "map", "landmarks", "factions", "givers", "spawns")
DOCUMENT = full_document()
SECTIONS = {name: [(name,), *paths_in(DOCUMENT[name], (name,))] for name in DOCUMENT}
ODD_VALUES = [
    None,
    0,
    -1,
    1e9,
    0.5,
    True,
    "",
    "x",
    "0s",
    [],
    [[]],
    [None],
    {},
    {"x": {}},
    {"extends": []},
]


@given(
    path=st.sampled_from(list(SECTIONS.values())).flatmap(st.sampled_from),
    value=st.sampled_from(ODD_VALUES),
)
def test_any_one_wrong_value_is_either_reported_or_runs(tmp_path_factory, path, value):
    node = overlay = json.loads(json.dumps({key: DOCUMENT[key] for key in (*OWN, path[0])}))
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    file = tmp_path_factory.mktemp("mangled") / "world.yaml"
    file.write_text(json.dumps(overlay))
    try:
        game = Game(load_content(file))
    except ContentError as error:
        assert error.mistakes
    else:
        game.step(Join("Ada"))
        game.run(3)
        assert game.in_walls() == 0
