"""Runs each brain's rules over this tick's thinkers: first whom to target, then what to do."""

from warhost.agents.facts import Scene, fill_fact
from warhost.agents.minds import NO_ACTION, Shortlist, Thinkers
from warhost.agents.tables import Brain, Brains
from warhost.core.kernels import helper, kernel
from warhost.core.records import FloatTable, Indexes, Ints
from warhost.rules.dice import Purpose
from warhost.rules.machine import evaluate
from warhost.rules.picking import NOTHING, pick, pick_option, roll_for
from warhost.rules.program import COLUMNS, NO_PROGRAM, Program, Rulebook
from warhost.world.bodies import NO_ROW


@helper
def _judge(
    scene: Scene,
    brain: Brain,
    book: Rulebook,
    program: Program,
    rows: Indexes,
    others: Ints,
    sheet: FloatTable,
    tick: int,
) -> None:
    for slot in range(program.fact_count):
        wanted = book.facts[program.facts_start + slot]
        fill_fact(scene, brain, wanted.fact, wanted.argument, rows, others, sheet[slot], tick)
    evaluate(program, book.code, sheet, len(rows))


@helper
def _rank(
    scene: Scene,
    brain: Brain,
    book: Rulebook,
    ranking: int,
    due: Indexes,
    first: int,
    stop: int,
    pairs: Shortlist,
    sheet: FloatTable,
    tick: int,
) -> None:
    """Choose one of its candidates for each thinker from `first` to `stop`."""
    for position in range(first, stop):
        pairs.chosen[position] = NO_ROW
    if ranking == NO_PROGRAM:
        return
    program = book.programs[ranking]
    for start in range(pairs.starts[first], pairs.starts[stop], COLUMNS):
        end = min(start + COLUMNS, pairs.starts[stop])
        rows, others = pairs.thinkers[start:end], pairs.candidates[start:end]
        _judge(scene, brain, book, program, rows, others, sheet, tick)
        weights, scores = pairs.weights[start:end], sheet[program.weights_slot]
        for column in range(end - start):
            weights[column] = scores[column]
    for position in range(first, stop):
        start, end, row = pairs.starts[position], pairs.starts[position + 1], due[position]
        roll = roll_for(program, scene.seed, scene.bodies[row].id, row, Purpose.TARGET, tick)
        index = pick(pairs.weights[start:end], program.pick, roll)
        if index != NOTHING:
            pairs.chosen[position] = pairs.candidates[start + index]


@kernel
def decide(
    scene: Scene,
    brains: Brains,
    book: Rulebook,
    due: Thinkers,
    enemies: Shortlist,
    patients: Shortlist,
    decisions: Ints,
    sheet: FloatTable,
    tick: int,
) -> None:
    """Fill `decisions` with each thinker's action, and the shortlists with whom it chose."""
    for index in range(len(brains)):
        brain, first, stop = brains[index], due.starts[index], due.starts[index + 1]
        _rank(scene, brain, book, brain.patients, due.rows, first, stop, patients, sheet, tick)
        for position in range(first, stop):
            scene.patient_of[due.rows[position]] = patients.chosen[position]
        _rank(scene, brain, book, brain.targets, due.rows, first, stop, enemies, sheet, tick)
        program = book.programs[brain.actions]
        for start in range(first, stop, COLUMNS):
            end = min(start + COLUMNS, stop)
            rows = due.rows[start:end]
            _judge(scene, brain, book, program, rows, enemies.chosen[start:end], sheet, tick)
            for column in range(end - start):
                row = rows[column]
                roll = roll_for(
                    program, scene.seed, scene.bodies[row].id, row, Purpose.ACTION, tick
                )
                option = pick_option(program, sheet, column, roll)
                decisions[start + column] = (
                    NO_ACTION if option == NOTHING else brain.first_action + option
                )
