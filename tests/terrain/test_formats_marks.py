"""Collision and cost marks that are easy to misread."""

import json

import pytest

from warhost.terrain.formats import read_map
from warhost.terrain.mapfile import MapError


def read(folder, layer, tile_properties=(), objects=()):
    """Tile 1 is painted in two cells of `layer`; tile 2 has the properties."""
    tiles = [{"id": 1, "properties": [{"name": name, "value": it} for name, it in tile_properties]}]
    size = {"width": 2, "height": 2}
    layers = [
        {"type": "tilelayer", "name": layer[0], "data": layer[1], **size},
        {"type": "objectgroup", "name": "collision", "objects": objects},
    ]
    tileset = {"firstgid": 1, "name": "tiles", "tilecount": 2, "tiles": tiles}
    whole = {**size, "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal"}
    (folder / "m.tmj").write_text(json.dumps({**whole, "layers": layers, "tilesets": [tileset]}))
    return read_map(folder / "m.tmj")


@pytest.mark.parametrize("name", ["Solid Tiles", "solid_objects", "BlockedTiles", "Wall tiles"])
def test_a_blocking_word_counts_before_a_word_for_the_contents(tmp_path, name):
    assert read(tmp_path, (name, [1, 1, 0, 0])).blocked.sum() == 2


def test_a_flag_that_blocks_nothing_does_not_turn_the_walls_off(tmp_path):
    assert read(tmp_path, ("Walls", [1, 1, 0, 0]), [("collides", False)]).blocked.sum() == 2


def test_an_object_too_thin_to_block_is_reported(tmp_path):
    sliver = {"id": 1, "x": 0, "y": 0, "width": 4, "height": 32}
    assert "1 of those objects" in read(tmp_path, ("Ground", [1] * 4), objects=[sliver]).collision


def test_a_bad_cost_matters_only_on_a_painted_tile(tmp_path):
    assert len(read(tmp_path, ("Ground", [1] * 4), [("cost", "free")]).grounds) == 1
    with pytest.raises(MapError, match="'cost' must be a number above 0"):
        read(tmp_path, ("Ground", [1, 2, 1, 1]), [("cost", "free")])
