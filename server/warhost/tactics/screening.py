"""The screen: guards stand between the squad's ward, or its post, and whoever comes for it."""

import math

from warhost.agents.minds import KEEP_MOVING, Ordered
from warhost.core.kernels import helper, inlined
from warhost.tactics.ordering import Field, direction, give, is_spare, spot_toward
from warhost.tactics.scouting import is_after_ward
from warhost.tactics.squads import Squad
from warhost.tactics.tables import Drill, Play
from warhost.terrain.lines import length
from warhost.world.bodies import NO_ROW

SAFE_M = 3.0  # a foe this far outside its reach is half the threat
HUNTER_WEIGHT = 4.0  # one who is after the ward counts for so many who are not


@inlined
def _worst_threat(field: Field, squad: Squad, x: float, y: float) -> int:
    """The foe who most needs another guard, as an index; or NO_ROW."""
    worst, most = NO_ROW, 0.0
    for index in range(squad.foe_count):
        foe = squad.foes[index]
        enemy = field.bodies[foe]
        kind = field.kinds[enemy.archetype]
        to_go = max(length(enemy.x - x, enemy.y - y) - kind.reach, 0.0)
        menace = kind.dps * (HUNTER_WEIGHT if is_after_ward(field, squad, foe) else 1.0)
        need = menace / (SAFE_M + to_go) / (1 + 2 * field.tallies[index])
        if need > most and not enemy.retreating:
            worst, most = index, need
    return worst


@helper
def post_guards(field: Field, squad: Squad, drill: Drill, play: Play, x: float, y: float) -> None:
    """Share the guards of a spot among its threats. Each post goes to whoever is closest to it."""
    for index in range(squad.foe_count):
        field.tallies[index] = 0
    for _ in range(math.ceil(play.screen_share * squad.front - 1e-6)):
        threat = _worst_threat(field, squad, x, y)
        if threat == NO_ROW:
            return
        enemy, rank = field.bodies[squad.foes[threat]], int(field.tallies[threat])
        field.tallies[threat] += 1
        out_x, out_y = direction(enemy.x - x, enemy.y - y)
        out_m = min(play.screen_m, length(enemy.x - x, enemy.y - y) / 2)
        # Guards on one threat stand shoulder to shoulder.
        across = 0.7 * drill.spacing_m * ((rank + 1) // 2) * (1 if rank % 2 else -1)
        wished_x, wished_y = x + out_x * out_m - out_y * across, y + out_y * out_m + out_x * across
        post_x, post_y = spot_toward(field.room, x, y, wished_x, wished_y)
        chosen, nearest = NO_ROW, math.inf
        for index in range(squad.headcount):
            row = squad.members[index]
            far = length(field.bodies[row].x - post_x, field.bodies[row].y - post_y)
            if far < nearest and is_spare(field, row):
                chosen, nearest = row, far
        if chosen == NO_ROW:
            return
        # Against one who has closed, it keeps to the line between them, and strikes from there.
        closed = length(enemy.x - x, enemy.y - y) <= play.screen_m + SAFE_M and squad.ward != NO_ROW
        give(
            field.orders[chosen],
            Ordered.SCREEN,
            post_x,
            post_y,
            1.0,
            KEEP_MOVING if closed else play.intercept_m,
        )
        field.orders[chosen].target = enemy.id
