"""Why a condition holds, in words that are made of the condition itself."""

import ast
import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import pairwise

from warhost.rules.parser import Source, parse

MOST_REASONS, LONGEST_QUOTED = 3, 32
VAST = 1e9
RELATIONS: dict[type, tuple[str, Callable[[float, float], bool]]] = {
    ast.Lt: ("is below", operator.lt),
    ast.LtE: ("is no more than", operator.le),
    ast.Gt: ("is above", operator.gt),
    ast.GtE: ("is at least", operator.ge),
    ast.Eq: ("is", operator.eq),
    ast.NotEq: ("is not", operator.ne),
}


def _figures(*values: float) -> list[str]:
    """To three digits, or as many more as it takes to tell them apart."""
    for digits in range(3, 9):
        shown = ["vast" if it >= VAST else f"{float(f'{it:.{digits}g}'):.9g}" for it in values]
        if len(set(shown)) == len(set(values)):
            break
    return shown


class Reasoner:
    def __init__(
        self,
        values: Mapping[str, Source],
        amounts: Collection[str],
        phrases: Mapping[str, str],
        value_of: Callable[[ast.expr], float | None],
    ) -> None:
        """`amounts` are facts that are not true or false. `phrases` word those that read badly."""
        self._values, self._amounts, self._phrases = values, amounts, phrases
        self._value_of = value_of

    def because(self, condition: Source) -> str:
        """Empty if it always holds."""
        if not isinstance(condition, str):
            return ""
        grounds = list(self._grounds(parse(condition)))
        telling = [it for it in grounds if not isinstance(it, ast.UnaryOp)] or grounds
        telling = telling[:MOST_REASONS]
        beneath = {it: ground for ground in telling for it in self._comparisons_under(ground)}
        detail = max(beneath, key=_interest, default=None)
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
            case ast.IfExp(test, body, _) if self._value_of(test):
                yield from self._grounds(test)
                yield from self._grounds(body)
            case ast.IfExp(orelse=otherwise):
                yield from self._grounds(otherwise)
            case ast.Name(name) if name == "true" or not isinstance(
                self._values.get(name, ""), str
            ):
                pass
            case ast.Constant():
                pass
            case _:
                yield node

    def _comparisons_under(self, node: ast.expr) -> Iterator[ast.Compare]:
        waiting, seen = [node], set()
        while waiting:
            name = getattr(waiting.pop(0), "id", "")
            if name not in seen and isinstance(source := self._values.get(name), str):
                seen.add(name)
                waiting += (grounds := list(self._grounds(parse(source))))
                yield from (it for it in grounds if isinstance(it, ast.Compare))

    def _in_words(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(left, relations, rest):
                pairs = zip(relations, pairwise([left, *rest]), strict=True)
                return " and ".join(self._relation(type(it), *sides) for it, sides in pairs)
            case ast.UnaryOp(ast.Not(), ast.Name() | ast.Call() as denied):
                if self._is_an_amount(denied):
                    return f"{_named(denied)} is 0"
                said = self._in_words(denied)
                for verb, denial in ((" is ", " is not "), (" has a ", " has no ")):
                    if verb in said:
                        return said.replace(verb, denial, 1)
            case ast.Name() | ast.Call() if self._is_an_amount(node):
                return self._relation(ast.NotEq, node, ast.Constant(0))
            case ast.Name(name) | ast.Call(func=ast.Name(name)):
                named = [ast.unparse(it).strip("'") for it in getattr(node, "args", ())]
                if name in self._phrases:
                    return self._phrases[name].format(*named).replace("_", " ")
                if not named:
                    return _claim(name.replace("_", " "))
        return f"{_named(node)} holds"

    def _is_an_amount(self, node: ast.expr) -> bool:
        name = getattr(getattr(node, "func", node), "id", "")
        return name in self._amounts or self._value_of(node) not in (0, 1)

    def _relation(self, kind: type, left: ast.expr, right: ast.expr) -> str:
        (words, holds), sides = RELATIONS[kind], [left, right]
        # "a is below b" reads better than "a is below b * margin", and is said where it is true.
        plainer = [_scaled(left), _scaled(right)]
        if all(isinstance(it, ast.Name) for it in plainer) and holds(*self._amounts_of(plainer)):
            sides = plainer
        said = zip(sides, _figures(*self._amounts_of(sides)), strict=True)
        return f" {words} ".join(_side(*it) for it in said)

    def _amounts_of(self, nodes: list[ast.expr]) -> list[float]:
        return [self._value_of(it) or 0 for it in nodes]


def _varies(node: ast.expr) -> bool:
    return any(isinstance(it, ast.Name) for it in ast.walk(node))


def _interest(comparison: ast.Compare) -> int:
    """Two things that vary say more than a threshold does."""
    return sum(map(_varies, (comparison.left, *comparison.comparators)))


def _scaled(node: ast.expr) -> ast.expr:
    """What a margin has been put on."""
    return node.left if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult) else node


def _side(node: ast.expr, amount: str) -> str:
    if not _varies(node):
        return amount
    if isinstance(node, ast.Name) or len(ast.unparse(node)) <= LONGEST_QUOTED:
        return f"{_named(node)} ({amount})"
    return f"a reckoning of {amount}"


def _named(node: ast.expr) -> str:
    if not isinstance(node, ast.Name):
        return f"“{ast.unparse(node)}”"
    return "its " + node.id.replace("_", " ").replace("target ", "target's ")


def _claim(words: str) -> str:
    subject, words = ("its target", words[7:]) if words.startswith("target ") else ("it", words)
    return f"{subject} {words}" if words.startswith(("is ", "has ")) else f"{subject} is {words}"
