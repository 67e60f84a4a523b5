"""The least and the most that each term could be, whatever the facts are."""

from collections.abc import Sequence

from warhost.rules.program import LARGEST, Op
from warhost.rules.terms import FactTerm, OpTerm, Terms

Range = tuple[float, float]

ANY: Range = (-LARGEST, LARGEST)
EITHER: Range = (0, 1)
UNSIGNED: Range = (0, LARGEST)
BY_UNIT = {"0..1": EITHER, "true/false": EITHER, "number": ANY, "layer's": ANY}


def ranges_of(terms: Terms) -> list[Range]:
    """By term. Each may be wider than the truth, and is never narrower."""
    ranges: list[Range] = []
    for term in terms.all:
        if isinstance(term, FactTerm):
            ranges.append(BY_UNIT.get(term.fact.unit, UNSIGNED))
        else:
            low, high = _range(term, [ranges[operand] for operand in term.operands])
            ranges.append((min(max(low, -LARGEST), LARGEST), min(max(high, -LARGEST), LARGEST)))
    return ranges


def _range(term: OpTerm, operands: Sequence[Range]) -> Range:
    (a_low, a_high), (b_low, b_high), (c_low, c_high), *_ = *operands, ANY, ANY, ANY
    match term.op:
        case Op.CONSTANT:
            return term.constant, term.constant
        case Op.ADD:
            return a_low + b_low, a_high + b_high
        case Op.SUBTRACT:
            return a_low - b_high, a_high - b_low
        case Op.MULTIPLY:
            products = [a * b for a in (a_low, a_high) for b in (b_low, b_high)]
            return min(products), max(products)
        case Op.DIVIDE if b_low > 0:
            ratios = [a / b for a in (a_low, a_high) for b in (b_low, b_high)]
            return min(ratios), max(ratios)
        case Op.MIN:
            return min(a_low, b_low), min(a_high, b_high)
        case Op.MAX:
            return max(a_low, b_low), max(a_high, b_high)
        case Op.LESS:
            return a_high < b_low, a_low < b_high
        case Op.AT_MOST:
            return a_high <= b_low, a_low <= b_high
        case Op.EQUAL:
            return a_low == a_high == b_low == b_high, a_low <= b_high and b_low <= a_high
        case Op.SELECT if a_low == a_high == 0:
            return c_low, c_high
        case Op.SELECT if a_low > 0 or a_high < 0:
            return b_low, b_high
        case Op.SELECT:
            return min(b_low, c_low), max(b_high, c_high)
        case Op.SQRT | Op.EXP:
            return UNSIGNED
    return ANY
