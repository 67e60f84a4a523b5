"""A fort's garrisons go where its walls are threatened, and to whoever has got in."""

import math

import numpy as np
from numpy.typing import NDArray

from warhost.core.records import Floats
from warhost.strategy import orders
from warhost.tactics.squads import NO_GOAL, Squads, Task
from warhost.world.bodies import Bodies, Stance
from warhost.world.walls.layout import NO_WARD, Layout
from warhost.world.walls.walls import Walls
from warhost.world.world import World

MOST_FOES = 128  # that are weighed
ONE_POST_M = 8  # threats this close are one, and a squad does not shift for less than half of it
BACK_M = 2  # from the foot of the wall
INTRUDERS = 3  # count for so many times those outside
HALVES_AT_M = 60  # a threat's claim on a squad
STAYS = 1.5


def man_the_walls(
    world: World,
    walls: Walls,
    squads: Squads,
    sections: NDArray[np.intp],
    owner: int,
    foes: Bodies,
    alarm_m: float,
) -> None:
    layout = walls.layout
    are_friends = world.stances[owner][squads["faction"]] == Stance.ALLY.value
    garrisons = np.flatnonzero(squads["garrison"] & are_friends & (squads["alive"] > 0))
    homes = layout.wards[tuple(squads[f"home_{it}"][garrisons].astype(np.intp) for it in "yx")]
    foes = foes[~foes["retreating"]]
    foes = foes[:: len(foes) // MOST_FOES + 1]
    own = layout.sections[sections]
    for ward in np.intersect1d(homes, own["inner"][own["inner"] != own["outer"]]).tolist():
        posts = _threats(layout, sections[own["inner"] == ward], ward, foes, alarm_m)
        _deal_out(squads, garrisons[homes == ward].tolist(), *posts)


def _threats(
    layout: Layout, sections: NDArray[np.intp], ward: int, foes: Bodies, alarm_m: float
) -> tuple[Floats, Floats, Floats]:
    """Where to stand against each foe who matters, and how much it does."""
    own = layout.sections[sections]
    gaps = np.hypot(*(np.subtract.outer(foes[axis], own[axis]) for axis in "xy"))
    nearest, least = gaps.argmin(axis=1), gaps.min(axis=1)
    wards = layout.wards[foes["y"].astype(np.intp), foes["x"].astype(np.intp)]
    are_in = wards == ward
    are_before = ((wards == own["outer"][nearest]) | (wards == NO_WARD)) & (least < alarm_m)
    faced, which = np.unique(sections[nearest], return_inverse=True)
    posts = np.array([layout.off_the_foot(it, "inner", BACK_M) for it in faced.tolist()])
    xs, ys = np.where(are_in, [foes["x"], foes["y"]], posts.reshape(-1, 2)[which].T)
    claims = np.where(are_in, INTRUDERS, are_before * (1 - least / max(alarm_m, 1) / 2))
    return xs[claims > 0], ys[claims > 0], claims[claims > 0]


def _deal_out(squads: Squads, garrisons: list[int], xs: Floats, ys: Floats, claims: Floats) -> None:
    """Again and again, the squad and the post that have most to gain, for the heads there."""
    if not len(xs):
        for index in garrisons:
            _send(squads, index, squads["home_x"].item(index), squads["home_y"].item(index), 0)
        return
    are_one = np.hypot(np.subtract.outer(xs, xs), np.subtract.outer(ys, ys)) <= ONE_POST_M
    walks, shifts = (
        np.hypot(
            np.subtract.outer(squads[f"{it}x"][garrisons], xs),
            np.subtract.outer(squads[f"{it}y"][garrisons], ys),
        )
        for it in ("", "goal_")
    )
    appeal = (
        (are_one @ claims) / (1 + walks / HALVES_AT_M) * np.where(shifts < ONE_POST_M, STAYS, 1)
    )
    met = np.zeros(len(xs))
    for _ in garrisons:
        heads = squads["alive"][garrisons][:, None]
        place, post = divmod(int((appeal / (met + heads / 2)).argmax()), len(xs))
        _send(squads, garrisons[place], xs.item(post), ys.item(post), ONE_POST_M / 2)
        met += are_one[post] * heads.item(place)
        appeal[place] = -1


def _send(squads: Squads, index: int, x: float, y: float, slack_m: float) -> None:
    if math.dist((squads["goal_x"].item(index), squads["goal_y"].item(index)), (x, y)) > slack_m:
        orders.send(squads, index, Task.HOLD.value, NO_GOAL, x, y)
