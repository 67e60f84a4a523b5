"""Damage and healing formulas: their facts, and working one out as a blow lands."""

from warhost.core.kernels import helper
from warhost.core.records import FloatTable
from warhost.rules.dice import Purpose, draw
from warhost.rules.facts import Facts, include
from warhost.rules.machine import bounded, evaluate
from warhost.rules.program import Rulebook
from warhost.terrain.lines import length
from warhost.world.facts import BODY_FACT_COUNT, BodyFact, body_fact
from warhost.world.population import Population

LARGEST_AMOUNT = 1e9


class BlowFact(Facts):
    include(vars(), BodyFact)
    include(vars(), BodyFact, "target")
    TARGET_DISTANCE = "m", "From the user to whoever is hit, as it lands"
    LUCK = "0..1", "A fresh draw for each hit"


@helper
def work_out_amount(
    people: Population,
    book: Rulebook,
    formula: int,
    sheet: FloatTable,
    source: int,
    target: int,
    tick: int,
) -> float:
    program, user, other = book.programs[formula], people.bodies[source], people.bodies[target]
    for slot in range(program.fact_count):
        fact, argument = (
            book.facts[program.facts_start + slot].fact,
            book.facts[program.facts_start + slot].argument,
        )
        if fact == BlowFact.LUCK:
            value = draw(
                people.qualities.seed + formula, user.id, Purpose.LUCK, tick << 20 | target
            )
        elif fact == BlowFact.TARGET_DISTANCE:
            value = length(other.x - user.x, other.y - user.y)
        else:
            row = source if fact < BODY_FACT_COUNT else target
            value = body_fact(people, fact % BODY_FACT_COUNT, argument, row, tick)
        sheet[slot, 0] = bounded(value)
    evaluate(program, book.code, sheet, 1)
    return min(max(float(sheet[program.weights_slot, 0]), 0.0), LARGEST_AMOUNT)
