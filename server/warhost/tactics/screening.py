"""The screen: guards stand between the squad's ward and whoever comes for it."""

import math

from warhost.agents.minds import Ordered, Orders
from warhost.core.kernels import helper
from warhost.core.records import ByteTable
from warhost.tactics.ordering import direction, give, is_spare, spot_toward
from warhost.tactics.squads import Drill, Play, Squad, Troops
from warhost.terrain.lines import length
from warhost.world.bodies import NO_ROW, Bodies, Stance
from warhost.world.neighbours import Found, Grid, gather, keep_nearest


@helper
def shelter_ward(squad: Squad, play: Play, bodies: Bodies, orders: Orders, cost: ByteTable) -> None:
    """Keep the ward at its stand-off from the enemy, on the side where it already is."""
    ward = bodies[squad.ward]
    back_x, back_y = direction(ward.x - squad.enemy_x, ward.y - squad.enemy_y)
    wished_x, wished_y = (
        squad.enemy_x + back_x * play.standoff_m,
        squad.enemy_y + back_y * play.standoff_m,
    )
    x, y = spot_toward(cost, ward.x, ward.y, wished_x, wished_y)
    give(orders[squad.ward], Ordered.SHELTER, x, y, 1.0)


@helper
def find_threats(
    squad: Squad, play: Play, bodies: Bodies, stances: ByteTable, grid: Grid, found: Found
) -> int:
    """Put in `found` the enemies around the ward, and return how many they are."""
    ward, count = bodies[squad.ward], 0
    for index in range(gather(grid, ward.x, ward.y, play.standoff_m + play.screen_m, found)):
        other = bodies[found.rows[index]]
        found.rows[count], found.squared_m[count] = found.rows[index], found.squared_m[index]
        count += stances[squad.faction, other.faction] == Stance.ENEMY and not other.retreating
    return count


@helper
def post_guards(
    squad: Squad,
    drill: Drill,
    play: Play,
    bodies: Bodies,
    troops: Troops,
    orders: Orders,
    cost: ByteTable,
    threats: Found,
    threat_count: int,
) -> None:
    """Share the guards among the nearest threats. Each post goes to whoever is closest to it."""
    ward, guards = bodies[squad.ward], math.ceil(play.screen_share * squad.front - 1e-6)
    threat_count = keep_nearest(threats, threat_count, guards)
    for post in range(guards):
        threat = threats.rows[post % threat_count] if threat_count else NO_ROW
        from_x = squad.enemy_x if threat == NO_ROW else bodies[threat].x
        from_y = squad.enemy_y if threat == NO_ROW else bodies[threat].y
        out_x, out_y = direction(from_x - ward.x, from_y - ward.y)
        out_m = min(play.screen_m, length(from_x - ward.x, from_y - ward.y) / 2)
        rank = post // max(threat_count, 1)  # guards on one threat stand side by side
        across = drill.spacing_m * ((rank + 1) // 2) * (1 if rank % 2 else -1)
        wished_x, wished_y = (
            ward.x + out_x * out_m - out_y * across,
            ward.y + out_y * out_m + out_x * across,
        )
        x, y = spot_toward(cost, ward.x, ward.y, wished_x, wished_y)
        chosen, nearest = NO_ROW, math.inf
        for index in range(squad.headcount):
            row = squad.members[index]
            far = length(bodies[row].x - x, bodies[row].y - y)
            if far < nearest and is_spare(bodies, troops, orders, row):
                chosen, nearest = row, far
        if chosen == NO_ROW:
            return
        give(orders[chosen], Ordered.SCREEN, x, y, 1.0)
        if threat != NO_ROW:
            orders[chosen].target = bodies[threat].id
