"""Parameters: `count: $(npcs / 16)` takes its number from `params`, which `--set` overrides."""

import re
from collections.abc import Mapping
from typing import Any

from warhost.content.document import Fields, entries, rewritten
from warhost.content.inheritance import section
from warhost.content.mistakes import Mistakes, Origin
from warhost.core.errors import UserError, unknown_name
from warhost.core.schema import Names
from warhost.rules.compiler import RuleCompiler
from warhost.rules.facts import Facts
from warhost.rules.parser import Source
from warhost.rules.terms import RuleError
from warhost.rules.weighing import weigh

REFERENCE = re.compile(r"\$\((.*)\)", re.DOTALL)


def with_params(document: Fields, overrides: Mapping[str, float], mistakes: Mistakes) -> Fields:
    written = section(document, "params", Fields, mistakes)
    for name in overrides.keys() - written.keys():
        raise UserError(f"--set: {unknown_name('parameter', name, written)}")
    params: dict[str, Source] = {}
    for name, value, origin in entries(written):
        if not isinstance(value, Source):
            mistakes.add(origin, f"{name}: expected a number or an expression")
        params[name] = overrides.get(name, value if isinstance(value, Source) else 1)

    def substituted(value: Any, origin: Origin) -> Any:
        if not isinstance(value, str) or not (reference := REFERENCE.fullmatch(value)):
            return value
        try:
            return _calculate(reference[1], params)
        except RuleError as error:
            mistakes.add(origin, str(error))
            return 1

    result: Fields = rewritten(document, document.origin, substituted)
    return result


def _calculate(expression: str, params: dict[str, Source]) -> float:
    rules = RuleCompiler(Names({}))
    rules.add_value(Facts, params, expression)
    book = rules.book()
    value = weigh(book, book.programs[0], Facts, lambda fact, argument: 0, 1)[0, 0]
    return float(str(value))  # by way of text, so that 0.1 is not 0.10000000149
