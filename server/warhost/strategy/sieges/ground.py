"""Where a faction's squads stand among the walls."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from warhost.strategy.realm import Realm
from warhost.world.bodies import State
from warhost.world.walls.layout import APART, NO_WARD, Layout
from warhost.world.walls.walls import Walls


def walls_of(realm: Realm) -> Walls:
    assert realm.theatre.world.walls is not None
    return realm.theatre.world.walls


def is_walled(realm: Realm, x: float, y: float) -> bool:
    """Whether a spot is behind some wall, as against merely beside one."""
    layout = realm.theatre.world.tables.walls
    return layout is not None and layout.ward_at(x, y) in layout.enclosed


def wards_of(realm: Realm, squads: Sequence[int]) -> NDArray[np.int32]:
    """Of each of their living members."""
    of, bodies = realm.forces.of, realm.theatre.world.bodies
    rows = [row for it in squads for row in of["members"][it, : of["headcount"][it]].tolist()]
    living = [row for row in rows if bodies["state"].item(row) == State.ALIVE]
    xs, ys = (bodies[axis][living].astype(np.intp) for axis in "xy")
    return np.asarray(walls_of(realm).layout.wards[ys, xs])


def main_ward(realm: Realm, squads: Sequence[int]) -> int:
    counts = np.bincount(wards_of(realm, squads), minlength=NO_WARD + 1)
    counts[NO_WARD] = 0
    return int(counts.argmax())


def ways_in(layout: Layout, ward: int, to: int) -> NDArray[np.intp]:
    """The sections that lead from one ward toward another."""
    sections, hops = layout.sections, layout.hops[to]
    leads = (sections["outer"] == ward) & (hops[sections["inner"]] < hops[ward])
    return np.flatnonzero(leads & (hops[ward] < APART))
