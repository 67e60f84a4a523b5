"""Squads and their neighbours: merging, coming to each other's aid, and finding whom to escort."""

import math

from warhost.core.kernels import helper, inlined
from warhost.core.records import ByteTable
from warhost.tactics.ordering import Field, can_reach
from warhost.tactics.squads import MOST_MEMBERS, NO_SQUAD, Squad, Squads, Task
from warhost.tactics.tables import Drill, Drills
from warhost.terrain.lines import length
from warhost.world.bodies import NO_ROW, NOBODY, Bodies, Stance, State, living_row
from warhost.world.neighbours import Found, Grid, gather

FINDS_CHARGE_M = 60.0
FIT_TO_AID = 0.5  # its condition


@inlined
def _transfer(squads: Squads, bodies: Bodies, source: int, place: int, to: int) -> None:
    """Move a member to another squad. The last takes its place in the first."""
    giver, taker = squads[source], squads[to]
    row = giver.members[place]
    giver.headcount -= 1
    giver.members[place] = giver.members[giver.headcount]
    taker.members[taker.headcount], bodies[row].squad = row, to
    taker.headcount += 1
    giver.leader = NO_ROW if giver.leader == row else giver.leader


@inlined
def _is_own(squad: Squad, row: int) -> bool:
    return bool(squad.first_row <= row < squad.first_row + squad.own)


@helper
def send_guests_home(squads: Squads, bodies: Bodies, index: int, all_of_them: bool) -> None:
    """Those who joined it go back to their own squad when they die, or are needed no more."""
    squad = squads[index]
    for place in range(squad.headcount - 1, -1, -1):
        row = squad.members[place]
        if not _is_own(squad, row) and (all_of_them or bodies[row].state != State.ALIVE):
            low, high = 0, len(squads) - 1  # squads are in the order of their rows
            while low < high:
                middle = (low + high + 1) // 2
                low, high = (middle, high) if squads[middle].first_row <= row else (low, middle - 1)
            _transfer(squads, bodies, index, place, low)


@inlined
def _would_merge(squad: Squad, drill: Drill) -> bool:
    unhurried = not (squad.engaged or squad.reserve or squad.garrison or squad.controlled)
    return bool(unhurried and 0 < squad.alive < drill.merge_below * squad.own)


@helper
def merge(
    squads: Squads, drill: Drill, bodies: Bodies, grid: Grid, found: Found, index: int
) -> bool:
    """A remnant joins a like one that it meets, if that is no smaller. True if it has."""
    squad = squads[index]
    if not _would_merge(squad, drill):
        return False
    for each in range(gather(grid, squad.x, squad.y, drill.earshot_m / 2, found)):
        to = bodies[found.rows[each]].squad
        if to < 0 or to == index:
            continue
        host = squads[to]
        alike = host.faction == squad.faction and host.drill == squad.drill
        # A goal that its spawn gave it is not given up: only one bound on the same errand will do.
        on_errand = (
            squad.route_count + host.route_count > 0 or max(squad.escorts, host.escorts) >= 0
        )
        same_errand = (
            host.route_start == squad.route_start and host.route_count == squad.route_count
        )
        alike &= not on_errand or (same_errand and host.escorts == squad.escorts)
        fits = max(host.headcount, host.own) + host.alive + squad.alive <= MOST_MEMBERS
        if alike and fits and _would_merge(host, drill) and host.alive >= squad.alive:
            for place in range(squad.headcount - 1, -1, -1):
                if bodies[squad.members[place]].state == State.ALIVE:
                    _transfer(squads, bodies, index, place, to)
            host.alive += squad.alive
            return True
    return False


@helper
def ask_for_aid(
    squads: Squads,
    drills: Drills,
    field: Field,
    stances: ByteTable,
    grid: Grid,
    found: Found,
    index: int,
    within_m: float,
) -> None:
    squad, bodies = squads[index], field.bodies
    caller = bodies[squad.leader]
    for each in range(gather(grid, squad.x, squad.y, within_m, found)):
        if bodies[found.rows[each]].squad < 0:
            continue
        other = squads[bodies[found.rows[each]].squad]
        friend = stances[other.faction, squad.faction] == Stance.ALLY
        has_cause = stances[other.faction, squad.enemy_faction] == Stance.ENEMY
        tied = other.garrison or other.task in (Task.WITHDRAW, Task.ESCORT, Task.PROTECT)
        free = not (other.engaged or other.routed or tied) and other.aiding == NO_SQUAD
        fit = drills[other.drill].answers and other.strength > 0 and other.condition >= FIT_TO_AID
        if (
            friend
            and has_cause
            and free
            and fit
            and can_reach(field, found.rows[each], caller.x, caller.y)
        ):
            other.aiding = index


@helper
def follow_charge(
    squads: Squads, squad: Squad, bodies: Bodies, stances: ByteTable, grid: Grid, found: Found
) -> None:
    """An escort's goal is wherever its charge is. Having none, it takes the nearest."""
    row, nearest = living_row(bodies, squad.charge), math.inf
    for each in range(
        gather(grid, squad.x, squad.y, FINDS_CHARGE_M, found) if row == NO_ROW else 0
    ):
        other = bodies[found.rows[each]]
        friend = stances[squad.faction, other.faction] != Stance.ENEMY
        escorting = other.squad >= 0 and squads[other.squad].task == Task.ESCORT
        wanted = other.archetype == squad.escorts and not escorting
        if friend and wanted and length(other.x - squad.x, other.y - squad.y) < nearest:
            row, nearest = found.rows[each], length(other.x - squad.x, other.y - squad.y)
    squad.charge = NOBODY if row == NO_ROW else bodies[row].id
    if row != NO_ROW:
        squad.goal_x, squad.goal_y, squad.ward = bodies[row].x, bodies[row].y, row
