"""Covering fire, and the leapfrog that is built on it."""

import math

from warhost.agents.minds import KEEP_MOVING, Ordered
from warhost.core.kernels import helper, inlined
from warhost.core.schema import TICKS_PER_S
from warhost.tactics.ordering import Field, apart, give, is_free, is_steady, role_of
from warhost.tactics.squads import Squad
from warhost.tactics.tables import Play, Role
from warhost.world.bodies import NO_ROW, living_row

HUNTER_WEIGHT = 4.0
STARTS_INSIDE_M = 2.5
HAMPERED_WEIGHT = 0.2


@inlined
def _hunts_a_mover(field: Field, squad: Squad, foe: int) -> bool:
    victim = living_row(field.bodies, field.fighters[foe].target)
    ours = victim != NO_ROW and field.bodies[victim].squad == field.bodies[squad.leader].squad
    return bool(
        ours and (field.orders[victim].slack_m == KEEP_MOVING or field.bodies[victim].retreating)
    )


@inlined
def _pick_victim(field: Field, squad: Squad, row: int, within_m: float) -> int:
    """Whoever most hinders those on the move, and is not being kept down already; or NO_ROW."""
    body, chosen, most = field.bodies[row], NO_ROW, 0.0
    for index in range(squad.foe_count):
        foe = squad.foes[index]
        enemy = field.bodies[foe]
        if enemy.retreating or apart(body, enemy) > within_m:
            continue
        need = field.kinds[enemy.archetype].dps / (1 + 4 * field.tallies[index])
        need *= HUNTER_WEIGHT if _hunts_a_mover(field, squad, foe) else 1.0
        need *= HAMPERED_WEIGHT if field.motors[foe].haste < 0 else 1.0
        if need / (10 + apart(body, enemy)) > most:
            chosen, most = index, need / (10 + apart(body, enemy))
    return chosen


@inlined
def _cover(field: Field, squad: Squad, row: int, stands: bool, tick: int) -> bool:
    """Order a member to keep an enemy's head down, if it can reach one."""
    order, body, part = field.orders[row], field.bodies[row], field.parts[row]
    # It starts well inside its range, or an enemy on the edge would have it stop and start.
    margin_m = 0.0 if tick - part.covered_tick <= TICKS_PER_S else STARTS_INSIDE_M
    victim = _pick_victim(field, squad, row, field.troops[body.archetype].cover_m - margin_m)
    if victim == NO_ROW:
        return False
    part.covered_tick = tick
    field.tallies[victim] += 1
    if stands:
        give(order, Ordered.COVER, body.x, body.y, 1.0, 0.0)
    order.kind, order.target = Ordered.COVER, field.bodies[squad.foes[victim]].id
    return True


@helper
def give_cover(field: Field, squad: Squad, play: Play, tick: int) -> None:
    """That share of the supports shoot to hinder, from wherever they were told to be."""
    for index in range(squad.foe_count):
        field.tallies[index] = 0
    wanted = math.ceil(play.cover_share * squad.support - 1e-6)
    for index in range(squad.headcount):
        row = squad.members[index]
        if wanted > 0 and is_steady(field.bodies[row]) and role_of(field, row) == Role.SUPPORT:
            wanted -= _cover(field, squad, row, field.orders[row].kind == Ordered.ENGAGE, tick)


@helper
def leapfrog(field: Field, squad: Squad, play: Play, tick: int) -> None:
    """Two halves take turns: one runs at the enemy while the other covers it."""
    for index in range(squad.foe_count):
        field.tallies[index] = 0
    covering = (tick - squad.play_tick) // play.bound_ticks % 2
    for index in range(squad.headcount):
        row = squad.members[index]
        if not is_free(field, row) or role_of(field, row) == Role.WARD:
            continue
        body, order = field.bodies[row], field.orders[row]
        if not (index % 2 == covering and _cover(field, squad, row, True, tick)):
            order.kind = Ordered.BOUND
            order.x, order.y = (
                (squad.enemy_x, squad.enemy_y) if squad.foe_count else (body.x, body.y)
            )
