"""Reads expressions. Python's parser gives the tree; only what is listed here has a meaning."""

import ast
import warnings
from collections.abc import Mapping
from functools import cached_property, lru_cache, reduce
from itertools import pairwise
from unicodedata import normalize

from warhost.core.errors import unknown_name
from warhost.core.schema import Names
from warhost.rules.facts import Facts
from warhost.rules.functions import FUNCTIONS, VARIADIC, Function
from warhost.rules.program import Op
from warhost.rules.terms import RuleError, Terms

LONGEST_EXPRESSION = 2000
DEEPEST_NESTING = 100  # counted through named values and functions

Source = str | int | float
Bound = Mapping[str, int]

TRUTHS = {"true": 1, "false": 0}
ARITHMETIC = {
    ast.Add: Op.ADD,
    ast.Sub: Op.SUBTRACT,
    ast.Mult: Op.MULTIPLY,
    ast.Div: Op.DIVIDE,
    ast.Pow: Op.POWER,
}


class BrokenValueError(RuleError):
    """An expression leans on a named value that has a mistake of its own."""


@lru_cache(maxsize=4096)
def parse(text: str) -> ast.expr:
    if len(text) > LONGEST_EXPRESSION:
        raise RuleError(f"an expression may be {LONGEST_EXPRESSION} characters long at most")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it is not an expression"
        if text.count("(") > text.count(")"):
            cause += " (between { and }, an expression with a comma needs quotes)"
        raise RuleError(f"cannot read {text!r}: {cause}") from None


def names_in(source: Source) -> list[str]:
    """Every name in an expression, functions' too, in the order that they are written."""
    nodes = ast.walk(parse(source)) if isinstance(source, str) else ()
    names = sorted((it.col_offset, it.id) for it in nodes if isinstance(it, ast.Name))
    return list(dict.fromkeys(name for _, name in names))


