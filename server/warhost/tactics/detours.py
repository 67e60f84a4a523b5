"""A way round the enemy where the ground is not open: by another street, or through the trees."""

import math
from typing import NamedTuple

import numpy as np

from warhost.core.kernels import helper, inlined
from warhost.core.records import Ints
from warhost.tactics.ordering import Field, can_walk, direction
from warhost.tactics.squads import MOST_TURNS, Squad
from warhost.terrain.jumps import STEP_X, STEP_Y
from warhost.terrain.lines import is_clear, is_walkable, length

REACH = 40  # cells from the enemy, along either axis
SIDE = 2 * REACH + 1
BERTH_M = 10  # that a flanker gives every enemy on its way, so that it edges past none
LAST_BERTH_M = 4  # once it is behind them
BEHIND = -0.35  # the cosine of the angle off the pinning line at which a way round may end
UNSEEN, SHUNNED = -1, -2


class Flood(NamedTuple):
    """Scratch space."""

    queue: Ints
    came_from: Ints


def new_flood() -> Flood:
    return Flood(*np.zeros((2, SIDE * SIDE), np.int32))


@inlined
def _shun_the_enemy(field: Field, squad: Squad, flood: Flood, left: int, top: int) -> None:
    back_x, back_y = direction(squad.x - squad.enemy_x, squad.y - squad.enemy_y)
    for cell in range(SIDE * SIDE):
        flood.came_from[cell] = UNSEEN
    for index in range(squad.foe_count):
        enemy = field.bodies[squad.foes[index]]
        column, line = int(enemy.x) - left, int(enemy.y) - top
        for y in range(max(line - BERTH_M, 0), min(line + BERTH_M + 1, SIDE)):
            for x in range(max(column - BERTH_M, 0), min(column + BERTH_M + 1, SIDE)):
                squared, spot_x, spot_y = (
                    (x - column) ** 2 + (y - line) ** 2,
                    left + x + 0.5,
                    top + y + 0.5,
                )
                if squared > BERTH_M**2 or flood.came_from[y * SIDE + x] == SHUNNED:
                    continue
                dx, dy = spot_x - squad.enemy_x, spot_y - squad.enemy_y
                if squared > LAST_BERTH_M**2 and dx * back_x + dy * back_y <= BEHIND * length(
                    dx, dy
                ):
                    continue
                is_ground = is_walkable(field.room, left + x, top + y)
                if is_ground and is_clear(field.room, enemy.x, enemy.y, spot_x, spot_y):
                    flood.came_from[y * SIDE + x] = SHUNNED


@inlined
def _keep_turns(
    field: Field, squad: Squad, flood: Flood, wing: int, end: int, left: int, top: int
) -> bool:
    """Store a way's corners, last first. False if it has too many."""
    count, cell, corner = 0, end, end
    while True:
        if count == MOST_TURNS:
            return False
        x, y = left + corner % SIDE + 0.5, top + corner // SIDE + 0.5
        squad.turn_xs[wing * MOST_TURNS + count], squad.turn_ys[wing * MOST_TURNS + count] = x, y
        count, steps = count + 1, 0
        # A leg is kept short, or it could cut back through the enemy that the way went round.
        while flood.came_from[cell] != cell and steps < 2 * BERTH_M:
            before = flood.came_from[cell]
            if not can_walk(
                field.room, x, y, left + before % SIDE + 0.5, top + before // SIDE + 0.5
            ):
                break
            cell, steps = before, steps + 1
        if flood.came_from[cell] == cell:
            squad.turn_counts[wing] = count
            return True
        corner = cell


@helper
def find_detours(
    field: Field, squad: Squad, flood: Flood, width_m: float, longest_m: float
) -> None:
    """For each wing that has no way yet: the shortest that ends behind the enemy on its side."""
    leader, left, top = (
        field.bodies[squad.leader],
        int(squad.enemy_x) - REACH,
        int(squad.enemy_y) - REACH,
    )
    column, line = int(leader.x) - left, int(leader.y) - top
    if not (0 <= column < SIDE and 0 <= line < SIDE):
        return
    back_x, back_y = direction(squad.x - squad.enemy_x, squad.y - squad.enemy_y)
    if (leader.x - squad.enemy_x) * back_x + (leader.y - squad.enemy_y) * back_y < BERTH_M:
        return  # it is too close, or past them already, to lead a way round
    for index in range(squad.foe_count):
        enemy = field.bodies[squad.foes[index]]
        is_at_its_back = (enemy.x - squad.x) * back_x + (enemy.y - squad.y) * back_y > BERTH_M
        if is_at_its_back and not enemy.retreating:
            return  # their middle may then be empty ground, and a way behind it no way round
    _shun_the_enemy(field, squad, flood, left, top)
    flood.queue[0] = flood.came_from[line * SIDE + column] = line * SIDE + column
    done, count, ring_ends, walked = 0, 1, 1, 0
    while (
        done < count and walked <= longest_m and not (squad.way_exists[0] and squad.way_exists[1])
    ):
        cell = flood.queue[done]
        column, line, done = cell % SIDE, cell // SIDE, done + 1
        x, y = left + column + 0.5, top + line + 0.5
        dx, dy = x - squad.enemy_x, y - squad.enemy_y
        far, wing = math.sqrt(dx * dx + dy * dy), int(dx * back_y - dy * back_x > 0)
        behind = far <= width_m + LAST_BERTH_M and dx * back_x + dy * back_y <= BEHIND * far
        if behind and not squad.way_exists[wing]:
            first = field.bodies[squad.foes[0]]
            if can_walk(field.room, x, y, first.x, first.y):
                squad.way_exists[wing] = _keep_turns(field, squad, flood, wing, cell, left, top)
                if squad.way_exists[wing]:
                    return  # the other wing would only follow this one, and come out a step aside
        for step in range(0, 8, 2):
            next_column, next_line = column + STEP_X[step], line + STEP_Y[step]
            onward = next_line * SIDE + next_column
            unseen = (
                0 <= next_column < SIDE
                and 0 <= next_line < SIDE
                and flood.came_from[onward] == UNSEEN
            )
            if unseen and is_walkable(field.room, left + next_column, top + next_line):
                flood.queue[count], flood.came_from[onward] = onward, cell
                count += 1
        if done == ring_ends:
            ring_ends, walked = count, walked + 1
