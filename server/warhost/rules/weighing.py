"""The rule machine, for tiers written in plain Python."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from warhost.core.records import Floats
from warhost.rules.facts import Facts, members_of
from warhost.rules.machine import evaluate
from warhost.rules.picking import NOTHING, pick
from warhost.rules.program import LARGEST, Program, Rulebook

Fact = TypeVar("Fact", bound=Facts)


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
    return filled_sheet(book, program, facts, look_up, columns)[program.weights_slot :]


def filled_sheet(
    book: Rulebook,
    program: Program,
    facts: type[Fact],
    look_up: Callable[[Fact, int], ArrayLike],
    columns: int,
) -> Floats:
    first, count, members = program.facts_start, program.fact_count, members_of(facts)
    sheet = np.empty((program.weights_slot + program.option_count, columns), np.float32)
    for slot, (fact, argument) in enumerate(book.facts[first : first + count].tolist()):
        sheet[slot] = look_up(members[fact], argument)
    filled = sheet[:count]
    np.maximum(np.minimum(filled, LARGEST, out=filled), -LARGEST, out=filled)
    evaluate(program, book.code, sheet, columns)
    return sheet


def choose(program: Program, weights: Floats, roll: float) -> int | None:
    """The flat index of the chosen weight, or None if nothing is allowed."""
    chosen = pick(weights.ravel(), program["pick"], roll)
    return None if chosen == NOTHING else chosen
