import math

import numba
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from warhost.terrain import lines
from warhost.terrain.ground import SOLID, GroundSpec, build_terrain
from warhost.terrain.lines import mean_along
from warhost.terrain.mapfile import Ground, MapFile

WALLS = (np.random.default_rng(3).random((12, 12)) < 0.12).astype(np.uint8) * np.uint8(SOLID)
COORDINATES = st.integers(0, 12 * 8 - 1).map(lambda eighths: eighths / 8)


def is_clear(cells, *ends):
    return mean_along(cells, *ends) < math.inf


@given(st.tuples(*[COORDINATES] * 4))
def test_a_line_is_blocked_if_it_enters_a_wall_and_clear_if_it_touches_none(ends):
    xs, ys = np.linspace(ends[:2], ends[2:], 4000).T

    def touches(nudge_x, nudge_y):
        return (
            WALLS[(ys + nudge_y).clip(0, 11).astype(int), (xs + nudge_x).clip(0, 11).astype(int)]
            > 0
        )

    nudged = np.array([touches(x, y) for x in (-0.01, 0.01) for y in (-0.01, 0.01)])
    if nudged.all(axis=0).any():
        assert not is_clear(WALLS, *ends)
    elif not nudged.any():
        assert is_clear(WALLS, *ends)


def test_a_diagonal_never_squeezes_past_a_corner():
    for wall in [(0, 1), (1, 0)]:
        cells = np.zeros((2, 2), np.uint8)
        cells[wall] = SOLID
        assert not is_clear(cells, 0.5, 0.5, 1.5, 1.5)
        assert not is_clear(cells, 1.5, 1.5, 0.5, 0.5)


def test_a_line_is_the_same_from_either_end_and_room_only_saves_time():
    dice = np.random.default_rng(1)
    blocked = dice.random((40, 40)) < 0.03
    is_water = dice.random((40, 40)) < 0.5
    source = MapFile(blocked, is_water.astype(np.uint8), (Ground("grass"), Ground("water")))
    water = GroundSpec.model_construct(see_through=True)
    cost, room, sight_room, *_ = build_terrain(source, {"water": water})
    hiding = (blocked & ~is_water) * np.uint8(SOLID)
    quickly = numba.njit(lambda room, a, b, c, d: lines.is_clear(room, a, b, c, d))
    for x, y, dx, dy in dice.uniform((10, 10, -9, -9), (30, 30, 9, 9), (3000, 4)).tolist():
        ends = x, y, x + dx, y + dy
        assert mean_along(cost, *ends) == mean_along(cost, *ends[2:], *ends[:2])
        assert quickly(room, *ends) == is_clear(cost, *ends)
        assert quickly(sight_room, *ends) == is_clear(hiding, *ends)
