"""What the page is told of a world, held against the world itself."""

import base64

import numpy as np
import pytest

from tests.studio.standoff import write_standoff
from warhost.content.compiled import load_content
from warhost.directing import edits
from warhost.simulation import Simulation
from warhost.storage.snapshots import Snapshot
from warhost.studio.answering import answer
from warhost.studio.costs import Costs
from warhost.studio.health import Health
from warhost.studio.lay import lay_of
from warhost.studio.lookout import Lookout
from warhost.studio.questions import Questions
from warhost.studio.sight import Sight

EVERYWHERE = {"left": 0, "top": 0, "right": 1e6, "bottom": 1e6}


def numbers(column, dtype="<f4"):
    return np.frombuffer(base64.b64decode(column), dtype)


class Watched:
    def __init__(self, world, **params):
        self.simulation, self.lookout = Simulation(load_content(world, params), 1), Lookout()
        self.bodies = self.simulation.world.bodies

    def run(self, ticks, *commands):
        for _ in range(ticks):
            results, commands = self.simulation.step(commands).results, ()
            assert not any(results), results
            self.lookout.look(self.simulation)

    def ask(self, **questions):
        atlas = self.simulation.content.definition.geography.atlas
        sight = Sight(self.simulation, "", self.lookout, lambda: lay_of(atlas), None)
        return answer(sight, Questions(**questions))

    def find(self, **search):
        return self.ask(search=search)["search"]["npcs"]


@pytest.fixture
def standoff(tmp_path):
    return Watched(write_standoff(tmp_path))


def test_looking_at_everything_changes_nothing_and_shows_every_kind_of_mark():
    watched, unwatched, seen = Watched("greenvale"), Watched("greenvale"), set()
    overlays = [{"kind": it, "faction": "orcs"} for it in ("fog", "regions", "players")]
    overlays += [
        {"kind": "layer", "text": it, "faction": "orcs"}
        for it in watched.ask(edition="none")["atlas"]["layers"]
    ]
    overlays += [{"kind": "formula", "text": "chokepoint_distance", "faction": "orcs"}]
    for turn in range(60):
        watched.run(10)
        followed = int(watched.bodies["id"][turn])
        curve = {"brain": "soldier", "value": "curve", "index": 2}
        answers = watched.ask(
            scene=EVERYWHERE,
            overlay=overlays[turn % len(overlays)],
            followed=followed,
            curve=curve,
            **dict.fromkeys(("theatre", "dossier", "war"), True),
        )
        Costs().measure(watched.simulation)
        assert not [it for it in answers.values() if isinstance(it, dict) and "problem" in it]
        scene = answers["scene"]
        marks = {"slots": np.isfinite(numbers(scene["entities"]["slot_x"])).any()}
        marks |= {"strikes": scene["strikes"]["x"], "armies": answers["theatre"]["armies"]}
        marks |= {it: scene[it] for it in ("barks", "flanks")}
        seen |= {name for name, it in marks.items() if it}
    for _ in range(600):
        unwatched.simulation.step()
    assert watched.simulation.digest() == unwatched.simulation.digest()
    assert seen == {"slots", "strikes", "armies", "barks", "flanks"}


def test_a_vast_crowd_comes_as_dots_and_a_part_of_it_in_full():
    watched = Watched("skirmish", npcs=4000)
    xs, ys, ids = (watched.bodies[it] for it in ("x", "y", "id"))
    whole = watched.ask(scene=EVERYWHERE, followed=int(ids[7]))["scene"]
    assert numbers(whole["dots"]["x"], "<u2") / 8 == pytest.approx(xs, abs=1 / 8)
    assert numbers(whole["entities"]["id"], "<f8").tolist() == [ids[7]]

    part = watched.ask(scene=EVERYWHERE | {"right": 100, "bottom": 200})["scene"]
    assert part["dots"] is None
    assert (
        numbers(part["entities"]["id"], "<f8").tolist() == ids[(xs <= 100) & (ys <= 200)].tolist()
    )


def test_a_dossier_has_the_lines_the_curve_and_the_decisions(standoff, tmp_path):
    standoff.run(100)
    dossier = standoff.ask(followed=standoff.find(intent="flee")[0]["id"], dossier=True)["dossier"]
    lines, text = dossier["lines"], (tmp_path / "world.yaml").read_text().splitlines()
    assert "flee:" in text[lines["actions"]["flee"].line - 1]
    assert lines["values"]["morale"].file == "warhost:standard/brains.yaml"
    assert dossier["morale"] == ["vigour", "led", "at_home", "spirit"]
    assert dossier["retreat"]["at"] == dossier["why"]["values"]["odds"]
    assert dossier["decisions"][0][1:] == ("flee", 1)


def test_a_curve_is_shown_against_those_who_are_on_it(standoff):
    standoff.run(100)
    bend = {"brain": "orc", "value": "curve", "index": 0}
    numbers_tried = {"max_pct": 0.5, "k": 0.2, "max_ratio": 4}
    curve = standoff.ask(curve=bend | {"numbers": numbers_tried})["curve"]
    whys = [standoff.simulation.explain_standing(it["id"]) for it in standoff.find(faction="orcs")]
    chance = np.mean([it["values"]["retreat_chance"] for it in whys])
    assert numbers(curve["ys"]) == pytest.approx([it["facts"]["nerve"] for it in whys])
    assert curve["means"][0] == pytest.approx(chance, abs=1e-3)
    assert 0.4 * chance < curve["means"][1] < 0.501 * chance
    assert "no such curve" in standoff.ask(curve=bend | {"index": 1})["curve"]["problem"]


def test_a_possessed_npc_does_only_as_it_is_told_even_through_a_save(standoff):
    (wolf,), sheep = standoff.find(archetype="wolf"), standoff.find(archetype="sheep")
    standoff.run(200, edits.Possess(wolf["id"], (170, 15), None, 60))
    assert standoff.find(archetype="wolf")[0]["x"] == pytest.approx(170, abs=0.2)
    assert len(standoff.find(archetype="sheep")) == 3

    standoff.simulation = Snapshot.of(standoff.simulation).opened(standoff.simulation.content)
    standoff.run(300, edits.Possess(wolf["id"], None, sheep[1]["id"], 60))
    assert [it["id"] for it in standoff.find(archetype="sheep")] == [it["id"] for it in sheep[::2]]
    standoff.run(300, edits.Release(wolf["id"]))
    assert not standoff.find(archetype="sheep")


def test_an_action_is_forced_on_a_whole_personality_for_as_long_as_was_asked(standoff):
    standoff.run(20, edits.ForcePersonality("timid", "rest", 3))
    assert {it["archetype"] for it in standoff.find(intent="rest")} == {"orc"}
    assert len(standoff.find(intent="rest")) == 6
    standoff.run(60)
    assert len(standoff.find(intent="flee")) == 6


def test_after_an_edit_that_adds_many_npcs_all_are_still_watched_for_anomalies():
    health = Health(host=None)
    for npcs in (80, 800):
        health.look(simulation := Simulation(load_content("skirmish", {"npcs": npcs}), 1))
        assert health._watcher.rows == range(simulation.world.first_player)
