"""The rule machine, for tiers written in plain Python."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from warhost.core.records import Floats
from warhost.rules.facts import Facts
from warhost.rules.machine import evaluate
from warhost.rules.picking import NOTHING, pick
from warhost.rules.program import LARGEST, PROGRAM, Program, Rulebook

Fact = TypeVar("Fact", bound=Facts)

# Reading a record's fields one by one would take longer than running a short program.
_FIELDS = "facts_start", "fact_count", "weights_slot", "option_count"
_LAYOUT = itemgetter(*map(list(PROGRAM.names or ()).index, _FIELDS))


def weigh(
    book: Rulebook,
    program: Program,
    facts: type[Fact],
    look_up: Callable[[Fact, int], ArrayLike],
    columns: int,
) -> Floats:
    """A program's weights, as [option, column].

    `look_up(fact, argument)` gives one value, or one per column, and is asked only for the facts
    that the program names.
    """
    return filled_sheet(book, program, facts, look_up, columns)[_LAYOUT(program.item())[2] :]


def filled_sheet(
    book: Rulebook,
    program: Program,
    facts: type[Fact],
    look_up: Callable[[Fact, int], ArrayLike],
    columns: int,
) -> Floats:
    first, count, weights_slot, options = _LAYOUT(program.item())
    sheet, members = np.empty((weights_slot + options, columns), np.float32), _members(facts)
    for slot, (fact, argument) in enumerate(book.facts[first : first + count].tolist()):
        sheet[slot] = look_up(members[fact], argument)
    filled = sheet[:count]
    np.maximum(np.minimum(filled, LARGEST, out=filled), -LARGEST, out=filled)
    evaluate(program, book.code, sheet, columns)
    return sheet


@cache
def _members(facts: type[Facts]) -> list[Any]:
    return list(facts)


def choose(program: Program, weights: Floats, roll: float) -> int | None:
    """The flat index of the chosen weight, or None if nothing is allowed."""
    chosen = pick(weights.ravel(), program["pick"], roll)
    return None if chosen == NOTHING else chosen
