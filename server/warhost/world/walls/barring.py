"""What a standing section stops: steps, whoever or whatever drives them, and blows."""

from warhost.core.kernels import inlined, routine
from warhost.terrain.lines import length
from warhost.world.abilities import Aim
from warhost.world.areas import keeps_the_peace
from warhost.world.blows import Field, land
from warhost.world.bodies import NO_ROW, NOBODY, State, living_row, row_of
from warhost.world.combat import LANDING, Volley
from warhost.world.events import Log
from warhost.world.fighters import Blow, aim
from warhost.world.kinds import NO_SLOT
from warhost.world.motors import Mode, stride_of
from warhost.world.movement import Jostlers
from warhost.world.population import Population
from warhost.world.walls.crossing import Detours
from warhost.world.walls.layout import NO_SECTION
from warhost.world.walls.ramparts import (
    Doing,
    Ramparts,
    is_hostile,
    is_open_to,
    screen_of,
    stands,
)


@inlined
def _barrier(people: Population, walls: Ramparts, row: int, x: float, y: float) -> int:
    """The section that keeps a body off a spot, or NO_SECTION."""
    (height, width), crossing = walls.section_at.shape, walls.crossings[row]
    index = walls.section_at[int(y), int(x)] if 0 <= x < width and 0 <= y < height else NO_SECTION
    if index == NO_SECTION or not stands(walls, people.bodies, index):
        return NO_SECTION
    body, is_its_way = people.bodies[row], crossing.section == index
    if is_its_way and crossing.doing == Doing.CLIMBING:
        return NO_SECTION
    # A gate is opened for those who ask, so that no crush tips a defender out of it.
    asks = (is_its_way and crossing.doing == Doing.MAKING_FOR) or people.lives[row].is_player
    is_in_it = walls.section_at[int(body.y), int(body.x)] == index
    passes = (asks or is_in_it) and is_open_to(walls, people.bodies, index, body)
    return NO_SECTION if passes else int(index)


@inlined
def _bar_step(people: Population, walls: Ramparts, row: int) -> None:
    """Whatever part of the step the map's own walls then leave is allowed too."""
    body, motor, fighter = people.bodies[row], people.motors[row], people.fighters[row]
    x, y = body.x + motor.step_x, body.y + motor.step_y  # in float32, as they will be stored
    across, along = _barrier(people, walls, row, x, body.y), _barrier(people, walls, row, body.x, y)
    index = max(across, along, _barrier(people, walls, row, x, y))
    if index == NO_SECTION:
        return
    if across == NO_SECTION and (along != NO_SECTION or abs(motor.step_x) >= abs(motor.step_y)):
        motor.step_y = 0
    elif along == NO_SECTION:
        motor.step_x = 0
    else:
        motor.step_x = motor.step_y = 0
    steers = motor.mode == Mode.STEER and fighter.target == NOBODY
    if steers and is_hostile(walls, people.bodies, index, body):
        aim(fighter, people.bodies[walls.rows[index]].id, NO_SLOT, False)


@routine
def bar_steps(
    people: Population, rows: int, walls: Ramparts, detours: Detours, jostlers: Jostlers
) -> None:
    """It also gives back the goals that were swapped."""
    for row in walls.rows:
        jostlers[row].count = 0  # those in a gateway are not standing on the gate
    for row in range(rows):
        body, motor, wish = people.bodies[row], people.motors[row], detours.wishes[row]
        if wish.set_aside:
            if walls.crossings[row].doing == Doing.CLIMBING:  # too slow to outwalk any push
                stride = stride_of(motor, people.kinds[body.archetype].speed)
                motor.step_x, motor.step_y = motor.goal_x * stride, motor.goal_y * stride
            motor.mode, motor.goal_x, motor.goal_y = wish.mode, wish.x, wish.y
            motor.stop_m, wish.set_aside = wish.stop_m, False
        moves = body.state == State.ALIVE and (motor.step_x != 0 or motor.step_y != 0)
        if moves and walls.room[int(body.y), int(body.x)] <= 1:
            _bar_step(people, walls, row)


@inlined
def _blast(
    people: Population,
    walls: Ramparts,
    field: Field,
    volley: Volley,
    log: Log,
    blow: Blow,
    tick: int,
) -> None:
    """Sections are not in the grid of neighbours, where an area finds everyone else."""
    ability, source = people.abilities[blow.ability], people.bodies[row_of(blow.source)]
    facing_m = length(blow.facing_x, blow.facing_y)
    for index in range(len(walls.sections)):
        dx, dy = walls.sections[index].x - blow.x, walls.sections[index].y - blow.y
        far = length(dx, dy)
        in_arc = dx * blow.facing_x + dy * blow.facing_y >= ability.cone * far * facing_m
        reached = far <= ability.radius and in_arc and stands(walls, people.bodies, index)
        if reached and is_hostile(walls, people.bodies, index, source):
            land(people, field, volley, log, blow, walls.rows[index], tick)


@routine
def bar_blows(
    people: Population, walls: Ramparts, field: Field, volley: Volley, log: Log, tick: int
) -> None:
    """A blow that a section stops falls on it, if it is an enemy's."""
    bodies = people.bodies
    for each in range(volley.counts[LANDING]):
        blow = volley.landing[each]
        ability, source = people.abilities[blow.ability], bodies[row_of(blow.source)]
        if ability.aim != Aim.ENEMY:
            continue
        if ability.radius > 0:
            _blast(people, walls, field, volley, log, blow, tick)
            continue
        target = living_row(bodies, blow.target)
        if target == NO_ROW or keeps_the_peace(field.sanctuary, source, bodies[target]):
            continue
        index = screen_of(walls, bodies, source, bodies[target], ability.range)
        if index != NO_SECTION:
            hostile = is_hostile(walls, bodies, index, source)
            blow.target = bodies[walls.rows[index]].id if hostile else NOBODY
