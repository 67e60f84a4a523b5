import json

import pytest
from typer.testing import CliRunner

from warhost.cli import app


def duel(arguments):
    return CliRunner().invoke(app, ["duel", *arguments.split()])


def test_a_duel_gives_a_score_and_its_interval():
    result = json.loads(duel("grouped nok_av --units 4 --battles 20 --seed 3 --json").stdout)
    assert result["wins"] + result["draws"] + result["losses"] == 20
    assert result["score"] == (result["wins"] + result["draws"] / 2) / 20
    assert 0.5 < result["interval"][0] < result["score"] <= result["interval"][1]
    assert len(result["armies"]) == 5


def test_naming_the_two_the_other_way_round_mirrors_the_score():
    pairs = "kiting_av attack_value", "attack_value kiting_av"
    scores = [json.loads(duel(f"{it} --start separated --json").stdout)["score"] for it in pairs]
    assert 0 < scores[0] < 1 and sum(scores) == pytest.approx(1)


def test_a_duel_can_use_any_worlds_archetypes():
    printed = duel(
        "abcd:ltd2 random --world skirmish --army soldier+crossbowman --battles 2 --work 200"
    )
    assert "abcd:ltd2 scores 1.000 against random (95% interval" in printed.stdout


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("pgz nok_av", "unknown controller 'pgz'; did you mean 'pgs'?"),
        ("pgs nok_av --evaluation ltd3", "unknown evaluation 'ltd3'"),
        ("kiting:ltd nok_av", "only a search takes an evaluation"),
        ("pgs nok_av --units 65", "from 1 to 64 units"),
        ("pgs nok_av --battles 5", "must be even"),
        ("pgs nok_av --start mixed", "unknown start 'mixed'"),
        ("pgs nok_av --army dragon", "did you mean 'dragoon'?"),
        ("pgs nok_av --army marine+healer", "cannot represent this army: healer heals"),
        ("pgs nok_av --world skirmish", "name an --army"),
    ],
)
def test_bad_input_is_explained(arguments, complaint):
    result = duel(arguments)
    assert result.exit_code == 1
    assert complaint in result.stderr
