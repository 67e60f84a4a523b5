import base64
import contextlib
import gzip
import itertools
import json
import re
import zlib

import numpy as np
import pytest
import zstandard

from warhost.terrain.formats import read_map
from warhost.terrain.mapfile import Collision, Ground, MapError

PACKERS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstandard.compress}
GIDS = [1, 0, 0, 0, 0, 0xE0000001]
CORNERS = "#.. ..#"
LARGEST = {"width": 4096, "height": 4096}
BOX = 'x="16" y="0" width="32" height="16"'


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](np.array(gids, "<u4").tobytes())).decode()


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    entries = (
        f'<property name="{name}" type="{types[type(value)]}" value="{value}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(entries)}</properties>"


def tileset(*tiles, name="set", first=1):
    body = "".join(f'<tile id="{i}">{properties(**tile)}</tile>' for i, tile in enumerate(tiles))
    head = f'firstgid="{first}" name="{name}" tilewidth="16" tileheight="16"'
    return f"<tileset {head}>{body}</tileset>"


def layer(name="Collision", gids=GIDS, attributes="", data=None):
    data = data or f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    return f'<layer name="{name}" width="3" height="2" {attributes}>{data}</layer>'


def base64_layer(text, compression):
    return layer(data=f'<data encoding="base64" compression="{compression}">\n {text}\n</data>')


def chunks(*corners):
    body = "".join(
        f'<chunk x="{x}" y="{y}" width="2" height="2">0,0,0,1</chunk>' for x, y in corners
    )
    return layer(data=f'<data encoding="csv">{body}</data>')


def objects(body, name="Things"):
    return f'<objectgroup name="{name}">{body}</objectgroup>'


def tmx(*parts, **header):
    header = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16} | header
    attributes = " ".join(f'{key}="{value}"' for key, value in header.items())
    return f"<map {attributes}>{''.join(parts)}</map>"


def tmj(*layers, tilesets=()):
    size = {"width": 3, "height": 2}
    layers = [{"type": "tilelayer", "name": "Collision"} | size | each for each in layers]
    document = {"tilewidth": 16, "tileheight": 16, "layers": layers, "tilesets": tilesets}
    return json.dumps(size | document)


def picture(loaded):
    return " ".join("".join(".#"[int(cell)] for cell in row) for row in loaded.blocked)


@pytest.fixture
def read(tmp_path):
    def read(text, collision=None):
        path = tmp_path / ("map.tmx" if text.startswith("<") else "map.tmj")
        path.write_text(text)
        return read_map(path, collision)

    return read


@pytest.mark.parametrize(
    "text",
    [
        tmx(layer()),
        '<!DOCTYPE map SYSTEM "map.dtd">' + tmx(layer()),
        tmx(layer(data=f'<data><tile gid="1"/>{"<tile/>" * 4}<tile gid="1"/></data>')),
        *(tmx(base64_layer(packed(GIDS, name), name)) for name in PACKERS),
        tmj({"data": GIDS}),
        *(tmj({"data": packed(GIDS, n), "encoding": "base64", "compression": n}) for n in PACKERS),
    ],
    ids=itertools.count(),
)
def test_every_encoding_gives_the_same_cells(read, text):
    assert picture(read(text)) == CORNERS


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        *((layer(name), CORNERS) for name in ["treeCollisions", "BLOCKED", "Solid", "Walls"]),
        *((layer(name), "... ...") for name in ["No Collision", "wallpaper", "solid colour"]),
        (f'<group name="Colliders">{layer("a")}</group>', CORNERS),
        (f'<group name="a">{properties(collides=True)}{layer("b")}</group>', CORNERS),
        *(
            (tileset({name: value}) + layer("Ground"), CORNERS)
            for name, value in [
                ("collides", True),
                ("isSolid", "true"),
                ("Block", 1),
                ("blocked", ""),
                ("walkable", False),
            ]
        ),
        (tileset({"collision": "false"}) + layer("Ground"), "... ..."),
        (layer() + layer("Walls", [1] * 6), CORNERS),
        (tileset(name="collision") + layer(gids=[2, 1, 1, 0, 1, 2]), CORNERS),
        (tileset(name="collision") + layer(), CORNERS),
        (objects(f"<object {BOX}/>", "Collisions"), ".## ..."),
        (objects(f'<object class="Collision" {BOX}/>'), ".## ..."),
        (objects(f'<object type="wall" {BOX}/>'), ".## ..."),
        (objects(f"<object {BOX}>{properties(solid=True)}</object>"), ".## ..."),
        (objects(f'<object type="collision"/><object type="door" {BOX}/>', "Solid"), "... ..."),
        (objects('<object><polygon points="0,0 48,0 0,32"/></object>', "Solid"), "##. #.."),
        (objects('<object><polyline points="0,0 48,0 0,32"/></object>', "Solid"), "... ..."),
        (objects('<object x="-99" y="16" width="999" height="99"/>', "Solid"), "... ###"),
        (layer() + objects(f"<object {BOX}/>", "Collisions"), "### ..#"),
        (layer(attributes='offsetx="-32" offsety="-16"'), "#.. ..."),
        (layer(attributes='offsetx="160"'), "... ..."),
        ('<group offsetx="16">' + layer(attributes='offsety="16"') + "</group>", "... .#."),
    ],
    ids=itertools.count(),
)
def test_what_blocks(read, parts, expected):
    assert picture(read(tmx(parts))) == expected