class Scope:
    """Turns expressions into terms, given a tier's facts and an entry's named values."""

    def __init__(self, facts: type[Facts], values: Mapping[str, Source], names: Names) -> None:
        self.terms = Terms()
        self._facts = {fact.word: fact for fact in facts}
        self._names = names
        # Python's parser normalises identifiers, so what they are looked up in must match.
        self._values = {normalize("NFKC", name): source for name, source in values.items()}
        self.resolved: dict[str, int] = {}
        self._resolving: list[str] = []
        self._depth = 0

    def term(self, source: Source) -> int:
        if isinstance(source, str):
            return self._node(parse(source), {})
        return self.terms.constant(source)

    def part(self, node: ast.expr) -> int:
        """A piece of an expression that has been read."""
        return self._node(node, {})

    def value(self, name: str) -> int:
        name = normalize("NFKC", name)
        if name in self._facts or name in TRUTHS:
            raise RuleError(f"{name!r} is a fact; give this value another name")
        if name not in self.resolved:
            self._resolving.append(name)
            try:
                self.resolved[name] = self.term(self._values[name])
            finally:
                self._resolving.pop()
        return self.resolved[name]

    def _node(self, node: ast.expr, bound: Bound) -> int:
        if self._depth >= DEEPEST_NESTING:
            raise _WholeChainError(f"expressions may nest {DEEPEST_NESTING} deep at most")
        self._depth += 1
        try:
            return self._meaning(node, bound)
        finally:
            self._depth -= 1

    @cached_property
    def _zero_and_one(self) -> tuple[int, int]:
        return self.terms.constant(0), self.terms.constant(1)

    def _meaning(self, node: ast.expr, bound: Bound) -> int:
        apply, (zero, one) = self.terms.apply, self._zero_and_one

        def terms_of(*nodes: ast.expr) -> list[int]:
            return [self._node(each, bound) for each in nodes]

        match node:
            case ast.Constant(value=int() | float() as number):
                return self.terms.constant(number)
            case ast.Name(id=name):
                return bound[name] if name in bound else self._name(name)
            case ast.BinOp(left, operator, right) if type(operator) in ARITHMETIC:
                return apply(ARITHMETIC[type(operator)], *terms_of(left, right))
            case ast.BinOp(op=ast.BitXor()):
                raise RuleError("write a power as x ** 2, not x ^ 2")
            case ast.UnaryOp(ast.USub(), ast.Constant(value=int() | float() as number)):
                return self.terms.constant(-number)
            case ast.UnaryOp(ast.USub(), operand):
                return apply(Op.SUBTRACT, zero, *terms_of(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._node(operand, bound)
            case ast.UnaryOp(ast.Not(), operand):
                return apply(Op.EQUAL, *terms_of(operand), zero)
            case ast.BoolOp(ast.And(), operands):
                return self._all(terms_of(*operands))
            case ast.BoolOp(ast.Or(), operands):
                return reduce(
                    lambda rest, it: apply(Op.SELECT, it, one, rest), terms_of(*operands), zero
                )
            case ast.IfExp(test, body, otherwise):
                return apply(Op.SELECT, *terms_of(test, body, otherwise))
            case ast.Compare(left, operators, rest):
                sides = pairwise(terms_of(left, *rest))
                tests = [
                    self._compare(op, *pair) for op, pair in zip(operators, sides, strict=True)
                ]
                return tests[0] if len(tests) == 1 else self._all(tests)
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name, node, bound)
        raise RuleError(f"{ast.unparse(node)!r} is not part of the rule language")

    def _all(self, conditions: list[int]) -> int:
        zero, one = self._zero_and_one
        return reduce(lambda rest, it: self.terms.apply(Op.SELECT, it, rest, zero), conditions, one)

    def _compare(self, operator: ast.cmpop, left: int, right: int) -> int:
        apply = self.terms.apply
        match operator:
            case ast.Lt():
                return apply(Op.LESS, left, right)
            case ast.LtE():
                return apply(Op.AT_MOST, left, right)
            case ast.Gt():
                return apply(Op.LESS, right, left)
            case ast.GtE():
                return apply(Op.AT_MOST, right, left)
            case ast.Eq():
                return apply(Op.EQUAL, left, right)
            case ast.NotEq():
                return apply(Op.EQUAL, apply(Op.EQUAL, left, right), self.terms.constant(0))
        raise RuleError("compare with <, <=, >, >=, == or !=")

    def _name(self, name: str) -> int:
        if name in TRUTHS:
            return self.terms.constant(TRUTHS[name])
        if (fact := self._facts.get(name)) is not None:
            if fact.takes:
                raise RuleError(f"{name} needs a name: write it as {fact}")
            return self.terms.fact(fact)
        if name not in self._values:
            raise RuleError(unknown_name("fact or value", name, [*self._facts, *self._values]))
        if name in self._resolving:
            loop = [*self._resolving[self._resolving.index(name) :], name]
            raise _WholeChainError(f"{name!r} depends on itself: {' -> '.join(loop)}")
        try:
            return self.value(name)
        except _WholeChainError:
            raise
        except RuleError as error:
            raise BrokenValueError(str(error)) from None

    def _call(self, name: str, call: ast.Call, bound: Bound) -> int:
        if (fact := self._facts.get(name)) is not None and fact.takes:
            return self.terms.fact(fact, *self._named_arguments(fact, call))
        if name in FUNCTIONS:
            function = FUNCTIONS[name]
            arguments = self._bind(name, function, call, bound)
            if isinstance(function.body, Op):
                return self.terms.apply(function.body, *arguments.values())
            return self._node(parse(function.body), arguments)
        if name not in VARIADIC:
            callable_facts = [word for word, fact in self._facts.items() if fact.takes]
            raise RuleError(
                unknown_name("function", name, [*FUNCTIONS, *VARIADIC, *callable_facts])
            )
        if call.keywords or len(call.args) < 2:
            raise RuleError(f"write it as {VARIADIC[name][0]}")
        if name == "points":
            return self._points(call, bound)
        terms = [self._node(argument, bound) for argument in call.args]
        return reduce(lambda a, b: self.terms.apply(Op[name.upper()], a, b), terms)

    def _named_arguments(self, fact: Facts, call: ast.Call) -> list[str]:
        given = [getattr(it, "id", None) or getattr(it, "value", None) for it in call.args]
        names = [name for name in given if isinstance(name, str)]
        if call.keywords or not len(names) == len(given) == len(fact.takes):
            raise RuleError(f"write it as {fact}, with quotes round a name of several words")
        try:
            return [self._names.check(kind, it) for kind, it in zip(fact.takes, names, strict=True)]
        except ValueError as error:
            raise RuleError(str(error)) from None

    def _bind(self, name: str, function: Function, call: ast.Call, bound: Bound) -> Bound:
        usage = f"{name}({', '.join(function.parameters)})"
        if len(call.args) > len(function.parameters):
            raise RuleError(f"too many arguments for {usage}")
        given = dict(zip(function.parameters, call.args, strict=False))
        for keyword in call.keywords:
            if keyword.arg not in function.parameters:
                kind = f"argument of {name}"
                raise RuleError(unknown_name(kind, keyword.arg or "**", function.parameters))
            if keyword.arg in given:
                raise RuleError(f"{keyword.arg} is given twice in {usage}")
            given[keyword.arg] = keyword.value
        arguments = {}
        for parameter, default in function.parameters.items():
            if parameter in given:
                arguments[parameter] = self._node(given[parameter], bound)
            elif default is not None:
                arguments[parameter] = self.terms.constant(default)
            else:
                raise RuleError(f"{parameter} is missing from {usage}")
        return arguments

    def _points(self, call: ast.Call, bound: Bound) -> int:
        x, points = self._node(call.args[0], bound), []
        for point in call.args[1:]:
            if not isinstance(point, ast.Tuple | ast.List) or len(point.elts) != 2:
                raise RuleError(f"write it as {VARIADIC['points'][0]}")
            points.append([self._node(coordinate, bound) for coordinate in point.elts])
        height = points[0][1]
        segment = parse("height if x <= x0 else y0 + (y1 - y0) * linear(x, x0, x1)")
        for (x0, y0), (x1, y1) in pairwise(points):
            start, end = self.terms.value_of(x0), self.terms.value_of(x1)
            if start is not None and end is not None and end <= start:
                raise RuleError(f"points must run left to right, but {end:g} follows {start:g}")
            corners = {"x0": x0, "y0": y0, "x1": x1, "y1": y1}
            height = self._node(segment, {"height": height, "x": x, **corners})
        return height


class _WholeChainError(RuleError):
    """A mistake that no single named value is to blame for."""
