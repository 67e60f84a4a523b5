"""A choice's working, for one thing judged. It reads the very slots that the real program fills."""

from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import ArrayLike

from warhost.core.schema import Names
from warhost.rules.compiler import RuleCompiler, Working, working_of
from warhost.rules.parser import Scope
from warhost.rules.schema import Choice, Modifier, Option, RuleSet
from warhost.rules.terms import FactTerm
from warhost.rules.weighing import filled_sheet


def explain_choice(
    rules: RuleSet,
    options: Mapping[str, Option],
    choice: Choice,
    names: Names,
    look_up: Callable[[Any, int], ArrayLike],
) -> dict[str, Any]:
    """The facts and named values that the options depend on, and how each weight came about."""
    scope, compiler = Scope(rules.FACTS, rules.values, names), RuleCompiler(names)
    workings = [working_of(scope, option) for option in options.values()]
    slots = compiler.add_worked(scope.terms, workings, choice)
    book = compiler.book()
    sheet = filled_sheet(book, book.programs[0], rules.FACTS, look_up, 1)[:, 0]

    def value(term: int) -> float | None:
        """None for a term that cannot matter, and so was never compiled."""
        return float(str(sheet[slots[term]])) if term in slots else scope.terms.value_of(term)

    def modifier(spec: Modifier, when: int, after: int) -> dict[str, Any]:
        holds = value(when)
        return {
            **spec.model_dump(exclude_defaults=True),
            "holds": bool(holds),
            "weight": value(after),
        }

    def option(name: str, working: Working) -> dict[str, Any]:
        steps = zip(options[name].modifiers, working.modifiers, strict=True)
        return {
            "name": name,
            "allowed": bool(value(working.allow)),
            "base": value(working.base),
            "modifiers": [modifier(spec, *terms) for spec, terms in steps],
            "weight": max(value(working.weight) or 0, 0),
        }

    facts = {term: it for term in slots if isinstance(it := scope.terms.all[term], FactTerm)}
    return {
        "facts": {str(fact): value(term) for term, fact in facts.items()},
        "values": {
            name: value(term) for name, term in scope.resolved.items() if value(term) is not None
        },
        "options": [option(*each) for each in zip(options, workings, strict=True)],
    }
