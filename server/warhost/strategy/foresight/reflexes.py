"""What an army in the coarse model does with no order: the best that it can see at a glance."""

import math

from warhost.core.kernels import helper, inlined
from warhost.search.evaluation import lanchester_power
from warhost.strategy.foresight.board import NO_ARMY, NO_PLACE, NOBODY, Army, Board, Position
from warhost.terrain.lines import length

THREATENS_M = 50.0  # an enemy so near a site, or the way to it, will be met
ATTACKS_AT, BOLDLY_AT = 1.3, 0.9  # times the power that it would meet
DEFENDING_COUNTS, RESTING_COUNTS = 2.0, 1e-3
NEAR_M = 40.0  # added to each walk, so that worth counts beside nearness


@inlined
def is_near(army: Army, x: float, y: float, within_m: float) -> bool:
    return bool((army.x - x) ** 2 + (army.y - y) ** 2 <= within_m * within_m)


@inlined
def _opposition(board: Board, position: Position, army: Army, way: int) -> tuple[float, bool]:
    """The power that it would meet in going to a site, and whether any of that is there."""
    walk_m, heads, strength, is_there = board.walks[way, army.zone], 0.0, 0.0, False
    for other in position.armies[: board.terms[0].armies]:
        if other.side == army.side or other.heads == 0:
            continue
        their_walk_m = board.walks[way, other.zone]
        detour_m = length(other.x - army.x, other.y - army.y) + their_walk_m - walk_m
        if their_walk_m < THREATENS_M or (their_walk_m < walk_m and detour_m < THREATENS_M):
            heads, strength = heads + other.heads, strength + other.heads * other.quality
            is_there |= their_walk_m < THREATENS_M
    return lanchester_power(heads, strength) if heads > 0 else 0.0, is_there


@helper
def choose_freely(board: Board, position: Position, army: Army, is_bold: bool) -> None:
    """It falls on a weaker army nearby, or saves a site, or if bold takes one, or else rests."""
    terms, power = board.terms[0], lanchester_power(army.own_heads, army.own_strength)
    army.bound_for, army.quarry, best = NO_PLACE, NO_ARMY, 0.0
    margin = BOLDLY_AT if is_bold else ATTACKS_AT
    for index in range(terms.armies):
        other = position.armies[index]
        is_prey = other.side != army.side and other.heads > 0
        is_prey &= is_near(army, other.x, other.y, THREATENS_M)
        if is_prey and power > margin * lanchester_power(other.own_heads, other.own_strength):
            army.quarry = index
            return
    for site in range(terms.sites):
        place, owner = board.places[site], position.owners[site]
        is_open = is_bold and owner != NOBODY and place.falls_after_s < math.inf
        if owner != army.side and not is_open:
            continue
        opposition, is_there = _opposition(board, position, army, place.way)
        urge = place.worth * (power > margin * opposition)
        if owner == army.side:
            urge = urge * DEFENDING_COUNTS if is_there else RESTING_COUNTS * (power > opposition)
        urge /= NEAR_M + board.walks[place.way, army.zone]
        if urge > best:
            army.bound_for, best = site, urge
