"""Why it matters where a body stands: shields cover those behind them, and backs are open."""

import math

from warhost.core.kernels import helper, inlined
from warhost.core.records import ByteTable
from warhost.terrain.lines import length
from warhost.world.bodies import NO_ROW, Bodies, Body, Stance, State, living_row
from warhost.world.fighters import Fighters
from warhost.world.kinds import Kinds
from warhost.world.neighbours import Found, Grid, gather

COVERS_M = 4.0  # how far behind a shield one may stand


@inlined
def shields(guard: Body, half_width: float, x: float, y: float, victim: Body) -> bool:
    """Whether a guard would take a blow that comes from a spot at an ally with no shield."""
    dx, dy, out_x, out_y = x - victim.x, y - victim.y, guard.x - victim.x, guard.y - victim.y
    far = max(length(dx, dy), 1e-6)
    along, across = (out_x * dx + out_y * dy) / far, abs(out_x * dy - out_y * dx) / far
    return bool(0 < along < min(far, COVERS_M) and across < half_width and not guard.retreating)


@helper
def interposer(
    bodies: Bodies,
    kinds: Kinds,
    fighters: Fighters,
    stances: ByteTable,
    grid: Grid,
    found: Found,
    source: int,
    row: int,
) -> int:
    """Who takes a blow meant for `row`: its nearest shield-bearer in the way, or itself."""
    attacker, victim, taker, nearest = bodies[source], bodies[row], row, math.inf
    for index in range(gather(grid, victim.x, victim.y, COVERS_M, found)):
        other = found.rows[index]
        guard, half_width = bodies[other], kinds[bodies[other].archetype].shield_m / 2
        able = guard.state == State.ALIVE and guard.health > 0 and not fighters[other].stunned
        friend = stances[victim.faction, guard.faction] == Stance.ALLY
        fair_game = stances[attacker.faction, guard.faction] == Stance.ENEMY
        in_the_way = shields(guard, half_width, attacker.x, attacker.y, victim)
        if able and friend and fair_game and in_the_way and found.squared_m[index] < nearest:
            taker, nearest = other, found.squared_m[index]
    return taker


@inlined
def is_from_behind(
    bodies: Bodies, fighters: Fighters, stances: ByteTable, source: int, row: int
) -> bool:
    """A body faces the enemy that it is fighting."""
    faced, body = living_row(bodies, fighters[row].target), bodies[row]
    if faced == NO_ROW or stances[body.faction, bodies[faced].faction] != Stance.ENEMY:
        return False
    ahead, attacker = bodies[faced], bodies[source]
    return bool(
        (ahead.x - body.x) * (attacker.x - body.x) + (ahead.y - body.y) * (attacker.y - body.y) < 0
    )
