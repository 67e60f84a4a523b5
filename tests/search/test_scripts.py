import pytest

from benchmarks.search import SPARCRAFT, TOLERANCE
from tests.search.fields import Field, fight

# The nearest, the weakest, and the one that does most damage for its health.
TARGETS = [("dragoon", 120, 100), ("marine", 200, 100, 30), ("zergling", 250, 100, 35)]


@pytest.mark.parametrize(
    ("script", "hit"),
    [
        ("attack_closest", 0),
        ("kiting", 0),
        ("attack_weakest", 1),
        ("attack_value", 2),
        ("kiting_av", 2),
        ("nok_av", 2),
    ],
)
def test_each_script_picks_its_own_target(script, hit):
    field = Field([("dragoon", 100, 100)], TARGETS, (script, "nok_av"))
    before = field.healths(1)
    field.play_until(1)
    assert [it for it in range(3) if field.healths(1)[it] < before[it]] == [hit]


@pytest.mark.parametrize(("script", "left"), [("attack_value", [40]), ("nok_av", [30])])
def test_only_nok_av_saves_a_shot_that_would_be_overkill(script, left):
    ours = [("dragoon", 100, 100), ("dragoon", 100, 110)]
    field = Field(ours, [("marine", 200, 100, 10), ("marine", 200, 110)], (script, "nok_av"))
    field.play_until(1)
    assert field.healths(1) == left


@pytest.mark.parametrize(("script", "x"), [("attack_closest", 300), ("kiting", 284)])
def test_only_a_kiter_backs_away_while_it_reloads(script, x):
    field = Field([("dragoon", 300, 100)], [("dragoon", 350, 100)], (script, "nok_av"))
    field.play_until(12)
    assert field.side(0)[0].x == x


def test_a_kiter_stays_on_the_field():
    field = Field([("dragoon", 5, 100)], [("dragoon", 50, 101)], ("kiting", "nok_av"))
    field.play_until(12)
    assert (field.side(0)[0].x, field.side(0)[0].y) == (5, 84)


@pytest.mark.parametrize("start", ["symmetric", "separated"])
@pytest.mark.parametrize("units", [1, 8, 64])
def test_nok_av_draws_every_battle_with_itself(start, units):
    assert fight("nok_av", "nok_av", 100, start=start, units=units).draws == 100


@pytest.mark.parametrize("script", SPARCRAFT)
def test_scores_against_nok_av_match_sparcrafts(script):
    scores = [fight(script, "nok_av", 1000, start=it).score for it in ("symmetric", "separated")]
    assert scores == pytest.approx(SPARCRAFT[script], abs=TOLERANCE)
