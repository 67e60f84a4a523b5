"""The ambush: hidden on one side of a chokepoint, until the enemy comes through it."""

import math

from warhost.agents.minds import KEEP_MOVING, Ordered
from warhost.core.kernels import helper
from warhost.tactics.formations import room_beside
from warhost.tactics.ordering import Field, can_reach, give, role_of, spot_toward
from warhost.tactics.squads import Squad
from warhost.tactics.tables import Drill, Role, Waypoints
from warhost.terrain.lines import length

FARTHEST_TRAP_M = 40.0  # from the goal
BEARINGS = 8
BESIDE = math.radians(65)  # off the way out, and so out of sight of whoever is on their way in
FAN = math.radians(18)


@helper
def set_trap(field: Field, squad: Squad, chokepoints: Waypoints) -> None:
    """Choose the chokepoint nearest the goal, if any is near; once for each goal."""
    if squad.trap_for_x == squad.goal_x and squad.trap_for_y == squad.goal_y:
        return
    squad.trap_for_x, squad.trap_for_y, squad.trap_set = squad.goal_x, squad.goal_y, False
    nearest, narrowest = FARTHEST_TRAP_M, math.inf
    for choke in chokepoints:
        far = length(choke.x - squad.goal_x, choke.y - squad.goal_y)
        if far <= nearest and can_reach(field, squad.leader, choke.x, choke.y):
            nearest = far
            squad.trap_x, squad.trap_y, squad.trap_set = choke.x, choke.y, True
    x, y = squad.trap_x, squad.trap_y
    for bearing in range(BEARINGS if squad.trap_set else 0):
        out_x, out_y = (
            math.cos(math.pi * bearing / BEARINGS),
            math.sin(math.pi * bearing / BEARINGS),
        )
        width = room_beside(field.room, x, y, out_x, out_y, 1)
        width += room_beside(field.room, x, y, out_x, out_y, -1)
        if width < narrowest:
            ours = 1 if (squad.x - x) * out_x + (squad.y - y) * out_y >= 0 else -1
            narrowest, squad.trap_out_x, squad.trap_out_y = width, out_x * ours, out_y * ours
    # The way out starts where the walls fall away.
    for _ in range(int(FARTHEST_TRAP_M) if squad.trap_set else 0):
        out_x, out_y, x, y = squad.trap_out_x, squad.trap_out_y, squad.trap_x, squad.trap_y
        width = room_beside(field.room, x, y, out_x, out_y, 1)
        if width + room_beside(field.room, x, y, out_x, out_y, -1) > 2 * narrowest + 2:
            break
        squad.trap_x, squad.trap_y = spot_toward(field.room, x, y, x + out_x, y + out_y)


@helper
def lie_in_wait(
    field: Field, squad: Squad, drill: Drill, distance_m: float, slack_m: float
) -> None:
    """To both sides of the way out, the shooters further back. With no slack they lie still."""
    out = math.atan2(squad.trap_out_y, squad.trap_out_x)
    for index in range(squad.headcount):
        row, side, place = squad.members[index], 2 * (index % 2) - 1, index // 2
        # Once sprung, the front-liners close an arc across the way out.
        closes = slack_m > 0 and role_of(field, row) == Role.FRONT
        angle = out + side * (
            BESIDE - 2 * FAN * (place % 2) if closes else BESIDE + FAN * (place % 2)
        )
        metres = distance_m + drill.spacing_m * (
            place // 2 + 2 * (role_of(field, row) != Role.FRONT)
        )
        wished_x = squad.trap_x + metres * math.cos(angle)
        wished_y = squad.trap_y + metres * math.sin(angle)
        x, y = spot_toward(field.room, squad.trap_x, squad.trap_y, wished_x, wished_y)
        if slack_m > 0:
            give(field.orders[row], Ordered.FORM, x, y, 1.0, slack_m)
        else:
            give(field.orders[row], Ordered.AMBUSH, x, y, 1.0, KEEP_MOVING)
