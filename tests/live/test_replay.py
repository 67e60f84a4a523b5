import json

import pytest

from benchmarks.ledger import errand_yard
from tests.live.lodging import crash, earn, lodge, log_in, snapshot
from tests.servers import running_server, warhost
from tests.shard.sockets import Socket, run
from warhost.directing.edits import SetValues
from warhost.shard.tempo import Setting
from warhost.storage import playback, shelf


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    """Players, an overload, a pause, an admin's edit, a crash and a reload."""
    data, digests = tmp_path_factory.mktemp("past"), {}
    shard = lodge(errand_yard(data / "yard"), data)
    ada = log_in(shard, "Ada")
    earn(shard, ada)
    digests[shard.world.tick] = shard.simulation.digest()
    shard.tick()
    shard.governor.level, shard.tempo.setting = 2, Setting(paused=True)
    shard.obey([SetValues(ada.id, 0.5, None, {})])
    Socket(shard, name="Bo").send(type="move", x=90, y=30)
    run(shard, 1)
    shard.tempo.setting = Setting(speed=2.5)
    run(shard, 3)
    snapshot(shard)
    run(shard, 1)
    crash(shard)
    shard = lodge(errand_yard(data / "yard", params={"hardiness": 90}), data)
    earn(shard, log_in(shard, "Ada"))
    orc, answers = int(shard.world.bodies["id"][shard.world.bodies["squad"] >= 0][0]), []
    with shard.asking_why(orc, answers.append):
        while not answers:
            shard.tick()
    digests[shard.world.tick] = shard.simulation.digest()
    run(shard, 2)
    snapshot(shard)
    crash(shard)
    return data, digests, json.loads(json.dumps(answers[0]))


def replay(data, *arguments):
    return json.loads(warhost("replay", "--data", data, *arguments, "--json").stdout)


def test_any_kept_tick_is_rebuilt_exactly(past):
    data, digests, _ = past
    for tick, digest in digests.items():
        assert replay(data, "--tick", tick, "--since", 0)["digest"] == digest
    whole = replay(data, "--since", 0)
    assert (whole["since"], whole["verified"], whole["tick"]) == (0, 2, max(digests) + 40)
    assert "are kept are 0 to" in replay(data, "--tick", 10**6)["errors"][0]["message"]


def test_a_past_decision_is_explained_as_it_was_live(past):
    data, digests, live = past
    assert replay(data, "--tick", max(digests), "--why", live["id"])["why"] == live
    assert "no NPC" in replay(data, "--why", 7)["errors"][0]["message"]


def test_a_fork_compares_other_content_over_many_seeds(past):
    outcomes = replay(past[0], "--set", "hardiness=1", "--runs", 3, "--seconds", 5)["outcomes"]
    assert outcomes["deaths"]["world"]["mean"] < 20
    other = errand_yard(past[0] / "other", spawns=[])
    outcomes = replay(past[0], "--vs", other, "--runs", 3, "--seconds", 5)["outcomes"]
    assert (
        outcomes["orcs alive"]["difference"]["mean"] == -outcomes["orcs alive"]["world"]["mean"] < 0
    )


def test_the_shards_own_settings_ask_for_no_fork(past):
    finished = warhost("replay", "--data", past[0], "--json", WARHOST_SET="hardiness=90")
    assert json.loads(finished.stdout)["outcomes"] == {}
    assert "--seconds" in replay(past[0], "--seconds", "nan")["errors"][0]["message"]


def test_after_an_upgrade_only_the_ticks_since_are_offered(tmp_path, monkeypatch):
    with monkeypatch.context() as before:
        for module in (shelf, playback):
            before.setattr(module, "this_build", lambda: "another")
        run(shard := lodge(errand_yard(tmp_path / "yard"), tmp_path), 2)
        snapshot(shard)
        crash(shard)
    run(shard := lodge(errand_yard(tmp_path / "yard"), tmp_path), 1)
    snapshot(shard)
    crash(shard)
    first, last = (whole := replay(tmp_path, "--since", 0))["kept"]
    assert 40 <= first == whole["since"] <= last == 60


def test_another_world_is_forked_with_the_shards_params(tmp_path):
    def yard(name):
        (folder := tmp_path / name).mkdir()
        (folder / "world.yaml").write_text("include: skirmish\nparams: {npcs: 160}")
        return folder

    with running_server(yard("was"), "--set", "npcs=80", "--data", tmp_path / "data"):
        pass
    asked = tmp_path / "was", "--vs", yard("other"), "--runs", 2, "--seconds", 1
    alive = replay(tmp_path / "data", *asked)["outcomes"]["red alive"]
    assert alive["world"]["mean"] == alive["other"]["mean"] == 40
