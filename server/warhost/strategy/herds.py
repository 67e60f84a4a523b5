"""How a herd weighs the spots that it could make its home."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.agents.minds import Minds
from warhost.core.kernels import inlined, routine
from warhost.core.records import Bytes, Floats, FloatTable, Ints, record
from warhost.core.schema import TICK_S
from warhost.rules.dice import Purpose
from warhost.rules.facts import Facts, include
from warhost.rules.machine import bounded, evaluate
from warhost.rules.picking import pick, roll_for
from warhost.rules.program import COLUMNS, Rulebook
from warhost.terrain.lines import length
from warhost.terrain.vicinities import Vicinities, list_around
from warhost.world.areas import Areas, is_within
from warhost.world.bodies import Bodies, State
from warhost.world.kinds import Kinds
from warhost.world.land import ZONE_FACT_COUNT, Land, ZoneFact, read_zones

MOST_WEIGHED = 512  # zones, of those within reach
HOME, ORIGIN, FIRST_ELSEWHERE = 0, 1, 2  # among the spots

HAUNT = record(x=np.float32, y=np.float32, since_tick=np.int64, first_row=np.int32)
HERD = record(
    stop_row=np.int32,
    origin_x=np.float32,
    origin_y=np.float32,
    reach_m=np.float32,
    range_m=np.float32,
    program=np.int32,
    shuns_safety=np.bool_,  # it hunts players, and so keeps out of their safe areas
)
SPOT = record(x=np.float32, y=np.float32, walk_m=np.float32)

Haunt = Annotated[Any, HAUNT]
Herd = Annotated[Any, HERD]


class HerdFact(Facts):
    include(vars(), ZoneFact)
    INSIDE = "true/false", "The spot is within this place", "place"
    DISTANCE = "m", "The walk to the spot from its home"
    ORIGIN_DISTANCE = "m", "From where it first spawned"
    IS_CURRENT = "true/false", "The spot is its home"
    STRAYED = "m", "From where it first spawned to its home"
    STAY_TIME = "s", "Since it last moved its home"
    ALIVE = "0..1", "The share of its members that are alive"
    HEALTH = "0..1", "Their mean health, the dead counting as 0"
    IN_FIGHT = "true/false", "One of them is in a fight"
    STRAGGLING = "m", "From its home to its furthest living member"
    STAT = "number", "This stat of its first archetype", "stat"


class Wilds(NamedTuple):
    herds: Annotated[NDArray[Any], HERD]
    haunts: Annotated[NDArray[Any], HAUNT]
    bodies: Bodies
    minds: Minds
    kinds: Kinds
    stats: FloatTable
    land: Land
    areas: Areas
    safe: Bytes  # by zone
    vicinities: Vicinities
    book: Rulebook
    seed: int
    sheet: FloatTable  # this and the rest are scratch space
    spots: Annotated[NDArray[Any], SPOT]
    zones: Ints  # by spot, as is the next
    weights: Floats


@inlined
def _set_spot(wilds: Wilds, index: int, x: float, y: float, walk_m: float) -> None:
    spot = wilds.spots[index]
    spot.x, spot.y, spot.walk_m = x, y, walk_m
    wilds.zones[index] = wilds.vicinities.zones.zone_at[int(y), int(x)]


@inlined
def _list_spots(wilds: Wilds, herd: Herd, haunt: Haunt) -> int:
    """Its home, where it first spawned if that is within reach, and a spread of the rest."""
    zones, near, allowed = wilds.vicinities.zones, wilds.vicinities.listed, 0
    _set_spot(wilds, HOME, haunt.x, haunt.y, 0.0)
    _set_spot(wilds, ORIGIN, haunt.x, haunt.y, 0.0)
    here, origin = wilds.zones[HOME], zones.zone_at[int(herd.origin_y), int(herd.origin_x)]
    for index in range(list_around(wilds.vicinities, here, herd.reach_m)):
        zone, walk_m = near[index].zone, near[index].metres
        if zone == origin:
            _set_spot(wilds, ORIGIN, herd.origin_x, herd.origin_y, walk_m)
        far_m = length(zones.spots[zone].x - herd.origin_x, zones.spots[zone].y - herd.origin_y)
        barred = zone == here or (herd.shuns_safety and wilds.safe[zone] != 0)
        near[allowed].zone, near[allowed].metres = zone, walk_m
        allowed += far_m <= herd.range_m and not barred
    count = FIRST_ELSEWHERE
    for index in range(0, allowed, max(-(-allowed // MOST_WEIGHED), 1)):
        middle = zones.spots[near[index].zone]
        _set_spot(wilds, count, middle.x, middle.y, near[index].metres)
        count += 1
    return count


@inlined
def _spot_fact(wilds: Wilds, herd: Herd, fact: int, argument: int, index: int) -> float:
    spot = wilds.spots[index]
    if fact == HerdFact.INSIDE:
        return is_within(wilds.areas, spot.x, spot.y, argument)
    if fact == HerdFact.DISTANCE:
        return float(spot.walk_m)
    if fact == HerdFact.ORIGIN_DISTANCE:
        return length(spot.x - herd.origin_x, spot.y - herd.origin_y)
    return index == HOME


@inlined
def _herd_fact(
    wilds: Wilds, herd: Herd, haunt: Haunt, fact: int, argument: int, tick: int
) -> float:
    if fact == HerdFact.STRAYED:
        return length(haunt.x - herd.origin_x, haunt.y - herd.origin_y)
    if fact == HerdFact.STAY_TIME:
        return float(tick - haunt.since_tick) * TICK_S
    if fact == HerdFact.STAT:
        return float(wilds.stats[wilds.bodies[haunt.first_row].archetype, argument])
    alive = health = fighting = furthest_m = 0.0
    for row in range(haunt.first_row, herd.stop_row):
        body = wilds.bodies[row]
        if body.state == State.ALIVE:
            alive, health = alive + 1, health + body.health / wilds.kinds[body.archetype].max_health
            fighting += wilds.minds[row].fighting
            furthest_m = max(furthest_m, length(body.x - haunt.x, body.y - haunt.y))
    if fact == HerdFact.IN_FIGHT:
        return fighting > 0
    if fact == HerdFact.STRAGGLING:
        return furthest_m
    return float((alive if fact == HerdFact.ALIVE else health) / (herd.stop_row - haunt.first_row))


@routine
def choose_home(wilds: Wilds, index: int, tick: int) -> int:
    """The best of `spots`, which it fills."""
    herd, haunt, book, sheet = wilds.herds[index], wilds.haunts[index], wilds.book, wilds.sheet
    program, count = book.programs[herd.program], _list_spots(wilds, herd, haunt)
    faction = wilds.bodies[haunt.first_row].faction
    for start in range(0, count, COLUMNS):
        zones = wilds.zones[start : min(start + COLUMNS, count)]
        for slot in range(program.fact_count):
            wanted, line = book.facts[program.facts_start + slot], sheet[slot]
            fact, argument = wanted.fact, wanted.argument
            if fact < ZONE_FACT_COUNT:
                read_zones(wilds.land, fact, argument, faction, zones, line)
            elif fact < HerdFact.STRAYED:
                for column in range(len(zones)):
                    line[column] = _spot_fact(wilds, herd, fact, argument, start + column)
            else:
                value = bounded(_herd_fact(wilds, herd, haunt, fact, argument, tick))
                for column in range(len(zones)):
                    line[column] = value
        evaluate(program, book.code, sheet, len(zones))
        for column in range(len(zones)):
            wilds.weights[start + column] = sheet[program.weights_slot, column]
    roll = roll_for(program, wilds.seed, haunt.first_row, index, Purpose.PLACE.value, tick)
    return max(pick(wilds.weights[:count], program.pick, roll), HOME)
