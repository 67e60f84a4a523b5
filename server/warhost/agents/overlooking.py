"""Targets across a wall. It hides them, except from shooters behind it and from those who lob."""

from warhost.agents.minds import MOST_LISTED, Shortlist, Thinkers
from warhost.agents.scene import Scene
from warhost.core.kernels import inlined, routine
from warhost.terrain.lines import is_clear
from warhost.world.areas import keeps_the_peace
from warhost.world.bodies import Stance
from warhost.world.neighbours import Found, Grid, gather, keep_nearest
from warhost.world.walls.layout import NO_SECTION
from warhost.world.walls.ramparts import SHOOTS_FROM_M, Ramparts, can_lob, is_hostile, screen_of

MOST_OVERLOOKED = 6


@inlined
def _is_worth_going_after(scene: Scene, walls: Ramparts, row: int, other: int) -> bool:
    """Those who hold a wall are not lured out, nor those who assault one drawn aside."""
    bodies = scene.people.bodies
    section = screen_of(walls, bodies, bodies[row], bodies[other], 0.0)
    if section == NO_SECTION:
        return True
    is_free = walls.crossings[row].ordered == NO_SECTION
    return bool(is_free and is_hostile(walls, bodies, section, bodies[row]))


@inlined
def _overlooked(scene: Scene, walls: Ramparts, grid: Grid, found: Found, row: int) -> int:
    """Put in `found` the enemies on a wall, and those beyond one whom it could shoot."""
    bodies, count = scene.people.bodies, 0
    body, kind = bodies[row], scene.people.kinds[bodies[row].archetype]
    sight = scene.tables.natures[body.archetype].sight
    if kind.dps == 0 or walls.room[int(body.y), int(body.x)] > sight:
        return 0
    lobs = can_lob(scene.people, body)
    for index in range(gather(grid, body.x, body.y, sight, found)):
        other, squared_m = bodies[found.rows[index]], found.squared_m[index]
        if scene.stances[body.faction, other.faction] != Stance.ENEMY:
            continue
        is_on_top = walls.section_at[int(other.y), int(other.x)] != NO_SECTION
        in_range = kind.reach > SHOOTS_FROM_M and squared_m <= kind.reach * kind.reach
        if not (is_on_top or in_range) or keeps_the_peace(scene.sanctuary, body, other):
            continue
        ends = body.x, body.y, other.x, other.y
        is_hidden = not is_clear(walls.sight_room, *ends)
        if is_hidden and is_clear(walls.bare_sight_room, *ends):
            found.rows[count], found.squared_m[count] = found.rows[index], squared_m
            count += lobs or screen_of(walls, bodies, body, other, kind.reach) == NO_SECTION
    return keep_nearest(found, count, MOST_OVERLOOKED)


@routine
def look_over_walls(
    scene: Scene,
    walls: Ramparts,
    due: Thinkers,
    grid: Grid,
    found: Found,
    seen: Shortlist,
    enemies: Shortlist,
) -> None:
    """Fill `enemies` from what perception has put in `seen`. They are no part of the odds."""
    for position in range(due.starts[len(due.starts) - 1]):
        row, start = due.rows[position], int(enemies.starts[position])
        sense, count = scene.senses[row], _overlooked(scene, walls, grid, found, row)
        end = start + count
        for index in range(count):
            other = enemies.candidates[start + index] = found.rows[index]
            if sense.enemies == 0:
                sense.enemy_x = scene.people.bodies[other].x
                sense.enemy_y = scene.people.bodies[other].y
            for each in range(sense.unseen_count - 1, -1, -1):
                if sense.unseen[each] == other:
                    sense.unseen_count -= 1
                    sense.unseen[each] = sense.unseen[sense.unseen_count]
        for each in range(seen.starts[position], seen.starts[position + 1]):
            candidate, is_new = seen.candidates[each], end - start < MOST_LISTED
            for index in range(count):
                is_new &= found.rows[index] != candidate
            if is_new and _is_worth_going_after(scene, walls, row, candidate):
                enemies.candidates[end] = candidate
                end += 1
        for index in range(start, end):
            enemies.thinkers[index] = row
        enemies.starts[position + 1] = end
