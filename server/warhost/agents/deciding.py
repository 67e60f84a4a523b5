"""Runs each brain's rules over this tick's thinkers: whom to target, which phase, what to do."""

from warhost.agents.calm import is_calm
from warhost.agents.judging import judge
from warhost.agents.minds import NO_ACTION, Batch, Decisions, Shortlist, Thinkers
from warhost.agents.scene import Scene
from warhost.agents.steps import is_committed
from warhost.agents.tables import Brain
from warhost.core.kernels import inlined, routine
from warhost.core.records import FloatTable, Indexes, Ints
from warhost.rules.dice import Purpose
from warhost.rules.picking import NOTHING, pick, pick_option, roll_for
from warhost.rules.program import COLUMNS, NO_PROGRAM, Program, Rulebook
from warhost.world.bodies import NO_ROW
from warhost.world.events import Happened, Log, note_body


@inlined
def _rank(
    scene: Scene,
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
        judge(scene, book, program, rows, others, sheet, tick)
        weights, scores = pairs.weights[start:end], sheet[program.weights_slot]
        for column in range(end - start):
            weights[column] = scores[column]
    for position in range(first, stop):
        start, end, row = pairs.starts[position], pairs.starts[position + 1], due[position]
        entity = scene.people.bodies[row].id
        roll = roll_for(program, scene.seed, entity, row, Purpose.TARGET, tick)
        index = pick(pairs.weights[start:end], program.pick, roll)
        if index != NOTHING:
            pairs.chosen[position] = pairs.candidates[start + index]


@inlined
def _turn_phases(
    scene: Scene,
    brain: Brain,
    program: Program,
    rows: Indexes,
    targets: Ints,
    sheet: FloatTable,
    log: Log,
    tick: int,
) -> None:
    """One phase at a time, so that a great blow skips none of their hooks."""
    phases = scene.tables.phases
    for column in range(len(rows)):
        memory, body = scene.memories[rows[column]], scene.people.bodies[rows[column]]
        if sheet[program.weights_slot + memory.phase, column] > 0:
            memory.phase, memory.phase_tick = phases[brain.first_phase + memory.phase].then, tick
            name = phases[brain.first_phase + memory.phase].name
            note_body(log, Happened.PHASE, body, targets[column], name)


@inlined
def _choose_actions(
    scene: Scene,
    brain: Brain,
    program: Program,
    batch: Batch,
    count: int,
    sheet: FloatTable,
    decisions: Decisions,
    tick: int,
) -> None:
    for column in range(count):
        row, decision = batch.rows[column], decisions[batch.positions[column]]
        mind, fighter = scene.minds[row], scene.people.fighters[row]
        roll = roll_for(program, scene.seed, mind.body, row, Purpose.ACTION, tick)
        option = pick_option(program, sheet, column, roll)
        decision.action = NO_ACTION if option == NOTHING else brain.first_action + option
        decision.weight = 0 if option == NOTHING else sheet[program.weights_slot + option, column]
        decision.held = decision.weight <= mind.weight and is_committed(
            scene.tables, mind, fighter, batch.targets[column] != NO_ROW, tick
        )
        if decision.held:
            decision.action, decision.weight = mind.action, mind.weight


@inlined
def _fill(
    scene: Scene, batch: Batch, due: Thinkers, targets: Ints, position: int, stop: int, calm: bool
) -> tuple[int, int]:
    """With the next thinkers who are calm, or are not. Return how many, and where it stopped."""
    count = 0
    while position < stop and count < COLUMNS:
        row, target = due.rows[position], targets[position]
        batch.positions[count], batch.rows[count], batch.targets[count] = position, row, target
        count, position = count + (is_calm(scene, row, target) == calm), position + 1
    return count, position


@routine
def decide(
    scene: Scene,
    book: Rulebook,
    due: Thinkers,
    enemies: Shortlist,
    patients: Shortlist,
    decisions: Decisions,
    batch: Batch,
    sheet: FloatTable,
    log: Log,
    tick: int,
) -> None:
    """Fill `decisions` with each thinker's action, and the shortlists with whom it chose."""
    for index in range(len(scene.tables.brains)):
        brain, first, stop = scene.tables.brains[index], due.starts[index], due.starts[index + 1]
        _rank(scene, book, brain.patients, due.rows, first, stop, patients, sheet, tick)
        for position in range(first, stop):
            scene.patient_of[due.rows[position]] = patients.chosen[position]
        _rank(scene, book, brain.targets, due.rows, first, stop, enemies, sheet, tick)
        for start in range(first, stop if brain.phases != NO_PROGRAM else first, COLUMNS):
            end, program = min(start + COLUMNS, stop), book.programs[brain.phases]
            rows, targets = due.rows[start:end], enemies.chosen[start:end]
            judge(scene, book, program, rows, targets, sheet, tick)
            _turn_phases(scene, brain, program, rows, targets, sheet, log, tick)
        for calm in (False, True):
            program, at = book.programs[brain.calm_actions if calm else brain.actions], int(first)
            while at < stop:
                count, at = _fill(scene, batch, due, enemies.chosen, at, stop, calm)
                if count:
                    judge(scene, book, program, batch.rows[:count], batch.targets, sheet, tick)
                    _choose_actions(scene, brain, program, batch, count, sheet, decisions, tick)
