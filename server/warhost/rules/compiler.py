"""Lays checked rules out as the tables that the machine runs."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from warhost.core.records import table
from warhost.core.schema import Names, ticks
from warhost.rules.assuming import assuming
from warhost.rules.facts import Facts
from warhost.rules.parser import Scope, Source
from warhost.rules.program import FACT_SLOT, INSTRUCTION, PROGRAM, Op, Pick, Rulebook
from warhost.rules.schema import Choice, Option, RuleSet
from warhost.rules.terms import FactTerm, OpTerm, Terms

Slots = dict[int, int]  # by term


class Working(NamedTuple):
    """The terms by which an option's weight is reached."""

    allow: int
    base: int
    modifiers: list[tuple[int, int]]  # each one's condition, and the weight after it
    weight: int


class RuleCompiler:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._programs: list[dict[str, Any]] = []
        self._facts: list[dict[str, Any]] = []
        self._code: list[dict[str, Any]] = []
        self._named: dict[str, set[str]] = {}  # by kind
        self._asked: list[list[FactTerm]] = []  # by program

    def add(self, rules: RuleSet, options: Iterable[Option], choice: Choice) -> int:
        """Compile a choice among `options`, and return its program's index."""
        scope = Scope(rules.FACTS, rules.values, self._names)
        self.add_worked(scope.terms, [working_of(scope, option) for option in options], choice)
        return len(self._programs) - 1

    def add_with_shortcut(
        self,
        rules: RuleSet,
        options: Iterable[Option],
        choice: Choice,
        known: Mapping[Facts, float],
    ) -> tuple[int, int]:
        """As `add`, and a shorter program that gives the same weights wherever `known` holds."""
        scope = Scope(rules.FACTS, rules.values, self._names)
        weights = [working_of(scope, option).weight for option in options]
        simpler, renamed = assuming(scope.terms, known)
        self._lay_out_weights(scope.terms, weights, choice)
        self._lay_out_weights(simpler, [renamed[it] for it in weights], choice)
        return self.programs - 2, self.programs - 1

    def add_worked(self, terms: Terms, options: list[Working], choice: Choice) -> Slots:
        return self._lay_out_weights(terms, [it.weight for it in options], choice)

    def _lay_out_weights(self, terms: Terms, weights: list[int], choice: Choice) -> Slots:
        zero = terms.constant(0)
        return self._lay_out(terms, [OpTerm(Op.MAX, (it, zero)) for it in weights], choice)

    def add_value(self, facts: type[Facts], values: Mapping[str, Source], source: Source) -> int:
        """Compile one expression, whose result stands in the place of a weight."""
        return self.add_values(facts, values, [source])

    def add_values(
        self, facts: type[Facts], values: Mapping[str, Source], sources: Iterable[Source]
    ) -> int:
        scope = Scope(facts, values, self._names)
        results = [OpTerm(Op.MAX, (term, term)) for term in map(scope.term, sources)]
        self._lay_out(scope.terms, results, Choice.model_construct())
        return len(self._programs) - 1

    def _lay_out(self, terms: Terms, weights: list[OpTerm], choice: Choice) -> Slots:
        needed = _needed(terms, [term for weight in weights for term in weight.operands])
        facts = {i: term for i in needed if isinstance(term := terms.all[i], FactTerm)}
        steps = {i: term for i in needed if isinstance(term := terms.all[i], OpTerm)}
        slots = {index: slot for slot, index in enumerate([*facts, *steps])}
        code = [*steps.values(), *weights]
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
        self._asked.append(list(facts.values()))
        self._facts += [self._fact_slot(term) for term in facts.values()]
        for step in code:
            operands = {name: slots[term] for name, term in zip("abc", step.operands, strict=False)}
            self._code.append({"op": step.op, "constant": step.constant, **operands})
        return slots

    @property
    def programs(self) -> int:
        return len(self._programs)

    def named(self, kind: str) -> set[str]:
        """The names of a kind, such as `layer`, that the programs so far ask about."""
        return set(self._named.get(kind, ()))

    def asked(self, since: int = 0) -> list[FactTerm]:
        """What the programs from `since` on ask, with repeats."""
        return [term for terms in self._asked[since:] for term in terms]

    def book(self) -> Rulebook:
        return Rulebook(
            table(PROGRAM, self._programs),
            table(FACT_SLOT, self._facts),
            table(INSTRUCTION, self._code),
        )

    def _fact_slot(self, term: FactTerm) -> dict[str, int]:
        named = zip(term.fact.takes, term.arguments, strict=True)
        for kind, name in (("fact", term.fact.word), *named):
            self._named.setdefault(kind, set()).add(name)
        return {"fact": term.fact, "argument": self._names.packed(term.fact.takes, term.arguments)}


def working_of(scope: Scope, option: Option) -> Working:
    apply = scope.terms.apply
    weight = base = scope.term(option.weight)
    steps = []
    for modifier in option.modifiers:
        changed, when = weight, scope.term(modifier.when)
        if modifier.add is not None:
            changed = apply(Op.ADD, changed, scope.term(modifier.add))
        if modifier.factor is not None:
            changed = apply(Op.MULTIPLY, changed, scope.term(modifier.factor))
        weight = apply(Op.SELECT, when, changed, weight)
        steps.append((when, weight))
    allow = scope.term(option.allow)
    return Working(allow, base, steps, apply(Op.SELECT, allow, weight, scope.terms.constant(0)))


def _needed(terms: Terms, roots: list[int]) -> list[int]:
    needed = set(roots)
    for index in reversed(range(len(terms.all))):
        if index in needed and isinstance(term := terms.all[index], OpTerm):
            needed.update(term.operands)
    return sorted(needed)
