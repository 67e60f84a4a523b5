"""Expressions as a graph of terms, in which equal terms are one, so none is computed twice."""

from typing import NamedTuple

from warhost.rules.facts import Facts
from warhost.rules.program import LARGEST, MOST_SLOTS, Op

LARGEST_UNROLLED_POWER = 16


class RuleError(ValueError):
    """A mistake in an expression."""


class FactTerm(NamedTuple):
    fact: Facts
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.fact.word + (f"({', '.join(self.arguments)})" if self.arguments else "")


class OpTerm(NamedTuple):
    op: Op
    operands: tuple[int, ...] = ()
    constant: float = 0.0


class Terms:
    """Terms are known by their index. Operands always come before what uses them."""

    def __init__(self) -> None:
        self.all: list[FactTerm | OpTerm] = []
        self._index: dict[FactTerm | OpTerm, int] = {}
        self._constants: dict[int, float] = {}  # by index

    def fact(self, fact: Facts, *arguments: str) -> int:
        return self._add(FactTerm(fact, arguments))

    def constant(self, value: float) -> int:
        if not abs(value) <= LARGEST:
            raise RuleError(f"numbers must lie within {LARGEST:g} of zero")
        index = self._add(OpTerm(Op.CONSTANT, (), float(value)))
        self._constants.setdefault(index, float(value))
        return index

    def value_of(self, index: int) -> float | None:
        return self._constants.get(index)

    def apply(self, op: Op, *operands: int) -> int:
        if self._constants.keys().isdisjoint(operands):
            return self._add(OpTerm(op, operands))
        known = list(map(self._constants.get, operands))
        if op is Op.SELECT and known[0] is not None:
            return operands[1 if known[0] else 2]
        if op is Op.MULTIPLY and known[0] == 1:
            return operands[1]
        if op in (Op.MULTIPLY, Op.DIVIDE, Op.POWER) and known[1] == 1:
            return operands[0]
        if op in (Op.ADD, Op.SUBTRACT) and known[1] == 0:
            return operands[0]
        if op is Op.POWER and known[1] in range(2, LARGEST_UNROLLED_POWER + 1):
            return self._whole_power(operands[0], int(known[1] or 0))
        return self._add(OpTerm(op, operands))

    def _whole_power(self, base: int, exponent: int) -> int:
        """Multiplying runs on vector lanes, and is some twenty times quicker than `pow`."""
        if exponent == 1:
            return base
        half = self._whole_power(base, exponent // 2)
        square = self.apply(Op.MULTIPLY, half, half)
        return self.apply(Op.MULTIPLY, square, base) if exponent % 2 else square

    def _add(self, term: FactTerm | OpTerm) -> int:
        if (index := self._index.get(term)) is None:
            if len(self.all) >= MOST_SLOTS:
                raise RuleError(f"these rules take more than {MOST_SLOTS} steps in all")
            index = self._index[term] = len(self.all)
            self.all.append(term)
        return index
