"""The walls as kernels read them: which sections stand, and whom and what they stop."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import helper, inlined, routine
from warhost.core.records import ByteTable, Ints, IntTable, record
from warhost.world.abilities import NO_STAT
from warhost.world.bodies import Bodies, Body, Stance, State
from warhost.world.population import Population
from warhost.world.walls.layout import NO_SECTION, Sections

NOT_YET = -2  # as the section that it is to go in by
SHOOTS_FROM_M = 4.0  # anything with a longer reach goes over a wall, from behind it


class Doing(IntEnum):
    NOTHING = 0
    MAKING_FOR = 1
    BATTERING = 2
    CLIMBING = 3  # it has the section's one ladder


# By row: its business with a wall.
CROSSING = record(
    section=np.int32,
    ordered=np.int32,  # written by tactics, as is the next: the section to go in by
    climbs=np.bool_,
    doing=np.uint8,
    inward=np.bool_,
)


class Ramparts(NamedTuple):
    sections: Sections
    rows: Ints  # by section
    cells: IntTable
    section_at: Annotated[NDArray[np.int16], 2]
    wards: IntTable
    hops: ByteTable
    islands: IntTable  # this and the next are of the bare map
    bare_sight_room: ByteTable
    sight_room: ByteTable  # with the sections that stand
    room: ByteTable  # with them all
    stances: ByteTable
    crossings: Annotated[NDArray[Any], CROSSING]


@routine
def cast_shadows(walls: Ramparts, bodies: Bodies) -> None:
    for index in range(len(walls.sections)):
        section = walls.sections[index]
        room = 0 if stands(walls, bodies, index) else 1
        if walls.sight_room[int(section.y), int(section.x)] != room:
            for cell in range(section.first_cell, section.first_cell + section.cell_count):
                walls.sight_room[walls.cells[cell, 1], walls.cells[cell, 0]] = room


@inlined
def stands(walls: Ramparts, bodies: Bodies, section: int) -> bool:
    return bool(bodies[walls.rows[section]].state == State.ALIVE)


@inlined
def is_hostile(walls: Ramparts, bodies: Bodies, section: int, body: Body) -> bool:
    return bool(walls.stances[body.faction, bodies[walls.rows[section]].faction] == Stance.ENEMY)


@inlined
def is_open_to(walls: Ramparts, bodies: Bodies, section: int, body: Body) -> bool:
    admits = walls.sections[section].is_gate and not is_hostile(walls, bodies, section, body)
    return bool(admits or not stands(walls, bodies, section))


@helper
def can_lob(people: Population, body: Body) -> bool:
    kind = people.kinds[body.archetype]
    for slot in range(kind.ability_count):
        if people.abilities[kind.abilities[slot]].lobs != NO_STAT:
            return True
    return False


@inlined
def ward_at(walls: Ramparts, x: float, y: float) -> int:
    """Of a spot that may be off the map."""
    height, width = walls.wards.shape
    return int(walls.wards[min(max(int(y), 0), height - 1), min(max(int(x), 0), width - 1)])


@helper
def first_between(walls: Ramparts, bodies: Bodies, body: Body, x1: float, y1: float) -> int:
    """The first standing section on the line from a body to a spot, or NO_SECTION."""
    height, width = walls.wards.shape
    x1, y1 = min(max(x1, 0.0), width - 0.5), min(max(y1, 0.0), height - 0.5)
    x, y, last_x, last_y = int(body.x), int(body.y), int(x1), int(y1)
    step_x, step_y = (1 if x1 > body.x else -1), (1 if y1 > body.y else -1)
    cell_x, cell_y = 1 / max(abs(x1 - body.x), 1e-12), 1 / max(abs(y1 - body.y), 1e-12)
    border_x = (x + 1 - body.x if step_x > 0 else body.x - x) * cell_x
    border_y = (y + 1 - body.y if step_y > 0 else body.y - y) * cell_y
    while x != last_x or y != last_y:
        if y == last_y or (x != last_x and border_x <= border_y):
            x, border_x = x + step_x, border_x + cell_x
        else:
            y, border_y = y + step_y, border_y + cell_y
        section = walls.section_at[y, x]
        if section != NO_SECTION and stands(walls, bodies, section):
            return int(section)
    return NO_SECTION


@helper
def screen_of(walls: Ramparts, bodies: Bodies, body: Body, target: Body, reach_m: float) -> int:
    """The section that would stop a blow, or NO_SECTION. Whoever is on a wall is in the open."""
    at = walls.section_at
    if max(at[int(body.y), int(body.x)], at[int(target.y), int(target.x)]) != NO_SECTION:
        return NO_SECTION
    section = first_between(walls, bodies, body, target.x, target.y)
    if section == NO_SECTION or reach_m <= SHOOTS_FROM_M:
        return section
    is_behind_it = ward_at(walls, body.x, body.y) == walls.sections[section].inner
    return NO_SECTION if is_behind_it else section
