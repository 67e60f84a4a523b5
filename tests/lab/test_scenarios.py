import json

import pytest

from tests.conftest import ROOT
from tests.servers import warhost
from warhost.content.mistakes import ContentError
from warhost.lab.scenarios import running
from warhost.lab.scenarios.loading import find_scenarios, load_scenarios
from warhost.lab.scenarios.running import judge

FOLDER = ROOT / "tests" / "scenarios"
WALK = """\
map: {width: 60, height: 10}
landmarks: {Start: {at: [5, 5]}, Far End: {at: [55, 5]}}
factions: {red: {hostile_to: players}}
archetypes: {post: {brain: sentinel, speed: 0, health: 30}}
spawns: [{faction: red, at: Far End, spread: 0, units: {post: 1}, respawn: never}]
scenario:
  lasts: 15s
  runs: 2
  players:
    Ada: {at: Start, script: [{when: 1s, move: Far End}, {when: 9s, use: red}]}
  expect:
"""


@pytest.mark.parametrize(
    "path", find_scenarios(FOLDER), ids=lambda path: str(path.relative_to(FOLDER))
)
def test_the_projects_own_scenarios_pass(path):
    (scenario,) = load_scenarios([path])
    runs, played = scenario.spec.runs, []
    # The seeds that remain are not played once each expectation has held in as many as it needs.
    for seed in range(1, runs + 1):
        played.append(judge(scenario, seed, runs=1))
        unmet = [
            (verdicts[0].says, [seed for it in verdicts for seed in it.failing_seeds])
            for verdicts in zip(*played, strict=True)
            if sum(it.held for it in verdicts) / runs < verdicts[0].needed - 1e-9
        ]
        if not unmet:
            break
    assert unmet == []


def written(folder, *expectations):
    path = folder / "walk.scenario.yaml"
    path.write_text(WALK + "".join(f"    - {json.dumps(it)}\n" for it in expectations))
    return path


@pytest.mark.parametrize(
    ("expectation", "held"),
    [
        ({"that": "alive(post) == 0 and time == 15 and health(red) == 0"}, True),
        ({"that": "alive(post) == 1"}, False),
        ({"that": "alive(post) == 1", "until": "8s"}, True),
        ({"that": "alive(post) == 1", "holds": "always"}, False),
        ({"that": "inside(Ada, Start)", "holds": "always", "until": "1s"}, True),
        ({"that": "inside(Ada, Start)", "holds": "ever", "after": "3s"}, False),
        ({"that": "inside(Ada, 'Far End') and 9 < lifetime(post) < 13"}, True),
        ({"that": "targeting(Ada, post) and showing(Ada, fighting)", "holds": "ever"}, True),
        ({"that": "nearest(Ada, post) == 50 == farthest(post, Ada)", "until": "1s"}, True),
        ({"that": "news + anomalies + retreating(red) == 0 and spacing(Ada) > 1000"}, True),
    ],
)
def test_expectations_are_judged_over_their_window(tmp_path, expectation, held):
    (verdict,) = judge(*load_scenarios([written(tmp_path, expectation)]), first_seed=1)
    assert verdict.passed == held


@pytest.mark.parametrize(
    ("expectation", "held", "ticks"),
    [
        ({"that": "time > 1", "holds": "ever"}, True, 200),
        ({"that": "time < 1", "holds": "always"}, False, 200),
        ({"that": "time < 9", "until": "8s"}, True, 200),
        ({"that": "time > 12", "holds": "ever"}, True, 300),
        ({"that": "time < 12", "holds": "always"}, False, 300),
        ({"that": "time < 12"}, False, 300),
    ],
)
def test_a_run_stops_only_when_its_outcome_is_settled(tmp_path, expectation, held, ticks):
    (scenario,) = load_scenarios([written(tmp_path, expectation)])
    performance = running.Performance(scenario, running.rulebook_of(scenario), 1)
    assert (running._play(performance), performance.world.tick) == ([held], ticks)


def test_seeds_are_judged_the_same_when_workers_share_them(tmp_path, monkeypatch):
    (scenario,) = load_scenarios([written(tmp_path, {"that": "lifetime(post) < 11"})])
    alone = judge(scenario, first_seed=1, runs=5)
    monkeypatch.setattr(running, "WORTH_A_WORKER_S", 1)
    monkeypatch.setattr(running, "cpu_count", lambda: 2)
    assert judge(scenario, first_seed=1, runs=5) == alone


def test_mistakes_in_a_scenario_have_lines_and_nearest_names(tmp_path):
    path = written(tmp_path, {"that": "alive(pots)"}, {"that": "showing(Ada)", "in_runs": "most"})
    with pytest.raises(ContentError) as raised:
        load_scenarios([path])
    found = [(it.line, it.message) for it in raised.value.mistakes]
    assert [line for line, _ in found] == [12, 13, 13]
    for (_, message), part in zip(
        found, ["'post'", "like 80%", "showing(group, intent)"], strict=True
    ):
        assert part in message


def test_the_command_fails_with_the_line_and_seeds_of_what_was_not_met(tmp_path):
    written(tmp_path, {"that": "true"}, {"that": "alive(post)", "in_runs": "50%"})
    finished = warhost("test", tmp_path, "--seed", 7, "--json")
    report = json.loads(finished.stdout)
    assert (finished.returncode, report["passed"], report["failed"]) == (1, 1, 1)
    assert [(it["line"], it["failing_seeds"]) for it in report["expectations"]] == [
        (12, []),
        (13, [7, 8]),
    ]
    assert "FAIL" in warhost("test", tmp_path).stdout


def test_a_step_that_can_never_be_taken_is_refused_with_its_line(tmp_path):
    path = written(tmp_path, {"that": "true"})
    path.write_text(path.read_text().replace("{hostile_to: players}", "{}"))
    with pytest.raises(ContentError, match=r":10: 9.05 s into seed 4, .* only harm enemies"):
        judge(*load_scenarios([path]), first_seed=4)


def test_a_player_in_a_safe_area_holds_their_blow(tmp_path):
    path = written(tmp_path, {"that": "health(post) == 1"})
    path.write_text(path.read_text().replace("[55, 5]}", "[55, 5], safe: true}"))
    assert judge(*load_scenarios([path]), first_seed=1)[0].passed


def test_a_hooks_news_can_be_expected_and_names_an_npc_with_its_article(tmp_path):
    path = written(tmp_path, {"that": "told(fall) == 1"})
    hook = 'hooks: {fall: {on: died, do: {news: "{{ target }} has felled {{ who }}."}}}\n'
    path.write_text(hook + path.read_text())
    (scenario,) = load_scenarios([path])
    performance = running.Performance(scenario, running.rulebook_of(scenario), 1)
    assert running._play(performance) == [True]
    assert "Ada has felled the post." in performance._simulation.story.feed.items[0]
