"""What an army in the coarse model does with no order: the best that it can see at a glance."""

import math

from warhost.core.kernels import helper, inlined
from warhost.search.evaluation import lanchester_power
from warhost.strategy.foresight.board import FREE, NO_PLACE, NOBODY, Army, Board, Position

THREATENS_M = 50.0
ATTACKS_AT, DEFENDS_AT = 1.3, 1.0  # times the power that it would meet
DEFENDING_COUNTS = 2.0
NEAR_M = 40.0  # added to each walk, so that worth counts beside nearness


@inlined
def is_near(army: Army, x: float, y: float, within_m: float) -> bool:
    return bool((army.x - x) ** 2 + (army.y - y) ** 2 <= within_m * within_m)


@helper
def choose_freely(board: Board, position: Position) -> None:
    """It takes or saves a site where it would win. Failing that it falls back on a safe one."""
    terms, threats = board.terms[0], board.threats
    for site in range(terms.sites):
        for side in range(2):
            place, heads, strength = board.places[site], 0.0, 0.0
            for army in position.armies[: terms.armies]:
                if army.side != side and is_near(army, place.x, place.y, THREATENS_M):
                    heads, strength = heads + army.heads, strength + army.heads * army.quality
            threats[side, site] = lanchester_power(heads, strength) if heads > 0 else 0
    for army in position.armies[: terms.armies]:
        if army.order != FREE or army.heads == 0 or army.speed == 0:
            continue
        power = lanchester_power(army.own_heads, army.own_strength)
        army.bound_for, best = NO_PLACE, 0.0
        for site in range(terms.sites):
            place, owner, threat = (
                board.places[site],
                position.owners[site],
                threats[army.side, site],
            )
            if owner == army.side:
                urge = DEFENDING_COUNTS * place.worth if threat > 0 else 1e-3
                urge *= power > DEFENDS_AT * threat
            else:
                takes = owner != NOBODY and place.falls_after_s < math.inf
                urge = place.worth * (takes and power > ATTACKS_AT * threat)
            urge /= NEAR_M + board.walks[place.way, army.zone]
            if urge > best:
                army.bound_for, best = site, urge
