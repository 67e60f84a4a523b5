import json

import pytest

from tests.servers import warhost

ROOMS = "\n".join(
    ["." * 20 + ("#" if abs(y - 10) > 1 else ".") + "." * 15 + "#." for y in range(21)]
)


@pytest.fixture
def rooms(tmp_path):
    (tmp_path / "rooms.txt").write_text(ROOMS)
    return tmp_path / "rooms.txt"


def report(*arguments):
    finished = warhost("map", *arguments, "--json")
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def test_a_map_is_reported_drawn_and_walked(tmp_path, rooms):
    lines = [
        "0 my map.map 38 21 0 0 3 4 5.24",
        "0\tm\t38\t21\t2\t2\t2\t2\t0",
        "0 m 38 21 0 0 37 0 0",
        "0 m 38 21 20 0 0 0 0",
    ]
    (tmp_path / "s.scen").write_bytes("\r\n".join(["version 1", *lines, ""]).encode("utf-8-sig"))
    found = report(rooms, "--png", tmp_path / "out.png", "--paths", tmp_path / "s.scen")
    assert (found["width"], found["height"], found["blocked"]) == (38, 21, 39)
    assert [region["dead_end"] for region in found["regions"]] == [False, True, False]
    assert [(it["width"], it["regions"]) for it in found["chokepoints"]] == [(3, [0, 1])]
    assert found["lengths"] == [pytest.approx(1 + 3 * 2**0.5), 0, None, None]
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


def test_a_world_stands_for_its_map():
    assert "Chokepoints: 5" in warhost("map", "greenvale").stdout


@pytest.mark.parametrize(
    ("line", "complaint"),
    [("0 m 38 21 0 0 3", "line 2 should hold"), ("0 m 99 99 0 0 50 4 5", "one of 99 x 99")],
)
def test_a_bad_scenario_names_its_line(tmp_path, rooms, line, complaint):
    (tmp_path / "s.scen").write_text(f"version 1\n{line}")
    finished = warhost("map", rooms, "--paths", tmp_path / "s.scen")
    assert (finished.returncode, finished.stdout) == (1, "")
    assert complaint in finished.stderr


HEAD = '<map orientation="orthogonal" tilewidth="8" tileheight="8" '


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (HEAD + 'width="4" height="4"><layer', "m.tmx"),
        (HEAD + 'width="4" height="4"><tileset firstgid="1" source="lost.tsx"/></map>', "lost.tsx"),
        (HEAD + 'width="4097" height="4"/>', "4096 x 4096"),
    ],
    ids=["truncated", "missing tileset", "too large"],
)
def test_a_bad_map_names_the_cause(tmp_path, text, complaint):
    (tmp_path / "m.tmx").write_text(text)
    finished = warhost("map", tmp_path / "m.tmx", "--json")
    assert finished.returncode == 1
    assert complaint in json.loads(finished.stdout)["errors"][0]["message"]
    assert "Traceback" not in finished.stderr


def test_every_moving_ai_scenario_gives_its_recorded_lengths(shared):
    scenarios = sorted((shared / "maps" / "movingai").glob("*.scen"))
    assert scenarios
    for scenario in scenarios:
        recorded = [float(line.split()[-1]) for line in scenario.read_text().splitlines()[1:]]
        found = report(scenario.with_suffix(""), "--paths", scenario)["lengths"]
        assert found == pytest.approx(recorded, abs=0.01), scenario.name
