"""Plays the coarse model forward: armies march, wear each other down, and take sites."""

import math

from warhost.core.kernels import helper, inlined
from warhost.search.evaluation import lanchester_power
from warhost.strategy.foresight.board import (
    FREE,
    MOST_ORDERS,
    NO_ARMY,
    NO_MOVE,
    NO_PLACE,
    NO_WAY,
    NOBODY,
    US,
    Army,
    Board,
    Leg,
    Position,
)
from warhost.strategy.foresight.reflexes import choose_freely, is_near
from warhost.terrain.lines import length
from warhost.terrain.ways import NO_ZONE

STEP_S = 6.0
DWELL_S = 30.0  # the least that an order lasts
PACE = 0.8  # of its slowest member's speed, that an army keeps up
CONTACT_M, AT_M = 25.0, 12.0
DIRECT_M = 30.0  # from here on it makes straight for a place
EVEN_LOSS = 0.17  # the share of each side that falls in a step of an even fight
PINS_AT = 0.1  # of an army's power: a lesser enemy does not stop it
LAST_HEAD = 0.3
RETHINK_STEPS = 2


@inlined
def _walk(army: Army, x: float, y: float, most_m: float) -> float:
    """What is left of `most_m`."""
    gap = length(x - army.x, y - army.y)
    share = min(most_m / max(gap, 1e-3), 1.0)
    army.x, army.y = army.x + share * (x - army.x), army.y + share * (y - army.y)
    return float(most_m - gap)


@helper
def _march(
    board: Board, army: Army, x: float, y: float, zone: int, way: int, short_by: float
) -> bool:
    """True once it is there. It keeps to `way` for as long as that leads nearer."""
    gap = length(x - army.x, y - army.y)
    if gap <= max(short_by, AT_M) or army.speed == 0:
        return True
    left_m = 0.0 if army.pinned else PACE * STEP_S * army.speed
    army.marching |= army.side == US and not army.pinned
    while left_m > 0 and gap > max(short_by, DIRECT_M) and way != NO_WAY:
        onward = board.onward[way, army.zone]
        if onward == NO_ZONE or board.walks[way, army.zone] <= board.walks[way, zone]:
            break
        left_m = _walk(army, board.zones.spots[onward].x, board.zones.spots[onward].y, left_m)
        army.zone, gap = onward if left_m >= 0 else army.zone, length(x - army.x, y - army.y)
    if left_m > 0 and gap > short_by:
        _walk(army, x, y, min(left_m, gap - short_by))
        there = board.zones.zone_at[int(army.y), int(army.x)]
        army.zone = army.zone if there == NO_ZONE else there
    return bool(length(x - army.x, y - army.y) <= max(short_by + 1, AT_M))


@inlined
def _make_for(board: Board, position: Position, army: Army, place: int, short_by: float) -> bool:
    spot = board.places[place]
    if spot.quarry == NO_ARMY:
        return _march(board, army, spot.x, spot.y, spot.zone, spot.way, short_by)
    quarry = position.armies[spot.quarry]
    if quarry.heads == 0:
        return True
    _march(board, army, quarry.x, quarry.y, quarry.zone, spot.way, short_by)
    return bool(short_by > 0 and is_near(army, quarry.x, quarry.y, short_by + 1))


@inlined
def _carry_out(board: Board, position: Position, order: int) -> None:
    """A leg is done when all have done it. The order lapses once its site, if any, is theirs."""
    move, leg, armies = (
        board.moves[position.moves[order]],
        position.legs_done[order],
        position.armies,
    )
    first, done = NO_ARMY, True
    for index in range(board.terms[0].armies):
        army = armies[index]
        if army.order != order or army.heads == 0:
            continue
        first = index if first == NO_ARMY else first
        if leg == move.leg_count:
            done &= not army.pinned
        elif move.legs[leg] == Leg.GATHER:
            other = armies[first]
            done &= _march(board, army, other.x, other.y, other.zone, NO_WAY, CONTACT_M)
        else:
            done &= _make_for(board, position, army, move.place, move.short_by[leg])
    if first != NO_ARMY and leg < move.leg_count:
        position.legs_done[order] += done
        return
    if first != NO_ARMY and 0 <= move.place < board.terms[0].sites:
        is_theirs = position.owners[move.place] == 1 - armies[first].side
        done &= not (is_theirs and board.places[move.place].falls_after_s < math.inf)
    if first == NO_ARMY or (done and position.time_s >= position.until_s[order]):
        position.moves[order] = NO_MOVE


