"""The game tree that ABCD and UCTCD share. A move is an order for each free unit of a side.

When both sides are free, one's move is held back while the other chooses, and then both are made.
"""

from warhost.core.kernels import helper, inlined
from warhost.core.records import Bytes, ByteTable
from warhost.search.battle import FOREVER, MOST_UNITS, Battle, copy_battle, list_orders
from warhost.search.evaluation import PLAYOUT_ROUNDS, Evaluation, Query, value_of
from warhost.search.model import Model
from warhost.search.scripts import Script, follow, give_orders, play, roll

MOST_MOVES = 20  # from one node


@inlined
def plant(battle: Battle, root: Battle, side: int) -> None:
    """Copy a battle as a tree's root, where `side` chooses and cannot see the enemy's plans."""
    copy_battle(battle, root)
    root.chose_last, root.holding = 1 - side, False
    for each in range(2):
        follow(root, each, Script.NOK_AV)


@inlined
def chooser_of(battle: Battle) -> int:
    other = 1 - battle.chose_last
    return int(other if battle.free_at[other] == battle.now else battle.chose_last)


@inlined
def _is_same(move: Bytes, other: Bytes, units: int) -> bool:
    differences = 0
    for index in range(units):
        differences += move[index] != other[index]
    return differences == 0


@helper
def list_moves(model: Model, battle: Battle, query: Query, moves: ByteTable) -> int:
    """Fill lines of `moves`, and return how many: NOK-AV's, Kiting-AV's, and then variations.

    A variation changes one unit's order in NOK-AV's move. The units take turns at it, so that the
    few moves allowed are spread over all of them.
    """
    side = chooser_of(battle)
    units = battle.counts[side]
    for line in (1, 0):
        follow(battle, side, Script.KITING_AV if line else Script.NOK_AV)
        give_orders(model, battle, side)
        for index in range(units):
            unit = battle.units[side, index]
            moves[line, index] = unit.order if unit.free_at == battle.now else 0
            query.work += unit.free_at == battle.now
    scripted = count = 1 if _is_same(moves[0], moves[1], units) else 2
    first, lap, more = roll(battle, side, 2 * MOST_UNITS, units), 0, True
    while more:
        more = False
        for turn in range(units):
            index = (first + turn) % units
            unit = battle.units[side, index]
            if unit.free_at != battle.now or count == MOST_MOVES:
                continue
            choices = list_orders(model, battle, side, unit)
            query.work += 1
            if lap < choices:
                for each in range(units):
                    moves[count, each] = moves[0, each]
                pick = (roll(battle, side, unit.place, choices) + lap) % choices
                moves[count, index], more = battle.legal[pick], True
                known = _is_same(moves[count], moves[0], units)
                count += not (known or _is_same(moves[count], moves[scripted - 1], units))
        lap += 1
    return count


@inlined
def adopt_move(battle: Battle, side: int, move: Bytes) -> None:
    for index in range(battle.counts[side]):
        unit = battle.units[side, index]
        unit.script = Script.SEARCHED if unit.free_at == battle.now else Script.NOK_AV
        unit.order = move[index]


@helper
def make_move(model: Model, battle: Battle, query: Query, move: Bytes) -> None:
    side = chooser_of(battle)
    adopt_move(battle, side, move)
    battle.chose_last = side
    battle.holding = not battle.holding and battle.free_at[1 - side] == battle.now
    if not battle.holding:
        query.work += play(model, battle, FOREVER, battle.rounds + 1)


@helper
def leaf_value(model: Model, battle: Battle, query: Query) -> float:
    """This uses the battle up. NOK-AV answers a move that is still held back."""
    rounds = PLAYOUT_ROUNDS if query.evaluation == Evaluation.PLAYOUT else int(battle.holding)
    query.work += play(model, battle, FOREVER, battle.rounds + rounds)
    return value_of(model, battle, query)
