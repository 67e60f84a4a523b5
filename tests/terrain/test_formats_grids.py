import pytest

from warhost.terrain.formats import read_map
from warhost.terrain.mapfile import Collision, MapError

HEADER = "type octile\nheight 2\nwidth 4\nmap\n"


def read(tmp_path, name, content, collision=None):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_map(path, collision)


def ground_names(loaded):
    return [[loaded.grounds[index].name for index in row] for row in loaded.ground]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_moving_ai_symbols(tmp_path, newline):
    loaded = read(tmp_path, "a.map", (HEADER + ".GS.\n@OTW\n").replace("\n", newline))
    assert loaded.blocked.tolist() == [[False] * 4, [True] * 4]
    assert ground_names(loaded) == [["", "", "swamp", ""], ["", "", "trees", "water"]]
    assert loaded.files == (tmp_path / "a.map",)


def test_text_grid_symbols(tmp_path):
    loaded = read(tmp_path, "a.TXT", "\ufeff\n  .=#~T  \n\n")
    assert loaded.blocked.tolist() == [[False, False, True, True, True]]
    assert ground_names(loaded) == [["", "road", "wall", "water", "trees"]]


def test_one_letter_is_a_point_and_several_span_an_area(tmp_path):
    loaded = read(tmp_path, "a.txt", "A.b..\n....b\n\nA: Old Bridge\nb : Café\n")
    assert [(each.name, each.shape, each.points) for each in loaded.objects] == [
        ("Old Bridge", "point", ((0.5, 0.5),)),
        ("Café", "area", ((2, 0), (5, 0), (5, 2), (2, 2))),
    ]
    assert not loaded.blocked.any()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.map", HEADER + "....\n", "2 rows, but there are 1; the file may be truncated"),
        ("a.map", HEADER + "....\n..", "line 6: the row has 2 cells, not 4"),
        ("a.map", HEADER + "....\n.?..", r"line 6: unknown symbol '\?' in cell \(1, 1\)"),
        ("a.map", "....\n....\n", "starts with the lines"),
        ("a.map", HEADER.replace("4", "5000"), "past the limit of 4096 x 4096"),
        ("a.txt", "." * 4097, "past the limit"),
        ("a.txt", "", "empty"),
        ("a.txt", "\n", "holds no cells"),
        ("a.txt", "..é", "unknown symbol 'é'"),
        ("a.txt", "..\nA: Camp", "line 2: 'A' .* is nowhere"),
        ("a.txt", ".T\nT: Town", "'T' is taken"),
        ("a.txt", "..".encode("utf-16"), "save it as UTF-8"),
        ("a.png", "..", "unknown map format"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(MapError, match=f"{name}: .*{cause}"):
        read(tmp_path, name, content)


def test_a_collision_rule_is_not_silently_ignored(tmp_path):
    assert read(tmp_path, "a.txt", "#", Collision()).blocked.all()
    with pytest.raises(MapError, match="only to Tiled maps"):
        read(tmp_path, "a.txt", "#", Collision(layer="Walls"))
