"""The functions and response curves of the rule language, each written in the language itself."""

from dataclasses import dataclass

from warhost.rules.program import Op


@dataclass(frozen=True)
class Function:
    parameters: dict[str, float | None]  # with their defaults
    body: str | Op
    meaning: str


FUNCTIONS = {
    "abs": Function({"x": None}, "max(x, -x)", "`x` without its sign"),
    "sqrt": Function({"x": None}, Op.SQRT, "Square root; 0 below zero"),
    "exp": Function({"x": None}, Op.EXP, "e to the power `x`"),
    "floor": Function({"x": None}, Op.FLOOR, "`x` rounded down"),
    "ceil": Function({"x": None}, "-floor(-x)", "`x` rounded up"),
    "clamp": Function(
        {"x": None, "low": 0, "high": 1}, "min(max(x, low), high)", "`x` kept within bounds"
    ),
    "linear": Function(
        {"x": None, "start": 0, "end": 1},
        "clamp((x - start) / (end - start))",
        "A ramp from 0 at `start` to 1 at `end`. It falls if `end` is the smaller",
    ),
    "power": Function(
        {"x": None, "k": 2, "start": 0, "end": 1},
        "linear(x, start, end) ** k",
        "The ramp, slow at first if `k` is above 1 and quick at first if below",
    ),
    "logistic": Function(
        {"x": None, "mid": 0.5, "steepness": 10},
        "1 / (1 + exp(steepness * (mid - x)))",
        "An S from 0 to 1 that crosses one half at `mid`",
    ),
    "bell": Function(
        {"x": None, "mid": 0.5, "width": 0.2},
        "exp(-0.5 * ((x - mid) / width) ** 2)",
        "1 at `mid`, and 0.61 at `width` to either side",
    ),
    "retreat": Function(
        {"ratio": None, "max_pct": 1, "k": 4, "max_ratio": 4},
        "max_pct * power(ratio, k, max_ratio, 0)",
        "The chance of retreat: `max_pct` when alone against many, 0 from odds of `max_ratio`",
    ),
}

# These take any number of arguments.
VARIADIC = {
    "min": ("min(a, b, ...)", "The smallest"),
    "max": ("max(a, b, ...)", "The largest"),
    "points": (
        "points(x, (x0, y0), (x1, y1), ...)",
        "Straight lines through the points, level beyond the first and the last",
    ),
}
