"""Actions that read the land: following a potential field, and taking cover."""

from typing import NamedTuple

import numpy as np

from warhost.agents.scene import Scene
from warhost.agents.tables import Step
from warhost.core.kernels import inlined
from warhost.core.records import Floats, FloatTable, Ints
from warhost.rules.dice import Purpose, draw
from warhost.rules.program import COLUMNS, Rulebook, blank_sheet
from warhost.terrain.cover import is_hidden, nearest_cover
from warhost.terrain.lines import is_walkable
from warhost.terrain.zones import BLOCK
from warhost.world.land import work_out
from warhost.world.motors import Mode, drive, halt
from warhost.world.neighbours import Found, Grid


class Steering(NamedTuple):
    """The rules, and scratch space to run them in."""

    book: Rulebook
    sheet: FloatTable
    zones: Ints
    heights: Floats
    grid: Grid
    found: Found


def new_steering(book: Rulebook, grid: Grid, found: Found) -> Steering:
    zones, heights = np.zeros(COLUMNS, np.int32), np.zeros(COLUMNS, np.float32)
    return Steering(book, blank_sheet(book), zones, heights, grid, found)


@inlined
def climb(scene: Scene, steering: Steering, row: int, step: Step, just_begun: bool) -> None:
    """Make for the next zone up the steepest slope of the action's field, or stay at its top."""
    body, motor, zones = scene.people.bodies[row], scene.people.motors[row], scene.zones
    here = zones.zone_at[int(body.y), int(body.x)]
    bound = motor.mode == Mode.GO and is_walkable(scene.terrain.room, motor.goal_x, motor.goal_y)
    arrived = bound and zones.zone_at[int(motor.goal_y), int(motor.goal_x)] == here
    if bound and not (arrived or motor.no_way or just_begun):
        return  # the way may lead through a third zone, whose own slope would turn it back
    first, count = zones.link_starts[here], zones.link_starts[here + 1] - zones.link_starts[here]
    steering.zones[0] = here
    for index in range(count):
        steering.zones[index + 1] = zones.links[first + index].zone
    near = steering.zones[: count + 1]
    work_out(
        scene.land,
        steering.book,
        step.potential,
        body.faction,
        near,
        steering.sheet,
        steering.heights,
    )
    best, steepest = here, 0.0
    for index in range(count):
        slope = (steering.heights[index + 1] - steering.heights[0]) / zones.links[
            first + index
        ].metres
        if slope > steepest:
            best, steepest = near[index + 1], slope
    if best == here:
        # One that has just crossed in walks on to its spot, or a herd would pile up on the border.
        if not arrived:
            halt(motor)
        return
    spot = zones.spots[best]
    x = spot.x + (BLOCK - 1) * (draw(scene.seed, body.id, Purpose.WANDER_X, best) - 0.5)
    y = spot.y + (BLOCK - 1) * (draw(scene.seed, body.id, Purpose.WANDER_Y, best) - 0.5)
    if not is_walkable(scene.terrain.room, x, y) or zones.zone_at[int(y), int(x)] != best:
        x, y = spot.x, spot.y
    drive(motor, Mode.GO, x, y, 0.0, step.pace)


@inlined
def take_cover(scene: Scene, row: int, step: Step, enemies: Ints, just_begun: bool) -> None:
    """Hide from the enemies it knows of; with nowhere to hide, run from them."""
    body, motor, sense, hiding = (
        scene.people.bodies[row],
        scene.people.motors[row],
        scene.senses[row],
        scene.hiding,
    )
    for index in range(len(enemies)):
        enemy = scene.people.bodies[enemies[index]]
        hiding.threat_xs[index], hiding.threat_ys[index] = enemy.x, enemy.y
    under_way = motor.mode == Mode.GO and not just_begun
    if under_way and is_hidden(
        scene.terrain.sight_room, motor.goal_x, motor.goal_y, hiding, len(enemies)
    ):
        return
    found, x, y = nearest_cover(scene.terrain, body.x, body.y, hiding, len(enemies))
    scene.memories[row].no_cover = not found
    if found:
        drive(motor, Mode.GO, x, y, 0.0, step.pace)
    else:
        drive(motor, Mode.FLEE, sense.enemy_x, sense.enemy_y, 0.0, step.pace)
