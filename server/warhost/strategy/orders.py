"""Writing a goal, and the way to it, on a squad."""

import math
from typing import Annotated, Any

from numpy.typing import NDArray

from warhost.core.kernels import kernel
from warhost.core.records import ByteTable, Ints
from warhost.tactics.marching import GOLDEN_ANGLE
from warhost.tactics.ordering import spot_toward
from warhost.tactics.squads import MOST_VIAS, Squads
from warhost.terrain.lines import length
from warhost.terrain.ways import NO_ZONE
from warhost.terrain.zones import ZONE

APART_M = 7.0  # between squads that are sent to one spot
SAME_SPOT_M = 0.5
VIA_EVERY = 3  # zones, or more on a long way


@kernel
def beside(room: ByteTable, x: float, y: float, place: int, within_m: float) -> tuple[float, float]:
    """The first squad's place at a spot is the spot itself, and later ones lie around it."""
    radius, angle = APART_M * math.sqrt(place) % within_m, place * GOLDEN_ANGLE
    return spot_toward(room, x, y, x + radius * math.cos(angle), y + radius * math.sin(angle))


@kernel
def send(squads: Squads, index: int, task: int, goal: int, x: float, y: float) -> None:
    squad = squads[index]
    if length(x - squad.goal_x, y - squad.goal_y) > SAME_SPOT_M:
        squad.goal_x, squad.goal_y, squad.arrived = x, y, False
    squad.goal, squad.task, squad.via_count = goal, task, 0


@kernel
def route(
    squads: Squads, index: int, spots: Annotated[NDArray[Any], ZONE], onward: Ints, start: int
) -> None:
    """Vias at even steps along the way, and none close to either end."""
    squad, steps, zone = squads[index], 0, start
    while onward[zone] != NO_ZONE:
        steps, zone = steps + 1, onward[zone]
    every = max(VIA_EVERY, -(-steps // MOST_VIAS))
    squad.via_count, zone = max(steps - 2, 0) // every, start
    for via in range(squad.via_count - 1, -1, -1):
        for _ in range(every):
            zone = onward[zone]
        squad.via_xs[via], squad.via_ys[via] = spots[zone].x, spots[zone].y
