"""A choice's working, for one thing judged. It reads the very slots that the real program fills."""

import ast
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import Any

from numpy.typing import ArrayLike

from warhost.core.records import Floats
from warhost.core.schema import Names
from warhost.rules.compiler import RuleCompiler
from warhost.rules.curves import Curve, curves_in
from warhost.rules.layouts import Working, working_of
from warhost.rules.parser import Scope
from warhost.rules.reasons import Reasoner
from warhost.rules.schema import Choice, Modifier, Option, RuleSet
from warhost.rules.terms import FactTerm
from warhost.rules.weighing import filled_sheet


class Explainer:
    """It takes longer to make than to use, so whoever explains often keeps it."""

    def __init__(
        self, rules: RuleSet, options: Mapping[str, Option], choice: Choice, names: Names
    ) -> None:
        self._rules, self._options = rules, options
        self._scope = scope = Scope(rules.FACTS, rules.values, names)
        self._workings = [working_of(scope, option) for option in options.values()]
        compiler = RuleCompiler(names)
        self._slots = compiler.add_worked(scope.terms, self._workings, choice)
        self.book = compiler.book()
        terms = ((term, scope.terms.all[term]) for term in self._slots)
        self._facts = {str(it): term for term, it in terms if isinstance(it, FactTerm)}
        self._values = dict(scope.resolved)
        self._amounts = {it.word for it in rules.FACTS if it.unit != "true/false"}

    def reads(self, words: Collection[str]) -> bool:
        return any(it.partition("(")[0] in words for it in self._facts)

    def sheet(self, look_up: Callable[[Any, int], ArrayLike]) -> Floats:
        return filled_sheet(self.book, self.book.programs[0], self._rules.FACTS, look_up, 1)[:, 0]

    def _value(self, sheet: Floats, term: int) -> float | None:
        """None for a term that cannot matter, and so was never compiled."""
        slot = self._slots.get(term)
        return self._scope.terms.value_of(term) if slot is None else float(str(sheet[slot]))

    def working(self, sheet: Floats) -> dict[str, Any]:
        """The facts and named values that the options depend on, and how each weight came about."""

        def modifier(spec: Modifier, when: int, after: int) -> dict[str, Any]:
            return {
                **spec.model_dump(exclude_defaults=True),
                "holds": bool(self._value(sheet, when)),
                "weight": self._value(sheet, after),
            }

        def option(name: str, working: Working) -> dict[str, Any]:
            steps = zip(self._options[name].modifiers, working.modifiers, strict=True)
            return {
                "name": name,
                "allowed": bool(self._value(sheet, working.allow)),
                "base": self._value(sheet, working.base),
                "modifiers": [modifier(spec, *terms) for spec, terms in steps],
                "weight": max(self._value(sheet, working.weight) or 0, 0),
            }

        values = {name: self._value(sheet, term) for name, term in self._values.items()}
        return {
            "facts": {name: self._value(sheet, term) for name, term in self._facts.items()},
            "values": {name: it for name, it in values.items() if it is not None},
            "options": [option(*each) for each in zip(self._options, self._workings, strict=True)],
        }

    def because(self, sheet: Floats, option: str, phrases: Mapping[str, str]) -> str:
        """Why an option is allowed. Empty if it always is, or now is not."""

        def value_of(node: ast.expr) -> float | None:
            return self._value(sheet, self._scope.part(node))

        allow = self._options[option].allow
        if not self._value(sheet, self._scope.term(allow)):
            return ""
        return Reasoner(self._rules.values, self._amounts, phrases, value_of).because(allow)

    @cached_property
    def _curves(self) -> list[Curve]:
        return [it for it in curves_in(self._rules.values) if it.value in self._values]

    def places_on_curves(self, sheet: Floats) -> list[dict[str, Any]]:
        """For each curve that counts just now."""

        def value_of(source: str) -> float | None:
            return self._value(sheet, self._scope.term(source))

        return [
            {"value": curve.value, "index": curve.index, "x": x}
            for curve in self._curves
            if all(bool(value_of(test)) == wanted for test, wanted in curve.when)
            if (x := value_of(curve.x)) is not None
        ]


def explain_choice(
    rules: RuleSet,
    options: Mapping[str, Option],
    choice: Choice,
    names: Names,
    look_up: Callable[[Any, int], ArrayLike],
) -> dict[str, Any]:
    explainer = Explainer(rules, options, choice, names)
    return explainer.working(explainer.sheet(look_up))
