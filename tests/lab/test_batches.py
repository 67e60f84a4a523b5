import json

import pytest
from scipy import stats

from tests.servers import warhost
from warhost.lab.statistics import estimate, share_interval

DUEL = """
map: {width: 20, height: 20}
factions: {red: {hostile_to: "<b>blue"}, "<b>blue": {}}
archetypes: {champion: {extends: soldier, brain: fearless, health: HEALTH}}
spawns:
  - {faction: red, at: anywhere, units: {champion: 5}, respawn: never}
  - {faction: "<b>blue", at: anywhere, units: {soldier: 5}, respawn: never}
"""


def test_two_worlds_are_compared_seed_by_seed(tmp_path):
    for name, health in (("weak", "10"), ("strong", "900")):
        (tmp_path / f"{name}.yaml").write_text(DUEL.replace("HEALTH", health))

    def sim(*arguments):
        return json.loads(
            warhost("sim", "weak.yaml", "--seconds", 60, *arguments, "--json", cwd=tmp_path).stdout
        )

    report = sim("--seed", 3, "--runs", 6, "--vs", "strong.yaml", "--html", "out.html")
    assert [run["seed"] for run in report["runs"] + report["vs_runs"]] == [*range(3, 9)] * 2
    assert report["runs"][2]["digest"] == sim("--seed", 5)["digest"]
    survivors = report["outcomes"]["red alive"]
    assert survivors["other"] == {"mean": 5, "margin": 0}
    assert survivors["difference"]["mean"] > survivors["difference"]["margin"]
    page = (tmp_path / "out.html").read_text()
    assert page.count("data:image/svg+xml") == 2
    assert "&lt;b&gt;blue alive" in page
    assert "<b>blue" not in page


def test_intervals_agree_with_scipys():
    samples = [3, 9, 4, 4, 12]
    low, high = stats.ttest_1samp(samples, 0).confidence_interval()
    assert (estimate(samples).mean, estimate(samples).margin) == pytest.approx(
        (6.4, (high - low) / 2)
    )
    assert share_interval(17, 20) == pytest.approx(
        stats.binomtest(17, 20).proportion_ci(method="wilson")
    )
