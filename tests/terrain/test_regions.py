import math

import numpy as np
import pytest

from tests.games import greenvale
from warhost.terrain.formats import read_map
from warhost.terrain.regions import NO_REGION, analyse


def three_rooms():
    """West, middle and east, joined by a 3-cell door and a 4-cell corridor."""
    blocked = np.zeros((40, 130), bool)
    blocked[:, 30] = blocked[:, 80:100] = True
    blocked[10:13, 30] = blocked[20:24, 80:100] = False
    return blocked


@pytest.mark.parametrize("turns", range(4))
def test_doors_and_corridors_are_chokepoints_whichever_way_they_face(turns):
    analysis = analyse(np.rot90(three_rooms(), turns))
    assert sorted(it.width for it in analysis.chokepoints) == pytest.approx([3, 4], abs=0.5)
    assert [(len(it.chokepoints), it.dead_end) for it in analysis.regions] == [
        (2, False),
        (1, True),
        (1, True),
    ]


def test_a_chokepoint_lies_between_the_regions_it_names():
    analysis = analyse(three_rooms())
    door = min(analysis.chokepoints, key=lambda it: it.width)
    assert math.dist((door.x, door.y), (30.5, 11.5)) <= 1
    assert set(door.regions) == {analysis.region_at[20, 10], analysis.region_at[20, 50]}


def test_a_second_way_in_ends_a_dead_end():
    blocked = three_rooms()
    blocked[30:33, 30] = False
    analysis = analyse(blocked)
    assert len(analysis.chokepoints) == 3
    assert not analysis.regions[analysis.region_at[20, 10]].dead_end


@pytest.mark.parametrize("seed", range(3))
def test_scattered_trees_make_no_chokepoints(seed):
    analysis = analyse(np.random.default_rng(seed).random((150, 150)) < 0.08)
    assert (len(analysis.regions), analysis.chokepoints) == (1, [])


@pytest.mark.parametrize("blocked", [np.ones((9, 9)), np.zeros((1, 1)), np.zeros((1, 300))])
def test_degenerate_maps_are_analysed(blocked):
    assert analyse(blocked.astype(bool)).chokepoints == []


@pytest.mark.parametrize("seed", range(8))
def test_the_graph_is_consistent_on_ragged_ground(seed):
    random = np.random.default_rng(seed)
    blocked = np.kron(random.random((20, 25)) < 0.3, np.ones((5, 5), bool)) | (
        random.random((100, 125)) < 0.02 * seed
    )
    analysis = analyse(blocked)
    assert (analysis.region_at[blocked] == NO_REGION).all()
    for number, region in enumerate(analysis.regions):
        assert region.area == np.count_nonzero(analysis.region_at == number)
        assert analysis.region_at[int(region.y), int(region.x)] == number
        assert all(number in analysis.chokepoints[way].regions for way in region.chokepoints)
    for chokepoint in analysis.chokepoints:
        assert analysis.region_at[int(chokepoint.y), int(chokepoint.x)] in chokepoint.regions


def assert_chokepoints_near(analysis, spots, within):
    for spot in spots:
        assert min(math.dist((it.x, it.y), spot) for it in analysis.chokepoints) < within, spot


def test_greenvales_are_its_two_crossings_the_forts_two_gates_and_the_caves_mouth():
    analysis = analyse(greenvale().definition.geography.source.blocked)
    assert len(analysis.chokepoints) == 5
    assert_chokepoints_near(
        analysis, [(120, 78), (124, 186), (166, 56), (178, 44), (229, 30)], within=5
    )
    assert [it.dead_end for it in analysis.regions] == [False, False, False, True]


def test_the_ramp_of_each_of_aftershocks_six_bases_is_a_chokepoint(shared):
    analysis = analyse(read_map(shared / "maps/movingai/Aftershock.map").blocked)
    ramps = [(237, 122), (386, 100), (378, 272), (345, 423), (84, 398), (77, 202)]
    assert_chokepoints_near(analysis, ramps, within=8)
    assert len(analysis.chokepoints) < 15


def test_every_door_counts_however_large_the_map_around_it():
    blocked = np.zeros((513, 513), bool)
    blocked[::16] = blocked[:, ::16] = True
    blocked[16:-1:16, 8::16] = blocked[8::16, 16:-1:16] = False
    analysis = analyse(blocked)
    assert (len(analysis.regions), len(analysis.chokepoints)) == (32 * 32, 2 * 32 * 31)
