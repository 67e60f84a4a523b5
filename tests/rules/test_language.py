import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.rules.plain import compiled, value_of


@pytest.mark.parametrize(
    ("expression", "x", "expected"),
    [
        ("1 + 2 * x - 3 / 4", 5, 10.25),
        ("-x ** 2", 3, -9),
        ("x ** 0.5", 16, 4),
        ("x ** 7", 2, 128),
        ("1 < x <= 3", 3, 1),
        ("1 < x <= 3", 4, 0),
        ("x != 2 and not x > 5", 3, 1),
        ("x == 1 or x >= 9", 3, 0),
        ("x and 7", 3, 1),
        ("10 if x else 20", 0, 20),
        ("true + false", 0, 1),
        ("min(x, 2, 5) + max(x, 1)", 3, 5),
        ("abs(x) + floor(x) + ceil(x)", -1.5, -1.5),
        ("clamp(x, high=2)", 3, 2),
        ("has_trait(berserker) + 2 * has_trait('timid')", 0, 1),
        ("linear(x, 10, 20)", 12.5, 0.25),
        ("linear(x, 20, 10)", 12.5, 0.75),
        ("linear(x, 10, 20)", 99, 1),
        ("power(x, k=3)", 0.5, 0.125),
        ("logistic(x, mid=0.6)", 0.6, 0.5),
        ("logistic(x, 0, steepness=2)", 1, 1 / (1 + math.exp(-2))),
        ("bell(x, mid=3, width=2)", 5, math.exp(-0.5)),
        ("points(x, (0, 1), (2, 5), (4, -1))", 1, 3),
        ("points(x, (0, 1), (2, 5), (4, -1))", 3, 2),
        ("points(x, (0, 1), (2, 5), (4, -1))", -9, 1),
        ("points(x, (0, 1), (2, 5), (4, -1))", 9, -1),
        ("retreat(x)", 8 / 5, 0.1296),
        ("retreat(x)", 1, 81 / 256),
        ("retreat(x, max_pct=0.75, k=6)", 2, 0.75 / 64),
        ("retreat(x, 0.5, 8)", 0, 0.5),
        ("retreat(x)", 5, 0),
        ("retreat(8 / x)", 0, 0),
        ("x / 0", 0, 0),
        ("x / 0", -1, -1e18),
        ("sqrt(x) + x ** 0.5", -4, 0),
        ("exp(x)", 1000, 1e18),
    ],
)
def test_expressions_mean_what_they_say(expression, x, expected):
    assert value_of(expression, x) == pytest.approx(expected, rel=1e-5)


def test_named_values_build_on_each_other_in_any_order():
    assert value_of("doubled + 1", x=3, doubled="2 * größe", größe="x + 1") == 9


def test_a_functions_parameters_do_not_capture_named_values():
    assert value_of("linear(x, 0, 4) + start", x=1, start="x * 10") == pytest.approx(10.25)


@pytest.mark.parametrize(
    ("expression", "complaint"),
    [
        ("z + 1", "unknown fact or value 'z'"),
        ("logistc(x)", "did you mean 'logistic'"),
        ("logistic(x, middle=1)", "did you mean 'mid'"),
        ("linear()", "x is missing"),
        ("sqrt(1, 2)", "too many arguments"),
        ("has_trait(beserker)", "did you mean 'berserker'"),
        ("has_trait", "needs a name"),
        ("x ^ 2", "x ** 2"),
        ("x +", "cannot read"),
        ("points(x, (2, 0), (1, 1))", "left to right"),
        ("__import__('os').getcwd()", "not part of the rule language"),
        ("x.real", "not part of the rule language"),
        ("[each for each in x]", "not part of the rule language"),
        ("'text'", "not part of the rule language"),
        ("1e400", "numbers must lie within"),
        ("9" * 1000, "numbers must lie within"),
        ("-" * 300 + "x", "nest"),
        ("x+" * 2000 + "x", "characters long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(expression, complaint):
    with pytest.raises(ValidationError) as raised:
        compiled([{"weight": expression}])
    assert complaint in raised.value.errors()[0]["msg"]


def test_a_value_cannot_depend_on_itself():
    with pytest.raises(ValidationError, match="a -> b -> a"):
        compiled([{"weight": "a"}], values={"a": "b + 1", "b": "a"})


def test_values_that_double_up_stay_small():
    values = {"v0": "x"} | {f"v{n + 1}": f"v{n} + v{n}" for n in range(40)}
    assert value_of("v40", x=1, **values) == 2**40


def combined(parts, operators):
    return st.one_of(
        st.builds("({} {} {})".format, parts, st.sampled_from(operators), parts),
        st.builds("({} if {} else {})".format, parts, parts, parts),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), parts, parts),
        st.builds("{}({}))".format, st.sampled_from(["(-", "(not ", "(abs"]), parts),
    )


EXACT = ["+", "-", "*", "<", "<=", ">", ">=", "==", "!="]
LEAVES = st.sampled_from(["x", "y", "0", "1", "2", "0.5"])


@given(st.recursive(LEAVES, lambda parts: combined(parts, EXACT), max_leaves=10))
def test_the_machine_agrees_with_python(expression):
    xs, ys = (grid.ravel() for grid in np.mgrid[-3:4, -3:4])
    expected = [eval(expression, {"x": int(x), "y": int(y)}) for x, y in zip(xs, ys, strict=True)]
    assert value_of(expression, xs, ys).tolist() == expected


def wild(parts):
    curves = st.sampled_from(["exp", "sqrt", "logistic", "bell", "retreat", "power"])
    return combined(parts, ["+", "*", "/", "**"]) | st.builds("{}({})".format, curves, parts)


@given(st.recursive(LEAVES | st.just("1e18"), wild, max_leaves=10))
def test_no_expression_gives_infinity_or_nan(expression):
    xs = np.array([0, -0.0, 1, -1, 1e-30, 1e18, -1e18, 0.3])
    assert np.isfinite(value_of(expression, xs, xs[::-1])).all()
