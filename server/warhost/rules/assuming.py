"""What is left of some rules when some of their facts are known in advance."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from warhost.rules.facts import Facts
from warhost.rules.program import Op
from warhost.rules.terms import FactTerm, Terms

# Sums are left to the machine, so that they round as they always do.
COMPARISONS: dict[Op, Callable[[Any, Any], Any]] = {
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.EQUAL: operator.eq,
}


def assuming(terms: Terms, known: Mapping[Facts, float]) -> tuple[Terms, list[int]]:
    """Simpler terms, and which of them stands for each of the old."""
    simpler, renamed = Terms(), list[int]()
    for term in terms.all:
        if isinstance(term, FactTerm):
            is_known = term.fact in known
            renamed.append(
                simpler.constant(known[term.fact])
                if is_known
                else simpler.fact(term.fact, *term.arguments)
            )
        elif term.op is Op.CONSTANT:
            renamed.append(simpler.constant(term.constant))
        else:
            renamed.append(_folded(simpler, term.op, [renamed[it] for it in term.operands]))
    return simpler, renamed


def _folded(terms: Terms, op: Op, operands: list[int]) -> int:
    values = list(map(terms.value_of, operands))
    if op in COMPARISONS and None not in values:
        return terms.constant(float(COMPARISONS[op](*map(np.float32, values))))
    if (op is Op.MULTIPLY and 0 in values) or (op is Op.DIVIDE and values[0] == 0):
        return terms.constant(0)
    if op is Op.SELECT and operands[1] == operands[2]:
        return operands[1]
    return terms.apply(op, *operands)
