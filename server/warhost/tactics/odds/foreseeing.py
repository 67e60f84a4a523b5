"""Squads ask their network how they stand, unless the fight is unlike those it was trained on."""

import math
from enum import IntEnum
from typing import NamedTuple

from warhost.core.kernels import helper, routine
from warhost.core.records import Floats, FloatTable, Ints
from warhost.search.evaluation import lanchester_power
from warhost.tactics.odds.network import (
    MEASURES,
    MOST_FIGHTERS,
    Networks,
    Worths,
    correction,
)
from warhost.tactics.ordering import Field, is_steady
from warhost.tactics.scouting import find_foes
from warhost.tactics.squads import Squad, Squads
from warhost.tactics.staff import Staff
from warhost.world.bodies import Stance
from warhost.world.kinds import strength_of
from warhost.world.neighbours import gather

NO_NETWORK = -1


class Doubt(IntEnum):
    """Why a squad has gone by Lanchester's law instead."""

    UNASKED = 0
    NONE = 1
    PLAYER = 2
    STRANGER = 3
    CROWD = 4
    UNOPPOSED = 5


class Seer(NamedTuple):
    network_of: Ints  # by drill
    networks: Networks
    worths: Worths  # network after network
    measures: FloatTable  # this and the next two are scratch space, by side
    heads: Ints
    strengths: Floats


@helper
def _count_in(
    seer: Seer, field: Field, squad: Squad, network: int, side: int, row: int, first_player: int
) -> None:
    body = field.bodies[row]
    strength = strength_of(body, field.kinds)
    if strength <= 0 or not is_steady(body):
        return
    worth = seer.worths[network * len(field.kinds) + body.archetype]
    if row >= first_player:
        squad.doubt = Doubt.PLAYER.value
    elif not worth.known:
        squad.doubt, squad.stranger = Doubt.STRANGER.value, body.archetype
    seer.heads[side] += 1
    seer.strengths[side] += strength
    health = body.health / field.kinds[body.archetype].max_health
    for measure in range(MEASURES):
        seer.measures[side, measure] += worth.alive[measure] + health * worth.healthy[measure]


@routine
def foresee(seer: Seer, field: Field, staff: Staff, squads: Squads, due: Ints, count: int) -> None:
    for index in due[:count]:
        squad = squads[index]
        drill, network = staff.drills[squad.drill], seer.network_of[squad.drill]
        if network == NO_NETWORK or not squad.engaged:
            continue
        squad.foreseen, squad.doubt = 0, Doubt.NONE.value
        for side in range(2):
            seer.heads[side] = seer.strengths[side] = 0
            for measure in range(MEASURES):
                seer.measures[side, measure] = 0
        find_foes(field, squad, drill, staff.stances, staff.grid, staff.found)
        for foe in range(squad.foe_count):
            _count_in(seer, field, squad, network, 1, squad.foes[foe], staff.first_player)
        for near in range(gather(staff.grid, squad.x, squad.y, drill.earshot_m, staff.found)):
            row = staff.found.rows[near]
            if staff.stances[squad.faction, field.bodies[row].faction] == Stance.ALLY:
                _count_in(seer, field, squad, network, 0, row, staff.first_player)
        if seer.heads[0] == 0 or seer.heads[1] == 0:
            squad.doubt = Doubt.UNOPPOSED.value
        elif seer.heads[0] > MOST_FIGHTERS:
            squad.doubt = Doubt.CROWD.value
        if squad.doubt != Doubt.NONE:
            continue
        for side in range(2):
            for measure in range(MEASURES):
                seer.measures[side, measure] = math.log(seer.measures[side, measure])
        own = lanchester_power(seer.heads[0], seer.strengths[0])
        squad.by_law = own / lanchester_power(seer.heads[1], seer.strengths[1])
        squad.foreseen = squad.by_law * correction(seer.networks[network], seer.measures)
