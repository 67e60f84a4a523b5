"""The side from which each player tends to strike those who are busy with someone else."""

from warhost.agents.learning.tables import DOUBT, Habit, Learning, Side
from warhost.core.kernels import helper, inlined
from warhost.world.bodies import NO_ROW, Bodies, living_row
from warhost.world.fighters import Fighters

KEEPS = 0.85  # of the blows before, at each new one


@helper
def side_of(bodies: Bodies, fighters: Fighters, row: int, other: int) -> int:
    """Where `other` stands. A body faces its target, and with none it can turn to anyone."""
    faced, body = living_row(bodies, fighters[row].target), bodies[row]
    if faced == NO_ROW:
        return Side.FRONT.value
    ahead_x, ahead_y = bodies[faced].x - body.x, bodies[faced].y - body.y
    out_x, out_y = bodies[other].x - body.x, bodies[other].y - body.y
    along, across = ahead_x * out_x + ahead_y * out_y, ahead_x * out_y - ahead_y * out_x
    if abs(along) >= abs(across):
        return Side.FRONT.value if along >= 0 else Side.BEHIND.value
    return Side.RIGHT.value if across > 0 else Side.LEFT.value  # y runs south


@inlined
def note_blow(learning: Learning, habit: Habit, side: int, tick: int) -> None:
    is_recent = tick - habit.blow_tick <= learning.remembered_ticks
    for each in range(len(habit.sides)):
        habit.sides[each] = habit.sides[each] * KEEPS * is_recent + (each == side)
    habit.blow_tick = tick


@inlined
def favour(learning: Learning, bodies: Bodies, row: int, side: int, tick: int) -> float:
    player = row - len(bodies) + len(learning.habits)
    if player < 0 or learning.habits[player].body != bodies[row].id:
        return 0.0
    habit, total = learning.habits[player], DOUBT / learning.difficulty
    for each in range(len(habit.sides)):
        total += habit.sides[each]
    is_recent = tick - habit.blow_tick <= learning.remembered_ticks
    return float(habit.sides[side] / total) if is_recent else 0.0
