"""Hill climbing: an NPC tries a value for a stat, sees its error, and steps toward a better one."""

import math

from warhost.agents.judging import judge
from warhost.agents.learning.tables import EACH_SHOT, TRIES_KEPT, Climb, Lesson
from warhost.agents.scene import Scene
from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import FloatTable, Indexes, Ints
from warhost.rules.dice import Purpose, draw
from warhost.rules.program import Rulebook
from warhost.world.bodies import NO_ROW, NOBODY, Body, living_row, row_of
from warhost.world.qualities import MOST_LEARNT, Qualities, stat_of

GROWS, SHRINKS = 1.6, 0.5  # a step, after a try that did better, and one that did worse
MOST_LETDOWNS = 4
SMALLEST_STEP = 1 / 8  # of the first, so that it can still follow a change


@inlined
def _value(qualities: Qualities, lesson: Lesson, body: Body, axis: int) -> float:
    return stat_of(qualities, body, row_of(body.id), lesson.stats[axis])


@helper
def _set(qualities: Qualities, lesson: Lesson, body: Body, axis: int, value: float) -> None:
    allowed = min(max(value, lesson.least[axis]), lesson.most[axis])
    qualities.learnt[row_of(body.id), axis] += allowed - _value(qualities, lesson, body, axis)


@inlined
def _set_out(climb: Climb, lesson: Lesson) -> None:
    climb.last_error = climb.best_error = math.inf
    climb.run = climb.stale = 0
    for axis in range(lesson.count):
        climb.steps[axis] = math.copysign(lesson.steps[axis], climb.steps[axis])


@helper
def _restart(qualities: Qualities, climb: Climb, lesson: Lesson, body: Body) -> None:
    """Somewhere quite new; or if the last such venture found nothing better, back where it was."""
    goes_back = climb.best_error > climb.refuge_error
    climb.restarts += 1
    climb.letdowns = min(climb.letdowns + 1, MOST_LETDOWNS) if goes_back else climb.letdowns
    climb.refuge_error = math.inf if goes_back else climb.best_error
    for axis in range(lesson.count):
        least, span = lesson.least[axis], lesson.most[axis] - lesson.least[axis]
        roll = draw(qualities.seed, body.id, Purpose.RESTART, climb.restarts * MOST_LEARNT + axis)
        afar = least + (climb.best[axis] - least + span * (0.25 + roll / 2)) % span
        _set(qualities, lesson, body, axis, climb.refuge[axis] if goes_back else afar)
        climb.refuge[axis] = climb.best[axis]
    _set_out(climb, lesson)


@inlined
def _is_stuck(qualities: Qualities, climb: Climb, lesson: Lesson, body: Body, error: float) -> bool:
    """Each venture that comes to nothing doubles its patience with the best that it knows."""
    climb.stale += 1
    if error < climb.best_error:
        climb.best_error, climb.stale = error, 0
        for axis in range(lesson.count):
            climb.best[axis] = _value(qualities, lesson, body, axis)
    is_venturing = climb.best_error > climb.refuge_error
    return bool(climb.stale >= lesson.patience << (0 if is_venturing else climb.letdowns))


@helper
def _step(qualities: Qualities, climb: Climb, lesson: Lesson, body: Body, error: float) -> None:
    if error <= lesson.enough:
        _set_out(climb, lesson)
        climb.refuge_error = math.inf
        return
    if _is_stuck(qualities, climb, lesson, body, error):
        _restart(qualities, climb, lesson, body)
        return
    axis, gain = climb.axis, climb.last_error - error
    step = float(climb.steps[axis])
    if climb.run > 0 and gain > 0:
        # An error that can be good enough has a floor, and a step should not be seen to leap past.
        step *= GROWS if lesson.enough == -math.inf or error <= 0 else min(GROWS, error / gain)
    elif climb.run > 0:
        step *= -1 if climb.run == 1 else -SHRINKS  # a first guess at the way is no overshoot
        if climb.run == 1 or lesson.count > 1:  # it goes on from the try before
            _set(qualities, lesson, body, axis, climb.before)
            error, climb.axis = climb.last_error, (axis + 1) % lesson.count
    climb.steps[axis] = math.copysign(max(abs(step), SMALLEST_STEP * lesson.steps[axis]), step)
    climb.before = _value(qualities, lesson, body, climb.axis)
    _set(qualities, lesson, body, climb.axis, climb.before + climb.steps[climb.axis])
    climb.last_error, climb.run = error, climb.run + 1


