"""Runs one program of rules over pairs of an NPC and its target."""

from warhost.agents.facts import FIRST_BODY_FACT, FIRST_TARGET_BODY_FACT, Fact
from warhost.agents.own_facts import mind_fact, situation_fact
from warhost.agents.scene import Scene
from warhost.agents.target_facts import target_fact
from warhost.core.kernels import kernel
from warhost.core.records import FloatTable, Indexes, Ints
from warhost.rules.machine import evaluate
from warhost.rules.program import LARGEST, Program, Rulebook
from warhost.world.bodies import NO_ROW
from warhost.world.facts import body_fact
from warhost.world.land import zone_fact


@kernel
def judge(
    scene: Scene,
    book: Rulebook,
    program: Program,
    rows: Indexes,
    others: Ints,
    sheet: FloatTable,
    tick: int,
) -> None:
    """Fill a column of the sheet for each pair."""
    people, columns = scene.people, range(len(rows))
    for slot in range(program.fact_count):
        wanted, line = book.facts[program.facts_start + slot], sheet[slot]
        fact, argument = wanted.fact, wanted.argument
        if fact < FIRST_BODY_FACT:
            for column in columns:
                body = people.bodies[rows[column]]
                zone = scene.zones.zone_at[int(body.y), int(body.x)]
                line[column] = zone_fact(scene.land, fact, argument, body.faction, zone)
        elif fact < Fact.NERVE:
            for column in columns:
                value = body_fact(people, fact - FIRST_BODY_FACT, argument, rows[column], tick)
                line[column] = min(value, LARGEST)
        elif fact < Fact.ALLIES:
            for column in columns:
                line[column] = mind_fact(scene, fact, argument, rows[column], tick)
        elif fact < Fact.HAS_TARGET:
            for column in columns:
                line[column] = min(situation_fact(scene, fact, argument, rows[column]), LARGEST)
        elif fact < FIRST_TARGET_BODY_FACT:
            for column in columns:
                value = target_fact(scene, fact, argument, rows[column], others[column], tick)
                line[column] = min(value, LARGEST)
        else:
            for column in columns:
                other, value = others[column], 0.0
                if other != NO_ROW:
                    value = body_fact(people, fact - FIRST_TARGET_BODY_FACT, argument, other, tick)
                line[column] = min(value, LARGEST)
    evaluate(program, book.code, sheet, len(rows))
