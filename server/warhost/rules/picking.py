"""From weights to a choice."""

from warhost.core.kernels import inlined, kernel
from warhost.core.records import FloatTable, Strided
from warhost.rules.dice import draw
from warhost.rules.program import Pick, Program

NOTHING = -1


@kernel
def roll_for(
    program: Program, seed: int, chooser: int, position: int, purpose: int, tick: int
) -> float:
    """What settles a pick, in [0, 1). Fellow choosers have consecutive `position`s."""
    if program.pick == Pick.WEIGHTED:
        return draw(seed, chooser, purpose, (tick + position) // program.hold_ticks)
    roll, step = 0.0, 0.5
    while program.pick == Pick.SHARES and position > 0:
        # With its bits reversed, any run of positions spreads evenly over the range.
        roll, step, position = roll + step * (position & 1), step / 2, position >> 1
    return roll


@kernel
def pick(weights: Strided, how: int, roll: float) -> int:
    """The index of the chosen weight, or NOTHING if all are zero. The first wins a tie."""
    chosen, top = NOTHING, 0.0
    for index in range(len(weights)):
        chosen = index if weights[index] > top else chosen
        top = max(top, weights[index])
    if how == Pick.BEST or chosen == NOTHING:
        return chosen
    remaining = 0.0
    for index in range(len(weights)):
        remaining += weights[index]
    remaining *= roll
    for index in range(len(weights)):
        remaining -= weights[index]
        if remaining < 0:
            return index
    return chosen


@inlined
def pick_option(program: Program, sheet: FloatTable, column: int, roll: float) -> int:
    """The option that one column of an evaluated sheet chooses, or NOTHING."""
    first = program.weights_slot
    return pick(sheet[first : first + program.option_count, column], program.pick, roll)
