import math

import numpy as np
import pytest

from tests.games import Game, greenvale
from warhost.story.bearings import SIZE_HANDICAP, Gazetteer
from warhost.story.phrases import say
from warhost.terrain.places import Place

COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"]
VALE = """
    map: {width: 200, height: 200}
    landmarks:
      Fort: {at: [100, 100], called: the fort}
      River: {line: [[60, 0], [60, 200]], called: the river, radius: 2}
      Lair: {at: [LAIR], in_news: false}
    factions: {red: {called: orcs}, blue: {called: settlers}}
    givers: {Captain: {faction: blue, at: Fort}}
    archetypes: {statue: {extends: soldier, speed: 0}, dummy: {health: 100000}}
    spawns:
      - {faction: red, at: Lair, spread: 1, squad: {statue: 5}}
      - {faction: blue, at: Lair, units: {dummy: 1}}
    voices:
      herald:
        stories: {attack: {phrases: "{{ size }} {{ faction }} fight {{ enemy }} {{ where }}."}}
"""


def bearing_error(news, landmark_centre):
    """Degrees between the bearing given and the true one."""
    east, south = news["x"] - landmark_centre[0], news["y"] - landmark_centre[1]
    said = COMPASS.index(news["bearing"]) * 45
    return abs(math.remainder(math.degrees(math.atan2(south, east)) - said, 360))


@pytest.mark.parametrize(
    ("lair", "where"),
    [
        ("100, 40", "north of the fort"),
        ("140, 140", "south-east of the fort"),
        ("67, 100", "west of the fort, near the river"),
        ("60, 140", "south-west of the fort, along the river"),
    ],
)
def test_a_giver_says_where_by_landmark_and_bearing(play, lair, where):
    game = play(VALE.replace("LAIR", lair))
    game.run(3)
    assert [(news["giver"], news["text"]) for news in game.news] == [
        ("Captain", f"5 orcs fight settlers {where}.")
    ]


def test_with_no_landmarks_the_middle_of_the_map_serves(play):
    game = play(VALE.replace("LAIR", "160, 100").replace("called: the fort", "in_news: false"))
    game.run(3)
    assert game.news[0]["text"] == "5 orcs fight settlers east of the heart of the land."


def test_names_stay_text(play):
    game = play(VALE.replace("LAIR", "100, 40").replace("called: orcs", "called: '{{7*7}}<b>'"))
    game.run(3)
    assert game.news[0]["text"].startswith("5 {{7*7}}<b> fight")
    assert say("{{ who | upper }}", {"who": "{% x %}"}) == "{% X %}"


def test_ten_minutes_of_greenvale_are_told_truly_and_without_a_flood():
    game = Game(greenvale(), seed=3)
    names, places = game.content.world.names, game.content.world.places
    for _ in range(20 * 600):
        told = len(game.news)
        game.step()
        for news in game.news[told:]:
            assert bearing_error(news, places[news["landmark"]].centre) <= 24
            assert places[news["landmark"]].called in news["text"] or news["story"] == "relief"
            theirs = game.bodies[game.bodies["faction"] == names.index("faction", news["faction"])]
            near = theirs[np.hypot(theirs["x"] - news["x"], theirs["y"] - news["y"]) <= 34]
            if news["story"] != "fall":
                assert np.count_nonzero(near["health"]) >= news["size"] - 1 >= 0
    assert len({news["story"] for news in game.news}) >= 6
    assert [news["seq"] for news in game.news] == list(range(1, len(game.news) + 1))
    for giver in game.content.story.givers:
        assert np.diff([it["tick"] for it in game.news if it["giver"] == giver.name]).min() >= 300


def test_a_squad_that_has_respawned_is_still_said_to_have_fallen_where_it_fell(play):
    game = play(
        """
        map: {width: 200, height: 60}
        landmarks: {Camp: {at: [20, 30]}, Gate: {at: [150, 30]}}
        givers: {Captain: {faction: blue, at: Camp, archetype: dummy}}
        archetypes: {blind: {sight: 0, health: 5}, tower: {abilities: bow, speed: 0}}
        voices: {herald: {pause: 60s, stories: {fall: {weight: 1}}, repeat_after: 0s}}
        spawns:
          - {faction: red, at: Camp, squad: {blind: 3}, patrol: Gate, respawn: 1s}
          - {faction: blue, at: Gate, units: {tower: 5}}
        """
    )
    game.run(300)
    assert len(game.news) >= 3
    assert {news["landmark"] for news in game.news} == {"Gate"}


def test_among_thousands_of_landmarks_the_best_is_found():
    random = np.random.default_rng(5)
    corners = random.uniform(0, 1000, (3000, 1, 2)) + random.uniform(0, 30, (3000, 3, 2))
    places = [
        Place(str(n), "area", tuple(map(tuple, it)), 5, "", True) for n, it in enumerate(corners)
    ]
    gazetteer = Gazetteer(places)
    for x, y in random.uniform(0, 1000, (10, 2)):
        best = min(places, key=lambda place: place.gap(x, y) + SIZE_HANDICAP * place.extent)
        assert gazetteer.locate(x, y, 8).landmark is best
