import re
import textwrap

import pytest

from warhost.content.compiled import load_content
from warhost.content.mistakes import ContentError
from warhost.core.errors import UserError

MAP = "map: {width: 40, height: 40}\n"


def mistakes_in(folder, text):
    data = text if isinstance(text, bytes) else textwrap.dedent(text).encode()
    (folder / "world.yaml").write_bytes(data)
    with pytest.raises(ContentError) as raised:
        load_content(folder)
    return raised.value.mistakes


def test_every_mistake_is_listed_at_once_with_its_line_and_the_nearest_name(tmp_path):
    text = """\
        map: {width: 40, height: 40}
        landmarks:
          North Road: {at: [5, 5]}
          Atlantis: {at: [500, 5]}                   #! off the map
        archetpyes: {}                               #! did you mean 'archetypes'
        factions:
          orcs:
            hostile_to: [playrs]                     #! did you mean 'players'
          elves: {hostile_to: elves}                 #! its own enemy
        archetypes:
          orc:
            extends: solider                         #! did you mean 'soldier'
            helth: 120                               #! did you mean 'health'
            speed: fast                              #! expected a number
            role: frontline                          #! did you mean 'front'
            abilities:
              - axe
              - throwing_ax                          #! did you mean 'throwing_axe'
          goblin: {health: -5}                       #! greater than or equal to
          goblin: {}                #! duplicate key 'goblin', first given on line 19
        spawns:
          - {faction: orcs, at: north road, units: {orc: 1}}   #! did you mean 'North Road'
          - {faction: orcs, at: North Road, squad: {ork: 1}}   #! did you mean 'orc'
          - {faction: orcs, at: North Road, squad: {orc: 99}}  #! 1 to 64 members
          - {at: North Road, units: {orc: 1}}                  #! `faction` is missing
        brains:
          orc:
            extends: soldier
            think: soon                              #! not a duration
            values:
              angry: helth < 0.5                     #! did you mean 'health'
            actions:
              charge:
                allow: angry
                weight: ally_strenght                #! did you mean 'ally_strength'
                modifiers:
                  - {when: has_trait(beserker), factor: 2}     #! did you mean 'berserker'
                  - {when: retreating}               #! needs a `factor` or an `add`
        voices:
          herald:
            stories:
              attack: {phrases: ["{{ factoin }}"]}   #! did you mean 'faction'
        """
    expected = {
        number: line.partition("#! ")[2]
        for number, line in enumerate(text.splitlines(), start=1)
        if "#!" in line
    }
    found = mistakes_in(tmp_path, text)
    assert [mistake.line for mistake in found] == list(expected)
    for mistake in found:
        assert mistake.file == str(tmp_path / "world.yaml")
        assert expected[mistake.line] in mistake.message


def test_a_mistake_is_blamed_once_on_the_file_that_holds_it(tmp_path):
    (tmp_path / "units.yaml").write_text("archetypes:\n  orc:\n    brain: nobrain\n")
    text = MAP + "include: units.yaml\narchetypes: {a: {extends: orc}, b: {extends: orc}}"
    (mistake,) = mistakes_in(tmp_path, text)
    assert (mistake.file, mistake.line) == (str(tmp_path / "units.yaml"), 3)


