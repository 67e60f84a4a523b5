"""Keeping a member out of harm's way: the ward always, and others when they are hard pressed."""

import math

from warhost.agents.minds import KEEP_MOVING, Ordered
from warhost.core.kernels import helper, inlined
from warhost.tactics.ordering import Field, apart, can_walk, give, is_free
from warhost.tactics.squads import Squad
from warhost.tactics.tables import SHOOTER_REACH_M, Play
from warhost.terrain.lines import length
from warhost.world.bodies import Body
from warhost.world.guarding import shields

BOLT_M, BOLTS = 4.0, 16  # the spots that it considers: so far off, in so many directions
SAFE_M = 4.0  # outside an enemy's reach
HUNTER_WEIGHT = 4.0  # one who is after it counts for so many who are not
RESTLESS = 0.1  # of its danger, that it must shed for moving to be worth it
PRESSING_M = 7.0


@inlined
def _is_held_off(field: Field, squad: Squad, enemy: Body, reach_m: float) -> bool:
    """Whether the ward may stand its ground. Running, it would leave its guards behind."""
    ward, shielded = field.bodies[squad.ward], False
    for index in range(squad.headcount):
        guard = field.bodies[squad.members[index]]
        half_width = field.kinds[guard.archetype].shield_m / 2
        posted = field.orders[squad.members[index]].kind == Ordered.SCREEN
        near = apart(enemy, ward) <= reach_m
        shielded |= posted and (not near or shields(guard, half_width, enemy.x, enemy.y, ward))
    return shielded


@inlined
def _danger(field: Field, squad: Squad, row: int, leash_m: float, x: float, y: float) -> float:
    """How bad a spot is for a member: within the enemy's reach, or too far from its squad."""
    danger, body = 0.0, field.bodies[row]
    for index in range(squad.foe_count):
        foe = squad.foes[index]
        enemy, hunts = field.bodies[foe], field.fighters[foe].target == body.id
        reach = field.kinds[enemy.archetype].reach
        # There is no outrunning a shot, and a ward who stands still can be shielded.
        if enemy.retreating or reach > SHOOTER_REACH_M:
            continue
        if row == squad.ward and _is_held_off(field, squad, enemy, reach):
            continue
        # Halfway there counts too, or it would bolt straight through its pursuers.
        gap = length(enemy.x - x, enemy.y - y)
        gap = (gap + length(enemy.x - (x + body.x) / 2, enemy.y - (y + body.y) / 2)) / 2
        near = max(reach + SAFE_M - gap, 0.0) / SAFE_M
        danger += near * (HUNTER_WEIGHT if hunts else 1.0)
    return danger + max(length(squad.x - x, squad.y - y) - leash_m, 0.0) / 2


@helper
def keep_safe(field: Field, squad: Squad, row: int, kind: int, leash_m: float) -> None:
    """Hunted and on a leash, it runs round its squad, drawing its pursuers past their swords."""
    body = field.bodies[row]
    x, y = float(body.x), float(body.y)
    least = _danger(field, squad, row, leash_m, x, y) * (1 - RESTLESS)
    for bolt in range(BOLTS if least > 0 else 0):
        angle = math.tau * bolt / BOLTS
        to_x, to_y = body.x + BOLT_M * math.cos(angle), body.y + BOLT_M * math.sin(angle)
        danger = _danger(field, squad, row, leash_m, to_x, to_y)
        if danger < least and can_walk(field.room, body.x, body.y, to_x, to_y):
            x, y, least = to_x, to_y, danger
    give(field.orders[row], kind, x, y, 1.0, KEEP_MOVING)


@helper
def relieve(field: Field, squad: Squad, play: Play) -> None:
    """Pull out whoever is ganged up on, or is badly hurt and still being hit."""
    for member in range(squad.headcount):
        row, hunters = squad.members[member], 0
        body = field.bodies[row]
        for index in range(
            squad.foe_count if is_free(field, row) or field.orders[row].kind == Ordered.RAID else 0
        ):
            foe = squad.foes[index]
            kind = field.kinds[field.bodies[foe].archetype]
            close = kind.reach <= SHOOTER_REACH_M and apart(body, field.bodies[foe]) <= PRESSING_M
            hunters += close and field.fighters[foe].target == body.id
        own = field.kinds[body.archetype]
        frail = body.health < play.relief_health * own.max_health or own.reach > SHOOTER_REACH_M
        if hunters >= (1 if frail else play.relief_hunters):
            keep_safe(field, squad, row, Ordered.EVADE, play.relief_m)
