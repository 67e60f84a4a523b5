import pytest

from tests.conftest import ROOT
from tests.live.meddling import meddle
from warhost.content.compiled import load_content
from warhost.directing import edits

SCENARIOS = ROOT / "tests/scenarios"


@pytest.mark.parametrize(
    "world", ["greenvale", SCENARIOS / "war/siege.scenario.yaml"], ids=["vale", "siege"]
)
def test_no_edit_of_any_body_raises_or_leaves_state_that_a_snapshot_lacks(world):
    obeyed = meddle(load_content(world), seed=1, rounds=40)
    assert all(obeyed[it] for it in (edits.Remove, edits.Teleport, edits.Possess, edits.SetValues))
