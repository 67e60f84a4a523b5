"""Lays checked rules out as the tables that the machine runs."""

from collections.abc import Iterable
from typing import Any

from warhost.core.records import table
from warhost.core.schema import Names, ticks
from warhost.rules.parser import Scope
from warhost.rules.program import FACT_SLOT, INSTRUCTION, PROGRAM, Op, Pick, Rulebook
from warhost.rules.schema import Choice, Option, RuleSet
from warhost.rules.terms import FactTerm, OpTerm, Terms


class RuleCompiler:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._programs: list[dict[str, Any]] = []
        self._facts: list[dict[str, Any]] = []
        self._code: list[dict[str, Any]] = []
        self._named: dict[str, set[str]] = {}

    def add(self, rules: RuleSet, options: Iterable[Option], choice: Choice) -> int:
        """Compile a choice among `options`, and return its program's index."""
        scope = Scope(rules.FACTS, rules.values, self._names)
        terms = scope.terms
        zero = terms.constant(0)
        weights = [_weight(scope, option) for option in options]
        needed = _needed(terms, [zero, *weights])
        facts = {i: term for i in needed if isinstance(term := terms.all[i], FactTerm)}
        steps = {i: term for i in needed if isinstance(term := terms.all[i], OpTerm)}
        slots = {index: slot for slot, index in enumerate([*facts, *steps])}
        # The weights are copied last, side by side, and none is left below zero.
        code = [*steps.values(), *(OpTerm(Op.MAX, (weight, zero)) for weight in weights)]
        self._programs.append(
            {
                "facts_start": len(self._facts),
                "fact_count": len(facts),
                "code_start": len(self._code),
                "code_count": len(code),
                "weights_slot": len(slots),
                "option_count": len(weights),
                "pick": Pick[choice.pick.upper()],
                "hold_ticks": ticks(choice.hold),
            }
        )
        self._facts += [self._fact_slot(term) for term in facts.values()]
        for step in code:
            operands = {name: slots[term] for name, term in zip("abc", step.operands, strict=False)}
            self._code.append({"op": step.op, "constant": step.constant, **operands})
        return len(self._programs) - 1

    def named(self, kind: str) -> set[str]:
        """The names of this kind, such as influence layers, that compiled rules ask about."""
        return self._named.get(kind, set())

    def book(self) -> Rulebook:
        return Rulebook(
            table(PROGRAM, self._programs),
            table(FACT_SLOT, self._facts),
            table(INSTRUCTION, self._code),
        )

    def _fact_slot(self, term: FactTerm) -> dict[str, int]:
        if term.fact.takes is None or term.argument is None:
            return {"fact": term.fact}
        self._named.setdefault(term.fact.takes, set()).add(term.argument)
        return {"fact": term.fact, "argument": self._names.index(term.fact.takes, term.argument)}


def _weight(scope: Scope, option: Option) -> int:
    apply = scope.terms.apply
    weight = scope.term(option.weight)
    for modifier in option.modifiers:
        changed = weight
        if modifier.add is not None:
            changed = apply(Op.ADD, changed, scope.term(modifier.add))
        if modifier.factor is not None:
            changed = apply(Op.MULTIPLY, changed, scope.term(modifier.factor))
        weight = apply(Op.SELECT, scope.term(modifier.when), changed, weight)
    return apply(Op.SELECT, scope.term(option.allow), weight, scope.terms.constant(0))


def _needed(terms: Terms, roots: list[int]) -> list[int]:
    needed = set(roots)
    for index in reversed(range(len(terms.all))):
        if index in needed and isinstance(term := terms.all[index], OpTerm):
            needed.update(term.operands)
    return sorted(needed)
