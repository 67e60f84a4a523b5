"""The response curves in an expression: found, plotted, and rewritten with other numbers."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from warhost.core.schema import Names
from warhost.rules.compiler import RuleCompiler
from warhost.rules.facts import Facts
from warhost.rules.functions import FUNCTIONS
from warhost.rules.parser import Source, parse
from warhost.rules.weighing import weigh

SHAPED = "retreat", "logistic", "linear", "power", "bell"  # by name; `points` is by position
SAMPLES = 97

Tests = tuple[tuple[str, bool], ...]  # conditions, and how each must come out for a curve to count


class Axis(Facts):
    X = "number", "What a curve is plotted against"


@dataclass(frozen=True)
class Shape:
    function: str
    numbers: dict[str, float]  # for `points` they are x0, y0, x1 and so on

    def of(self, x: str) -> str:
        """As an expression."""
        numbers = [f"{it:.6g}" for it in self.numbers.values()]
        if self.function == "points":
            given = [f"({a}, {b})" for a, b in zip(numbers[::2], numbers[1::2], strict=True)]
        else:
            usual = FUNCTIONS[self.function].parameters
            named = zip(self.numbers.items(), numbers, strict=True)
            given = [f"{name}={text}" for (name, it), text in named if it != usual[name]]
        return f"{self.function}({', '.join([x, *given])})"

    @property
    def span(self) -> tuple[float, float]:
        """Where it bends, and a little to either side."""
        numbers = self.numbers
        match self.function:
            case "retreat":
                return 0, max(numbers["max_ratio"], 0.1) * 1.25
            case "logistic" | "bell":
                reach = 3 * numbers.get("width", 0) or 6 / (numbers.get("steepness") or 1)
                ends = [numbers["mid"] - reach, numbers["mid"] + reach]
            case "points":
                ends = list(numbers.values())[::2]
            case _:
                ends = [numbers["start"], numbers["end"]]
        margin = (max(ends) - min(ends)) / 4 or 1
        return min(ends) - margin, max(ends) + margin

    def line(self, low: float, high: float) -> list[float]:
        xs = np.linspace(low, high, SAMPLES)
        compiler = RuleCompiler(Names({}))
        compiler.add_value(Axis, {}, self.of("x"))
        book = compiler.book()
        ys = weigh(book, book.programs[0], Axis, lambda *_: xs, len(xs))[0]
        return list(ys.astype(float).round(4).tolist())


@dataclass(frozen=True)
class Curve:
    """A call of a curve whose shape is given by plain numbers."""

    value: str  # the named value that it is in
    index: int  # among that value's curves
    x: str
    when: Tests
    shape: Shape


def curves_in(values: Mapping[str, Source]) -> list[Curve]:
    return [
        Curve(name, index, ast.unparse(call.args[0]), tests, shape)
        for name, source in values.items()
        if isinstance(source, str)
        for index, (call, shape, tests) in enumerate(_calls(parse(source), ()))
    ]


def reshaped(source: str, index: int, numbers: Mapping[str, float]) -> str:
    """The expression, with all but one of its curves left as it was written."""
    call, shape, _ = list(_calls(parse(source), ()))[index]
    text, x = " ".join(source.split()).encode(), call.args[0]
    changed = replace(shape, numbers={it: numbers[it] for it in shape.numbers})
    written = changed.of(text[x.col_offset : x.end_col_offset].decode())
    return text[: call.col_offset].decode() + written + text[call.end_col_offset :].decode()


def _calls(node: ast.AST, tests: Tests) -> Iterator[tuple[ast.Call, Shape, Tests]]:
    if isinstance(node, ast.IfExp):
        test = ast.unparse(node.test)
        yield from _calls(node.body, (*tests, (test, True)))
        yield from _calls(node.test, tests)
        yield from _calls(node.orelse, (*tests, (test, False)))
        return
    if isinstance(node, ast.Call) and (shape := _shape_of(node)):
        yield node, shape, tests
    for child in ast.iter_child_nodes(node):
        yield from _calls(child, tests)


def _shape_of(call: ast.Call) -> Shape | None:
    function, numbers = getattr(call.func, "id", ""), dict[str, float | None]()
    if not call.args or function not in (*SHAPED, "points"):
        return None
    if function == "points":
        given = {
            f"{axis}{number}": node
            for number, point in enumerate(call.args[1:])
            for axis, node in zip("xy", getattr(point, "elts", ()), strict=True)
        }
    else:
        numbers = dict(list(FUNCTIONS[function].parameters.items())[1:])
        given = dict(zip(numbers, call.args[1:], strict=False))
        given |= {str(it.arg): it.value for it in call.keywords}
    try:
        numbers |= {name: ast.literal_eval(node) for name, node in given.items()}
    except ValueError:  # it depends on the NPC, and so has no one shape
        return None
    return Shape(function, {name: float(it or 0) for name, it in numbers.items()})
