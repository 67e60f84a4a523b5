"""Who is inside which place, for the places that rules and hooks ask about."""

from collections.abc import Collection, Mapping
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warhost.core.kernels import inlined, kernel
from warhost.core.records import ByteTable, Indexes, Ints
from warhost.core.schema import Names
from warhost.terrain.places import Place
from warhost.world.bodies import NO_ROW, Bodies, Body, State
from warhost.world.events import Happened, Log, note_body

OUTSIDE = 0


class Areas(NamedTuple):
    """Cells that lie in the same places share a label, so a test costs the same for any number."""

    labels: Annotated[NDArray[np.uint32], 2]  # by cell; empty if no place is asked about
    covers: ByteTable  # [label, column]
    places: Ints  # by column
    columns: Ints  # by place


def build_areas(
    wanted: Collection[str], places: Mapping[str, Place], shape: tuple[int, ...], names: Names
) -> Areas:
    labels = np.zeros(shape if wanted else (0, 0), np.uint32)
    covers = [np.zeros(len(wanted), np.uint8)]
    for column, name in enumerate(sorted(wanted)):
        for place in (places[name], *places[name].namesakes):
            xs, ys = place.covered(shape)
            old, which = np.unique(labels[ys, xs], return_inverse=True)
            labels[ys, xs] = len(covers) + which
            covers += [covers[label] | (np.arange(len(wanted)) == column) for label in old]
    indexes = np.array([names.index("place", name) for name in sorted(wanted)], np.int32)
    columns = np.zeros(len(names.known["place"]), np.int32)
    columns[indexes] = np.arange(len(indexes))
    return Areas(labels, np.array(covers, np.uint8), indexes, columns)


def build_sanctuary(safe: Collection[Place], shape: tuple[int, ...]) -> ByteTable:
    cells = np.zeros(shape if safe else (0, 0), np.uint8)
    for place in (each for it in safe for each in (it, *it.namesakes)):
        xs, ys = place.covered(shape)
        cells[ys, xs] = True
    return cells


@inlined
def is_sheltered(sanctuary: ByteTable, body: Body) -> bool:
    return len(sanctuary) > 0 and bool(sanctuary[int(body.y), int(body.x)])


@inlined
def keeps_the_peace(sanctuary: ByteTable, one: Body, other: Body) -> bool:
    """Nobody in a safe area harms anyone, or is harmed."""
    return is_sheltered(sanctuary, one) or is_sheltered(sanctuary, other)


@inlined
def is_within(areas: Areas, x: float, y: float, place: int) -> bool:
    return bool(areas.covers[areas.labels[int(y), int(x)], areas.columns[place]])


@kernel
def note_crossings(areas: Areas, bodies: Bodies, last_labels: Indexes, log: Log) -> None:
    """To appear inside a place is to enter it, and to die there is to leave."""
    for row in range(len(bodies)):
        body, was = bodies[row], last_labels[row]
        now = areas.labels[int(body.y), int(body.x)] if body.state == State.ALIVE else OUTSIDE
        if now == was:
            continue
        last_labels[row] = now
        for column in range(len(areas.places)):
            if areas.covers[now, column] != areas.covers[was, column]:
                kind = Happened.ENTERED if areas.covers[now, column] else Happened.LEFT
                note_body(log, kind, body, NO_ROW, areas.places[column])