def test_a_missing_map_hides_no_other_mistake_and_invents_none(tmp_path):
    text = "map: gone.tmx\nspawns: [{faction: orks, at: Somewhere, units: {soldier: 1}}]"
    missing, unknown = mistakes_in(tmp_path, text)
    assert "gone.tmx" in missing.message
    assert "unknown faction 'orks'" in unknown.message


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "`map` is missing"),
        ("- just\n- a list", "expected keys with values"),
        (MAP + "factions:\n\torcs: {}", "has a tab"),
        (MAP + "params: {a: 1, a: 2}\nflags: {<<: 3}", "duplicate key 'a'"),
        (MAP + "quests:\n  it:\n    title: {{ band }} must rest", "quote a phrase"),
        (MAP + "name:\xa0Vale\nid: vale", "line 2 has a no-break space"),
        (MAP + "factions: {orcs: [}", "not valid YAML"),
        ((MAP + "name: Café").encode("cp1252"), "save it as UTF-8"),
        (MAP + "name: " + "[" * 600 + "]" * 600, "nest"),
        (BOMB, "counting what aliases repeat"),
        ("a: &a [*a]", "counting what aliases repeat"),
        (MAP + "#" * 2_000_001, "bytes at most"),
        (MAP + "include: world.yaml", "includes itself"),
        (MAP + "include: wrld.yaml", "did you mean 'world.yaml'"),
        (MAP + "archetypes: {a: {extends: b}, b: {extends: a}}", "in a circle"),
        (MAP + "archetypes: {soldier: {extends: soldier}}", "drop `extends`"),
        (MAP + "archetypes: {a: {health: .nan}}", "finite"),
        (MAP + "archetypes: {a: {health: true}}", "expected a number"),
        (MAP + "archetypes: {a: 5}", "expected keys with values"),
        (MAP + "archetypes: [a]", "expected names with values"),
        (MAP + "spawns: {faction: players}", "each entry starting with -"),
        (MAP + "brains: {a: {actions: {hit: {do: attack}}}}", "must choose whom"),
        (MAP + "influence: {a: {formula: influence(strenth)}}", "did you mean 'strength'"),
        (MAP + "influence: {a: {source: ground, grounds: {feild: 1}}}", "did you mean 'field'"),
        (MAP + "abilities: {a: {range: 3}}", "needs `damage`, `heal`"),
        (MAP + "brains: {a: {values: {health: 1}}}", "is a fact"),
        (MAP + "brains: {a: {targets: {weight: bell(health, 1)}}}", "needs quotes"),
        (MAP + "voices: {herald: {band: '{% for x in faction %}{% endfor %}'}}", "may hold only"),
        (MAP + "voices: {herald: {band: '{{ faction.__class__ }}'}}", "may hold only"),
        (MAP + "voices: {herald: {band: '{{ size > faction }}'}}", "compares a number with text"),
        (
            MAP + "spawns: [{faction: players, at: anywhere, count: 9000, units: {soldier: 99}}]",
            "more than the 500,000",
        ),
        ("map: {width: 5000, height: 5}", "less than or equal to 4096"),
        ("map: {width: $(sied), height: 5}\nparams: {side: 9}", "did you mean 'side'"),
        (MAP + "id: ../elsewhere", "letters, digits"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(tmp_path, text, complaint):
    assert complaint in "\n".join(mistake.message for mistake in mistakes_in(tmp_path, text))


def test_places_must_be_standable_and_patrols_walkable(tmp_path):
    (tmp_path / "map.txt").write_text(("." * 5 + "#" * 40 + "." * 5 + "\n") * 5)
    rock, patrol = mistakes_in(
        tmp_path,
        """\
        map: map.txt
        landmarks: {West: {at: [2, 2]}, Rock: {at: [25, 2]}, East: {at: [47, 2]}}
        spawns:
          - {faction: players, at: Rock, units: {soldier: 1}}
          - {faction: players, at: West, squad: {soldier: 1}, patrol: East}
        """,
    )
    assert (rock.line, patrol.line) == (4, 5)
    assert "no walkable ground" in rock.message
    assert "no way from 'West' to 'East'" in patrol.message


def test_an_unknown_world_names_the_nearest_bundled_one():
    with pytest.raises(UserError, match=re.escape("did you mean 'greenvale'?")):
        load_content("greenvail")


def test_a_misspelt_trait_is_a_warning(tmp_path):
    (tmp_path / "world.yaml").write_text(MAP + "archetypes: {orc: {traits: [beserker]}}")
    (warning,) = load_content(tmp_path).definition.warnings
    assert warning.line == 2
    assert "did you mean 'berserker'" in warning.message
