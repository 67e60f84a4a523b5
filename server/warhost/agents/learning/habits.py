"""N-grams: what each player's special abilities have been, and so what the next will be."""

from warhost.agents.learning.sides import note_blow, side_of
from warhost.agents.learning.tables import DOUBT, MOVES_KEPT, Habit, Learning
from warhost.core.kernels import helper, inlined, routine
from warhost.core.schema import TICKS_PER_S
from warhost.world.abilities import NO_ABILITY, Aim
from warhost.world.bodies import LONG_AGO, NO_ROW, Bodies, living_row
from warhost.world.events import Event, Happened, Log
from warhost.world.population import Population

LONGEST_CONTEXT = 3  # moves
LONGEST_GAP_TICKS = 30 * TICKS_PER_S  # any longer, and two moves are of different fights
ALIKE_TICKS = 6
NO_HABIT = -1


@inlined
def _move(habit: Habit, back: int) -> int:
    """0 is the latest."""
    return int(habit.moves[(habit.count - 1 - back) % MOVES_KEPT])


@inlined
def _when(habit: Habit, back: int) -> int:
    return int(habit.move_ticks[(habit.count - 1 - back) % MOVES_KEPT])


@inlined
def _gap(habit: Habit, back: int) -> int:
    return _when(habit, back) - _when(habit, back + 1)


@inlined
def _remembered(learning: Learning, habit: Habit, tick: int) -> int:
    count = 0
    while count < min(habit.count, MOVES_KEPT):
        if tick - _when(habit, count) > learning.remembered_ticks:
            break
        count += 1
    return count


@inlined
def _follows_the_same(habit: Habit, back: int, context: int) -> bool:
    """Whether what came before an earlier move is what has just been done."""
    is_same = _gap(habit, back) <= LONGEST_GAP_TICKS
    for earlier in range(context):
        is_same &= _move(habit, back + 1 + earlier) == _move(habit, earlier)
    return is_same


@helper
def _usual_gap(habit: Habit, backs: int) -> int:
    """Before these moves, a bit for each. It is that which most are near, so a pause is nothing."""
    usual, most = 0, 0
    for back in range(MOVES_KEPT):
        near = 0
        for other in range(MOVES_KEPT if backs >> back & 1 else 0):
            near += (
                backs >> other & 1
                if abs(_gap(habit, other) - _gap(habit, back)) <= ALIKE_TICKS
                else 0
            )
        if near > most:
            usual, most = _gap(habit, back), near
    return usual


@helper
def _predict(learning: Learning, habit: Habit, tick: int) -> None:
    """By whichever length of context is surest. The latest move wins a tie."""
    known, precedents = _remembered(learning, habit, tick), 0
    habit.next_move, habit.chance = NO_ABILITY, 0
    for context in range(1, LONGEST_CONTEXT + 1):
        matches = total = 0  # the first has a bit for each
        for back in range(known - context):
            if _follows_the_same(habit, back, context):
                matches, total = matches | 1 << back, total + 1
        for guess in range(known - context):
            hits = count = 0
            for back in range(known - context if matches >> guess & 1 else 0):
                if matches >> back & 1 and _move(habit, back) == _move(habit, guess):
                    hits, count = hits | 1 << back, count + 1
            chance = count / (total + DOUBT / learning.difficulty)
            if chance > habit.chance + 1e-6:
                habit.next_move, habit.chance, precedents = _move(habit, guess), chance, hits
    habit.due_tick = tick + _usual_gap(habit, precedents)


@inlined
def _is_at_one_who_is_busy(people: Population, event: Event) -> bool:
    """Or else to turn and face a player would be to forget why."""
    if people.abilities[event.what].aim != Aim.ENEMY or event.other == NO_ROW:
        return False
    faced = living_row(people.bodies, people.fighters[event.other].target)
    return bool(faced != NO_ROW and faced != event.subject and faced != event.other)


@routine
def note_moves(people: Population, learning: Learning, log: Log, tick: int) -> None:
    """A cast that was broken counts too, or to read a rotation would be to spoil the reading."""
    for index in range(log.used[0]):
        event = log.events[index]
        if event.kind != Happened.USED and event.kind != Happened.INTERRUPTED:
            continue
        player = event.subject - len(people.bodies) + len(learning.habits)
        if player < 0:
            continue
        habit, entity = learning.habits[player], people.bodies[event.subject].id
        if habit.body != entity:
            habit.body, habit.count, habit.next_move, habit.blow_tick = (
                entity,
                0,
                NO_ABILITY,
                LONG_AGO,
            )
        if event.kind == Happened.USED and _is_at_one_who_is_busy(people, event):
            side = side_of(people.bodies, people.fighters, event.other, event.subject)
            note_blow(learning, habit, side, tick)
        if not people.abilities[event.what].special:
            continue
        slot = habit.count % MOVES_KEPT
        habit.moves[slot], habit.move_ticks[slot] = event.what, tick
        habit.count += 1
        _predict(learning, habit, tick)


@inlined
def habit_of(learning: Learning, bodies: Bodies, row: int, tick: int) -> int:
    """Its place among the habits; NO_HABIT for an NPC, or a player of whom nothing is recalled."""
    player = row - len(bodies) + len(learning.habits)
    if player < 0 or learning.habits[player].body != bodies[row].id:
        return NO_HABIT
    is_recent = tick - _when(learning.habits[player], 0) <= learning.remembered_ticks
    return player if is_recent else NO_HABIT


@helper
def repeats(learning: Learning, habit: Habit, ability: int, tick: int) -> float:
    count = 0
    for back in range(_remembered(learning, habit, tick)):
        count += _move(habit, back) == ability
    return count * learning.difficulty
