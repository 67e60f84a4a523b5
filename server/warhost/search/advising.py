"""Live bodies into the forward model, and a controller's choice back out as advice."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, routine
from warhost.core.records import Ints, record
from warhost.search.battle import (
    MOST_UNITS,
    STEP,
    WAIT,
    WAYS,
    Battle,
    Unit,
    carry_out,
    clear_field,
    enlist,
    is_over,
    step_length,
)
from warhost.search.controllers import SCRIPTS, Searcher
from warhost.search.evaluation import Sandbox
from warhost.search.model import LONGEST_TICKS, PIXELS_PER_M, Model, SearchTables
from warhost.search.scripts import NO_TARGET, Script, best_target, give_orders, nearest_enemy
from warhost.world.bodies import GENERATION, NOBODY, Bodies, State
from warhost.world.fighters import Cooldowns, Fighters
from warhost.world.kinds import NO_SLOT
from warhost.world.world import World

ADVICE_TICKS = 5  # how long advice is good for
OURS, THEIRS = 0, 1
# Positions are rounded. Without this, a body could wait for ever just out of its real range.
REACH_MARGIN = 2  # pixels

ADVICE = record(
    target=np.int64,  # the id to attack whenever it is in range, or NOBODY
    x=np.float32,  # where to go; where it stands, unless it `moves`
    y=np.float32,
    moves=np.bool_,
    script=np.uint8,  # a Script
)

Advices = Annotated[NDArray[Any], ADVICE]


class Live(NamedTuple):
    box: Sandbox
    bodies: Bodies
    fighters: Fighters
    cooldowns: Cooldowns
    width: int  # this and the next are pixels
    height: int
    seed: int


class Adviser:
    """It keeps nothing from one call to the next, so one serves all of a world's squads."""

    def __init__(self, world: World, tables: SearchTables) -> None:
        self._searcher = Searcher(tables.model)
        height, width = (cells * PIXELS_PER_M for cells in world.tables.terrain.cost.shape)
        people, box = world.people, self._searcher.box
        self._live = Live(
            box, people.bodies, people.fighters, people.cooldowns, width, height, world.seed
        )

    def advise(
        self,
        controller: str,
        evaluation: str,
        ours: Ints,
        theirs: Ints,
        work_limit: int,
        tick: int,
        advice: Advices,
    ) -> int:
        """Fill `advice[i]` for the body in row `ours[i]`, and return the work spent.

        Enemies after the first 64 are left out, as are the dead and our own unarmed. A script
        ignores `evaluation` and `work_limit`.
        """
        if len(ours) > min(len(advice), MOST_UNITS):
            raise ValueError(f"each body needs a line of advice, and {MOST_UNITS} is the most")
        ours, theirs = np.ascontiguousarray(ours, np.int32), np.ascontiguousarray(theirs, np.int32)
        script, work = SCRIPTS.get(controller, SCRIPTS["nok_av"]), 0
        if not _load(self._live, ours, theirs, script, tick, advice):
            return 0
        if controller not in SCRIPTS:
            work = self._searcher.search(controller, evaluation, OURS, work_limit)
        return work + _rehearse(self._live, ours, theirs, advice)


@inlined
def _enlist_body(live: Live, side: int, row: int, place: int, script: int, tick: int) -> None:
    body, model = live.bodies[row], live.box.model
    kind = model.types[body.archetype]
    if body.state != State.ALIVE or (side == OURS and kind.slot == NO_SLOT):
        return
    x, y = round(body.x * PIXELS_PER_M), round(body.y * PIXELS_PER_M)
    unit = enlist(model, live.box.battles[0], side, body.archetype, x, y)
    unit.place, unit.script, unit.health = place, script, body.health
    if kind.slot != NO_SLOT:
        ready = max(live.cooldowns[kind.slot, row], live.fighters[row].busy_until)
        unit.ready_at = min(max(ready - tick, 0), LONGEST_TICKS)
    if side == OURS:
        unit.reach_squared = max(kind.reach - REACH_MARGIN, 0) ** 2


@routine
def _load(live: Live, ours: Ints, theirs: Ints, script: int, tick: int, advice: Advices) -> bool:
    """Set up the battle, and advise everyone to stand by. False if a side has nobody in it."""
    battle = live.box.battles[0]
    moment = tick * GENERATION + (ours[0] if len(ours) else 0)
    clear_field(battle, live.width, live.height, live.seed + moment)
    for place in range(len(ours)):
        body, line = live.bodies[ours[place]], advice[place]
        line.target, line.x, line.y, line.moves, line.script = NOBODY, body.x, body.y, False, script
        _enlist_body(live, OURS, ours[place], place, script, tick)
    for place in range(min(len(theirs), MOST_UNITS)):
        _enlist_body(live, THEIRS, theirs[place], place, Script.NOK_AV, tick)
    return not is_over(battle)


@inlined
def _likely_target(battle: Battle, unit: Unit) -> Unit:
    """For a unit with no attack in the rehearsal, in case it gets the chance of one."""
    index = best_target(battle, OURS, unit, Script.ATTACK_VALUE)
    return nearest_enemy(battle, OURS, unit) if index == NO_TARGET else battle.units[THEIRS, index]


@inlined
def _add_step(model: Model, battle: Battle, unit: Unit, advice: Advices) -> None:
    metres = step_length(model.types[unit.archetype], unit, battle.now) / PIXELS_PER_M
    advice[unit.place].x += WAYS[unit.order - STEP][0] * metres
    advice[unit.place].y += WAYS[unit.order - STEP][1] * metres


@routine
def _rehearse(live: Live, ours: Ints, theirs: Ints, advice: Advices) -> int:
    """Play the next moment out. Each unit's advice is its first target and the sum of its steps."""
    model, battle, work = live.box.model, live.box.battles[0], 0
    for index in range(battle.counts[OURS]):
        unit = battle.units[OURS, index]
        advice[unit.place].script = unit.script
        if unit.script != Script.RANDOM:
            advice[unit.place].target = live.bodies[theirs[_likely_target(battle, unit).place]].id
    attacked = 0  # a bit for each place
    while battle.now < ADVICE_TICKS and not is_over(battle):
        for side in range(2):
            give_orders(model, battle, side)
        for index in range(battle.counts[OURS]):
            unit = battle.units[OURS, index]
            if unit.free_at != battle.now or unit.order == WAIT:
                continue
            if unit.order >= STEP:
                _add_step(model, battle, unit, advice)
            elif not attacked >> int(unit.place) & 1:
                attacked |= 1 << int(unit.place)
                target = battle.units[THEIRS, unit.order]
                advice[unit.place].target = live.bodies[theirs[target.place]].id
        work += carry_out(model, battle)
    for place in range(len(ours)):
        body, line = live.bodies[ours[place]], advice[place]
        line.moves = (abs(line.x - body.x) + abs(line.y - body.y)) * PIXELS_PER_M > 0.5
    return work
