"""The tables that rules compile to.

A program works on a sheet: one line per slot, one column per thing being judged. Its facts fill
the first slots, each instruction fills the next, and its options' weights come last.
"""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import FloatTable, record

COLUMNS = 256  # judged at once: enough to pay for an instruction, few enough to stay in cache
MOST_SLOTS = 4096
LARGEST = 1e18  # values stop here, so that even a product of two is a finite float32
NO_PROGRAM = -1


class Op(IntEnum):
    CONSTANT = 0
    ADD = 1
    SUBTRACT = 2
    MULTIPLY = 3
    DIVIDE = 4
    POWER = 5
    MIN = 6
    MAX = 7
    LESS = 8
    AT_MOST = 9
    EQUAL = 10
    SELECT = 11
    SQRT = 12
    EXP = 13
    FLOOR = 14


class Pick(IntEnum):
    BEST = 0
    WEIGHTED = 1
    SHARES = 2


INSTRUCTION = record(op=np.int32, a=np.int32, b=np.int32, c=np.int32, constant=np.float32)
FACT_SLOT = record(
    fact=np.int32,
    argument=np.int32,  # index of the trait, layer or the like that the fact was asked about
)
PROGRAM = record(
    facts_start=np.int32,
    fact_count=np.int32,
    code_start=np.int32,
    code_count=np.int32,
    weights_slot=np.int32,
    option_count=np.int32,
    pick=np.int32,
    hold_ticks=np.int32,  # how long a weighted pick keeps its draw
)

Program = Annotated[Any, PROGRAM]
Instructions = Annotated[NDArray[Any], INSTRUCTION]


class Rulebook(NamedTuple):
    programs: Annotated[NDArray[Any], PROGRAM]
    facts: Annotated[NDArray[Any], FACT_SLOT]
    code: Instructions


def blank_sheet(book: Rulebook) -> FloatTable:
    slots = (book.programs["weights_slot"] + book.programs["option_count"]).max(initial=1)
    return np.zeros((slots, COLUMNS), np.float32)