@inlined
def _remember(qualities: Qualities, climb: Climb, lesson: Lesson, body: Body, got: float) -> None:
    """A try that it has made before takes up no more room."""
    slot = climb.tries % TRIES_KEPT
    for kept in range(min(climb.tries, TRIES_KEPT)):
        slot = kept if abs(climb.results[kept] - got) < lesson.enough / 2 else slot
    climb.tries += slot == climb.tries % TRIES_KEPT
    climb.results[slot] = got
    for axis in range(lesson.count):
        climb.tried[slot * MOST_LEARNT + axis] = _value(qualities, lesson, body, axis)


@helper
def _recall(qualities: Qualities, climb: Climb, lesson: Lesson, body: Body, got: float) -> None:
    """Go back to the try that came nearest what it now wants, ready to step on as two suggest."""
    nearest, second = -1, -1
    for kept in range(min(climb.tries, TRIES_KEPT)):
        off = abs(climb.results[kept] - climb.wanted)
        if nearest < 0 or off < abs(climb.results[nearest] - climb.wanted):
            nearest, second = kept, nearest
        elif second < 0 or off < abs(climb.results[second] - climb.wanted):
            second = kept
    if second < 0 or climb.results[nearest] == climb.results[second]:
        return
    short = climb.wanted - climb.results[nearest]
    onward = short / (climb.results[nearest] - climb.results[second])
    # To repeat the try that it has just made would teach it nothing.
    has_just_tried = abs(climb.results[nearest] - got) < lesson.enough / 2
    for axis in range(lesson.count):
        value, longest = climb.tried[nearest * MOST_LEARNT + axis], 2 * lesson.steps[axis]
        step = onward * (value - climb.tried[second * MOST_LEARNT + axis])
        step = min(max(step, -longest), longest)
        climb.steps[axis] = step if step != 0 else lesson.steps[axis]
        _set(qualities, lesson, body, axis, value + (step if has_just_tried else 0))


@helper
def _be_born(qualities: Qualities, climb: Climb, lesson: Lesson, body: Body) -> None:
    climb.body, climb.target, climb.wanted = body.id, NOBODY, 0
    climb.axis = climb.tries = climb.restarts = climb.letdowns = 0
    climb.refuge_error = math.inf
    for axis in range(lesson.count):
        qualities.learnt[row_of(body.id), axis], climb.steps[axis] = 0, 1
    _set_out(climb, lesson)


@routine
def review_tries(
    scene: Scene, book: Rulebook, due: Indexes, others: Ints, sheet: FloatTable, tick: int
) -> None:
    """For this tick's thinkers, once they have their targets. `others` is scratch space."""
    people, qualities = scene.people, scene.people.qualities
    for position in range(len(due)):
        row = due[position]
        body = people.bodies[row]
        lesson = scene.learning.lessons[body.archetype]
        if lesson.count == 0:
            continue
        climb, gunner = scene.learning.climbs[row], people.gunnery[row]
        if climb.body != body.id:
            _be_born(qualities, climb, lesson, body)
        for axis in range(lesson.count):  # an edit may have moved the stat, or its bounds
            _set(qualities, lesson, body, axis, _value(qualities, lesson, body, axis))
        others[0] = other = living_row(people.bodies, scene.minds[row].target)
        if other == NO_ROW:
            climb.target = NOBODY
            continue
        shots, target = gunner.loosed - climb.loosed, people.bodies[other]
        is_same = climb.target == target.id
        if lesson.every_ticks == EACH_SHOT:
            is_over = shots > 1 or (shots == 1 and tick >= gunner.lands_tick)
            if is_same and not is_over and (shots or people.fighters[row].casting):
                continue
        else:
            is_over = tick - climb.began_tick >= lesson.every_ticks
        program = book.programs[lesson.program]
        judge(scene, book, program, due[position : position + 1], others, sheet, tick)
        first = program.weights_slot
        error, wanted, got = sheet[first, 0], sheet[first + 1, 0], sheet[first + 2, 0]
        has_moved = lesson.enough > -math.inf and abs(wanted - climb.wanted) > abs(lesson.enough)
        if is_same and is_over:
            if lesson.remembers:
                _remember(qualities, climb, lesson, body, got)
            _step(qualities, climb, lesson, body, error)
        if has_moved:
            climb.wanted, climb.refuge_error, climb.letdowns = wanted, math.inf, 0
            _set_out(climb, lesson)
            if lesson.remembers:
                _recall(qualities, climb, lesson, body, got)
        if is_over or not is_same:
            climb.target, climb.began_tick, climb.loosed = target.id, tick, gunner.loosed
            climb.health, climb.target_health = body.health, target.health
