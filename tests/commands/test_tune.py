import json
import re
import subprocess

import pytest
from joblib import parallel_config
from typer.testing import CliRunner

from tests.conftest import ROOT
from tests.servers import warhost
from warhost.cli import app
from warhost.content.compiled import load_content

MANUAL = (ROOT / "docs" / "tuning.md").read_text("utf-8")
(FORD,) = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
TUNE, BREED = (it.split() for it in re.findall(r"^warhost (tune [^>\n]*)", MANUAL, re.MULTILINE))
SHORT = FORD.replace("lasts: 70s", "lasts: 1s")  # too short for anyone to win
BRIEFLY = "--runs", 100, "--check", 40


def in_process(*arguments):
    with parallel_config("sequential"):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def ford(tmp_path):
    (path := tmp_path / "ford.scenario.yaml").write_text(FORD)
    return path


def test_the_manuals_example_gives_a_diff_that_brings_the_fight_near_its_target(ford):
    finished = warhost(*TUNE, *BRIEFLY, cwd=ford.parent)
    # So few runs may or may not come within the tolerance, but the verdict must say which.
    assert finished.returncode == ("NOT reached" in finished.stderr)
    after = re.search(r"after: +wins (.*?)% .* in (.*?) ±.* seeds (\d+)", finished.stderr)
    wins, seconds, first_seed = map(float, after.groups())
    assert (wins, seconds) == (pytest.approx(60, abs=25), pytest.approx(40, abs=10))
    assert first_seed > 95
    assert ford.read_text() == FORD

    subprocess.run(["git", "apply"], input=finished.stdout, text=True, cwd=ford.parent, check=True)
    health = load_content(ford).definition.archetypes["orc"].health
    assert f"archetypes.orc.health: 100 -> {health:g}" in finished.stderr


@pytest.mark.parametrize(("wins", "reached"), [("0%", True), ("60%", False)])
def test_files_are_written_only_if_the_target_is_reached(ford, wins, reached):
    ford.write_text(SHORT)
    arguments = "spawns.0.units.orc=5..6", "--wins", wins, "--write", *BRIEFLY
    finished = in_process("tune", ford, *arguments, *["--json"] * reached)
    orcs = load_content(ford).definition.spawns[0].roster["orc"]
    if reached:
        said = json.loads(finished.stdout)
        assert (finished.exit_code, said["reached"], said["out_of_reach"]) == (0, True, False)
        assert orcs == said["values"]["spawns.0.units.orc"] == 5  # the smaller change
    else:
        assert (finished.exit_code, orcs) == (1, 4)
        assert re.search("NOT reached.*Nothing tried within these bounds", finished.stderr)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([*TUNE, "--wins", "60"], "such as 60% or 0.6"),
        ([*TUNE, "--count", "3"], "needs --breed"),
        (["tune", "nowhere.yaml", *TUNE[2:]], "is not a file"),
        ([*BREED, "--breed", "ork"], "did you mean 'orc'"),
        ([*BREED, "cation=0..1"], "did you mean 'caution'"),
        ([*BREED, "--lasts", "9s"], "takes no --lasts"),
        ([*BREED, "--check", "30"], "--check must be 40 or more"),
    ],
)
def test_bad_input_gets_a_reason_and_no_diff(ford, monkeypatch, arguments, complaint):
    monkeypatch.chdir(ford.parent)
    finished = in_process(*arguments)
    assert (finished.exit_code, finished.stdout) == (1, "")
    assert complaint in finished.stderr
