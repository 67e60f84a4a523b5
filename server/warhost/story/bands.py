"""Following each squad, herd and named creature, and noticing when one is seen at something new."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, kernel
from warhost.core.records import Bytes, ByteTable, Floats, Ints, record
from warhost.core.schema import TICKS_PER_S
from warhost.story.tales import NO_BAND
from warhost.strategy.ledger import NO_SITE
from warhost.strategy.sites import Holdings
from warhost.tactics.squads import Squads, Task
from warhost.terrain.lines import is_clear, length
from warhost.world.bodies import NO_ROW, Bodies, Stance, State, living_row
from warhost.world.events import NO_FACTION, Happened, Log
from warhost.world.fighters import Fighters
from warhost.world.kinds import Kinds
from warhost.world.neighbours import Found, Grid, gather
from warhost.world.population import Lives

LOOK_TICKS = 2 * TICKS_PER_S  # between two looks at one band
RAID_TICKS = 15 * TICKS_PER_S  # for which a killing makes it a raider
REFRESH_TICKS = 60 * TICKS_PER_S  # after which a band that has not changed is noted again
MOVED_M = 30
NEAR_HOME_M = 25
SIEGE_LINES_M = 10  # beyond a site's radius
STRIDE_M = 2  # that a body may have come since the grid was sorted


class Doing(IntEnum):
    ABSENT = 0
    AT_HOME = 1
    MARCHING = 2
    HALTED = 3
    FIGHTING = 4
    BESIEGING = 5
    ROUTED = 6
    RAIDING = 7
    FALLEN = 8


BAND = record(
    spawn=np.int32,
    first_row=np.int32,
    stop_row=np.int32,
    faction=np.int32,
    origin_x=np.float32,
    origin_y=np.float32,
    # As of the latest look.
    doing=np.int32,
    anchor=np.int32,  # the row of the member who marks its place
    x=np.float32,
    y=np.float32,
    enemy=np.int32,  # a faction
    site=np.int32,  # that it besieges
    fell_tick=np.int64,
    raid_tick=np.int64,
    prey=np.int32,  # this and the next are of its latest unarmed victim
    prey_faction=np.int32,
    # As it was last seen.
    noted=np.int32,
    noted_tick=np.int64,
    noted_x=np.float32,
    noted_y=np.float32,
    halt_x=np.float32,
    halt_y=np.float32,
    has_halted=np.bool_,  # since it left home
    scattered=np.bool_,
)

Band = Annotated[Any, BAND]
Bands = Annotated[NDArray[Any], BAND]  # the squads come first, in their own order


class Country(NamedTuple):
    """What a look takes in."""

    bodies: Bodies
    kinds: Kinds
    fighters: Fighters
    lives: Lives
    squads: Squads
    holdings: Holdings
    stances: ByteTable
    sight_room: ByteTable
    grid: Grid
    found: Found
    sights: Floats  # by archetype
    furthest_sight: float
    loose_bands: Ints  # by row, for those in no squad
    audiences: Ints  # the factions that have givers


@inlined
def band_of(country: Country, row: int) -> int:
    squad = country.bodies[row].squad
    return int(squad if squad >= 0 else country.loose_bands[row])


@kernel
def find_witnesses(country: Country, x: float, y: float, saw: Bytes) -> bool:
    """Mark by faction those who see a spot and have a giver to tell. False if there are none."""
    found, anyone = country.found, False
    for faction in range(len(saw)):
        saw[faction] = False
    for index in range(gather(country.grid, x, y, country.furthest_sight, found)):
        body = country.bodies[found.rows[index]]
        if saw[body.faction] or body.state != State.ALIVE:
            continue
        heeded = False
        for audience in country.audiences:
            heeded |= country.stances[audience, body.faction] == Stance.ALLY
        near = heeded and length(body.x - x, body.y - y) <= country.sights[body.archetype]
        if near and is_clear(country.sight_room, body.x, body.y, x, y):
            saw[body.faction] = anyone = True
    return anyone


@inlined
def _is_routed(country: Country, row: int) -> bool:
    squad = country.bodies[row].squad
    return bool(squad >= 0 and country.squads[squad].routed)


@kernel
def find_host(country: Country, band: Band, within_m: float, rows: Ints, bands: Ints) -> int:
    """List the living of its faction's bands who stand near a band, and count them.

    Those who are routed are counted apart from those who are not.
    """
    count, routed = 0, _is_routed(country, band.anchor)
    for index in range(gather(country.grid, band.x, band.y, within_m + STRIDE_M, country.found)):
        row = country.found.rows[index]
        body = country.bodies[row]
        rows[count], bands[count] = row, band_of(country, row)
        count += (
            body.faction == band.faction
            and body.state == State.ALIVE
            and bands[count] != NO_BAND
            and _is_routed(country, row) == routed
            and length(body.x - band.x, body.y - band.y) <= within_m
        )
    return count


@helper
def _anchor_of(country: Country, bands: Bands, index: int) -> int:
    """Its leader, or else its first living member."""
    if index >= len(country.squads):
        for row in range(bands[index].first_row, bands[index].stop_row):
            if country.bodies[row].state == State.ALIVE:
                return row
        return NO_ROW
    squad = country.squads[index]
    if squad.leader != NO_ROW and country.bodies[squad.leader].state == State.ALIVE:
        return int(squad.leader)
    for member in range(squad.headcount):
        if country.bodies[squad.members[member]].state == State.ALIVE:
            return int(squad.members[member])
    return NO_ROW


@inlined
def _read_deaths(country: Country, bands: Bands, log: Log, tick: int) -> None:
    for event in log.events[: log.used[0]]:
        if event.kind != Happened.DIED:
            continue
        victim, own = country.bodies[event.subject], band_of(country, event.subject)
        if own != NO_BAND and _anchor_of(country, bands, own) == NO_ROW:
            band, slain = bands[own], event.other != NO_ROW
            band.doing, band.fell_tick, band.x, band.y = Doing.FALLEN, tick, event.x, event.y
            band.enemy = country.bodies[event.other].faction if slain else NO_FACTION
            band.site = NO_SITE
        kind = country.kinds[victim.archetype]
        killers = NO_BAND if event.other == NO_ROW else band_of(country, event.other)
        if killers != NO_BAND and kind.output == 0 and kind.speed > 0:
            band = bands[killers]
            band.raid_tick, band.prey, band.prey_faction = tick, victim.archetype, victim.faction


@inlined
def _site_before(country: Country, band: Band) -> int:
    for index in range(len(country.holdings)):
        site = country.holdings[index]
        hostile = site.attacked and country.stances[band.faction, site.owner] == Stance.ENEMY
        if hostile and length(site.x - band.x, site.y - band.y) <= site.radius + SIEGE_LINES_M:
            return index
    return NO_SITE


@inlined
def _look_at(country: Country, bands: Bands, index: int, tick: int) -> int:
    """Bring a band up to date, and return what it is doing."""
    band = bands[index]
    band.anchor, band.site, band.enemy = _anchor_of(country, bands, index), NO_SITE, NO_FACTION
    if band.anchor == NO_ROW:
        band.noted, band.has_halted, band.scattered = Doing.ABSENT, False, False
        return Doing.ABSENT.value
    body, life = country.bodies[band.anchor], country.lives[band.anchor]
    band.x, band.y = body.x, body.y
    moving = length(body.x - life.home_x, body.y - life.home_y) > NEAR_HOME_M
    if index < len(country.squads):
        squad = country.squads[index]
        if squad.routed:
            band.enemy = squad.enemy_faction
            return Doing.ROUTED.value
        moving = not squad.arrived or (squad.task == Task.PATROL and squad.route_count > 1)
        band.enemy = squad.enemy_faction if squad.engaged else NO_FACTION
    else:
        target = living_row(country.bodies, country.fighters[band.anchor].target)
        theirs = band.faction if target == NO_ROW else country.bodies[target].faction
        band.enemy = theirs if country.stances[band.faction, theirs] == Stance.ENEMY else NO_FACTION
    if band.enemy != NO_FACTION or not moving:
        band.site = _site_before(country, band)
    if tick - band.raid_tick <= RAID_TICKS:
        band.enemy = band.prey_faction
        return Doing.RAIDING.value
    if band.site != NO_SITE:
        band.enemy = country.holdings[band.site].owner
        return Doing.BESIEGING.value
    if band.enemy != NO_FACTION:
        return Doing.FIGHTING.value
    if length(body.x - band.origin_x, body.y - band.origin_y) <= NEAR_HOME_M:
        return Doing.AT_HOME.value
    return Doing.MARCHING.value if moving else Doing.HALTED.value


@kernel
def look(country: Country, bands: Bands, log: Log, saw: Bytes, changed: Ints, tick: int) -> int:
    """List in `changed` the bands whose turn it is, if someone sees them at something new."""
    _read_deaths(country, bands, log, tick)
    count = 0
    for index in range(len(bands)):
        band = bands[index]
        if band.fell_tick != tick:
            if (tick + index) % LOOK_TICKS and band.raid_tick != tick:
                continue
            band.doing = _look_at(country, bands, index, tick)
        moved = length(band.x - band.noted_x, band.y - band.noted_y) > MOVED_M
        stale = tick - band.noted_tick >= REFRESH_TICKS
        abroad = band.doing != Doing.ABSENT and band.doing != Doing.AT_HOME
        fresh = band.doing != band.noted or (abroad and (moved or stale))
        if fresh and find_witnesses(country, band.x, band.y, saw):
            changed[count] = index
            count += 1
    return count
