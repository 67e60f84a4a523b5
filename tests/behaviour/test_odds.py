"""Squads with a network. The one in tests/scenarios/odds knows soldiers and healers."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from tests.conftest import ROOT
from tests.games import Game
from warhost.cli.explanations import print_explanation
from warhost.content.compiled import load_content
from warhost.content.mistakes import ContentError
from warhost.simulation import successor

NETWORK = (ROOT / "tests" / "scenarios" / "odds" / "odds.yaml").read_text("utf-8")
WORLD = """\
include: [odds.yaml]
map: {width: 60, height: 40}
landmarks: {West: {at: [24, 20], radius: 1}, East: {at: [36, 20], radius: 1}}
factions: {red: {hostile_to: [blue, players]}, blue: {allied_with: players}}
players: {start: East}
tactics: {seer: {extends: warband, network: odds}}
spawns:
  - {faction: red, at: West, spread: 2, squad: {soldier: 9}, tactics: seer}
  - {faction: blue, at: East, spread: 2, squad: {soldier: 4, healer: 4}, tactics: seer}
"""


@pytest.fixture
def load(tmp_path):
    def loaded(world=WORLD, network=NETWORK):
        (tmp_path / "odds.yaml").write_text(network)
        (tmp_path / "world.yaml").write_text(world)
        return load_content(tmp_path)

    return loaded


def engaged(content):
    game = Game(content)
    game.run(0.6)
    assert game.squads["engaged"].all()
    return game


def seen(game, faction="red"):
    return game.simulation.tactics.explain(game.all_of(faction=faction)[0].squad)["odds"]


def warnings_of(content):
    return [it.message for it in content.definition.warnings]


def test_it_overrules_lanchester_and_says_so(load, capsys):
    game = engaged(load())
    red, blue = seen(game), seen(game, "blue")
    assert red["power"] < 1 < red["lanchester"]
    assert red["chance"] + blue["chance"] == pytest.approx(1, abs=0.05)
    why = game.why(game.all_of(faction="red")[0])
    print_explanation(json.loads(json.dumps(why)))
    assert re.search(r"Its network \(odds\) gives it a \d+% chance", capsys.readouterr().out)


def test_it_overrules_no_further_than_it_is_allowed(load):
    red = seen(engaged(load(WORLD + "networks: {odds: {overrules: 1.2}}")))
    assert red["power"] == pytest.approx(red["lanchester"] / 1.2, abs=0.002)


def test_a_squad_without_it_is_untouched_by_anothers(load):
    content = load(WORLD.replace("9}, tactics: seer", "9}"))
    game, plain = engaged(content), engaged(replace(content, odds=None))
    red = game.all_of(faction="red")[0].squad
    assert seen(game) is None
    assert game.squads[red].power == plain.squads[red].power
    assert game.squads[1 - red].power != plain.squads[1 - red].power


@pytest.mark.parametrize(
    "edit",
    [
        "archetypes: {healer: {health: 71}}",
        "archetypes: {healer: {brain: fearless}}",
        "abilities: {mend: {heal: 5}}",
    ],
)
def test_an_edited_archetype_is_left_to_lanchester_with_a_warning(load, edit):
    content = load(WORLD + edit)
    (warning,) = content.definition.warnings
    assert "does not know these as they now are: healer." in warning.message
    assert (str(warning.file).endswith("odds.yaml"), warning.line) == (True, 3)
    game = engaged(content)
    assert seen(game)["because"] == "the network was not trained on healer as it now is"
    plain = engaged(replace(content, odds=None))
    assert np.array_equal(game.squads["power"], plain.squads["power"])


def test_a_copy_of_an_archetype_is_known(load):
    copy = "archetypes: {priest: {extends: healer, called: clergy, health: 70.0}}"
    assert seen(engaged(load(WORLD.replace("healer: 4", "priest: 4") + copy)))["power"] < 1


def test_a_player_in_the_fight_is_left_to_lanchester(load):
    game = engaged(load())
    game.join()
    game.run(0.5)
    assert {seen(game, it)["because"] for it in ("red", "blue")} == {"a player is in the fight"}


def test_a_host_is_left_to_lanchester(load):
    game = engaged(load(WORLD.replace("2, squad: {soldier: 9}", "4, squad: {soldier: 40}")))
    assert seen(game)["because"] == "its side has more than 32 fighters"


def test_a_network_that_nobody_asks_is_warned_of_and_not_compiled(load):
    content = load(WORLD.replace(", network: odds", ""))
    assert warnings_of(content) == ["no tactics has `network: odds`, so no squad asks it"]
    assert content.odds is None


def test_it_carries_on_from_a_saved_state_and_stops_when_switched_off(load):
    game = engaged(load())
    state, legend = game.simulation.state(), game.simulation.legend
    twin, plain = Game(game.content), Game(game.content)
    twin.take(successor(game.content, 1, state, legend))
    plain.take(successor(load(WORLD.replace(", network: odds", "")), 1, state, legend))
    for each in (game, twin, plain):
        each.run(1)
    assert twin.simulation.digest() == game.simulation.digest()
    red = game.all_of(faction="red")[0].squad
    assert plain.squads[red].power > 1.2 * game.squads[red].power


@pytest.mark.parametrize(
    ("pattern", "written", "complaint"),
    [
        (r"direct: \[", "direct: [1, ", r"odds.yaml:\d+: direct: .*at most 6"),
        (r"alive: \[", "alive: [-", r"odds.yaml:\d+: alive: .*greater than"),
        (r"overrules: 4", "overrules: .nan", r"odds.yaml:4: overrules"),
        (r"  odds:", "  evens:", r"world.yaml:6: network: unknown network 'odds'"),
    ],
)
def test_a_damaged_network_is_refused_with_its_line(load, pattern, written, complaint):
    with pytest.raises(ContentError, match=complaint):
        load(network=re.sub(pattern, written, NETWORK, count=1))
