import pytest

from warhost.agents.explaining import PHRASES
from warhost.agents.schema import BrainSpec
from warhost.core.schema import Names
from warhost.rules.curves import curves_in, reshaped
from warhost.rules.explaining import Explainer
from warhost.rules.schema import Option

FACTS = {"nerve": 0.2, "enemies": 3, "health": 0.4, "has_target": 1, "retreating": 1}
VALUES = {
    "chance": "1 - health",
    "broken": "enemies > 0 and nerve < chance * 1.5",
    "shaken": "calm_time > 9 or broken if retreating else false",
    "yields": True,
}


def because(allow):
    options = {"it": Option.model_construct(allow=allow)}
    rules = BrainSpec.model_construct(values=VALUES)
    explainer = Explainer(rules, options, rules, Names({"order": ["rout"]}))
    sheet = explainer.sheet(lambda fact, _: FACTS.get(fact.word, fact.word == "ordered"))
    return explainer.because(sheet, "it", PHRASES)


@pytest.mark.parametrize(
    ("allow", "said"),
    [
        (
            "yields and shaken and not in_squad",
            "it is shaken: its nerve (0.2) is below its chance (0.6)",
        ),
        (
            "shaken and has_target",
            "it has a target and it is shaken: its nerve (0.2) is below its chance (0.6)",
        ),
        ("in_squad or has_target", "it has a target"),
        (
            "ordered(rout) and health < 0.5",
            "it is ordered to rout and its health (0.4) is below 0.5",
        ),
        ("not in_squad", "it is not in a squad"),
        ("not has_patient", "it has no patient"),
        ("health < nerve * 3", "its health (0.4) is below “nerve * 3” (0.6)"),
        ("10 / health > 0.5", "“10 / health” (25) is above 0.5"),
        ("nerve - enemies > -30", "“nerve - enemies” (-2.8) is above -30"),
        ("0 < health < 2", "0 is below its health (0.4) and its health (0.4) is below 2"),
        ("health > 0.39999", "its health (0.4) is above 0.39999"),
        ("enemies", "its enemies (3) is not 0"),
        ("not allies", "its allies is 0"),
        ("in_squad", ""),
        (True, ""),
    ],
)
def test_a_reason_is_made_of_the_parts_that_hold(allow, said):
    assert because(allow) == said


def test_curves_are_found_with_their_conditions_and_rewritten_one_at_a_time():
    source = "bell(é) if a else points(b+1, (0, 1), (2, -3)) * linear(c, d, 1)"
    bell, points = curves_in({"v": source, "w": 1})
    assert (bell.when, bell.shape.numbers) == ((("a", True),), {"mid": 0.5, "width": 0.2})
    assert (points.when, points.x, points.index) == ((("a", False),), "b + 1", 1)
    assert points.shape.line(0, 2)[::48] == [1, -1, -3]
    assert reshaped(source, 1, points.shape.numbers | {"y0": 0.25}) == source.replace(
        "(0, 1)", "(0, 0.25)"
    )