@pytest.mark.parametrize(
    ("rule", "expected", "words"),
    [
        (None, CORNERS, "tile layer 'Collision'"),
        (Collision(layer="Lava"), "... ##.", "tile layer 'Lava'"),
        (Collision(property="hot"), "... #..", "tile property 'hot'"),
        (Collision(objects="pit"), ".## ...", "object class 'pit'"),
        (
            Collision("Lava", objects="Things"),
            ".## ##.",
            "tile layer 'Lava', object layer 'Things'",
        ),
    ],
)
def test_a_named_rule_replaces_the_conventions(read, rule, expected, words):
    lava, pit = layer("Lava", [0, 0, 0, 2, 1, 0]), objects(f'<object type="pit" {BOX}/>')
    loaded = read(tmx(tileset({}, {"hot": True}), layer(), lava, pit), rule)
    assert (picture(loaded), loaded.collision) == (expected, words)


@pytest.mark.parametrize("part", ["layer", "property", "objects"])
def test_a_misspelt_rule_gets_a_suggestion(read, part):
    text = tmx(tileset({"lava": True}), layer("lava"), objects("", "lava"))
    with pytest.raises(MapError, match="'larva'; did you mean 'lava'"):
        read(text, Collision(**{part: "larva"}))


def test_the_topmost_tile_that_says_something_gives_the_ground(read):
    tiles = tileset({"terrain": "Grass"}, {"terrain": "Mud", "cost": 2.5}, {})
    loaded = read(tmx(tiles, layer("a", [1, 1, 1, 0, 0, 0]), layer("b", [0, 2, 3, 3, 0, 99])))
    grass, mud, plain = Ground("grass"), Ground("mud", 2.5), Ground()
    assert [loaded.grounds[i] for i in loaded.ground.flat] == [grass, mud, grass, *[plain] * 3]


def test_json_from_before_tiled_1_2(read):
    old = {"firstgid": 1, "tileproperties": {"0": {"collides": True}}}
    assert picture(read(tmj({"name": "Ground", "data": GIDS}, tilesets=[old]))) == CORNERS


@pytest.mark.parametrize(
    ("body", "orientation", "shape", "points"),
    [
        ('x="8" y="24"><point/>', "orthogonal", "point", [(0.5, 1.5)]),
        ('x="8" y="24">', "orthogonal", "point", [(0.5, 1.5)]),
        (f"{BOX}>", "orthogonal", "area", [(1, 0), (3, 0), (3, 1), (1, 1)]),
        (f'{BOX} rotation="90">', "orthogonal", "area", [(1, 0), (1, 2), (0, 2), (0, 0)]),
        ('gid="1" y="32">', "orthogonal", "area", [(0, 1), (1, 1), (1, 2), (0, 2)]),
        ('x="16"><polyline points="0,0 16,32"/>', "orthogonal", "line", [(1, 0), (2, 2)]),
        (f"{BOX}>", "isometric", "area", [(1, 0), (3, 0), (3, 1), (1, 1)]),
        ('gid="1" x="16" y="32">', "isometric", "point", [(1, 2)]),
    ],
)
def test_object_geometry(read, body, orientation, shape, points):
    header = {"orientation": orientation, "tilewidth": 32 if orientation == "isometric" else 16}
    (found,) = read(tmx(tileset(), objects(f"<object {body}</object>"), **header)).objects
    assert found.shape == shape
    np.testing.assert_allclose(found.points, points, atol=1e-9)


def test_an_ellipse_leaves_its_corners_open(read):
    pond = objects('<object width="64" height="64"><ellipse/></object>', "Collision")
    assert picture(read(tmx(pond, width=4, height=4))) == ".##. #### #### .##."


def test_an_infinite_map_is_cropped_to_its_tiles_and_objects_move_with_it(read):
    loaded = read(tmx(chunks((-2, -2), (0, -1)), objects('<object x="8" y="8"/>'), infinite=1))
    assert picture(loaded) == CORNERS
    assert loaded.objects[0].points == ((1.5, 1.5),)


