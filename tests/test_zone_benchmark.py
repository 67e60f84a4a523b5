"""The zone benchmark's world, in small."""

import json

from benchmarks.vales import write_zone
from tests.games import Game
from warhost.content.compiled import load_content
from warhost.world.bodies import NOBODY, State


def test_it_has_the_npcs_asked_for_all_thinking_five_times_a_second_and_many_fighting(tmp_path):
    (tmp_path / "world.yaml").write_text(json.dumps(write_zone(tmp_path, 3000, 1, across=2)))
    game = Game(load_content(tmp_path))
    game.run(20)
    agents, living = game.simulation.agents, game.world.all_bodies["state"] == State.ALIVE
    brains = agents.tables.natures["brain"][game.world.all_bodies["archetype"][living]]
    assert 2900 < living.sum() < 3400
    assert set(agents.tables.brains["think_ticks"][brains]) == {4}
    assert (agents.minds["target"][living] != NOBODY).mean() > 0.15
