from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

import warhost
from warhost.terrain.formats import read_map

PLACES = {
    "area": {
        "Millbrook",
        "Fort Harrow",
        "West Market",
        "Skull Rock",
        "Raider Hollow",
        "Darkwood",
        "Barrow Hills",
        "Hill Farm",
        "Grey Peaks",
    },
    "point": {"Old Bridge", "Reed Ford", "Wolf Den", "High Cave"},
    "line": {"Silver River", "North Road", "South Road"},
}
WALKABLE = {"grass", "road", "bridge", "ford", "forest", "hills", "field", "floor", "dirt"}
BLOCKING = {"water", "trees", "mountain", "wall", "house", "fence"}


@pytest.fixture(scope="module")
def vale():
    return read_map(Path(warhost.__file__).parent / "worlds/greenvale/greenvale.tmx")


@pytest.fixture(scope="module")
def terrain(vale):
    return np.array([ground.name for ground in vale.grounds])[vale.ground]


@pytest.fixture(scope="module")
def places(vale):
    return {place.name: np.array(place.points) for place in vale.objects}


def cell(point):
    return int(point[1]), int(point[0])


def centre(points):
    return cell((points.min(axis=0) + points.max(axis=0)) / 2)


def test_size_and_places(vale):
    assert vale.blocked.shape == (256, 256)
    assert sorted((place.shape, place.name) for place in vale.objects) == sorted(
        (shape, name) for shape, names in PLACES.items() for name in names
    )


def test_terrain_decides_what_blocks(vale, terrain):
    assert set(terrain[~vale.blocked]) == WALKABLE
    assert set(terrain[vale.blocked]) == BLOCKING


def test_every_walkable_cell_can_reach_every_other(vale):
    assert ndimage.label(~vale.blocked)[1] == 1


def test_the_middle_of_every_place_is_walkable(vale, places):
    for name in PLACES["area"] | PLACES["point"]:
        assert not vale.blocked[centre(places[name])], name
        assert not vale.blocked[cell(places[name].mean(axis=0))], name


@pytest.mark.parametrize(("road", "crossing"), [("North Road", "bridge"), ("South Road", "ford")])
def test_a_road_runs_from_the_town_to_the_market(terrain, places, road, crossing):
    vertices = places[road]
    assert cell(vertices[0]) == centre(places["Millbrook"])
    assert cell(vertices[-1]) == centre(places["West Market"])
    steps = [step for start, end in pairwise(vertices) for step in np.linspace(start, end, 30)]
    assert {terrain[cell(step)] for step in steps} == {"floor", "road", crossing}


def test_the_river_has_exactly_two_crossings(vale, terrain, places):
    crossings = np.isin(terrain, ["bridge", "ford"])
    assert ndimage.label(crossings)[1] == 2
    assert terrain[centre(places["Old Bridge"])] == "bridge"
    assert terrain[centre(places["Reed Ford"])] == "ford"

    banks, count = ndimage.label(~vale.blocked & ~crossings, structure=np.ones((3, 3)))
    assert count == 2
    assert banks[centre(places["Millbrook"])] != banks[centre(places["West Market"])]