def test_external_files_are_found_beside_their_user_and_recorded(read, tmp_path):
    (parts := tmp_path / "parts").mkdir()
    solid = {"id": 0, "properties": [{"name": "solid", "type": "bool", "value": True}]}
    (parts / "set.tsj").write_text(json.dumps({"objectalignment": "topleft", "tiles": [solid]}))
    (parts / "orc.tx").write_text(
        '<template><tileset firstgid="1" source="set.tsj"/>'
        '<object name="Orc" type="spawn" gid="1" width="16" height="16">'
        f"{properties(count=2, boss=False)}</object></template>"
    )
    loaded = read(
        tmx(
            '<tileset firstgid="1" source="parts\\set.tsj"/>',
            layer("Ground"),
            objects(f'<object template="parts/orc.tx" x="16">{properties(count=5)}</object>'),
        )
    )
    (orc,) = loaded.objects
    assert picture(loaded) == CORNERS
    assert (orc.name, orc.kind, orc.layer, orc.points[0]) == ("Orc", "spawn", "Things", (1, 0))
    assert orc.properties == {"count": 5, "boss": False}
    assert loaded.files == (tmp_path / "map.tmx", parts / "set.tsj", parts / "orc.tx")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(layer())[:-9], "truncated XML"),
        (tmj({"data": GIDS})[:-9], "truncated JSON"),
        ('{"name": "package"}', "not a Tiled map"),
        (tileset(), "not a Tiled map: it holds 'tileset'"),
        ("[" * 100_000, "nested too deeply"),
        (tmx("<group>" * 5000, "</group>" * 5000), "nested too deeply"),
        ('<!DOCTYPE map [<!ENTITY a "aa">]>' + tmx(), "entity"),
        (tmx(orientation="staggered"), "staggered maps"),
        (tmx(width=4097), "past the limit of 4096 x 4096"),
        (tmx(chunks((0, 0), (5000, 0)), infinite=1), "past the limit of 4096 x 4096"),
        (tmx(layer() * 17, **LARGEST), "tile layers span"),
        (
            tmx(objects('<object width="1e6" height="1e6"/>' * 17, "Solid"), **LARGEST),
            "blocking objects span",
        ),
        (tmx(infinite=1), "this one has none"),
        (tmx(tilewidth=0), "'tilewidth' must be at least 1"),
        (tmx('<tileset firstgid="1" source="gone.tsx"/>'), "tileset .*gone.tsx: no such file"),
        (tmx('<tileset firstgid="1" source="."/>'), "not a file"),
        (tmx(objects('<object template="gone.tx"/>')), "template .*gone.tx: no such file"),
        (tmx(objects('<object id="7" x="nan"/>')), "object 7: 'x' must be a number"),
        (
            tmx(tileset({"cost": "high"}), layer(gids=[1] * 6)),
            "tile 0 of tileset 'set': 'cost' must be",
        ),
        (tmx(tileset(*({"cost": n + 1} for n in range(256)))), "more than 255"),
        (tmx(layer(gids=[1, 2])), "layer 'Collision': 2 tiles where 3 x 2 needs 6"),
        *((tmx(layer(gids=[bad] * 6)), "whole numbers") for bad in ["x", -1, 2**32, 1.5]),
        *((tmj({"data": [bad] * 6}), "whole numbers") for bad in ["1", -1, 2**32, 1.5]),
        (tmx(base64_layer("A!AA", "")), "base64"),
        (tmx(base64_layer("AAAA", "lzma")), "unknown compression"),
        (tmx(base64_layer(packed(GIDS, "zlib")[:-4], "zlib")), "truncated"),
        *((tmx(base64_layer("AAAAAAAA", name)), "corrupt") for name in ["zlib", "zstd"]),
        *(
            (tmx(base64_layer(packed(np.zeros(10**6), name), name)), "decompression bomb")
            for name in ["zlib", "gzip", "zstd"]
        ),
    ],
    ids=itertools.count(),
)
def test_a_bad_map_is_refused_with_its_file_and_cause(read, text, cause):
    with pytest.raises(MapError, match=rf"map\.tm[xj]: .*{cause}"):
        read(text)


def test_no_wrong_value_raises_anything_but_a_map_error(read):
    flag = {"name": "solid", "type": "bool", "value": True}
    shape = {"id": 1, "gid": 0, "rotation": 5, "polygon": [{"x": 0, "y": n} for n in range(3)]}
    as_json = tmj(
        {"data": GIDS, "offsetx": 0, "properties": [flag]},
        {"type": "objectgroup", "objects": [shape | {"template": "", "x": 1}]},
        tilesets=[{"firstgid": 1, "source": "", "tiles": [{"id": 0, "properties": [flag]}]}],
    )
    as_xml = tmx(tileset({"cost": 2}), chunks((0, 0)), objects(f"<object {BOX}/>"), infinite=1)
    wrong = ["null", "[]", "[1]", "{}", "true", "-1", "1e999", "9" * 400, '"x"', r'"\u0000"']
    cases = [(as_json, r'(?<=: )("[^"]*"|\w+)', wrong), (as_json, r"\[[^][]*\]", wrong)]
    cases.append((as_xml, r'"[^"]*"', ['""', '"x"', '"-1"', '"1e-320"', '"4000000000"', '"inf"']))
    for text, pattern, values in cases:
        read(text)
        for found, value in itertools.product(re.finditer(pattern, text), values):
            with contextlib.suppress(MapError):
                read(text[: found.start()] + value + text[found.end() :])