@inlined
def _fight(board: Board, position: Position) -> None:
    """Both sides lose the same power, so that the winner is left with what Lanchester says."""
    armies, count = position.armies, board.terms[0].armies
    for index in range(count):
        army = armies[index]
        own_heads, own_strength, own_force, heads, strength = 0.0, 0.0, 0.0, 0.0, 0.0
        for other in armies[: count if army.heads > 0 else 0]:
            if not is_near(army, other.x, other.y, CONTACT_M):
                continue
            force = other.heads * other.quality / (board.terms[0].caution if other.marching else 1)
            if other.side == army.side:
                own_heads += other.heads
                own_strength += other.heads * other.quality
                own_force += force
            else:
                heads, strength = heads + other.heads, strength + force
        army.own_heads, army.own_strength = own_heads, own_strength
        odds = 0.0
        if heads > 0:
            odds = lanchester_power(heads / own_heads, strength / own_force)
        army.pinned, army.loss = odds > PINS_AT, EVEN_LOSS * math.sqrt(odds)
    for army in armies[:count]:
        army.heads, army.marching = army.heads * (1 - army.loss), army.marching and army.pinned
        army.heads = army.heads if army.heads > LAST_HEAD else 0


@inlined
def _besiege(board: Board, position: Position) -> float:
    """Our lead in the worth of sites."""
    lead = 0.0
    for site in range(board.terms[0].sites):
        place, owner, overrun = board.places[site], position.owners[site], False
        if owner == NOBODY:
            continue
        for army in position.armies[: board.terms[0].armies]:
            takes = army.side != owner and army.heads > 0 and army.speed > 0 and not army.pinned
            overrun |= takes and is_near(army, place.x, place.y, AT_M)
        position.siege_s[site] = position.siege_s[site] + STEP_S if overrun else 0
        if position.siege_s[site] > place.falls_after_s + STEP_S:
            position.owners[site], position.siege_s[site] = 1 - owner, 0
        lead += place.worth if position.owners[site] == US else -place.worth
    return lead


@helper
def step(board: Board, position: Position) -> None:
    terms, rethinks = board.terms[0], int(position.time_s / STEP_S) % RETHINK_STEPS == 0
    for order in range(MOST_ORDERS):
        if position.moves[order] != NO_MOVE:
            _carry_out(board, position, order)
    for army in position.armies[: terms.armies]:
        if army.order != FREE or army.heads == 0 or army.speed == 0 or army.pinned:
            continue
        if rethinks:
            choose_freely(board, position, army, army.side != US and position.is_enemy_bold)
        if army.quarry != NO_ARMY:
            quarry = position.armies[army.quarry]
            _march(board, army, quarry.x, quarry.y, quarry.zone, NO_WAY, 0.0)
        elif army.bound_for != NO_PLACE:
            _make_for(board, position, army, army.bound_for, 0.0)
    _fight(board, position)
    position.lead = _besiege(board, position)
    position.time_s += STEP_S
    position.held += position.lead * STEP_S
    terms.work_left -= terms.armies


@helper
def play_out(board: Board, position: Position) -> float:
    """To the horizon, with each army left to itself when its order lapses. Our lead in strength."""
    terms = board.terms[0]
    while position.time_s < terms.horizon_s:
        for army in position.armies[: terms.armies]:
            if army.order != FREE and position.moves[army.order] == NO_MOVE:
                army.order = FREE
        step(board, position)
    terms.futures += 1
    # Half for the sites as they end, and half for the meantime, so that sooner is better.
    value = terms.site_worth * (position.lead + position.held / position.time_s) / 2
    for army in position.armies[: terms.armies]:
        value += army.heads * army.quality * (1 if army.side == US else -1)
    return float(value)
