"""Other people's maps, against figures recorded for them independently."""

import hashlib
import json
from collections import Counter

import numpy as np
import pytest

from warhost.terrain.formats import read_map
from warhost.terrain.mapfile import Collision, MapError


def test_tiled_maps_give_their_recorded_cells_and_objects(shared, subtests):
    folder = shared / "maps/tiled"
    for name, expected in json.loads((folder / "expected.json").read_text())["maps"].items():
        with subtests.test(name):
            if expected["orientation"] == "hexagonal":
                with pytest.raises(MapError, match="hexagonal maps have no square grid"):
                    read_map(folder / name)
                continue
            loaded = read_map(folder / name)
            shape = expected["height"], expected["width"]
            if box := expected.get("tile_bounds_inclusive"):
                shape = box["max_y"] - box["min_y"] + 1, box["max_x"] - box["min_x"] + 1
            assert loaded.blocked.shape == shape
            assert loaded.blocked.sum() == expected["blocked_cells"]
            if expected["blocked_cells"]:
                lines = "".join(f"{x},{y}\n" for x, y in np.argwhere(loaded.blocked.T))
                assert hashlib.sha256(lines.encode()).hexdigest() == expected["blocked_sha256"]
            assert Counter(each.kind for each in loaded.objects) == expected["objects_by_type"]


def test_tile_shapes_block_on_request(shared):
    loaded = read_map(shared / "maps/tiled/rpgjs/samplemap.tmx", Collision(objects="tile shapes"))
    assert loaded.blocked.sum() == 497


def test_moving_ai_scenarios_start_and_end_on_walkable_cells(shared):
    paths = sorted((shared / "maps/movingai").glob("*.map"))
    assert paths
    for path in paths:
        blocked = read_map(path).blocked
        for line in path.with_suffix(".map.scen").read_text().splitlines()[1:]:
            width, height, start_x, start_y, goal_x, goal_y = map(int, line.split()[2:8])
            assert blocked.shape == (height, width)
            assert not blocked[[start_y, goal_y], [start_x, goal_x]].any(), (path.name, line)
