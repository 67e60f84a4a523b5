"""Runs one program of rules over pairs of an NPC and its target."""

import numpy as np

from warhost.agents.facts import FIRST_BODY_FACT, FIRST_TARGET_BODY_FACT, Fact
from warhost.agents.minds import NO_ACTION
from warhost.agents.own_facts import mind_fact, situation_fact
from warhost.agents.scene import Scene
from warhost.agents.target_facts import target_fact
from warhost.core.kernels import inlined, kernel
from warhost.core.records import Floats, FloatTable, Indexes, Ints
from warhost.rules.machine import evaluate
from warhost.rules.program import LARGEST, Program, Rulebook
from warhost.terrain.zones import zone_under
from warhost.world.bodies import NO_ROW
from warhost.world.facts import body_fact
from warhost.world.land import zone_fact

NO_NAME = 0xFFFFFFFF


@inlined
def _read_own(
    scene: Scene, fact: int, argument: int, rows: Indexes, line: Floats, tick: int
) -> None:
    people, columns = scene.people, range(len(rows))
    if fact < FIRST_BODY_FACT:
        for column in columns:
            body = people.bodies[rows[column]]
            zone = zone_under(scene.zones, body.x, body.y)
            line[column] = zone_fact(scene.land, fact, argument, body.faction, zone)
    elif fact < Fact.NERVE:
        for column in columns:
            value = body_fact(people, fact - FIRST_BODY_FACT, argument, rows[column], tick)
            line[column] = min(value, LARGEST)
    elif fact < Fact.ALLIES:
        for column in columns:
            line[column] = mind_fact(scene, fact, argument, rows[column], tick)
    else:
        for column in columns:
            line[column] = min(situation_fact(scene, fact, argument, rows[column]), LARGEST)


@inlined
def _read_doing(scene: Scene, action: int, rows: Indexes, line: Floats, is_known: bool) -> None:
    """A brain asks about many actions, so each asker's is looked up only for the first."""
    names = scene.askers[2]
    for column in range(0 if is_known else len(rows)):
        doing = scene.minds[rows[column]].action
        names[column] = NO_NAME if doing == NO_ACTION else scene.tables.actions[doing].name
    for column in range(len(rows)):
        line[column] = names[column] == np.uint32(action)


@inlined
def _list_askers(scene: Scene, rows: Indexes) -> int:
    """One who weighs several targets has a run of columns, and is asked about itself once."""
    askers, asker_of, count = scene.askers[0], scene.askers[1], 0
    for column in range(len(rows)):
        count += column == 0 or rows[column] != rows[column - 1]
        askers[count - 1], asker_of[column] = rows[column], count - 1
    return count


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
    """Fill a column of the sheet for each pair, of which there are COLUMNS at most."""
    people, columns, count = scene.people, range(len(rows)), _list_askers(scene, rows)
    askers, asker_of = scene.askers[0][:count] if count < len(rows) else rows, scene.askers[1]
    knows_actions = False
    for slot in range(program.fact_count):
        wanted, line = book.facts[program.facts_start + slot], sheet[slot]
        fact, argument = wanted.fact, wanted.argument
        if fact < Fact.HAS_TARGET:
            if fact == Fact.DOING:
                _read_doing(scene, argument, askers, line, knows_actions)
                knows_actions = True
            else:
                _read_own(scene, fact, argument, askers, line, tick)
            for column in range(len(rows) - 1 if count < len(rows) else 0, 0, -1):
                line[np.uint64(column)] = line[asker_of[np.uint64(column)]]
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
