"""What a squad makes of the enemies that its members can see."""

import math

from warhost.core.kernels import helper, inlined
from warhost.core.records import ByteTable
from warhost.core.schema import TICK_S
from warhost.search.evaluation import lanchester_power
from warhost.tactics.ordering import (
    Field,
    apart,
    apart_squared,
    direction,
    is_steady,
    nearest_foe_m,
)
from warhost.tactics.squads import MOST_FOES, Squad
from warhost.tactics.tables import SHOOTER_REACH_M, Drill
from warhost.terrain.lines import is_clear, length
from warhost.world.bodies import NO_ROW, NOBODY, Stance, State
from warhost.world.kinds import strength_of
from warhost.world.neighbours import Found, Grid, gather, keep_nearest

MELEE_M = 3.0
GUARDED_M = 4.0  # a shooter or healer with no fighter this near is exposed
WIDEST_SPREAD_M = 10.0  # any further out is a straggler
REGAINS = 1.1  # at each think


@inlined
def _is_known(field: Field, squad: Squad, foe: int) -> bool:
    """Whether it is a member's target, or in sight of the nearest. One in action shows afar."""
    enemy, nearest, least, is_target = field.bodies[foe], NO_ROW, math.inf, False
    for index in range(squad.headcount):
        row = squad.members[index]
        is_alive, squared = (
            field.bodies[row].state == State.ALIVE,
            apart_squared(field.bodies[row], enemy),
        )
        is_target |= is_alive & (field.minds[row].target == enemy.id)
        is_nearer = is_alive & (squared < least)  # chosen without a branch, which would often miss
        nearest, least = row if is_nearer else nearest, squared if is_nearer else least
    if is_target:
        return True
    body = field.bodies[nearest]
    sight = field.troops[body.archetype].sight
    in_range = least <= sight * sight or field.fighters[foe].target != NOBODY
    return bool(in_range and is_clear(field.sight_room, body.x, body.y, enemy.x, enemy.y))


@helper
def find_foes(
    field: Field, squad: Squad, drill: Drill, stances: ByteTable, grid: Grid, found: Found
) -> None:
    stance_toward, count, friends, friends_strength = stances[squad.faction], 0, 0, 0.0
    for index in range(gather(grid, squad.x, squad.y, drill.earshot_m, found)):
        other = field.bodies[found.rows[index]]
        found.rows[count], found.squared_m[count] = found.rows[index], found.squared_m[index]
        strength = strength_of(other, field.kinds)
        stance = stance_toward[other.faction]
        fights = (stance == Stance.ALLY) & (strength > 0) & (not other.retreating)
        friends, friends_strength = friends + fights, friends_strength + strength * fights
        count += (stance == Stance.ENEMY) & (not other.surrendered)
    squad.friends, squad.friends_strength, squad.foe_count = friends, friends_strength, 0
    for index in range(keep_nearest(found, count, MOST_FOES)):
        squad.foes[squad.foe_count] = found.rows[index]
        squad.foe_count += _is_known(field, squad, found.rows[index])


@inlined
def is_soft(field: Field, row: int) -> bool:
    """Whether a body shoots or heals, and so would rather not be closed with."""
    kind = field.kinds[field.bodies[row].archetype]
    return bool(kind.reach > SHOOTER_REACH_M or kind.healing > kind.dps)


@helper
def guards_of(field: Field, squad: Squad, foe: int) -> int:
    count = 0
    for index in range(squad.foe_count):
        other = squad.foes[index]
        near = (
            other != foe and apart_squared(field.bodies[other], field.bodies[foe]) <= GUARDED_M**2
        )
        count += near and not is_soft(field, other) and not field.bodies[other].retreating
    return count


@inlined
def is_after_ward(field: Field, squad: Squad, foe: int) -> bool:
    if squad.ward == NO_ROW or field.bodies[foe].retreating:
        return False
    ward = field.bodies[squad.ward]
    return bool(field.fighters[foe].target == ward.id or apart(field.bodies[foe], ward) <= MELEE_M)


@helper
def size_up(field: Field, squad: Squad, first_player: int, tick: int) -> None:
    """Sum up the foes, for the squad's rules."""
    squad.players = squad.shooters = squad.healers = squad.exposed = squad.fleeing = 0
    squad.trapped = squad.after_ward = squad.in_melee = squad.closing = fighting = 0
    strength = sum_x = sum_y = 0.0
    for index in range(squad.foe_count):
        foe = squad.foes[index]
        enemy, motor = field.bodies[foe], field.motors[foe]
        kind = field.kinds[enemy.archetype]
        squad.players += foe >= first_player
        squad.fleeing += enemy.retreating
        if enemy.retreating:
            continue
        fighting, strength = fighting + 1, strength + strength_of(enemy, field.kinds)
        sum_x, sum_y = sum_x + enemy.x, sum_y + enemy.y
        squad.shooters += kind.reach > SHOOTER_REACH_M
        squad.healers += kind.healing > 0
        squad.exposed += is_soft(field, foe) and guards_of(field, squad, foe) == 0
        out_m = (enemy.x - squad.trap_x) * squad.trap_out_x + (
            enemy.y - squad.trap_y
        ) * squad.trap_out_y
        squad.trapped += squad.trap_set and out_m > 0
        squad.after_ward += is_after_ward(field, squad, foe)
        toward_x, toward_y = direction(squad.x - enemy.x, squad.y - enemy.y)
        squad.closing += (motor.step_x * toward_x + motor.step_y * toward_y) / TICK_S
    if fighting:
        squad.enemy_x, squad.enemy_y = sum_x / fighting, sum_y / fighting
        squad.closing /= fighting
    squad.gap_m, squad.spread_m = math.inf, 0
    for index in range(squad.foe_count):
        enemy = field.bodies[squad.foes[index]]
        out_m = (
            0.0 if enemy.retreating else length(enemy.x - squad.enemy_x, enemy.y - squad.enemy_y)
        )
        squad.spread_m = min(max(squad.spread_m, out_m), WIDEST_SPREAD_M)
    for member in range(squad.headcount):
        body = field.bodies[squad.members[member]]
        least = nearest_foe_m(field, squad, body) if is_steady(body) else math.inf
        squad.gap_m = min(squad.gap_m, least)
        squad.in_melee += least <= MELEE_M
    own = lanchester_power(squad.friends, squad.friends_strength)
    by_law = own / max(lanchester_power(fighting, strength), 1e-9)
    power = squad.foreseen if squad.foreseen > 0 else by_law
    # Losing sight of some of them does not at once make it think the better of its chances.
    squad.power = power if squad.engaged_tick == tick else min(power, squad.power * REGAINS + 0.01)
