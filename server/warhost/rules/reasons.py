"""Why a condition holds, in words that are made of the condition itself."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping

from warhost.rules.parser import Source, parse

MOST_REASONS = 3
VAST = 1e9
RELATIONS = {
    ast.Lt: ("is below", operator.lt),
    ast.LtE: ("is no more than", operator.le),
    ast.Gt: ("is above", operator.gt),
    ast.GtE: ("is at least", operator.ge),
    ast.Eq: ("is", operator.eq),
    ast.NotEq: ("is not", operator.ne),
}


def figure(value: float | None) -> str:
    return "-" if value is None else "vast" if value >= VAST else f"{float(f'{value:.3g}'):g}"


class Reasoner:
    def __init__(
        self,
        values: Mapping[str, Source],
        phrases: Mapping[str, str],
        value_of: Callable[[ast.expr], float | None],
    ) -> None:
        """`phrases` word the facts that would read badly as "it is …"."""
        self._values, self._phrases, self._value_of = values, phrases, value_of

    def because(self, condition: Source) -> str:
        """Empty if it always holds."""
        if not isinstance(condition, str):
            return ""
        grounds = list(self._grounds(parse(condition)))
        telling = [it for it in grounds if not isinstance(it, ast.UnaryOp)] or grounds
        telling = telling[:MOST_REASONS]
        beneath = {it: ground for ground in telling for it in self._comparisons_under(ground)}
        detail = max(beneath, key=self._interest, default=None)
        # The reason that the detail is about comes last, next to it.
        telling.sort(key=lambda it: detail is not None and it is beneath[detail])
        said = list(dict.fromkeys(map(self._in_words, telling)))
        listed = " and ".join(filter(None, [", ".join(said[:-1]), *said[-1:]]))
        return listed if detail is None else f"{listed}: {self._in_words(detail)}"

    def _grounds(self, node: ast.expr) -> Iterator[ast.expr]:
        """The parts of a true condition that make it so."""
        match node:
            case ast.BoolOp(ast.And(), parts):
                for part in parts:
                    yield from self._grounds(part)
            case ast.BoolOp(ast.Or(), parts):
                for part in list(filter(self._value_of, parts))[:1]:
                    yield from self._grounds(part)
            case ast.IfExp(test, body, otherwise):
                yield from self._grounds(body if self._value_of(test) else otherwise)
            case ast.Name(name) if name == "true" or not isinstance(
                self._values.get(name, ""), str
            ):
                pass
            case ast.Name() | ast.Call() | ast.Compare() | ast.UnaryOp(ast.Not()):
                yield node

    def _comparisons_under(self, node: ast.expr) -> Iterator[ast.Compare]:
        waiting, seen = [node], set()
        while waiting:
            name = getattr(waiting.pop(0), "id", "")
            if name not in seen and isinstance(source := self._values.get(name), str):
                seen.add(name)
                waiting += (grounds := list(self._grounds(parse(source))))
                yield from (it for it in grounds if isinstance(it, ast.Compare))

    def _interest(self, comparison: ast.Compare) -> int:
        """Two things that vary say more than a threshold does."""
        return sum(bool(self._subject(it)) for it in (comparison.left, *comparison.comparators))

    def _subject(self, node: ast.expr) -> ast.Name | None:
        """What a side of a comparison is mostly about."""
        if isinstance(node, ast.BinOp):
            return self._subject(node.left) or self._subject(node.right)
        return node if isinstance(node, ast.Name) else None

    def _in_words(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, [relation, *_], [right, *_]):
                words, holds = RELATIONS[type(relation)]
                plainer = [self._subject(it) or it for it in (left, right)]
                a, b = map(self._value_of, plainer)
                sides = (
                    plainer if a is not None and b is not None and holds(a, b) else [left, right]
                )
                return f" {words} ".join(map(self._side, sides))
            case ast.UnaryOp(operand=ast.Name() | ast.Call() as denied):
                said = self._in_words(denied)
                for verb, denial in ((" is ", " is not "), (" has a ", " has no ")):
                    if verb in said:
                        return said.replace(verb, denial, 1)
            case ast.Name(name) | ast.Call(func=ast.Name(name)):
                named = [ast.unparse(it).strip("'") for it in getattr(node, "args", ())]
                if name in self._phrases:
                    return self._phrases[name].format(*named).replace("_", " ")
                if not named:
                    return _claim(name.replace("_", " "))
        return f"`{ast.unparse(node)}` holds"

    def _side(self, node: ast.expr) -> str:
        amount, subject = figure(self._value_of(node)), self._subject(node)
        if subject is None:
            return amount
        name = "its " + subject.id.replace("_", " ").replace("target ", "target's ")
        if self._value_of(subject) == self._value_of(node):
            return f"{name} ({amount})"
        return f"{amount}, which comes of {name} ({figure(self._value_of(subject))})"


def _claim(words: str) -> str:
    subject, words = ("its target", words[7:]) if words.startswith("target ") else ("it", words)
    return f"{subject} {words}" if words.startswith(("is ", "has ")) else f"{subject} is {words}"
