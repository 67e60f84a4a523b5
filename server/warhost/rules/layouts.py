"""One choice or calculation as the machine's steps. Nothing here depends on a world's numbering."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.schema import Names
from warhost.rules.assuming import assuming
from warhost.rules.facts import Facts
from warhost.rules.parser import Scope, Source
from warhost.rules.program import INSTRUCTION, Op
from warhost.rules.schema import Option, RuleSet
from warhost.rules.terms import FactTerm, OpTerm, Terms

MOST_KEPT = 4096  # choices. An edit leaves most as they were

Slots = dict[int, int]  # by term


class Layout(NamedTuple):
    asked: list[FactTerm]
    code: NDArray[Any]
    options: int


class Working(NamedTuple):
    """The terms by which an option's weight is reached."""

    allow: int
    base: int
    modifiers: list[tuple[int, int]]  # each one's condition, and the weight after it
    weight: int


class _Wording(NamedTuple):
    """An option, in a form that can be a key."""

    allow: Source
    weight: Source
    modifiers: tuple[tuple[Source, Source | None, Source | None], ...]

    @classmethod
    def of(cls, option: Option) -> "_Wording":
        modifiers = tuple((it.when, it.add, it.factor) for it in option.modifiers)
        return cls(option.allow, option.weight, modifiers)


def layouts_of(
    rules: RuleSet, options: Iterable[Option], known: Mapping[Facts, float] | None = None
) -> tuple[Layout, ...]:
    """Of a checked choice. With `known` a second, which gives the same weights where that holds."""
    values, wordings = tuple(rules.values.items()), tuple(map(_Wording.of, options))
    return _layouts_of(rules.FACTS, values, wordings, None if known is None else (*known.items(),))


@lru_cache(MOST_KEPT)
def _layouts_of(
    facts: type[Facts],
    values: tuple[tuple[str, Source], ...],
    options: tuple[_Wording, ...],
    known: tuple[tuple[Facts, float], ...] | None,
) -> tuple[Layout, ...]:
    scope = Scope(facts, dict(values), Names({}, {kind for it in facts for kind in it.takes}))
    weights = [_working_of(scope, it).weight for it in options]
    whole, _ = lay_out_weights(scope.terms, weights)
    if known is None:
        return (whole,)
    simpler, renamed = assuming(scope.terms, dict(known))
    return whole, lay_out_weights(simpler, [renamed[it] for it in weights])[0]


def working_of(scope: Scope, option: Option) -> Working:
    return _working_of(scope, _Wording.of(option))


def _working_of(scope: Scope, option: _Wording) -> Working:
    apply = scope.terms.apply
    weight = base = scope.term(option.weight)
    steps = []
    for condition, add, factor in option.modifiers:
        changed, when = weight, scope.term(condition)
        if add is not None:
            changed = apply(Op.ADD, changed, scope.term(add))
        if factor is not None:
            changed = apply(Op.MULTIPLY, changed, scope.term(factor))
        weight = apply(Op.SELECT, when, changed, weight)
        steps.append((when, weight))
    allow = scope.term(option.allow)
    return Working(allow, base, steps, apply(Op.SELECT, allow, weight, scope.terms.constant(0)))


def lay_out_weights(terms: Terms, weights: list[int]) -> tuple[Layout, Slots]:
    zero = terms.constant(0)
    return lay_out(terms, [OpTerm(Op.MAX, (it, zero)) for it in weights])


def lay_out(terms: Terms, results: list[OpTerm]) -> tuple[Layout, Slots]:
    needed = _needed(terms, [term for result in results for term in result.operands])
    facts = {i: term for i in needed if isinstance(term := terms.all[i], FactTerm)}
    steps = {i: term for i in needed if isinstance(term := terms.all[i], OpTerm)}
    slots = {index: slot for slot, index in enumerate([*facts, *steps])}
    code = [
        (step.op, *[*map(slots.__getitem__, step.operands), 0, 0, 0][:3], step.constant)
        for step in (*steps.values(), *results)
    ]
    return Layout(list(facts.values()), np.array(code, INSTRUCTION), len(results)), slots


def _needed(terms: Terms, roots: list[int]) -> list[int]:
    needed = set(roots)
    for index in reversed(range(len(terms.all))):
        if index in needed and isinstance(term := terms.all[index], OpTerm):
            needed.update(term.operands)
    return sorted(needed)
