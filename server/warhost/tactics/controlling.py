"""Squads under a script or a search, and the work budget that they share."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.agents.minds import FREE, KEEP_MOVING, Ordered
from warhost.core.kernels import routine
from warhost.core.records import Ints
from warhost.search.advising import ADVICE, Advices, Adviser
from warhost.search.controllers import SEARCHES
from warhost.search.model import SearchTables
from warhost.tactics.ordering import Field, apart, give, is_free, is_steady, spot_toward
from warhost.tactics.squads import MOST_MEMBERS, NO_PLAY, Squad, Squads
from warhost.tactics.tables import Leave, Plays
from warhost.world.bodies import NO_ROW, NOBODY, living_row
from warhost.world.shedding import NO_FAR_SEARCH, NO_SEARCH
from warhost.world.world import World

LEAST_WORK = 1000  # less is not worth starting a search with
CARRIES_ON = 2.0  # times as far as advised, since an NPC acts on an order only at its next think


class Fallback(IntEnum):
    NONE = 0
    NOT_REPRESENTED = 1
    NO_BUDGET = 2
    SHED = 3


class Control(NamedTuple):
    controller: str
    evaluation: str
    work: int | None
    script: str  # for when a search cannot be had
    objection: str | None  # why the model cannot represent the squad, if so


class Controllers:
    def __init__(
        self,
        world: World,
        field: Field,
        squads: Squads,
        plays: Plays,
        controls: Sequence[Control | None],
        tables: SearchTables,
    ) -> None:
        """`controls` has one for each squad."""
        self._world, self._field, self._squads = world, field, squads
        self._stays = np.append(plays["leave"] == Leave.STAY.value, True)  # the last is for NO_PLAY
        self._controls, self._adviser = controls, Adviser(world, tables)
        self._controlled = np.array([it is not None for it in controls])
        self._advice = np.zeros(MOST_MEMBERS, ADVICE)
        self._ours, self._theirs = np.zeros((2, MOST_MEMBERS), np.int32)

    def command(self, due: NDArray[np.int32]) -> None:
        """Those who face players go first, and then whoever has waited longest for a search."""
        squads, tick = self._squads, self._world.tick
        due = due[self._controlled[due] & squads["engaged"][due]]
        if not len(due):
            return
        due = due[self._stays[squads["play"][due]]]
        budget = self._world.tables.physics.search_budget
        for index in due[np.lexsort((squads["searched_tick"][due], squads["players"][due] == 0))]:
            squad, control = squads[index], self._controls[index]
            assert control is not None
            shed = self._world.shedding >= (NO_SEARCH if squad.players else NO_FAR_SEARCH)
            name, limit, squad.fallback = control.controller, 0, _fallback(control, budget, shed)
            if squad.fallback != Fallback.NONE:
                name = control.script
            elif name in SEARCHES:
                limit, squad.searched_tick = (
                    min(control.work or SEARCHES[name].usual_work, budget),
                    tick,
                )
            own, others = _line_up(self._field, squad, self._ours, self._theirs)
            ours, theirs = self._ours[:own], self._theirs[:others]
            work = self._adviser.advise(
                name, control.evaluation, ours, theirs, limit, tick, self._advice
            )
            budget -= work if limit else 0
            standing_in = squad.fallback != Fallback.NONE and squad.play != NO_PLAY
            (_pass_on_targets if standing_in else _pass_on)(self._field, ours, self._advice)

    def explain(self, index: int) -> dict[str, Any] | None:
        if (control := self._controls[index]) is None:
            return None
        fallback = self._squads[index].fallback
        because = {
            Fallback.NOT_REPRESENTED: f"the model cannot represent it: {control.objection}",
            Fallback.NO_BUDGET: "other squads have used up this tick's search budget",
            Fallback.SHED: "the shard is overloaded",
        }.get(fallback)
        using = control.script if because else control.controller
        return {"asked": control.controller, "using": using, "because": because}


def _fallback(control: Control, budget: int, shed: bool) -> Fallback:
    if control.controller not in SEARCHES:
        return Fallback.NONE
    if control.objection:
        return Fallback.NOT_REPRESENTED
    if shed:
        return Fallback.SHED
    return Fallback.NO_BUDGET if budget < LEAST_WORK else Fallback.NONE


@routine
def _line_up(field: Field, squad: Squad, ours: Ints, theirs: Ints) -> tuple[int, int]:
    """List who is to be advised, and against whom. Healers and lurkers keep their orders."""
    own = others = 0
    for index in range(squad.headcount):
        ours[own] = row = squad.members[index]
        heals = field.kinds[field.bodies[row].archetype].healing > 0
        own += (
            is_steady(field.bodies[row]) and not heals and field.orders[row].kind != Ordered.AMBUSH
        )
    for index in range(squad.foe_count):
        theirs[others] = squad.foes[index]
        others += not field.bodies[squad.foes[index]].retreating
    return own, others


@routine
def _pass_on(field: Field, ours: Ints, advice: Advices) -> None:
    for index in range(len(ours)):
        body, order, line = field.bodies[ours[index]], field.orders[ours[index]], advice[index]
        target = NO_ROW if line.target == NOBODY else living_row(field.bodies, line.target)
        if target == NO_ROW and not line.moves:
            continue
        enemy, dx, dy = field.bodies[target], line.x - body.x, line.y - body.y
        far = target != NO_ROW and apart(body, enemy) > field.kinds[body.archetype].reach
        if far and dx * (enemy.x - body.x) + dy * (enemy.y - body.y) >= 0:
            # The model knows no walls and walks in zigzags, so the way there is left to the NPC.
            give(order, Ordered.ENGAGE, enemy.x, enemy.y, 1.0, FREE)
        else:
            x, y = body.x + dx * CARRIES_ON, body.y + dy * CARRIES_ON
            x, y = spot_toward(field.room, body.x, body.y, x, y)
            give(order, Ordered.EVADE if line.moves else Ordered.FORM, x, y, 1.0, KEEP_MOVING)
        order.target = line.target


@routine
def _pass_on_targets(field: Field, ours: Ints, advice: Advices) -> None:
    """A script that stands in for a search only says whom to strike. The play says where to be."""
    for index in range(len(ours)):
        body, line = field.bodies[ours[index]], advice[index]
        target = NO_ROW if line.target == NOBODY else living_row(field.bodies, line.target)
        near = apart(body, field.bodies[target]) <= field.kinds[body.archetype].reach
        if target != NO_ROW and near and is_free(field, ours[index]):
            field.orders[ours[index]].target = line.target
