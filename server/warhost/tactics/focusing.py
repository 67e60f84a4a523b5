"""Focus fire: whom the squad wants dead, and which of them each member should strike."""

import math

from warhost.agents.minds import FREE, Ordered, is_in_bounds
from warhost.core.kernels import helper, inlined
from warhost.core.records import FloatTable
from warhost.core.schema import TICK_S
from warhost.rules.facts import Facts, include
from warhost.rules.machine import bounded, evaluate
from warhost.rules.program import Program, Rulebook
from warhost.tactics.ordering import (
    Field,
    apart,
    direction,
    give,
    is_spare,
    is_steady,
    nearest_foe_m,
)
from warhost.tactics.scouting import guards_of, is_after_ward, is_soft
from warhost.tactics.squads import Squad
from warhost.tactics.tables import SHOOTER_REACH_M, Play
from warhost.terrain.lines import length
from warhost.world.bodies import NO_ROW, NOBODY
from warhost.world.facts import BODY_FACT_COUNT, BodyFact, body_fact
from warhost.world.guarding import shields
from warhost.world.population import Population

KEEPS_ON = 1.2  # a member's own target counts for so much more
OBSTACLE = 3.0  # what each body in the way adds to the price of a mark
GAUNTLET_M = 1.5
CHASE_S = 3.0  # what running after a runner counts for
DOOMED = 0.1  # for a foe who will be dead within a second without it


class MarkFact(Facts):
    include(vars(), BodyFact, "target")
    TARGET_DISTANCE = "m", "From the squad's middle"
    TARGET_IS_CURRENT = "true/false", "It was the squad's first choice last time"
    TARGET_GUARDS = "count", "Its own side's hand-to-hand fighters within 4 m of it"
    TARGET_AFTER_WARD = "true/false", "It is attacking the squad's ward, or is beside it"


@inlined
def weigh_marks(
    people: Population,
    field: Field,
    squad: Squad,
    book: Rulebook,
    program: Program,
    sheet: FloatTable,
    tick: int,
) -> None:
    for slot in range(program.fact_count):
        wanted = book.facts[program.facts_start + slot]
        for index in range(squad.foe_count):
            foe = squad.foes[index]
            enemy = field.bodies[foe]
            if wanted.fact < BODY_FACT_COUNT:
                value = body_fact(people, wanted.fact, wanted.argument, foe, tick)
            elif wanted.fact == MarkFact.TARGET_DISTANCE:
                value = length(enemy.x - squad.x, enemy.y - squad.y)
            elif wanted.fact == MarkFact.TARGET_IS_CURRENT:
                value = bool(enemy.id == squad.mark)
            elif wanted.fact == MarkFact.TARGET_GUARDS:
                value = guards_of(field, squad, foe)
            else:
                value = is_after_ward(field, squad, foe)
            sheet[slot, index] = bounded(value)
    evaluate(program, book.code, sheet, squad.foe_count)
    most, squad.mark = 0.0, NOBODY
    for index in range(squad.foe_count):
        field.marks[index] = sheet[program.weights_slot, index]
        if field.marks[index] > most:
            most, squad.mark = field.marks[index], field.bodies[squad.foes[index]].id


@inlined
def _in_the_way(field: Field, squad: Squad, row: int, foe: int) -> int:
    """The enemy shields that would stop a shot, or the fighters that a swordsman must get past."""
    body, victim, count = field.bodies[row], field.bodies[foe], 0
    shoots = field.kinds[body.archetype].reach > SHOOTER_REACH_M
    ahead_x, ahead_y = direction(victim.x - body.x, victim.y - body.y)
    for index in range(squad.foe_count):
        other = field.bodies[squad.foes[index]]
        if shoots:
            half_width = field.kinds[other.archetype].shield_m / 2
            bare = field.kinds[victim.archetype].shield_m == 0
            count += bare and shields(other, half_width, body.x, body.y, victim)
        elif not other.retreating:
            dx, dy = other.x - body.x, other.y - body.y
            before = 0 < dx * ahead_x + dy * ahead_y < apart(body, victim) - GAUNTLET_M
            count += before and abs(dx * ahead_y - dy * ahead_x) < GAUNTLET_M
    return count


@helper
def focus_fire(field: Field, squad: Squad, play: Play) -> None:
    """Each takes the best mark that is not far out of its way, and that is not as good as dead."""
    for index in range(squad.foe_count):
        field.tallies[index] = 0
    for member in range(squad.headcount):
        row = squad.members[member]
        body, order = field.bodies[row], field.orders[row]
        kind, chosen, most = field.kinds[body.archetype], NO_ROW, 0.0
        if not is_steady(body) or order.target != NOBODY or order.kind == Ordered.AMBUSH:
            continue
        nearest = nearest_foe_m(field, squad, body)
        for index in range(squad.foe_count):
            if field.marks[index] * KEEPS_ON <= most:
                continue
            foe = squad.foes[index]
            enemy = field.bodies[foe]
            walk_s = max(apart(body, enemy) - max(kind.reach, nearest), 0.0) / max(kind.speed, 1e-3)
            if apart(body, enemy) > kind.reach and not is_in_bounds(
                order, kind.reach, enemy.x, enemy.y
            ):
                continue
            away_x, away_y = direction(enemy.x - body.x, enemy.y - body.y)
            escape = field.motors[foe].step_x * away_x + field.motors[foe].step_y * away_y
            if kind.reach <= SHOOTER_REACH_M and escape > kind.speed * TICK_S / 2:
                walk_s += CHASE_S
            worth = field.marks[index] / (1 + (walk_s / play.detour_s) ** 2)
            worth *= KEEPS_ON if field.minds[row].target == enemy.id else 1.0
            worth *= DOOMED if field.tallies[index] >= enemy.health else 1.0
            if worth > most:
                worth /= 1 + OBSTACLE * _in_the_way(field, squad, row, foe)
            if worth > most:
                chosen, most = index, worth
        if chosen != NO_ROW:
            order.target = field.bodies[squad.foes[chosen]].id
            field.tallies[chosen] += kind.dps * (
                apart(body, field.bodies[squad.foes[chosen]]) <= kind.reach
            )


@helper
def send_raiders(field: Field, squad: Squad, play: Play) -> None:
    """Those nearest go for the best mark among the shooters and healers with one guard at most."""
    prey, most = NO_ROW, 0.0
    for index in range(squad.foe_count):
        foe = squad.foes[index]
        if field.marks[index] > most and is_soft(field, foe) and guards_of(field, squad, foe) <= 1:
            prey, most = foe, field.marks[index]
    for _ in range(math.ceil(play.raid_share * squad.front - 1e-6) if prey != NO_ROW else 0):
        chosen, nearest = NO_ROW, math.inf
        for index in range(squad.headcount):
            row = squad.members[index]
            order, far = field.orders[row], apart(field.bodies[row], field.bodies[prey])
            available = is_spare(field, row) or (
                order.kind == Ordered.RAID and order.target == NOBODY
            )
            if available and far < nearest:
                chosen, nearest = row, far
        if chosen != NO_ROW:
            enemy = field.bodies[prey]
            give(field.orders[chosen], Ordered.RAID, enemy.x, enemy.y, 1.0, FREE)
            field.orders[chosen].target = enemy.id
