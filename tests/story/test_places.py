import numpy as np
import pytest

from tests.story.vale import texts, vale
from warhost.story.bearings import SIZE_HANDICAP, Gazetteer
from warhost.story.phrases import Listed, check_phrase, say, sentence
from warhost.story.schema import TALE_WORDS
from warhost.terrain.places import Place


@pytest.mark.parametrize(
    ("lair", "where", "fixes"),
    [
        ("101, 101", "at the fort", [("Fort", None)]),
        ("100, 85", "north of the fort", [("Fort", "N")]),
        ("140, 140", "50 paces south-east of the fort", [("Fort", "SE")]),
        (
            "73, 100",
            "20 paces west of the fort, east of the river",
            [("Fort", "W"), ("River", "E")],
        ),
        (
            "60, 140",
            "50 paces south-west of the fort, along the river",
            [("Fort", "SW"), ("River", None)],
        ),
    ],
)
def test_a_giver_says_where_by_landmark_bearing_and_distance(play, lair, where, fixes):
    game = play(vale(lair))
    game.run(14)
    assert texts(game) == [f"Five orcs fight settlers {where}."]
    assert [(it["landmark"], it["bearing"]) for it in game.news[0]["where"]] == fixes


def test_a_far_spot_is_fixed_by_two_landmarks(play):
    game = play(vale("150, 100").replace("Lair: {", "Mill: {at: [150, 170]}\n      Lair: {"))
    game.run(14)
    assert texts(game)[0].endswith("paces east of the fort, north of Mill.")


def test_with_no_landmarks_the_middle_of_the_map_serves(play):
    game = play(vale("180, 100").replace("called: the fort", "in_news: false"))
    game.run(16)
    assert texts(game)[0].endswith(" west of the heart of the land.")


def test_among_thousands_of_landmarks_the_best_is_found():
    random = np.random.default_rng(5)
    corners = random.uniform(0, 1000, (3000, 1, 2)) + random.uniform(0, 30, (3000, 3, 2))
    places = [
        Place(str(n), "area", tuple(map(tuple, it)), 5, "", True) for n, it in enumerate(corners)
    ]
    gazetteer = Gazetteer(places)
    for x, y in random.uniform(0, 1000, (10, 2)):
        best = min(places, key=lambda place: place.gap(x, y) + SIZE_HANDICAP * place.extent)
        assert gazetteer.locate(x, y, 8)[0].landmark is best


def test_names_stay_text(play):
    game = play(vale().replace("called: orcs", "called: '{{7*7}}<b>'"))
    game.run(12)
    assert texts(game)[0].startswith("Five {{7*7}}<b> fight")
    assert (
        say("{{ 'Hail ' ~ who | upper }}", {"who": Listed(["O'Neil", "Bo"])}) == "Hail O'NEIL, BO"
    )
    assert say("{{ who | upper }}", {"who": "{% x %}"}) == "{% X %}"


@pytest.mark.parametrize(
    ("heroes", "said"),
    [
        (("ada",), "ada has won"),
        (("Ada", "Bo"), "Ada and Bo have won"),
        (("Ada", "Bo", "Cy"), "Ada, Bo and Cy have won"),
    ],
)
def test_lists_and_plurals_agree_and_a_name_keeps_its_case(heroes, said):
    phrase = "{{ heroes | listed('and') }} {{ heroes | plural('has', 'have') }} won"
    assert sentence(check_phrase(phrase, TALE_WORDS), {"heroes": Listed(heroes)}, heroes) == said


@pytest.mark.parametrize(
    ("phrase", "complaint"),
    [
        ("{{ size | plural('orc') }}", "takes 2 quoted words"),
        ("{{ size | plural(faction, enemy) }}", "takes 2 quoted words"),
        ("{{ faction | upper('x') }}", "takes no quoted words"),
        ("{{ 'many' if heroes > 2 else 'few' }}", "compares"),
        ("{{ 'a' if size < 1e999 else 'b' }}", "too large"),
        ("{{ " + "not " * 210 + "size }}", "too deeply"),
        ("{{ heroes[0] }}", "may hold only"),
    ],
)
def test_a_phrase_that_could_fail_when_said_is_refused(phrase, complaint):
    with pytest.raises(ValueError, match=complaint):
        check_phrase(phrase, TALE_WORDS)
