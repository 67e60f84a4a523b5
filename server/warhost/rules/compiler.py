"""Gathers a world's rules into the tables that the machine runs."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from warhost.core.records import table
from warhost.core.schema import Names, ticks
from warhost.rules.facts import Facts
from warhost.rules.layouts import Layout, Slots, Working, lay_out, lay_out_weights, layouts_of
from warhost.rules.parser import Scope, Source
from warhost.rules.program import FACT_SLOT, INSTRUCTION, PROGRAM, Op, Pick, Rulebook
from warhost.rules.schema import Choice, Option, RuleSet
from warhost.rules.terms import FactTerm, OpTerm, Terms


class RuleCompiler:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._programs: list[dict[str, Any]] = []
        self._facts: list[dict[str, Any]] = []
        self._code, self._steps = [np.zeros(0, INSTRUCTION)], 0
        self._named: dict[str, set[str]] = {}  # by kind
        self._asked: list[list[FactTerm]] = []  # by program

    def add(self, rules: RuleSet, options: Iterable[Option], choice: Choice) -> int:
        """Compile a choice among `options`, and return its program's index."""
        return self._append(layouts_of(rules, options)[0], choice)

    def add_with_shortcut(
        self,
        rules: RuleSet,
        options: Iterable[Option],
        choice: Choice,
        known: Mapping[Facts, float],
    ) -> tuple[int, int]:
        """As `add`, and a shorter program that gives the same weights wherever `known` holds."""
        whole, shorter = layouts_of(rules, options, known)
        return self._append(whole, choice), self._append(shorter, choice)

    def add_worked(self, terms: Terms, options: list[Working], choice: Choice) -> Slots:
        layout, slots = lay_out_weights(terms, [it.weight for it in options])
        self._append(layout, choice)
        return slots

    def add_value(self, facts: type[Facts], values: Mapping[str, Source], source: Source) -> int:
        """Compile one expression, whose result stands in the place of a weight."""
        return self.add_values(facts, values, [source])

    def add_values(
        self, facts: type[Facts], values: Mapping[str, Source], sources: Iterable[Source]
    ) -> int:
        scope = Scope(facts, values, self._names)
        results = [OpTerm(Op.MAX, (term, term)) for term in map(scope.term, sources)]
        return self._append(lay_out(scope.terms, results)[0], Choice.model_construct())

    def _append(self, layout: Layout, choice: Choice) -> int:
        asked, code, options = layout
        self._programs.append(
            {
                "facts_start": len(self._facts),
                "fact_count": len(asked),
                "code_start": self._steps,
                "code_count": len(code),
                "weights_slot": len(asked) + len(code) - options,
                "option_count": options,
                "pick": Pick[choice.pick.upper()],
                "hold_ticks": ticks(choice.hold),
            }
        )
        self._asked.append(asked)
        self._facts += map(self._fact_slot, asked)
        self._code.append(code)
        self._steps += len(code)
        return len(self._programs) - 1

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
            np.concatenate(self._code, dtype=INSTRUCTION),
        )

    def _fact_slot(self, term: FactTerm) -> dict[str, int]:
        named = zip(term.fact.takes, term.arguments, strict=True)
        for kind, name in (("fact", term.fact.word), *named):
            self._named.setdefault(kind, set()).add(name)
        return {"fact": term.fact, "argument": self._names.packed(term.fact.takes, term.arguments)}
